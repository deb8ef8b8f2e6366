// What the editor says and shows is what is so.

import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, type Locator } from '@playwright/test';
import { interpolate, moveBy } from '@wayfield/trace-format';
import { PALETTES } from '../apps/web/src/views/map/palette.ts';
import { findChromium } from '../packages/targets/src/chromium/find.ts';
import { shortWalk } from './support/command.ts';
import { EXAMPLE, PARK, test } from './support/editor.ts';

const { quality } = PALETTES.light;
const MIDWAY = interpolate(PARK[0], PARK[1], 0.5);
const RECORDED = {
  world: undefined,
  devices: [{ id: 'phone', track: 'log.track.csv', as: 'recorded' }],
};

/** A walk east at 1 m/s that leaps 3 km north every 20 s. */
const loggedAt = (second: number) => moveBy(PARK[0], second, 3000 * Math.floor(second / 20));

/** From 2019, and with no accuracy. */
function logOf(seconds: number): string {
  const rows = Array.from({ length: seconds }, (_, second) => {
    const { lat, lon } = loggedAt(second);
    return `${new Date(Date.UTC(2019, 2, 4, 5, 6, second)).toISOString()},${lat},${lon},1.0`;
  });
  return ['time,lat,lon,speed', ...rows].join('\n');
}

/** A blue app that is one link to a red tab. `loads` counts the visits to a path. */
async function serveApp() {
  const asked: string[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(url!);
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(
      `<meta name="viewport" content="width=device-width">
      <body style="background: ${url === '/help' ? 'red' : 'blue'}">
      <a href="/help" target="_blank" style="display: block; height: 95vh">${url}</a>
      <script>navigator.geolocation.watchPosition(() => {})</script>`,
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const loads = (path: string) => expect.poll(() => asked.filter((url) => url === path).length);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, loads };
}

/** A new picture alone does not tell of a new tab: a pressed link repaints the old one. */
const colourOf = (picture: Locator) =>
  expect.poll(() =>
    picture.evaluate((image: HTMLImageElement) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
      pen.drawImage(image, 0, 0, 1, 1);
      const [red, , blue] = pen.getImageData(0, 0, 1, 1).data;
      return Math.abs(red - blue) < 128 ? 'neither' : red > blue ? 'red' : 'blue';
    }),
  );

test('Signals and the street view blame the same faults, also while steering @slow', async ({
  editor,
  page,
}) => {
  const jump = /The fault “jump 300 m” puts the fix 300 m from where it would be/;
  await editor.openWith({
    signal: 'realistic',
    faults: [{ kind: 'clock-skew' }, { kind: 'jump', fromS: 30 }],
  });
  await editor.tab('Signals');
  await expect(editor.panel).toContainText(/“clock-skew 3600 s” is on, and does not move the fix/);
  await editor.scrubTo(40);
  await expect(editor.panel).toContainText(jump);
  await page.keyboard.press('9');
  await editor.clickAt(moveBy(MIDWAY, 0, 150));
  await expect(page.getByText('You are steering.')).toBeVisible();
  await page.keyboard.press('v');
  await expect(page.getByRole('region', { name: 'What the device senses' })).toContainText(jump);
});

test('every mark is on the timeline, and every oddity in its list', async ({
  editor,
  page,
  terminal,
}) => {
  terminal.write('log.track.csv', logOf(3000));
  const geofences = [{ id: 'late', ...loggedAt(2890), radiusM: 5 }];
  await editor.openWith({ ...RECORDED, geofences });
  await editor.timeline.locator('[data-kind=geofence]').first().click();
  await page.getByRole('menuitem', { name: /Enters late/ }).click();
  await expect(page.getByRole('timer')).toContainText('48:0');
  const oddities = editor.panel.getByRole('region', { name: 'Oddities' });
  await oddities.getByRole('button', { name: /^Show all/ }).click();
  await expect(oddities.getByRole('listitem')).toHaveCount(149);
});

test('a recording shows its own date and speed, and no accuracy that it lacks', async ({
  editor,
  page,
  terminal,
}) => {
  terminal.write('log.track.csv', logOf(60));
  await editor.openWith(RECORDED);
  await expect(editor.panel.getByLabel('Starts at')).toHaveAttribute('placeholder', /^2019-03-04/);
  await expect(page.getByLabel('Fixes along the route')).not.toContainText('Within');
  await expect.poll(() => editor.painted('scenario', quality.poor)).toBeGreaterThan(100);
  expect(await editor.painted('scenario', quality.good)).toBe(0);
  await editor.scrubTo(10);
  await editor.tab('Signals');
  await expect(editor.panel).toContainText('Accuracy unknown');
  // By then the pause has repeated the fix to the targets, at speed 0.
  await page.waitForTimeout(1500);
  expect(await editor.figure('Speed')).toBe(1);
});

test('a Restart at the playhead fires, and a run does not outlive its file unseen @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const app = await serveApp();
  terminal.write('other.scenario.json', shortWalk());
  await editor.openWith({ world: undefined });
  const card = await editor.connect('Headless Chromium', app.url);
  await editor.button('Play').click();
  await expect(card).toContainText('Delivering');
  await page.keyboard.press('n');
  await page.keyboard.type('restart\n');
  await app.loads('/').toBe(2);

  await page.keyboard.press('ControlOrMeta+o');
  await page.getByRole('option', { name: /other/ }).click();
  await expect.poll(() => editor.run()).toBeNull();

  for (const command of [{ type: 'load', path: EXAMPLE }, { type: 'play' }]) {
    await fetch(`${editor.url}api/run/commands`, { method: 'POST', body: JSON.stringify(command) });
  }
  await expect(page.getByText(`The targets get ${EXAMPLE}, not this file.`)).toBeVisible();
  await editor.button('Stop it').click();
  await expect.poll(() => editor.run()).toBeNull();
});

test('Present leaves a new tab and revives a dead browser, and the street view waits for the bridge @slow', async ({
  editor,
  page,
  terminal,
}) => {
  test.skip(process.platform === 'win32', 'A shell script tells the id of the browser’s process');
  const browser = join(terminal.folder, 'browser');
  terminal.write('browser', `#!/bin/sh\necho $$ > "$0.pid"\nexec "${await findChromium()}" "$@"`);
  chmodSync(browser, 0o755);
  await editor.stopServing();
  await editor.serve({ WAYFIELD_CHROMIUM: browser });
  const app = await serveApp();
  const screen = page.getByAltText('The app under test');
  await editor.openWith({ world: undefined });
  await editor.connect('Headless Chromium', app.url);
  await editor.button('Present').click();
  await expect(screen).toHaveJSProperty('naturalWidth', 390);
  await colourOf(screen).toBe('blue');
  await screen.click();
  await colourOf(screen).toBe('red');
  await editor.button('Back').click();
  await editor.button('Reload').click();
  await app.loads('/').toBe(2);
  await colourOf(screen).toBe('blue');

  process.kill(Number(String(terminal.read('browser.pid'))), 'SIGKILL');
  await expect(screen).toBeHidden();
  await editor.button('Open the app again').click();
  await app.loads('/').toBe(3);
  await expect(screen).toBeVisible();
  await editor.button('End presentation').click();

  await editor.stopServing();
  await expect(page.getByText('The bridge is not running')).toBeVisible();
  await page.keyboard.press('v');
  await expect(page.getByText('The street view loads when the bridge is back.')).toBeVisible();
  await editor.serve();
  await expect(page.getByRole('application', { name: 'Street view' })).toBeVisible();
});

test('clicks, keys, labels and advice do what they seem to @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const { keyboard, mouse } = page;
  await editor.openWith({ faults: [{ kind: 'clock-skew', fromS: 10, forS: 10 }] });
  await keyboard.press('4');
  await mouse.dblclick(...(await editor.pixelOf(moveBy(MIDWAY, 0, 100))));
  await keyboard.press('5');
  for (const place of PARK) await editor.clickAt(place);
  await keyboard.press('ControlOrMeta+z');
  expect((await editor.saved()).geofences).toHaveLength(1);
  await keyboard.press('9');
  await keyboard.press('Escape');
  await expect(editor.button('Steer')).toHaveAttribute('aria-pressed', 'false');

  await keyboard.press('>');
  await editor.button('Loop').click();
  await expect(editor.button('Loop')).toHaveAttribute('aria-pressed', 'true');
  await editor.button('Stop and restore the targets').click();
  await editor.button('Play').click();
  await expect.poll(() => editor.run()).toMatchObject({ status: 'playing', speed: 2, loop: true });
  await editor.button('Stop and restore the targets').click();

  await editor.clickAt(PARK[1]);
  await editor.panel.getByLabel('Mode').selectOption('Boat');
  const along = editor.panel.getByRole('radio', { name: 'Along ferry lines' });
  for (const label of [along, editor.button(/^Clock-skew/)])
    expect(await label.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  await along.click();
  await expect(page.getByRole('alert')).toContainText('set the Way of its leg to Straight');

  terminal.write('photo.png', await page.screenshot({ clip: { x: 0, y: 0, width: 9, height: 9 } }));
  await editor.drop('photo.png');
  await editor.notice('photo.png: The file is a picture');

  await editor.choose(/^File:/, 'New world');
  await editor.type('Name', 'Mine');
  await editor.type('Place', '48.85, 2.35');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Mine');
});
