import { readFileSync } from 'node:fs';
import { moveBy } from '@wayfield/trace-format';
import { boundsAround, centreOf, gridPlace, readWorld, tileKey } from '@wayfield/world';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { country } from '../../../../../packages/world/src/test-support/country.ts';
import {
  building,
  tileSetOf,
} from '../../../../../packages/world/src/test-support/vector-tiles.ts';
import { Atlas, zoomFor } from './atlas.ts';
import { Cartographer } from './cartographer.ts';
import { IndexOfNames } from './index-of-names.ts';
import { chartOfWorld } from './world-chart.ts';

const land = country({ columns: 2, rows: 1 });
const [home, away] = [land.townAt(0, 0), land.townAt(1, 0)];
const PARIS = boundsAround([{ lat: 48.87, lon: 2.33 }], 500);

function counting(tiles) {
  const asked: string[] = [];
  return { ...tiles, asked, tile: (id) => (asked.push(tileKey(id)), tiles.tile(id)) };
}

test.each([
  ['streets', 0.3, [0, 14], 14],
  ['a town', 19, [0, 14], 11],
  ['streets, where the source goes deeper than the schema', 0.3, [0, 16], 14],
  ['a district, from a source with one zoom', 9.5, [14, 14], 14],
  ['a region, which that source would need thousands of tiles for', 150, [14, 14], undefined],
  ['a country, from a source of the globe alone', 1200, [0, 1], 1],
  ['streets, which that source would put in the sea', 0.3, [0, 1], undefined],
])('the zoom for %s', (_, pixelM, [minZoom, maxZoom], zoom) => {
  expect(zoomFor(PARIS, pixelM, { minZoom, maxZoom })).toBe(zoom);
});

test('no tile is asked for under a world file, or twice, and a failed one is asked for again', async () => {
  const { data } = readWorld(readFileSync('public/worlds/helsinki.world.json'));
  const tiles = counting(tileSetOf([]));
  const atlas = new Atlas(chartOfWorld(data), tiles);
  expect(atlas.charts(boundsAround([centreOf(data.bounds)], 100), 1)).toEqual([]);
  const spot = boundsAround([gridPlace(8298.5, 5635.5, 14)], 100);
  await Promise.all([...atlas.charts(spot, 1), ...atlas.charts(spot, 2)]);
  expect(tiles.asked).toEqual(['14/8298/5635']);

  const failures = [new Error('No')];
  const tile = async (id) =>
    failures.length > 0 ? Promise.reject(failures.pop()) : tiles.tile(id);
  const fickle = new Atlas(undefined, { ...tiles, tile });
  expect(await fickle.charts(spot, 1)[0]).toBeUndefined();
  expect(await fickle.charts(spot, 1)[0]).toBeDefined();
});

test('a damaged tile is left out, and told of', async () => {
  const told: string[] = [];
  const tiles = tileSetOf([], { tile: async () => Uint8Array.of(0x1a, 0x7f, 1) });
  const atlas = new Atlas(undefined, tiles, (message) => told.push(message));
  expect(await atlas.charts(PARIS, 1)[0]).toBeUndefined();
  expect(told[0]).toContain('is cut off');
});

test('a building has its own walls and roof, however tiles cut it, the antimeridian too', async () => {
  const offsetM = fc.integer({ min: -45, max: 45 });
  const column = fc.constantFrom(8298, 0);
  const property = fc.asyncProperty(column, offsetM, offsetM, async (x, eastM, northM) => {
    const middle = moveBy(gridPlace(x, 5635, 14), eastM, northM);
    const outline = [-1, 1, 1, -1].map((side, i) => moveBy(middle, 30 * side, i < 2 ? -30 : 30));
    // The generator takes a ring that goes on past 180°.
    const unwrapped = outline.map(({ lat, lon }) => ({ lat, lon: lon < -90 ? lon + 360 : lon }));
    const tiles = tileSetOf([building(unwrapped, 20)]);
    const cartographer = new Cartographer();
    cartographer.open(undefined, tiles, tiles.tile, () => {});
    const { west, east, ...rows } = boundsAround([middle], 300);
    // As the globe's cells, which end where tiles do.
    const edge = gridPlace(x, 0, 14).lon;
    const halves = [
      { west, east: x === 0 ? 180 : edge },
      { west: edge, east },
    ];
    const areasM2 = { roof: 0, wall: 0 };
    for (const half of halves) {
      const { vertices, indices, firstLine } = await cartographer.block({ ...rows, ...half });
      for (let at = 0; at < firstLine; at += 3) {
        const [a, b, c] = [0, 1, 2].map((n) => vertices.subarray(5 * indices[at + n]));
        const [u, v] = [b, c].map((corner) => [0, 1, 2].map((axis) => corner[axis] - a[axis]));
        const normal = [1, 2, 0].map((i) => u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i]);
        if (u[2] === 0 && v[2] === 0) areasM2.roof += normal[2] / 2;
        else areasM2.wall += Math.hypot(...normal) / 2;
      }
    }
    expect(areasM2.roof / 3600).toBeCloseTo(1, 1);
    expect(areasM2.wall / (240 * 20)).toBeCloseTo(1, 1);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a search finds towns afar and streets nearby, each once, in a few tiles', async () => {
  const bounds = boundsAround([home.centre, away.centre], 15_000);
  const tiles = counting({ ...land.tiles, bounds });
  const names = new IndexOfNames(tiles);
  const search = (text: string) => names.search(text, home.centre, 900);
  expect(await search(away.name)).toMatchObject([{ name: away.name, kind: 'town' }]);
  const [town, ...streets] = await search(home.name);
  expect(town.kind).toBe('town');
  expect(new Set(streets.map(({ name }) => name)).size).toBe(streets.length);
  expect(streets[0].kind).toBe('street');
  expect(tiles.asked.length).toBeLessThan(25);
});
