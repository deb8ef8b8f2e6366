import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { encodeWorld } from '@wayfield/world';
import { decode } from 'fast-png';
import { PALETTES } from '../apps/web/src/views/map/palette.ts';
import { rectangle, TestMap } from '../packages/world/src/test-support/maps.ts';
import { type Editor, test } from './support/editor.ts';

test.use({ drawsIn3d: true });

/** A street that runs north between two tall blocks, a tunnel under it, and a hill at its end. */
const town = new TestMap();
// prettier-ignore
town.way([[0, -100], [0, 0], [0, 200], [0, 900]], { highway: 'residential' });
// prettier-ignore
town.way([[0, -100], [2, 0], [0, 200]], { highway: 'service', tunnel: 'yes', layer: '-1' });
town.way(rectangle(12, -80, 30, 220), { building: 'yes', height: '45', name: 'East block' });
town.way(rectangle(-42, -80, 30, 220), { building: 'yes', height: '30', name: 'West block' });
const hillM = (eastM, northM) =>
  40 + 130 * Math.exp(-((eastM / 250) ** 2 + ((northM - 600) / 200) ** 2));

const device = (id: string, eastM: number, level: number) => ({
  id,
  followStreets: false,
  route: [town.at(eastM, 0, level), town.at(eastM, 20, level)],
});

async function enter(editor: Editor, devices: object[]) {
  const { page, terminal } = editor;
  const { data } = await town.build({ elevation: town.elevation(hillM) });
  terminal.write('town.world.json', encodeWorld(data));
  const scenario = { format: 'wayfield-scenario', version: 1, world: 'town.world.json', devices };
  terminal.write('town.scenario.json', scenario);
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await editor.open('town.scenario.json', '48,11,900,0,0');
  expect(scripts.join(), 'three is loaded on demand').not.toContain('StreetView');
  await page.keyboard.press('v');
  return page.getByRole('region', { name: 'What the device senses' });
}

/** The pixels of a part of the stage that no card covers. */
async function picture(page: Page, clip = { x: 360, y: 110, width: 520, height: 400 }) {
  const { data, channels } = decode(await page.screenshot({ clip }));
  return Array.from({ length: data.length / channels }, (_, index) => [
    ...data.subarray(index * channels, index * channels + 3),
  ]);
}

function tally(pixels: number[][], colour: string): number {
  const rgb = [...Buffer.from(colour.slice(1), 'hex')];
  return pixels.filter((pixel) => pixel.every((part, i) => Math.abs(part - rgb[i]) < 45)).length;
}

/** How many are direct, reflected and blocked in colour. */
async function rayPixels(page: Page) {
  const pixels = await picture(page, { x: 360, y: 110, width: 520, height: 220 });
  return Object.values(PALETTES.light.signalPath).map((colour) => tally(pixels, colour));
}

/** Of a patch straight ahead and above the horizon. */
async function skyShare(page: Page): Promise<number> {
  const pixels = await picture(page, { x: 464, y: 110, width: 20, height: 40 });
  return pixels.filter(([red, , blue]) => blue > 190 && blue > red + 40).length / pixels.length;
}

/** Runs in the page: notes where the street view writes. */
function noteLabels() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.labels = new Map();
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    if (this.canvas.closest('.street-view'))
      labels.set(text, this.getTransform().transformPoint({ x, y }));
    fillText.call(this, text, x, y);
  };
}

const labelsUnderPanels = (page: Page) =>
  page.evaluate(() => ({
    drawn: labels.size,
    hidden: [...labels]
      .filter(([, { x, y }]) => !document.elementFromPoint(x, y)?.closest('.street-view'))
      .map(([text]) => text),
  }));

const fewest = async (counts: Promise<number[]>) => Math.min(...(await counts));
const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const brightness = async (page: Page) => mean((await picture(page)).flat());

test(
  'shows the rays in a street canyon, and draws nothing while at rest',
  { tag: '@slow' },
  async ({ editor, page }) => {
    await page.addInitScript(() => {
      const { prototype } = WebGL2RenderingContext;
      prototype.clear = new Proxy(prototype.clear, {
        apply: (...call) => ((window.drawnAtMs = performance.now()), Reflect.apply(...call)),
      });
    });
    const readout = await enter(editor, [device('phone', 0, 0)]);
    await expect(readout).toContainText(/satellites direct; \d+ reflected off (East|West) block/);
    await expect(readout.getByRole('list', { name: 'Transmitters heard' })).toContainText(
      /[1-9]\d* cell/,
    );
    await expect.poll(() => fewest(rayPixels(page))).toBeGreaterThan(40);

    await test.step('paused, it draws no frame', async () => {
      await page.keyboard.press('.');
      await expect(editor.timeline).toContainText('0:01');
      // Longer than the second after which a paused run repeats its position.
      await page.waitForFunction(() => performance.now() - window.drawnAtMs > 1500, null, {
        polling: 200,
      });
    });

    await test.step('the phone’s eye has the phone close up, and the rays switch off', async () => {
      await editor.button('Satellite rays').click();
      await editor.button('Transmitter lines').click();
      await expect.poll(async () => (await rayPixels(page)).at(-1)).toBeLessThan(10);
      const below = { x: 440, y: 460, width: 70, height: 80 };
      const screen = async () => tally(await picture(page, below), PALETTES.light.accent);
      expect(await screen()).toBeLessThan(1000);
      await page.getByRole('radio', { name: 'Phone’s eye' }).click();
      await expect.poll(screen).toBeGreaterThan(2000);
    });

    const { violations } = await new AxeBuilder({ page }).include('.street-view').analyze();
    expect(violations).toEqual([]);
    await editor.choose(/^File:/, 'Dark theme');
    await expect.poll(() => brightness(page)).toBeLessThan(100);
  },
);

test('looks round, steers and teleports @slow', async ({ editor, page }) => {
  const { keyboard, mouse } = page;
  await page.addInitScript(noteLabels);
  const readout = await enter(editor, [device('phone', 0, 0)]);
  await expect(readout).toContainText('satellites direct');
  await test.step('labels that sweep past the panels keep clear of them', async () => {
    await expect.poll(async () => (await labelsUnderPanels(page)).drawn).toBeGreaterThan(0);
    await keyboard.down('ArrowUp');
    await expect.poll(async () => (await labelsUnderPanels(page)).drawn).toBeGreaterThan(3);
    await keyboard.up('ArrowUp');
    await editor.button('Look ahead').click();
    expect((await labelsUnderPanels(page)).hidden).toEqual([]);
  });
  await editor.button('Satellite rays').click();
  const sky = () => skyShare(page);
  const steered = async () => town.metres((await editor.run())?.steering?.pose ?? town.origin);

  await test.step('a drag turns to the wall, and a key up to the sky', async () => {
    await expect.poll(sky).toBeGreaterThan(0.9);
    await mouse.move(400, 300);
    await mouse.down();
    await mouse.move(850, 300, { steps: 2 });
    await mouse.up();
    await expect.poll(sky).toBe(0);
    await keyboard.down('ArrowUp');
    await expect.poll(sky).toBeGreaterThan(0.9);
    await keyboard.up('ArrowUp');
    await editor.button('Look ahead').click();
  });

  await keyboard.press('9');
  await keyboard.down('w');
  await expect.poll(async () => (await steered())[1]).toBeGreaterThan(1);
  await keyboard.up('w');

  // The road far ahead, where it climbs the hill between the blocks.
  await mouse.click(474, 320);
  await expect.poll(async () => (await steered())[1]).toBeGreaterThan(150);
  expect(Math.abs((await steered())[0])).toBeLessThan(10);
  await expect(readout).toContainText('behind hills');
});

test(
  'follows a device into a tunnel and up a building',
  { tag: '@slow' },
  async ({ editor, page }) => {
    const readout = await enter(editor, [device('below', 2, -1), device('upstairs', 25, 4)]);
    await expect(readout).toContainText('Level −1. Underground');
    await expect.poll(() => brightness(page)).toBeLessThan(110);
    expect(await skyShare(page)).toBe(0);

    await editor.panel.getByRole('button', { name: /^upstairs/ }).click();
    await expect(readout).toContainText('Level 4. Inside East block');
    await editor.button('Satellite rays').click();
    await expect.poll(() => skyShare(page), 'the walls are seen through').toBeGreaterThan(0.5);
  },
);
