import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { distanceM, moveBy, offsetBetween } from '@wayfield/trace-format';
import { PALETTES } from '../apps/web/src/views/map/palette.ts';
import { fusedFixes } from './support/command.ts';
import { EXAMPLE, PARK, test } from './support/editor.ts';

/** It forbids framing, has a row each for a field, a list and a dialog, and tells its server what it meets. */
const APP = `<meta name="viewport" content="width=device-width">
  <style>body { margin: 0 } body > * { display: block; box-sizing: border-box; width: 100%; height: 25vh }</style>
  <body>
  <input oninput="fetch('/typed/' + value)">
  <select onfocus="fetch('/focused')" onchange="fetch('/chosen/' + value)"><option>Walk<option>Bike</select>
  <button onclick="fetch('/sure/' + confirm('Sure?'))">Order</button>
  <button onclick="navigator.geolocation.watchPosition(({ coords }) => fetch('/at/' + coords.longitude))">Track</button>`;

test('steer: a wrong turn by keyboard, stopped by a wall, then teleport, gamepad and save @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const pose = async () => (await editor.run())?.steering?.pose ?? {};
  const poseHas = (key: string) =>
    expect.poll(async () => (await pose())[key] ?? NaN, { intervals: [50] });
  await editor.openWith({ signal: 'perfect' });
  const card = await editor.connect('Headless Chromium');
  await editor.scrubTo(30);
  await editor.button('Steer').click();

  await editor.hold('a', async () => {
    // A missing pose is also unlike the route's bearing, so steering must have begun first.
    await poseHas('bearingDeg').not.toBeNaN();
    await poseHas('bearingDeg').not.toBeCloseTo(88, -1.5);
  });
  expect(distanceM(await pose(), PARK[0])).toBeGreaterThan(30);

  const street = { lat: 60.16899, lon: 24.9475 };
  await editor.clickAt(street);
  await expect.poll(async () => distanceM(await pose(), street)).toBeLessThan(2);
  await expect(card).toContainText(/It reports 60\.16[89]\d+, 24\.947/);
  expect(await editor.figure('Off by')).toBe(0);
  expect(await editor.figure('Arrived in')).toBeGreaterThanOrEqual(0);

  await editor.timeline.getByLabel('Playback speed').selectOption('100×');
  await editor.hold('w', async () => {
    const { timeMs } = await editor.run();
    await expect.poll(async () => (await editor.run()).timeMs).toBeGreaterThan(timeMs + 100_000);
  });
  await editor.timeline.getByLabel('Playback speed').selectOption('1×');
  expect(distanceM(await pose(), street)).toBeGreaterThan(2);

  // No browser can be given a gamepad, so the page is told that it has one.
  await editor.clickAt(PARK[1]);
  await page.evaluate(() =>
    Object.assign(navigator, { getGamepads: () => [{ axes: [0, -1], buttons: [] }] }),
  );
  await poseHas('speedMps').toBeGreaterThan(1);
  await page.keyboard.press('Escape');

  await editor.button('Save as trace').click();
  await editor.notice('helsinki-walk.trace.jsonl');
  const fixes = fusedFixes(terminal.read('helsinki-walk.trace.jsonl'));
  expect(fixes.some((fix) => distanceM(fix, street) < 2)).toBe(true);
});

test(
  'steer: it is part of the scenario, through faults, Stop, undo, a reload and a route',
  { tag: '@slow' },
  async ({ editor, page, terminal }) => {
    const { keyboard } = page;
    const far = moveBy(PARK[1], 0, 150);
    const pose = async () => (await editor.run())?.steering?.pose ?? {};
    const speedMps = () => expect.poll(async () => (await pose()).speedMps, { intervals: [50] });
    const inputs = () => JSON.parse(String(terminal.read(EXAMPLE))).steering?.[0].inputs ?? [];
    const playFor = async (lengthMs: number) => {
      const { timeMs } = await editor.run();
      await expect.poll(async () => (await editor.run()).timeMs).toBeGreaterThan(timeMs + lengthMs);
    };
    await editor.openWith({
      world: undefined,
      signal: 'perfect',
      devices: ['phone', 'other'].map((id) => ({ id, followStreets: false, route: PARK })),
      faults: [{ kind: 'speed', factor: 2, device: 'phone' }],
    });
    const card = await editor.connect('Headless Chromium');

    await test.step('the arrows steer after a click on the timeline, and it is saved as it goes', async () => {
      await editor.button('Steer').click();
      await editor.scrubTo(5);
      await editor.hold('ArrowUp', () => playFor(3000));
      await editor.clickAt(far);
      await expect
        .poll(inputs)
        .toContainEqual(expect.objectContaining({ lat: expect.closeTo(far.lat, 4) }));
      expect(inputs()).toContainEqual(expect.objectContaining({ throttle: 1 }));
    });

    await test.step('a fault reaches the app while steering goes on, and after it', async () => {
      await keyboard.press('n');
      await keyboard.type('shift\n');
      await editor.tab('Targets');
      const reportedEastM = async () => {
        const [lat, lon] =
          /It reports ([\d.]+), (\d+\.\d+)/
            .exec(await card.innerText())
            ?.slice(1)
            .map(Number) ?? [];
        return offsetBetween(far, { lat, lon }).eastM;
      };
      await expect.poll(reportedEastM).toBeCloseTo(100, -1);
      await speedMps().toBe(0);
      await playFor(1000);
      await editor.button('Select').click();
      await editor.simulated();
      await editor.tab('Scenario');
      await editor.type('East', '200');
      await editor.tab('Targets');
      await expect.poll(reportedEastM).toBeCloseTo(200, -1);
      await editor.tab('Scenario');
      await editor.type('East', '0');
    });

    await test.step('Stop keeps it, a reload lets go of the throttle, and undo takes it back', async () => {
      const before = (await editor.saved()).steering;
      await editor.button('Steer').click();
      await editor.hold('w', () => speedMps().toBeGreaterThan(1));
      await playFor(500);
      await editor.button('Stop and restore the targets').click();
      await expect.poll(() => editor.run()).toBeNull();
      expect((await editor.saved()).steering).not.toEqual(before);
      await keyboard.press('ControlOrMeta+z');
      expect((await editor.saved()).steering).toEqual(before);

      await editor.simulated();
      await editor.timeline.getByRole('slider', { name: 'Playhead' }).press('End');
      await expect.poll(async () => (await editor.run())?.timeMs).toBeGreaterThan(5000);
      await keyboard.down('w');
      await speedMps().toBeGreaterThan(1);
      await playFor(2000);
      await page.reload();
      await keyboard.up('w');
      await expect.poll(async () => (await editor.run()).steering).toBeUndefined();
      await editor.simulated();
    });

    await test.step('the copied command loops over the steered run', async () => {
      await editor.button('Loop').click();
      await expect(editor.button('Loop')).toHaveAttribute('aria-pressed', 'true');
      const { line, running } = await editor.runCopiedCommand();
      expect(line).toMatch(/play helsinki-walk\S+ --to \S+ --loop$/);
      await running.says(/Chromium|chromium/);
      await running.interrupt();
    });

    await test.step('as a route it is the steered device’s, at the same pace, with its teleport', async () => {
      const simulate = async (file: string) =>
        fusedFixes(await terminal.run(['simulate', file])).filter(
          ({ device }) => device === 'phone',
        );
      await editor.panel.getByRole('button', { name: /^other/ }).click();
      await editor.button('Save as route').click();
      await expect(editor.button(/^File:/)).toContainText('helsinki-walk-route');
      const { devices, steering } = await editor.saved('helsinki-walk-route.scenario.json');
      expect([devices[1].route, steering]).toEqual([PARK, undefined]);
      const [steered, routed] = await Promise.all(
        [EXAMPLE, 'helsinki-walk-route.scenario.json'].map(simulate),
      );
      const landing = (fixes) => fixes.findIndex((fix) => offsetBetween(PARK[0], fix).northM > 20);
      expect(distanceM(routed[landing(routed)], far)).toBeLessThan(3);
      expect(Math.abs(landing(routed) - landing(steered))).toBeLessThanOrEqual(2);
      expect(distanceM(routed.at(-1), steered.at(-1))).toBeLessThan(1);
    });
  },
);

test(
  'a click while playing sends the device there, as one undo step',
  { tag: '@slow' },
  async ({ editor, page }) => {
    const [first, second] = [moveBy(PARK[0], 20, 90), moveBy(PARK[1], 0, 120)];
    const inputs = async () => (await editor.saved()).steering?.[0].inputs ?? [];
    await editor.openWith({ signal: 'perfect', devices: [{ id: 'phone', route: PARK }] });
    await editor.button('Play').click();
    await expect(page.getByText('Click the map to send “phone” there.')).toBeVisible();
    // A run says that it plays a moment before its first epoch opens.
    await expect.poll(async () => (await editor.run()).timeMs).toBeGreaterThan(0);
    const { epoch } = await editor.run();
    await editor.clickAt(first);
    await expect.poll(inputs).toHaveLength(1);
    await editor.simulated();
    await editor.clickAt(second);
    await expect.poll(inputs).toHaveLength(2);
    expect(distanceM((await inputs())[1].goTo, second)).toBeLessThan(5);
    await editor.simulated();
    const run = await editor.run();
    expect(run).toMatchObject({ status: 'playing', epoch, steered: [{ inputs: await inputs() }] });
    expect(run.take).toBeUndefined();

    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(inputs).toHaveLength(1);
    await expect.poll(() => editor.run()).toMatchObject({ forked: false });
  },
);

test('steer: what a program steers changes no file, and lasts until it is kept or discarded', async ({
  editor,
  page,
}) => {
  const send = (command: object) =>
    fetch(`${editor.url}api/run/commands`, { method: 'POST', body: JSON.stringify(command) });
  const steerFromOutside = async (northM: number) => {
    await send({ type: 'teleport', device: 'phone', ...moveBy(PARK[0], 0, northM) });
    await expect.poll(async () => (await editor.run()).steered).toBeDefined();
    await send({ type: 'release' });
    // Steering plays, and a run that still played would not stay where it is sent.
    await send({ type: 'pause' });
    await expect(editor.button('Keep it in the scenario')).toBeVisible();
    return (await editor.run()).steered;
  };
  await editor.openWith({ world: undefined, signal: 'perfect' });
  await editor.scrubTo(5);
  const first = await steerFromOutside(50);
  await page.reload();
  await editor.simulated();
  await editor.timeline.getByRole('slider', { name: 'Playhead' }).press('Home');
  await expect.poll(() => editor.run()).toMatchObject({ timeMs: 0, steered: first });
  expect((await editor.saved()).steering).toBeUndefined();
  await editor.choose('Export', 'Copy command');
  await editor.notice('another program has steered');

  await editor.button('Keep it in the scenario').click();
  await expect.poll(async () => (await editor.saved()).steering).toMatchObject(first);
  await steerFromOutside(100);
  expect((await editor.saved()).steering).toMatchObject(first);
  await editor.button('Discard').click();
  await expect.poll(() => editor.run()).toMatchObject({ forked: false });
  expect((await editor.saved()).steering).toBeUndefined();
});

test('present: an app that forbids framing is used in the phone, as the device that is chosen @slow', async ({
  editor,
  page,
  context,
}) => {
  const asked: string[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(decodeURIComponent(url!));
    response.writeHead(200, { 'Content-Type': 'text/html', 'X-Frame-Options': 'DENY' }).end(APP);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const phone = page.getByRole('complementary', { name: 'Phone' });
  const screen = phone.getByAltText('The app under test');
  const heard = (start: string) =>
    expect.poll(() => asked.filter((url) => url.startsWith(start)).length);
  const tap = async (row: number) => {
    const { width, height } = (await screen.boundingBox())!;
    await screen.click({ position: { x: width / 2, y: (height * (row + 0.5)) / 4 } });
  };
  const courier = PARK.map((place) => moveBy(place, 1000, 0));
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await editor.openWith({
    world: undefined,
    devices: [
      { id: 'phone', route: PARK },
      { id: 'courier', route: courier },
    ],
    faults: [{ kind: 'outage', fromS: 100, forS: 5 }],
  });

  await editor.tab('Targets');
  await editor.panel.getByText('Options').click();
  await editor.panel.getByRole('switch', { name: /\+link/ }).click();
  const card = await editor.connect(
    'Headless Chromium',
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  );
  await expect(card).toContainText('+link');
  await editor.button('Loop').click();
  await editor.button('Play').click();
  await expect(card).toContainText('No app listens');
  await editor.tab('Scenario');
  await editor.type('Name', 'rider');
  await editor.tab('Targets');
  await expect(card).toContainText('rider=chromium');

  await editor.tab('Scenario');
  await editor.panel.getByRole('button', { name: /^Outage/ }).click();
  await editor.button('Present').click();
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('toolbar', { name: 'Tools' })).toBeHidden();
  await expect
    .poll(() =>
      screen.evaluate(
        ({ naturalWidth, naturalHeight }: HTMLImageElement) => naturalWidth / naturalHeight,
      ),
    )
    .toBe(0.5);
  await tap(3);
  await heard('/at/24.94').toBeGreaterThan(1);
  await phone.getByLabel('Device').selectOption('courier');
  await heard('/at/24.96').toBeGreaterThan(0);
  expect(asked.filter((url) => url === '/')).toHaveLength(1);

  await tap(0);
  await page.keyboard.type('p');
  await heard('/typed/p').toBe(1);
  await page.evaluate(() => navigator.clipboard.writeText('pasted'));
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await heard('/typed/pasted').toBe(1);
  for (const key of ['Tab', 'Shift+Tab', 'End', 'Backspace']) await page.keyboard.press(key);
  await heard('/focused').toBe(1);
  await expect.poll(() => asked).toContain('/typed/paste');
  await tap(1);
  await editor.button('Bike').click();
  await heard('/chosen/Bike').toBe(1);
  await tap(2);
  await editor.button('OK').click();
  await heard('/sure/true').toBe(1);
  await expect(phone.getByRole('button', { name: 'The app under test' })).toBeFocused();
  await editor.button('Reload').click();
  await expect.poll(() => asked.filter((url) => url === '/')).toHaveLength(2);
  await editor.button('End presentation').click();
  await editor.tab('Targets');
  await expect(card).toContainText('rider=chromium');
  expect((await editor.saved()).faults).toHaveLength(1);
  server.close();
});

test(
  'devices: added, selected on the map, assigned to a target, and a thousand at once',
  { tag: '@slow' },
  async ({ editor, page }) => {
    const current = editor.panel.locator('[aria-current=true]');
    const courier = [moveBy(PARK[1], 60, 0), moveBy(PARK[1], 160, 0)];
    await editor.openWith({ signal: 'perfect' });

    await editor.choose('Add a device', 'A phone');
    await expect(editor.timeline).toContainText('Draw a route for “phone-2”');
    for (const place of courier) await editor.clickAt(place);
    await editor.type('Name', 'courier');
    await editor.choose('Add a device', 'A watch');
    expect((await editor.saved()).devices).toMatchObject([
      { id: 'phone' },
      { id: 'courier' },
      { id: 'watch', follows: 'courier' },
    ]);
    await editor.simulated();
    await editor.clickAt(PARK[1]);
    await expect(current).toContainText(/^phone/);

    const card = await editor.connect('Headless Chromium');
    await editor.button('Play').click();
    await expect(card).toContainText(/It reports 60\.167\d+, 24\.94[56]/);
    await card.getByLabel('Device').selectOption('watch');
    await expect(card).toContainText(/It reports 60\.167\d+, 24\.9(49|5)/);
    await editor.button('Stop and restore the targets').click();

    await editor.tab('Scenario');
    await editor.choose('Add a device', 'A crowd');
    const crowdPx = () => editor.painted('present', PALETTES.light.crowd);
    await expect.poll(crowdPx).toBeGreaterThan(100);
    const hundredPx = await crowdPx();
    await editor.type('Members', '1000');
    await expect.poll(crowdPx).toBeGreaterThan(4 * hundredPx);
    await editor.button('Show its first member').click();
    await expect(current).toContainText('crowd-1');
    await expect(editor.button('Draw route')).toBeDisabled();
    await expect(page.getByRole('timer')).toContainText('/ 10:00');
  },
);
