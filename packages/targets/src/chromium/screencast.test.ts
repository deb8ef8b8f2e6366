import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deliver, fixAt, PATIENTLY } from '../test-support/batches.ts';
import { startDisplay } from '../test-support/browsers.ts';
import { openTarget } from '../test-support/open.ts';
import { servePages } from '../test-support/pages.ts';

/** From the top, in rows a tenth of a phone's height each: a field, a list, a button and a link. */
const APP = `
  document.body.innerHTML = \`<style>body { margin: 0; height: 500vh } body > :not(style) { display: block; box-sizing: border-box; width: 100%; height: 78px }</style>
    <input onfocus="post({ isFocused: true })" oninput="post({ typed: value })">
    <select onchange="post({ chosen: value })"><option>Walk<option>Bike</select>
    <button onclick="post({ name: prompt('Who?', 'me') })">Name</button>
    <a href="/next">Next</a>\`;
  addEventListener('touchstart', () => post({ touched: true }));
  onscrollend = () => post({ isScrolled: scrollY > 0 });
  // Chromium drops touches until a page has been painted.
  const painted = new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: 'paint', buffered: true }));
  onpageshow = onresize = () => painted.then(() => post({ width: innerWidth, cameBy: performance.getEntriesByType('navigation')[0].type }));
  watch();`;

/** Width over height, from a JPEG's frame header. */
function shapeOf(jpeg: Buffer): number {
  const header = jpeg.indexOf('ffc0', 0, 'hex');
  return jpeg.readUInt16BE(header + 7) / jpeg.readUInt16BE(header + 5);
}

test.for(['chromium+headless', 'chromium'])(
  '%s is used as a phone, and gets its own screen back',
  { timeout: 120_000 },
  async (kind, context) => {
    if (kind === 'chromium') await startDisplay(context);
    const { url, reports } = await servePages({ '/': APP, '/next': 'post({})' });
    const delivery = await openTarget(`${kind}:${url}`);
    const { screen } = delivery;
    const lastReport = (key: string) =>
      expect.poll(() => reports.findLast((report) => key in report)?.[key], PATIENTLY);
    const prompt = () => expect.poll(() => screen.prompt, PATIENTLY);
    const touch = (type, y) => void screen.input({ type, x: 0.5, y, isTouch: true });
    const tap = (row: number) => ['down', 'up'].forEach((type) => touch(type, (row + 0.5) / 10));

    await deliver(delivery, fixAt(0));
    await lastReport('latitude').toBe(fixAt(0).lat);
    await lastReport('width').toBeGreaterThan(390);
    const ownWidth = reports.findLast(({ width }) => width).width;
    let frame;
    await screen.watch((jpeg) => (frame = Buffer.from(jpeg, 'base64')));
    await screen.input({ type: 'fit' });
    await lastReport('width').toBe(390);
    await expect.poll(() => frame && shapeOf(frame), PATIENTLY).toBeCloseTo(0.5, 1);

    tap(0);
    await lastReport('touched').toBe(true);
    await lastReport('isFocused').toBe(true);
    await screen.input({ type: 'text', text: 'old' });
    await screen.input({ type: 'key', key: 'ControlOrMeta+a' });
    await screen.input({ type: 'text', text: 'a@b €' });
    await lastReport('typed').toBe('a@b €');

    tap(1);
    await prompt().toMatchObject({
      kind: 'list',
      choices: [{ isChosen: true }, { label: 'Bike' }],
    });
    await screen.input({ type: 'answer', choice: 1 });
    await lastReport('chosen').toBe('Bike');

    tap(2);
    await prompt().toEqual({ kind: 'prompt', message: 'Who?', text: 'me' });
    await screen.input({ type: 'answer', text: 'you' });
    await lastReport('name').toBe('you');

    tap(3);
    await lastReport('page').toBe('/next');
    reports.length = 0;
    await screen.input({ type: 'back' });
    await lastReport('width').toBe(390);
    await screen.input({ type: 'reload' });
    // A document tells its width twice, so the width alone may still be the old one's.
    await lastReport('cameBy').toBe('reload');
    await lastReport('width').toBe(390);

    for (const [type, y] of [
      ['down', 0.9],
      ['move', 0.8],
      ['move', 0.6],
      ['up', 0.6],
    ])
      touch(type, y);
    await lastReport('isScrolled').toBe(true);

    await screen.watch(undefined);
    await lastReport('width').toBe(ownWidth);
  },
);

test('a page that has come to rest is shown as it is', { timeout: 120_000 }, async () => {
  // One key flickers it faster than pictures are taken, and the next leaves it as it was.
  const { url, reports } = await servePages({
    '/': `let [isOn, hue] = [false, 0];
      const paint = () => {
        document.body.style.background = isOn ? 'hsl(' + (hue += 47) + ' 80% 50%)' : '';
        if (isOn) requestAnimationFrame(paint);
      };
      onkeydown = () => paint((isOn = !isOn));
      post({});`,
  });
  const { screen } = await openTarget(`chromium+headless:${url}`);
  await expect.poll(() => reports.length, PATIENTLY).toBe(1);
  const frames = [];
  await screen.watch((jpeg) => frames.push(jpeg));
  await expect.poll(() => frames.length, PATIENTLY).toBeGreaterThan(0);
  const [atRest] = frames;
  for (let turn = 0; turn < 5; turn++) {
    frames.length = 0;
    await screen.input({ type: 'key', key: 'a' });
    await expect.poll(() => new Set(frames).size, PATIENTLY).toBeGreaterThan(3);
    await screen.input({ type: 'key', key: 'a' });
    await expect.poll(() => frames.at(-1) === atRest, PATIENTLY).toBe(true);
  }
});

test('a page is shown, though it is between two documents', { timeout: 120_000 }, async () => {
  const { url } = await servePages({ '/': 'onkeydown = () => location.reload()' });
  const { screen } = await openTarget(`chromium+headless:${url}`);
  await screen.watch(() => {});
  for (let afterMs = 0; afterMs < 60; afterMs += 3) {
    await screen.input({ type: 'key', key: 'a' });
    await sleep(afterMs);
    let frame;
    await screen.watch((jpeg) => (frame = jpeg));
    await expect.poll(() => frame, PATIENTLY).toBeDefined();
  }
});
