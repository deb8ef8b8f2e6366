import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rectangle, smallTown } from '../test-support/maps.ts';
import { FileWorld } from '../file/file-world.ts';
import { terrainAlong } from './sampling.ts';

const map = smallTown();
const over = (heightM, town = map) => town.world({ elevation: town.elevation(heightM) });

test('a slope is true to a decimetre, across the seams of blocks too', async () => {
  const slopeM = (x, y) => 600 + x / 8 - y / 11;
  const world = await over(slopeM);
  const metres = fc.integer({ min: -2500, max: 2500 });
  fc.assert(
    fc.property(
      metres,
      metres,
      (x, y) => Math.abs(world.groundM(map.at(x, y)) - slopeM(x, y)) < 0.15,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('beyond the terrain the ground goes on level, without a step', async () => {
  const world = await over((x) => x / 10);
  const heightsM = Array.from({ length: 1000 }, (_, i) => world.groundM(map.at(10 * i, 100)));
  expect(Math.max(...heightsM.slice(1).map((m, i) => Math.abs(m - heightsM[i])))).toBeLessThan(1.1);
  expect(heightsM.at(-1)).toBeCloseTo(heightsM.at(-100), 0);
});

test('buildings stand on the slope, with their transmitters inside and on the roof', async () => {
  const world = await over((x) => 100 + x / 10);
  const office = world.data.buildings.find(
    ({ prisms }) => map.metres(prisms[0].polygon[0][0]).join() === '60,60',
  );
  expect(office.groundM).toBeCloseTo(106, 0);

  const around = (each, upM) =>
    world.viewFrom(each, world.groundM(each) + each.heightM + upM).indoors;
  const { transmitters } = world.data;
  const cells = transmitters.filter(({ kind }) => kind === 'cell');
  const accessPoints = transmitters.filter(({ kind }) => kind === 'wifi');
  expect(Math.min(cells.length, accessPoints.length)).toBeGreaterThan(0);
  expect(accessPoints.filter((each) => each.heightM < 1 || !around(each, 0))).toEqual([]);
  expect(cells.filter((each) => around(each, -2.8) || !around(each, -3.2))).toEqual([]);
});

test('the ground does not follow the sea floor, but inland it may lie below sea level', async () => {
  const shelfM = (_x, y) => 30 + y / 10;
  const port = smallTown();
  port.way(
    [
      [-900, -300],
      [900, -300],
    ],
    { natural: 'coastline' },
  );
  expect((await over(shelfM, port)).groundM(map.at(0, -1000))).toBe(0);
  expect((await over(shelfM)).groundM(map.at(0, -1000))).toBeCloseTo(-70, 0);
  expect((await over(() => -28, port)).groundM(map.at(0, 0))).toBe(-28);
});

test('gaps in a model take the nearest known height, with a notice', async () => {
  const town = smallTown();
  town.way(rectangle(0, 400, 20), { building: 'yes' });
  const holedM = (_x, y) => (y > 300 ? Number.NaN : y < -300 ? -32_768 : 50);
  const { data, notices } = await town.build({ elevation: town.elevation(holedM) });
  expect(new Set(data.terrain.blocks.flatMap(({ heightsM }) => heightsM))).toEqual(new Set([50]));
  expect(notices).toContainEqual(expect.stringMatching(/^The model covers 9\d% of the map/));
});

test('the terrain along a path keeps its heights, and starts at the path', async () => {
  const world = await over((x, y) => x / 8 + y / 5);
  const path = [map.at(100, 100), map.at(150, 100)];
  const terrain = terrainAlong(path, (place) => world.groundM(place));
  expect(map.metres(terrain.origin)).toEqual([100, 100]);
  expect(new FileWorld({ ...world.data, terrain }).groundM(map.at(160, 50))).toBeCloseTo(30, 0);
});

test('a model of another place is refused', async () => {
  await expect(over(() => Number.NaN)).rejects.toThrow(/no heights for the map.* 48.000,11.000/);
});
