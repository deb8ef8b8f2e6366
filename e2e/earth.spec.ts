import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type LatLon, moveBy, offsetBetween } from '@wayfield/trace-format';
import { boundsAround, gridPlace, tileAt, tileKey } from '@wayfield/world';
import { decode } from 'fast-png';
import { PALETTES } from '../apps/web/src/views/map/palette.ts';
import {
  photonServer,
  terrariumServer,
} from '../packages/workspace/src/test-support/service-doubles.ts';
import * as doubles from '../packages/workspace/src/test-support/tile-server.ts';
import { shortWalk } from './support/command.ts';
import { type Editor, test as base } from './support/editor.ts';

const land = doubles.country({ columns: 2, rows: 1 });
const [home, away] = [land.townAt(0, 0), land.townAt(1, 0)];
const COUNTRY = { ...land.tiles, bounds: boundsAround([home.centre, away.centre], 15_000) };
const FILE = 'walk.scenario.json';
/** Round two sides of a block, which is 200 m by street and 141 m as the crow flies. */
const CORNER = [home.at(100, 100), home.at(200, 200)];

const test = base.extend({
  map: [COUNTRY, { option: true }],
  tiles: async ({ map }, provide) => {
    const server = await doubles.tileServer(map);
    await provide(server);
    server.close();
  },
  environment: async ({ tiles, terminal }, provide) => {
    const photon = await photonServer([{ ...home.centre, name: 'Old Mill', country: 'France' }]);
    const WAYFIELD_CACHE = join(terminal.folder, '.cache');
    await provide({ WAYFIELD_TILES: tiles.url, WAYFIELD_PHOTON: photon.url, WAYFIELD_CACHE });
    photon.close();
  },
});

const above = ({ lat, lon }: LatLon, rangeM = 900) => `${lat},${lon},${rangeM},0,0`;
const alert = ({ page }: Editor) => page.locator('.banners').getByRole('alert');

async function openOnEarth(editor: Editor, route: LatLon[], camera = above(route[0])) {
  editor.terminal.write(FILE, shortWalk({ world: 'earth', devices: [{ id: 'phone', route }] }));
  await editor.page.goto(`${editor.url}?file=${FILE}#${camera}`);
}

test('asks once, and then puts a dropped track in its streets @slow', async ({ editor, tiles }) => {
  const { page, terminal } = editor;
  const consent = page.getByRole('region', { name: 'The whole Earth' });
  const points = CORNER.map(({ lat, lon }) => `<rtept lat="${lat}" lon="${lon}"/>`);
  terminal.write('trip.gpx', `<gpx version="1.1"><rte>${points.join('')}</rte></gpx>`);

  await test.step('nothing leaves before the answer', async () => {
    await openOnEarth(editor, CORNER);
    await expect(consent).toContainText(new URL(tiles.url).host);
    await page.keyboard.press('Space');
    await editor.choose('Export', 'GPX track');
    await editor.notice('Allow that first');
    await editor.drop('trip.gpx');
    await expect(editor.button(/^File:/)).toContainText('trip');
    expect(await editor.saved('trip.scenario.json')).not.toHaveProperty('world');
    await editor.simulated();
    await editor.drawn();
    expect(tiles.requests).toEqual([]);
  });

  await test.step('a yes brings the map, and is remembered', async () => {
    await editor.button('Allow').click();
    await expect.poll(async () => (await editor.saved('trip.scenario.json')).world).toBe('earth');
    await expect(page.locator('.credit')).toContainText('OpenMapTiles');
    await page.reload();
    await editor.simulated();
    await expect(consent).toBeHidden();
    await editor.tab('Signals');
    await expect(editor.panel).toContainText(/blocked by an unnamed building/);
  });

  await test.step('it can be taken back', async () => {
    await editor.choose('Layers', 'The Earth, from');
    await expect(alert(editor)).toContainText('This scenario is on the Earth');
    const { length } = tiles.requests;
    await openOnEarth(editor, [away.centre]);
    await editor.drawn();
    expect(tiles.requests).toHaveLength(length);
  });
});

test('finds a town, draws a route there and plays it @slow', async ({ editor, tiles }) => {
  const { page } = editor;
  await editor.open();
  await editor.button('Allow').click();
  await expect(page.locator('.credit')).toContainText('OpenMapTiles');
  await page.keyboard.press('/');
  await page.keyboard.type(away.name);
  let letFilesCome = () => {};
  const held = new Promise<void>((resolve) => (letFilesCome = resolve));
  await page.route(/\.pin\b/, (route) => held.then(() => route.continue()));
  await page.getByRole('option', { name: new RegExp(`^${away.name} town`) }).click();
  await page.keyboard.press('t');
  await expect.poll(() => editor.camera()).toMatchObject({ tiltDeg: 0, rangeM: 1400 });

  await test.step('a click that comes before the files are read leaves the view alone', async () => {
    await editor.clickAt(away.at(100, 100));
    await expect(editor.panel).toContainText('1 waypoint');
    letFilesCome();
    await editor.simulated();
    await editor.clickAt(away.at(-100, -100));
  });
  await expect(editor.panel).toContainText(/2 waypoints · (39\d|40\d) m/);
  expect(await editor.saved(`${away.name.toLowerCase()}.scenario.json`)).toMatchObject({
    world: 'earth',
    mapVersion: COUNTRY.version,
  });
  await editor.button('Play').click();
  await expect.poll(async () => (await editor.run())?.timeMs).toBeGreaterThan(0);
  await editor.button('Pause').click();

  await test.step('a field, and the transmitters in it', async () => {
    await editor.choose('Layers', 'Cell signal');
    await page.mouse.move(...(await editor.pixelOf(away.centre)));
    await expect(page.getByRole('status', { name: 'Value under the cursor' })).toContainText('dBm');
    await expect(page.getByRole('combobox', { name: 'Source' })).toContainText('001-01');
  });

  await test.step('steering, seen from the street', async () => {
    await page.keyboard.press('9');
    await page.keyboard.press('v');
    await editor.hold('w', () => expect(page.getByText('You are steering')).toBeVisible());
    await expect(page.locator('.readout')).toContainText(/\d+ access points/);
  });

  const town = tileAt(away.centre, 14);
  const strays = tiles.asked
    .map((key) => key.split('/').map(Number))
    .filter(([z, x, y]) => z === 14 && Math.hypot(x - town.x, y - town.y) > 3);
  expect(strays, 'detailed tiles far from the town').toEqual([]);
  expect(new Set(tiles.asked).size).toBe(tiles.asked.length);
  expect(tiles.mostOpen).toBeLessThanOrEqual(8);

  await test.step('what the tiles do not name is searched for online, on request', async () => {
    for (const key of ['v', '1', '/']) await page.keyboard.press(key);
    await page.keyboard.type('Old Mill');
    await expect(page.getByRole('option')).toHaveText(/Search the Earth/);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('option')).toHaveText(/Old Mill.*France/);
    await page.keyboard.press('Enter');
    await expect.poll(() => editor.camera().lon).toBeCloseTo(home.centre.lon, 3);
  });
});

test('a tile that fails or hangs is told of, and tried again @slow', async ({ editor, tiles }) => {
  const { page } = editor;
  const key = tileKey(tileAt(CORNER[0], 14));
  tiles.tileFaults[key] = Array(100).fill(doubles.FAULTS.status(500));
  await openOnEarth(editor, CORNER);
  await editor.button('Allow').click();
  await expect(alert(editor)).toContainText(`Tile ${key}`);
  await expect(editor.panel).not.toContainText('141 m');
  tiles.tileFaults[key] = [];
  await expect(editor.panel).toContainText(/2 waypoints · (199|200|201) m/, { timeout: 90_000 });
  await expect(alert(editor)).toBeHidden();

  const hanging = tileKey(tileAt(away.centre, 14));
  tiles.tileFaults[hanging] = Array(100).fill(doubles.FAULTS.hang);
  await page.keyboard.press('/');
  await page.keyboard.type(`${away.centre.lat},${away.centre.lon}\n`);
  await expect(page.getByText(/Loading the map: \d+ of \d+ tiles/)).toBeVisible();
  await editor.button('Cancel').click();
  await expect(alert(editor)).toContainText('stopped');
  await editor.drawn();
  tiles.tileFaults[hanging] = [];
  const { length } = tiles.asked;
  await editor.button('Try again').click();
  await expect.poll(() => tiles.asked.slice(length)).toContain(hanging);
  await editor.drawn();
  await expect(alert(editor)).toBeHidden();
});

test('a pinned scenario plays with no source of tiles @slow', async ({ editor }) => {
  const { page, terminal } = editor;
  await openOnEarth(editor, CORNER);
  await editor.button('Allow').click();
  await editor.simulated();
  const errorM = async () => (await editor.tab('Signals'), editor.figure('Error'));
  const liveM = await errorM();
  await editor.tab('Scenario');
  await editor.button('Pin the map').click();
  await expect(editor.panel).toContainText(`Pinned to map ${COUNTRY.version}`);

  await test.step('a route that leaves the pin says so, and the pin grows', async () => {
    const route = [away.at(100, 100), away.at(200, 200)];
    const scenario = await editor.saved(FILE);
    terminal.write(FILE, { ...scenario, devices: [...scenario.devices, { id: 'far', route }] });
    await alert(editor).getByRole('button', { name: 'Pin again' }).click();
    await expect(alert(editor)).toBeHidden();
  });

  await editor.stopServing();
  await editor.serve({ WAYFIELD_CACHE: join(terminal.folder, '.empty') });
  await page.reload();
  await editor.simulated();
  expect(await errorM()).toBe(liveM);
  await expect(page.locator('.credit')).toContainText('OpenMapTiles');
  await editor.button('Play').click();
  await expect.poll(async () => (await editor.run())?.timeMs).toBeGreaterThan(0);
  await expect(alert(editor)).toBeHidden();
});

test.describe('on a slope', () => {
  const RISE_PER_M = 0.3;
  const eastM = (place: LatLon) => offsetBetween(home.centre, place).eastM;
  test.use({
    environment: async ({ environment }, provide) => {
      const hills = await terrariumServer((place) => 3000 + RISE_PER_M * eastM(place));
      await provide({ ...environment, WAYFIELD_TERRARIUM: hills.url });
      hills.close();
    },
  });

  test('the map has the hills, so higher ground is nearer to the camera @slow', async ({
    editor,
  }) => {
    await openOnEarth(editor, [home.centre]);
    await editor.button('Allow').click();
    await editor.simulated();
    await editor.drawn();
    await editor.button('Circle geofence').click();
    await editor.clickAt(moveBy(home.centre, 300, 0));
    const placed = async () => (await editor.saved(FILE)).geofences?.[0];
    await expect.poll(placed).toBeDefined();
    // The panel shifts the camera to 150 m east, and its ray meets the slope 86 m above the middle.
    expect(eastM(await placed())).toBeCloseTo(300 - (150 * 86) / 900, -1);
  });
});

test.describe('where four tiles meet', () => {
  const { x, y } = tileAt(home.centre, 14);
  const corner = gridPlace(x, y, 14);
  const square = (halfM: number) =>
    [-1, 1, 1, -1].map((east, index) => moveBy(corner, east * halfM, (index < 2 ? -1 : 1) * halfM));
  const lake = { layer: 'water', tags: { class: 'lake' }, rings: [square(3000)], minZoom: 0 };
  const street = [moveBy(corner, -2000, 150), moveBy(corner, 2000, 150)];
  test.use({
    drawsIn3d: true,
    map: doubles.tileSetOf([
      lake,
      doubles.building(square(60), 30),
      ...doubles.namedStreet('Long Street', street),
    ]),
  });

  test('no seam shows, and a name is drawn once however the map turns @slow', async ({
    editor,
  }) => {
    const { page } = editor;
    await page.addInitScript(() => {
      for (const pen of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
        pen.prototype.strokeText = new Proxy(pen.prototype.strokeText, {
          apply: (...call) => ((window.stroked ??= []).push(call[2][0]), Reflect.apply(...call)),
        });
      }
    });
    await openOnEarth(editor, [moveBy(corner, 1900, 150)], above(corner));
    await editor.button('Allow').click();
    await editor.simulated();

    async function coloursAround(place: LatLon): Promise<string[]> {
      const [left, top] = await editor.pixelOf(place);
      const clip = { x: left - 30, y: top - 30, width: 60, height: 60 };
      const { data, channels } = decode(await page.screenshot({ clip }));
      const hexAt = (index: number) =>
        `#${Buffer.from(data.subarray(index * channels, index * channels + 3)).toString('hex')}`;
      return [...new Set(Array.from({ length: 3600 }, (_, index) => hexAt(index)))];
    }
    const { roof, water } = PALETTES.light;
    await expect.poll(() => coloursAround(corner)).toEqual([roof]);
    // The roof can come before the water and the names.
    await editor.drawn();
    expect(await coloursAround(moveBy(corner, -200, 0))).toEqual([water]);
    expect(await coloursAround(moveBy(corner, 0, -130))).toEqual([water]);

    const strokes = () => page.evaluate(() => window.stroked?.length ?? 0);
    await expect.poll(() => page.evaluate(() => window.stroked)).toContain('Long Street');
    const before = await strokes();
    for (let turn = 0; turn < 10; turn++) await page.keyboard.press('e', { delay: 100 });
    await expect.poll(() => editor.camera().headingDeg).toBeGreaterThan(0);
    expect((await strokes()) - before).toBeLessThanOrEqual(1);
  });
});
