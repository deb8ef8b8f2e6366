import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { batchOf, deliver, fixAt, PATIENTLY } from '../test-support/batches.ts';
import { openTarget } from '../test-support/open.ts';
import { servePages } from '../test-support/pages.ts';

const at = { device: 'phone', timeMs: 0 };

async function launch(scripts, options = '') {
  const { url, reports } = await servePages(scripts);
  const delivery = await openTarget(`chromium+headless${options}:${url}`);
  return { delivery, reports, received: () => expect.poll(() => reports, PATIENTLY) };
}

test('+every passes a burst on whole', async () => {
  const { delivery, received } = await launch(undefined, '+every');
  const fixes = Array.from({ length: 50 }, (_, second) => fixAt(second));
  delivery.push(batchOf(fixes));
  await received().toMatchObject(fixes.map(({ lat }) => ({ latitude: lat })));
});

test('+phone has a small screen, which is cast and takes input', async () => {
  const script = `onclick = ({ x, y }) => post({ x, y }); onkeydown = ({ key }) => post({ key })`;
  const { delivery, received } = await launch({ '/': script }, '+phone');
  const frames = [];
  await delivery.screen.watch((frame) => frames.push(frame));
  await expect.poll(() => frames[0], PATIENTLY).toMatch(/^\/9j\//);

  for (const type of ['down', 'up']) void delivery.screen.input({ type, x: 0.5, y: 0.25 });
  await delivery.screen.input({ type: 'key', key: 'a' });
  await received().toMatchObject([{ x: 195, y: 195 }, { key: 'a' }]);

  await deliver(delivery, fixAt(0));
  expect(delivery.status).toMatchObject({
    unheard: true,
    detail: 'No page is watching the position.',
  });
});

test('+link cuts and slows the network of a page and its frames, until it is restored', async () => {
  const script = `
    let couldFetch;
    onoffline = () => (couldFetch = fetch('/').then(() => true, () => false));
    ononline = async () => {
      const startMs = performance.now();
      await fetch('/');
      post({ couldFetch: await couldFetch, isSlow: performance.now() - startMs > 380 });
    };
    post({});`;
  const frame = `document.write('<iframe src="//localhost:$PORT/frame">')`;
  const { delivery, reports, received } = await launch(
    { '/': script + frame, '/frame': script },
    '+link',
  );
  await received().toHaveLength(2);
  const goOffline = async () => {
    reports.length = 0;
    await deliver(delivery, { ...at, type: 'link', online: false });
    // The fix reaches each document after the news of the link has.
    await deliver(delivery, fixAt(0));
  };

  await goOffline();
  await deliver(delivery, { ...at, type: 'link', online: true, via: 'cell', delayMs: 400 });
  await received().toMatchObject(Array(2).fill({ couldFetch: false, isSlow: true }));
  await goOffline();
  await delivery.restore();
  await received().toHaveLength(2);
});

test('motion reaches the sensors, and a link event nobody asked for does not', async () => {
  const { delivery, reports } = await launch({
    '/': `
      for (const Sensor of [Accelerometer, Gyroscope]) {
        const sensor = new Sensor();
        sensor.onreading = () => post({ [Sensor.name]: [sensor.x, sensor.y, sensor.z] });
        sensor.start();
      }
      ondeviceorientationabsolute = ({ alpha }) => post({ alpha });`,
  });
  const motion = {
    ...at,
    type: 'motion',
    accelerationMps2: [0.5, 1.2, 9.9],
    rotationRadPerS: [0, 0, 0.5],
    magneticFieldUt: [0, 15, -50],
    headingDeg: 90,
  };
  await deliver(delivery, { ...at, type: 'link', online: false }, motion);
  const near = (...values) => values.map((value) => expect.closeTo(value, 1));
  await expect
    .poll(() => Object.assign({}, ...reports), PATIENTLY)
    .toMatchObject({
      Accelerometer: near(0.5, 1.2, 9.9),
      Gyroscope: near(0, 0, 0.5),
      alpha: expect.closeTo(270, 0),
    });
});

test("+link also cuts off a page's service worker", async () => {
  const worker = `
    onmessage = ({ source }) => fetch('/').then(() => true, () => false).then((it) => source.postMessage(it))`;
  const script = `
    const { serviceWorker } = navigator;
    let couldFetch;
    serviceWorker.onmessage = ({ data }) => (couldFetch = data);
    serviceWorker.register('/worker.js').then(() => serviceWorker.ready).then(({ active }) => {
      navigator.geolocation.watchPosition(() => active.postMessage(0));
      setInterval(() => couldFetch !== undefined && navigator.onLine && post({ couldFetch }), 100);
      post({});
    });`;
  const { delivery, reports, received } = await launch(
    { '/': script, '/worker.js': worker },
    '+link',
  );
  await received().toHaveLength(1);
  await deliver(delivery, { ...at, type: 'link', online: false }, fixAt(0));
  await delay(1000);
  await deliver(delivery, { ...at, type: 'link', online: true });
  await expect.poll(() => reports.at(-1), PATIENTLY).toMatchObject({ couldFetch: false });
});
