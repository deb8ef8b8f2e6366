import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { generate } from 'selfsigned';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Address } from '@wayfield/trace-format';
import { sharedSite, walkWith } from '../../test-support/site.ts';
import { Gate } from './gate.ts';
import { asksForFile } from './policy.ts';

const site = sharedSite();
const PATIENTLY = { timeout: 30_000 };

/** A server that lists every request and socket message. */
async function listen(files, { isSecure = false, host = '127.0.0.1' } = {}) {
  const heard = [];
  function answer({ method, url }, response) {
    heard.push(`${method} ${url}`);
    if (url === '/moved.png') response.writeHead(302, { location: '/redirected' });
    else response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(files[url] ?? '');
  }
  const made = isSecure && (await generate(undefined, { keyType: 'ec', algorithm: 'sha256' }));
  const server = made
    ? createSecureServer({ key: made.private, cert: made.cert }, answer)
    : createServer(answer);
  const sockets = new WebSocketServer({ server }).on('connection', (socket, { url }) => {
    heard.push(`WebSocket ${url}`);
    socket.on('message', (data) => heard.push(`${url}: ${data}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const say = (text) => sockets.clients.forEach((socket) => socket.send(text));
  return { url: `http${isSecure ? 's' : ''}://${host}:${server.address().port}`, heard, say };
}

/** Each scope opens a socket at once, and writes in both ways when it is told to. */
const scopeScript = (name) => `
  const socket = new WebSocket(location.origin.replace('http', 'ws') + '/${name}');
  function write() {
    socket.send('written');
    fetch('/${name}-post', { method: 'POST', body: 'x' });
  }
  new BroadcastChannel('all').onmessage = onmessage = write;`;

const appWith = (other) => `<button id="go">Go</button><iframe src="${other}/frame"></iframe>
<iframe name="sink"></iframe><form id="form" method="post" action="/form" target="sink"></form>
<a id="link" href="#here" ping="/ping"></a>
<script>
  ${scopeScript('page')}
  socket.onmessage = ({ data }) => (document.title = data);
  const realOpen = open.bind(window);
  fetch('/places');
  new Worker('/worker.js');
  new SharedWorker('/shared.js');
  navigator.serviceWorker.register('/service.js');
  onpagehide = () => fetch('/unload', { method: 'POST', keepalive: true });
  const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()];
  const [channel, farEnd] = [near, far].map((peer) => peer.createDataChannel('peers', { negotiated: true, id: 1 }));
  farEnd.onmessage = () => fetch('/heard-by-peer.js');

  go.onclick = () => {
    write();
    new BroadcastChannel('all').postMessage('');
    frames[0].postMessage('', '*');
    fetch('${other}/put', { method: 'PUT', credentials: 'include', headers: { 'x-a': 'b' } })
      .then((response) => response.json())
      .then((answer) => (window.answer = answer));
    const request = new XMLHttpRequest();
    request.open('DELETE', '/xhr');
    request.send();
    navigator.sendBeacon('/beacon', 'x');
    fetchLater('/later', { method: 'POST', activateAfter: 0 });
    fetchLater('/last', { method: 'POST' });
    frames.sink.HTMLFormElement.prototype.submit.call(form);
    link.click();
    realOpen('/popup');
    new WebSocket('/new-socket').onopen = ({ target }) => target.send('written');
    new EventSource('/events');
    fetch('/delete?id=1');
    new Image().src = '/pixel.gif?id=1';
    new Image().src = '/moved.png';
    document.head.append(Object.assign(document.createElement('script'), { src: '/jsonp?id=1' }));
    channel.send('written');

    fetch('/places');
    fetch('/tiles/3/4/5.pbf?key=1');
    import('/chunk.js');
  };
</script>`;

test.each([
  ['http', { host: 'app.localhost' }],
  ['https', { isSecure: true }],
])('after a guessed press nothing that may write leaves the browser, over %s', async (_, how) => {
  const other = await listen({ '/frame': `<script>${scopeScript('frame')}</script>` }, how);
  const workers = ['worker', 'shared', 'service'];
  const scripts = Object.fromEntries(workers.map((name) => [`/${name}.js`, scopeScript(name)]));
  const app = await listen({ '/': appWith(other.url), ...scripts }, how);
  const visitor = site.visitor();
  const withheld = () =>
    visitor.deeds.withheld.map(({ text }) => text.replace(/\w+:\/\/[^/]+/, '')).sort();
  const heard = () => [...app.heard, ...other.heard].filter((each) => !/favicon/.test(each));

  await visitor.visit({ url: new Address(app.url) }, walkWith(), async (tab) => {
    const sockets = () => heard().filter((each) => each.startsWith('WebSocket'));
    await expect.poll(sockets, PATIENTLY).toHaveLength(5);
    await tab.beginTouch('nothing');
    app.heard.length = other.heard.length = 0;
    await tab.press('#go');
    await expect
      .poll(withheld, PATIENTLY)
      .toEqual(
        [
          ...['page', 'frame', ...workers].flatMap((name) => [
            `POST /${name}-post`,
            `WebSocket message /${name}`,
          ]),
          ...['/beacon', '/later', '/form', '/ping'].map((path) => `POST ${path}`),
          ...[
            '/popup',
            '/events',
            '/delete?id=1',
            '/pixel.gif?id=1',
            '/redirected',
            '/jsonp?id=1',
          ].map((path) => `GET ${path}`),
          'PUT /put',
          'DELETE /xhr',
          'WebSocket /new-socket',
          'WebSocket message /new-socket',
          'WebRTC message peers',
        ].sort(),
      );
    app.say('Still heard');
    await expect
      .poll(() => tab.page.evaluate('[document.title, window.answer]'), PATIENTLY)
      .toEqual(['Still heard', {}]);
    const { requests } = await tab.look();
    expect(requests).toContainEqual({ method: 'POST', url: `${app.url}/page-post`, body: 'x' });
    await tab.page.reload();
    await expect
      .poll(withheld, PATIENTLY)
      .toEqual(expect.arrayContaining(['POST /unload', 'POST /last']));
  });

  const files = ['/', '/frame', '/places', '/tiles/3/4/5.pbf?key=1', '/chunk.js', '/moved.png'];
  const allowed = [...files, ...Object.keys(scripts)].map((path) => `GET ${path}`);
  expect(heard()).toEqual(expect.arrayContaining(files.map((path) => `GET ${path}`)));
  // A reloaded page opens its sockets again, and sends nothing on them.
  expect(
    heard().filter((each) => !allowed.includes(each) && !/^WebSocket \/[a-z]+$/.test(each)),
  ).toEqual([]);
});

test('what the user names is trusted, and WebTransport finds no way round', async () => {
  const datagrams = [];
  const udp = createSocket('udp4').on('message', (data) => datagrams.push(data));
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void udp.close());
  const app = await listen({
    '/': `<button id="login" onclick="fetch('/login', { method: 'POST', body: 'x' }).then(() => fetch('/hello', { method: 'PUT' }))">In</button>
    <button id="go" onclick="history.pushState(0, '', '/logout'); window.ready = new WebTransport('https://127.0.0.1:${udp.address().port}').ready">Go</button>`,
  });
  const visitor = site.visitor();
  await visitor.visit(
    { url: new Address(app.url), clicks: ['#login'] },
    walkWith(),
    async (tab) => {
      await tab.press('#go');
      await expect(tab.page.evaluate('ready')).rejects.toThrow();
      await tab.page.reload();
      expect(tab.page.url()).toBe(`${app.url}/`);
    },
  );
  expect(datagrams).toEqual([]);
  expect(app.heard.filter((each) => !/favicon/.test(each))).toEqual([
    'GET /',
    'POST /login',
    'PUT /hello',
    'GET /',
  ]);
  expect(visitor.deeds.presses.map(({ text }) => text)).toEqual([
    '"In" (#login), as told',
    '"Go" (#go)',
  ]);
});

test('a gate that the page did not come through refuses to pass for shut', async () => {
  const gate = await Gate.open();
  onTestFinished(() => gate.close());
  await expect(gate.shut(() => 'http://127.0.0.1:1/')).rejects.toThrow('goes round the proxy');
  // Nor does a stray request for the gate itself go round in circles.
  await expect(fetch(gate.url)).rejects.toThrow();
});

describe('a GET is safe only if it has the form of a file', () => {
  const isSafe = (path, headers = {}) =>
    asksForFile({ method: 'GET', url: new URL(path, 'http://app'), headers });

  test.each(['/a.js?v=3', '/14/9/5@2x.png?key=k', '/pin.svg', '/style.json', '/course.kmz'])(
    'as %s has',
    (path) => expect(isSafe(path)).toBe(true),
  );
  test.each(['/abmelden', '/out.html', '/x.php', '/1/2/3', '/a.json?id=1', '/x?as=.js'])(
    'as %s has not',
    (path) => expect(isSafe(path)).toBe(false),
  );
  test('and what a script fetches is data', () => {
    const fetched = { 'sec-fetch-dest': 'empty' };
    expect([isSafe('/delete.js?id=1', fetched), isSafe('/a.js', fetched)]).toEqual([false, true]);
  });
  test('and, for data, no login', () => expect(isSafe('/out.json', { cookie: 'a=b' })).toBe(false));
});
