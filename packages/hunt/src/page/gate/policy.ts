// Which requests may leave the browser after a guessed press, and what the others are told.

import type { IncomingHttpHeaders } from 'node:http';

export interface Asked {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
}

const CODE = /\.(m?js|css)$/i;
const BINARY = /\.(wasm|woff2?|[ot]tf)$/i;
const TILE = /\/\d+\/\d+\/\d+(@\dx)?(\.vector)?\.(png|jpe?g|webp|avif|pbf|mvt)$/i;
const MEDIA = /\.(png|jpe?g|webp|avif|gif|svg|ico|pbf|pmtiles|glb|mp[34]|ogg|wav|webm)$/i;
const DATA = /\.((geo|topo)?json|gpx|km[lz]|m?js|css)$/i;

const BLANK_GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
/** An empty object, spelt so that a script in the page can tell it from a server's. */
export const MADE_UP = { body: '{ \t }', header: 'x-wayfield-withheld' };

export const isRead = ({ method }: Asked) => method === 'GET' || method === 'HEAD';
export const isPage = ({ headers }: Asked) => Boolean(headers.accept?.startsWith('text/html'));
export const isScript = ({ headers }: Asked) => headers['sec-fetch-dest'] === 'script';

/** A GET can write too, as `/logout` does. So only what has the form of a stored file counts as safe. */
export function asksForFile(asked: Asked): boolean {
  const { url, headers } = asked;
  // A development server gives its modules all kinds of names.
  const isModule = isScript(asked) && headers['sec-fetch-mode'] === 'cors';
  // What a script fetches is data, whatever its name.
  const isCode = CODE.test(url.pathname) && headers['sec-fetch-dest'] !== 'empty';
  if (isModule || isCode || BINARY.test(url.pathname) || TILE.test(url.pathname)) return true;
  if (url.search) return false;
  // Some frameworks let any action's name end in `.json`.
  const isAnonymous = !headers.cookie && !headers.authorization;
  return MEDIA.test(url.pathname) || (isAnonymous && DATA.test(url.pathname));
}

/** The success with the least in it. With no `body`, it is a stream that stays quiet. */
export function answerTo(asked: Asked) {
  const { accept = '', origin = '*', ...more } = asked.headers;
  const answer = (status: number, type: string, body?: string | Buffer) => ({
    status,
    body,
    headers: {
      'content-type': type,
      'cache-control': 'no-store',
      'cross-origin-resource-policy': 'cross-origin',
      'access-control-allow-origin': origin,
      'access-control-allow-credentials': 'true',
      'access-control-allow-methods': more['access-control-request-method'] ?? '',
      'access-control-allow-headers': more['access-control-request-headers'] ?? '',
      'access-control-expose-headers': MADE_UP.header,
      [MADE_UP.header]: 'true',
    },
  });
  // On a 204 a browser stays where it is.
  if (isPage(asked)) return answer(204, 'text/html', '');
  if (isScript(asked)) return answer(200, 'text/javascript', '');
  if (accept.startsWith('text/css')) return answer(200, 'text/css', '');
  if (accept.startsWith('image/')) return answer(200, 'image/gif', BLANK_GIF);
  if (accept.startsWith('text/event-stream')) return answer(200, 'text/event-stream');
  return answer(200, 'application/json', MADE_UP.body);
}
