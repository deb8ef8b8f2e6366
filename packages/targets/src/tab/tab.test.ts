import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { freePort } from '../../../../test-support/gpsd.ts';
import { SimulatedPages } from '../browser/simulated-pages.ts';
import { batchOf, deliver, fixAt, PATIENTLY } from '../test-support/batches.ts';
import { runChromium } from '../test-support/browsers.ts';
import { isolateJournal, openTarget, scratchFolder } from '../test-support/open.ts';
import { servePages } from '../test-support/pages.ts';

const REAL = { latitude: 1, longitude: 2 };
const scriptOf = ({ status }) => new URL(/src="(.*)"/.exec(status.tag)[1]);
const statusAt = (second, restarts) => ({
  type: 'status',
  device: 'phone',
  timeMs: second * 1000,
  permission: true,
  location: true,
  foreground: true,
  orientation: 'portrait',
  restarts,
});

/** Plays a page's part. It keeps the orders that tell something, and answers them if `answers`. */
async function connect(script: URL, { answers = true } = {}) {
  const socket = new WebSocket(script, { rejectUnauthorized: false });
  onTestFinished(() => socket.terminate());
  const orders = [];
  socket.on('message', (data) => {
    const { id, situations } = JSON.parse(data);
    orders.push(...situations);
    if (answers) socket.send(JSON.stringify({ id, isHeard: true, page: 'a', isFrame: false }));
  });
  await once(socket, 'open');
  return { socket, orders };
}

async function ownBrowser() {
  const { context, page } = await runChromium();
  await context.grantPermissions(['geolocation']);
  await context.setGeolocation(REAL);
  return { context, page };
}

test('the key outlives a run, and opens only its own port', async () => {
  const lines = [];
  const port = await freePort();
  const first = await openTarget(`tab:${port}`);
  const script = scriptOf(first);
  expect(script.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\.js$/);
  await expect(openTarget(`tab:${port}`)).rejects.toThrow('choose another with tab:PORT');
  await first.close();
  expect(scriptOf(await openTarget(`tab:${port}`))).toEqual(script);

  const other = await openTarget('tab', { notify: (line) => lines.push(line) });
  for (const path of ['/', script.pathname, `${scriptOf(other).pathname}x`]) {
    const wrong = new URL(path, scriptOf(other));
    const response = await fetch(wrong);
    expect([response.status, await response.text()]).toEqual([404, '']);
    await expect(connect(wrong)).rejects.toThrow('404');
  }
  expect(lines).toEqual([
    expect.stringContaining(other.status.tag),
    expect.stringContaining('another key'),
  ]);
});

test("the key is this user's own, and a spoilt one is refused", async () => {
  isolateJournal();
  const path = join(process.env.WAYFIELD_STATE_DIR, 'tab-key');
  await openTarget('tab');
  expect(readFileSync(path)).toHaveLength(32);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
  writeFileSync(path, '');
  await expect(openTarget('tab')).rejects.toThrow('too short to be a key');
});

test('a page hears only its device, and is delayed by no page that is stuck or talks nonsense', async () => {
  const delivery = await openTarget('phone=tab');
  const script = scriptOf(delivery);
  const [, { orders }, { socket }] = [
    await connect(script, { answers: false }),
    await connect(script),
    await connect(script),
  ];
  socket.send('nonsense');
  await once(socket, 'close');
  await deliver(delivery, fixAt(0, { device: 'van', lat: 33.3 }), fixAt(0));
  expect(orders.map(({ reading }) => reading.coords?.latitude)).toEqual([undefined, fixAt(0).lat]);
  expect(JSON.stringify(orders)).not.toMatch(/van|33\.3/);
  expect(delivery.status).toMatchObject({ sent: 1, unheard: undefined, tabs: [{ taken: 1 }] });
});

test.skipIf(process.platform === 'win32')('with a certificate it serves https', async () => {
  const made = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  const path = join(scratchFolder(), 'both.pem');
  await expect(openTarget(`tab+cert=${path}`)).rejects.toThrow('cannot be used');
  writeFileSync(path, `${made.private}\n${made.cert}`);
  const script = scriptOf(await openTarget(`tab+cert=${path}`));
  expect(script.protocol).toBe('https:');
  const { orders } = await connect(script);
  await expect.poll(() => orders, PATIENTLY).toMatchObject([{ reading: 'waiting' }]);
});

test('a page follows while there is a run, and has its real location otherwise', async () => {
  const spec = `tab:${await freePort()}`;
  let delivery = await openTarget(spec);
  const { host } = scriptOf(delivery);
  const { url, reports, addToHead } = await servePages({ '/': 'watch()', '/idle?token=x': '' });
  const policy = `default-src 'self'; script-src 'unsafe-inline' http://${host}; connect-src 'self' http://${host} ws://${host}; require-trusted-types-for 'script'`;
  addToHead(
    `<meta http-equiv="content-security-policy" content="${policy}">${delivery.status.tag}`,
  );
  const { context, page } = await ownBrowser();
  const latitude = () => expect.poll(() => reports.at(-1)?.latitude, PATIENTLY);
  const tabs = () => expect.poll(() => delivery.status.tabs, PATIENTLY);
  const signs = () => page.locator('wayfield-sign').count();

  await page.goto(url);
  await tabs().toHaveLength(1);
  const idle = await context.newPage();
  await idle.goto(`${url}idle?token=x`);
  await tabs().toHaveLength(2);
  expect([reports, await signs()]).toEqual([[], 1]);
  for (const second of [0, 1]) await deliver(delivery, fixAt(second));
  await latitude().toBe(fixAt(1).lat);
  await tabs().toEqual([
    { page: url, browser: 'Chrome', isFrame: false, taken: 2 },
    { page: `${url}idle`, browser: 'Chrome', isFrame: false, taken: 0 },
  ]);

  await page.evaluate('window.isOld = true');
  await deliver(delivery, statusAt(2, 1), fixAt(2));
  await latitude().toBe(fixAt(2).lat);
  expect(await page.evaluate('window.isOld')).toBeUndefined();
  expect(reports.map((report) => report.latitude)).not.toContain(REAL.latitude);
  await idle.close();

  await delivery.restore();
  await latitude().toBe(REAL.latitude);
  expect(await signs()).toBe(0);
  delivery.push(batchOf([fixAt(3)], { kind: 'state' }));
  await latitude().toBe(fixAt(3).lat);

  // The script now comes from the browser's cache.
  await delivery.close();
  await latitude().toBe(REAL.latitude);
  reports.length = 0;
  await page.reload();
  await latitude().toBe(REAL.latitude);
  delivery = await openTarget(spec);
  await delivery.waitForReceiver();
  await deliver(delivery, fixAt(4));
  await latitude().toBe(fixAt(4).lat);
});

test('the tag leaves alone a page that a test has on its own clock', async () => {
  const { status } = await openTarget('tab');
  const { url, addToHead } = await servePages({ '/': '' });
  addToHead(`<script>const own = navigator.geolocation.watchPosition</script>${status.tag}`);
  const { context, page } = await runChromium();
  await new SimulatedPages(context, { isOfTest: true }).install(0);
  await page.goto(url);
  expect(await page.evaluate('own === navigator.geolocation.watchPosition')).toBe(true);
});
