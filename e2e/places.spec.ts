import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { distanceM } from '@wayfield/trace-format';
import { centreOf, readWorld, sizeOf } from '@wayfield/world';
import { decode, encode } from 'fast-png';
import * as doubles from '../packages/workspace/src/test-support/service-doubles.ts';
import { smallTown } from '../packages/world/src/test-support/maps.ts';
import { shortWalk } from './support/command.ts';
import { Editor, test as base } from './support/editor.ts';

const town = smallTown({ lat: -33.45, lon: -70.66 });
const PLACES = [
  { lat: 53.1, lon: 9.2, name: 'Lüttenau', country: 'Germany' },
  { ...town.origin, name: 'Lüttenau <b>Sur</b>', country: 'Chile' },
];
const TILE = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(200, 0, 200) });
const TILE_MAP = `<TileMap><BoundingBox minx="-180" miny="-90" maxx="180" maxy="90"/>
  <TileFormat width="256" height="256" extension="png"/>
  <TileSets profile="geodetic"><TileSet order="0"/><TileSet order="3"/></TileSets></TileMap>`;

/** An open tile server under /tiles, and a Cesium ion whose one asset needs the token "good". */
async function imageryServer() {
  const server = createServer(({ url, method, headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://host');
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Access-Control-Allow-Headers', '*, Authorization');
    if (method === 'OPTIONS') return response.end();
    if (/^\/tiles(\/\d+){3}\.png$/.test(pathname)) return response.end(TILE);
    if (pathname.startsWith('/asset/') && headers.authorization === 'Bearer lent') {
      return response.end(pathname.endsWith('.xml') ? TILE_MAP : TILE);
    }
    if (searchParams.get('access_token') !== 'good') return response.writeHead(401).end('{}');
    if (pathname !== '/v1/assets/2/endpoint') return response.writeHead(404).end('{}');
    const attributions = [{ html: '<a href="#">© Aerial Ltd</a>', collapsible: false }];
    const asset = `http://${headers.host}/asset/`;
    response.end(
      JSON.stringify({ type: 'IMAGERY', url: asset, accessToken: 'lent', attributions }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  services: async ({}, provide) => {
    const services = {
      overpass: await doubles.overpassServer(town.elements),
      photon: await doubles.photonServer(PLACES),
      terrarium: await doubles.terrariumServer(({ lat }) => 500 + 5000 * (lat - town.origin.lat)),
      imagery: await imageryServer(),
    };
    await provide(services);
    for (const service of Object.values(services)) service.close();
  },
  /** On a walk through the town, which has no world yet. It may ask only this machine. */
  editor: async ({ page, context, terminal, services }, provide) => {
    const faults: string[] = [];
    await context.route(
      ({ hostname }) => !['127.0.0.1', 'localhost', ''].includes(hostname),
      (route) => (faults.push(route.request().url()), route.abort()),
    );
    context.on('weberror', (error) => faults.push(`${error.error().stack}`));
    const route = [town.at(-50, -150), town.at(-50, 150)];
    terminal.write('walk.scenario.json', shortWalk({ devices: [{ id: 'phone', route }] }));
    const editor = new Editor(page, terminal);
    await editor.serve({
      WAYFIELD_OVERPASS: services.overpass.url,
      WAYFIELD_PHOTON: services.photon.url,
      WAYFIELD_TERRARIUM: services.terrarium.url,
      WAYFIELD_CACHE: join(terminal.folder, '.cache'),
    });
    await provide(editor);
    await page.close();
    expect(faults).toEqual([]);
  },
});

const panelOf = ({ page }: Editor) => page.getByRole('complementary', { name: 'New world' });
const worldsOf = ({ terminal }: Editor) =>
  readdirSync(terminal.folder).filter((name) => name.includes('.world.'));

test('searches a place and gets a world with hills, by keyboard', async ({
  editor,
  page,
  services,
}) => {
  const panel = panelOf(editor);
  await editor.open('walk.scenario.json', '30,10,20000000,0,0');
  await page.keyboard.press('/');
  await page.getByRole('combobox', { name: 'Search' }).pressSequentially('lüttenau');
  expect(services.photon.requests).toEqual([]);
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('textbox', { name: 'Place' })).toBeFocused();
  await panel.getByRole('button', { name: 'Lüttenau <b>Sur</b> Chile' }).press('Enter');
  await expect(panel.getByLabel('Size')).toHaveText('2 × 2 km');
  expect((await new AxeBuilder({ page }).include('.new-world').analyze()).violations).toEqual([]);

  await panel.getByLabel('Use it in').selectOption('A new scenario');
  await editor.button('Download').press('Enter');
  await expect(page.getByText(/Saved lüttenau-b-sur-b.world.json/).first()).toBeVisible();
  await expect(panel).toBeHidden();
  const { world: path } = await editor.saved('lüttenau-b-sur-b.scenario.json');
  const world = readWorld(editor.terminal.read(path));
  expect([world.data.name, world.data.buildings.length]).toEqual([PLACES[1].name, 9]);
  expect(distanceM(centreOf(world.data.bounds), town.origin)).toBeLessThan(1);
  expect(world.groundM(town.at(0, 150)) - world.groundM(town.at(0, -150))).toBeCloseTo(13.5, 0);
  await expect(page.locator('.credit')).toContainText('terrain from Mapzen');
});

test('frames an area by hand, through a cancel and two failures', async ({
  editor,
  page,
  services,
}) => {
  const { overpass, photon, terrarium } = services;
  const panel = panelOf(editor);
  const size = panel.getByLabel('Size');
  await editor.open('walk.scenario.json', '-33.45,-70.66,60000,0,0');
  await editor.button('Get a world…').click();
  await expect(panel).toContainText('Zoom in');
  await expect(editor.button('Download')).toBeDisabled();

  await test.step('with no search, the wheel and a corner still frame it', async () => {
    photon.close();
    await editor.type('Place', 'Santiago');
    await expect(panel.getByRole('alert')).toContainText(/cannot be reached.*paste coordinates/);
    await page.mouse.move(...(await editor.pixelOf(town.origin)));
    await page.mouse.wheel(0, -2000);
    await expect(size).toHaveText(/^(0\.\d+) × \1 km$/);
    const corner = await page.locator('[data-corner=se]').boundingBox();
    await page.mouse.move(corner.x + 8, corner.y + 8);
    await page.mouse.down();
    await page.mouse.move(corner.x + 150, corner.y + 8, { steps: 2 });
    await page.mouse.up();
    await expect(size).toHaveText(/^1(\.\d)? × 0\.\d+ km$/);
    await editor.type('Name', 'Centro');
    await panel.getByRole('textbox', { name: 'Name' }).press('Escape');
    await expect(panel).toBeVisible();
  });

  await test.step('a download that hangs is cancelled', async () => {
    overpass.faults.push(doubles.FAULTS.hang);
    await editor.button('Download').click();
    await expect(panel).toContainText('Downloading the map');
    await expect(panel.getByRole('progressbar')).toBeVisible();
    await editor.button('Cancel').click();
    await expect.poll(() => overpass.open).toBe(0);
  });

  await test.step('each failure says what to do, and writes nothing', async () => {
    overpass.faults.push(doubles.FAULTS.remark('runtime error: Query timed out'));
    await editor.button('Download').click();
    await expect(panel).toContainText('Ask for a smaller area');
    terrarium.close();
    await editor.button('Try again').click();
    await expect(panel).toContainText('or switch Hills off');
    expect(worldsOf(editor)).toEqual([]);
  });

  const [widthKm, heightKm] = (await size.innerText()).match(/[\d.]+/g).map(Number);
  await panel.getByRole('switch', { name: 'Hills' }).click();
  await editor.button('Try again').click();
  await expect
    .poll(async () => (await editor.saved('walk.scenario.json')).world)
    .toBe('centro.world.json');
  const { widthM, heightM } = sizeOf(
    readWorld(editor.terminal.read('centro.world.json')).data.bounds,
  );
  expect(widthM / 1000).toBeCloseTo(widthKm, 2);
  expect(heightM / 1000).toBeCloseTo(heightKm, 2);
});

test(
  'shows the offline globe, then imagery from a tile server and from ion',
  { tag: '@slow' },
  async ({ editor, page, services }) => {
    async function colour(): Promise<string> {
      const { data } = decode(
        await page.screenshot({ clip: { x: 320, y: 380, width: 1, height: 1 } }),
      );
      const [red, green, blue] = data;
      return red > green + 60 && blue > green + 60 ? 'tiles' : blue > red + 25 ? 'ocean' : 'other';
    }
    const notice = (text: RegExp) => expect(page.getByText(text).first()).toBeVisible();
    await editor.open('walk.scenario.json', '-20,-130,20000000,0,0');
    await expect.poll(colour).toBe('ocean');

    await editor.choose('Layers', 'Online imagery');
    await page.getByRole('radio', { name: 'Tile server' }).click();
    await editor.type('Address', services.imagery.url);
    await expect(page.getByRole('dialog')).toContainText('It needs {z}, {x} and {y}');
    await editor.type('Address', `${services.imagery.url}/tiles/{z}/{x}/{y}.png`);
    await page.getByRole('switch', { name: 'Show' }).click();
    await expect.poll(colour).toBe('tiles');

    await page.getByRole('radio', { name: 'Cesium ion' }).click();
    await editor.type('Server', services.imagery.url);
    await editor.type('Access token', 'bad');
    await notice(/Cesium ion refused the token/);
    await expect.poll(colour).toBe('ocean');
    await editor.type('Access token', 'good');
    await expect.poll(colour).toBe('tiles');
    await expect(page.locator('.credit')).toContainText('© Aerial Ltd');
    await editor.type('Asset ID', '7');
    await notice(/no imagery with the asset ID 7/);
  },
);
