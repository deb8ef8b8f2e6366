import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll } from 'vitest';
import { Address } from '@wayfield/trace-format';
import { Chromium, PHONE_VIEWPORT } from '../page/chromium.ts';
import { Visitor } from '../page/visitor.ts';
import { ahead, walkAlong } from '../page/walks.ts';

const START = { lat: 10, lon: 20 };
/** `show(id, text)` and `geo` are there for each page's script. */
const PRELUDE = `<!doctype html><meta charset="utf-8"><p id="place"></p><p id="status"></p><script>
  const geo = navigator.geolocation;
  const show = (id, text) => (document.getElementById(id).textContent = text);
  const follow = ({ coords }) => show('place', coords.latitude.toFixed(5));
</script>`;

/** A hundred seconds due north. */
export const walkWith = (...faults) => walkAlong([START, ahead(START, 0, 140)], { faults });

/** A server that lists the paths it was asked for, and redirects `/away?URL`. */
export async function serve(pages = new Map()) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    if (url.startsWith('/away?')) response.writeHead(302, { location: url.slice(6) });
    else response.setHeader('content-type', 'text/html');
    response.end(pages.get(url) ?? '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, asked, close };
}

/** One browser and one server for the tests of a file. */
export function sharedSite() {
  const pages = new Map();
  let chromium, server;
  beforeAll(async () => {
    [chromium, server] = await Promise.all([
      Chromium.launch({ viewport: PHONE_VIEWPORT }),
      serve(pages),
    ]);
    return () => server.close();
  });
  afterAll(() => chromium.close());
  return {
    asked: () => server.asked,
    visitor: (jobs) => new Visitor(chromium.newPage, undefined, jobs),
    /** The address of a new page. */
    page(script, html = '') {
      const path = `/${pages.size}.html`;
      pages.set(path, `${PRELUDE}${html}<script>${script}</script>`);
      return new Address(server.url + path);
    },
  };
}
