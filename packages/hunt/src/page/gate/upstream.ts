// From the gate to the real servers.

import { lookup } from 'node:dns';
import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { LookupFunction } from 'node:net';
import { connectionTo } from '@wayfield/workspace';
import type { Asked } from './policy.ts';

const OF_ONE_HOP = /^(connection|keep-alive|proxy-.*|transfer-encoding|upgrade|sec-websocket-.*)$/;

/** As a browser has it, every name under `localhost` is this machine. */
const lookUp: LookupFunction = (name, ...rest) =>
  lookup(name.replace(/^.*\.(?=localhost$)/, ''), ...rest);

export function endToEnd(headers: IncomingHttpHeaders) {
  const kept = Object.entries(headers).filter(([name]) => !OF_ONE_HOP.test(name));
  return Object.fromEntries(kept) as Record<string, string>;
}

/** A development server's certificate is its own. */
const wayTo = ({ origin }: URL) =>
  connectionTo(origin, { rejectUnauthorized: false, lookup: lookUp });

export async function forward(
  { method, url, headers }: Asked,
  body: IncomingMessage,
  signal: AbortSignal,
) {
  return (await wayTo(url)).request({
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers: endToEnd(headers),
    body: headers['content-length'] ? body : undefined,
    headersTimeout: 0,
    bodyTimeout: 0,
    signal,
  });
}

/** `onMessage` is there from the start, as a server may speak first. */
export async function forwardSocket(
  { url, headers }: Asked,
  onMessage: (data: string | ArrayBuffer) => void,
) {
  const { WebSocket } = await import('undici');
  const socket = new WebSocket(url, {
    protocols: headers['sec-websocket-protocol']?.split(/,\s*/),
    headers: endToEnd(headers),
    dispatcher: await wayTo(url),
  });
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => onMessage(data);
  await Promise.race([once(socket, 'open'), once(socket, 'close')]);
  if (socket.readyState !== WebSocket.OPEN) throw new Error('The server refused the socket');
  return socket;
}
