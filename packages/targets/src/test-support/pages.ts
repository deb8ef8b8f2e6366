import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const REPORTING = `
  let posted = Promise.resolve();
  const post = (report) => {
    const body = JSON.stringify({ page: location.pathname, ...report });
    // A link that is cut may take the last report's answer with it.
    const send = () => fetch('/report', { method: 'POST', body });
    posted = posted.then(send, send);
  };
  const handlers = (via) => [
    ({ coords, timestamp }) => post({ via, ...coords.toJSON(), timestamp }),
    ({ code }) => post({ via, error: code }),
  ];
  const watch = () => navigator.geolocation.watchPosition(...handlers('watch'));
  const ask = () => navigator.geolocation.getCurrentPosition(...handlers('ask'));
`;

/** Serves a script for each path, which may call `watch`, `ask` and `post`; collects the posts. */
export async function servePages(scripts: Record<string, string> = { '/': 'watch()' }, login?) {
  let head = '';
  const reports = [];
  const server = createServer(async (request, response) => {
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`) {
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="app"' }).end();
    }
    if (request.url === '/report') reports.push(JSON.parse(await text(request)));
    const script = scripts[request.url]?.replaceAll('$PORT', server.address().port) ?? '';
    if (request.url.endsWith('.js')) {
      return void response.writeHead(200, { 'content-type': 'text/javascript' }).end(script);
    }
    response.setHeader('content-type', 'text/html');
    response.end(
      `<!doctype html><meta name="viewport" content="width=device-width">${head}<body><script>${REPORTING}${script}</script>`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const addToHead = (html: string) => void (head += html);
  return { url: `http://127.0.0.1:${server.address().port}/`, reports, addToHead };
}
