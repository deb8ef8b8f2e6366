import { describe, expect, test } from 'vitest';
import { boundsContain, sizeOf } from '../geometry/bounds.ts';
import { areaM2, lengthM, ringsContain } from '../geometry/polygons.ts';
import { rectangle, smallTown, TestMap } from '../test-support/maps.ts';
import { buildWorld } from './build-world.ts';

describe.each([
  ['on the antimeridian', { lat: -16.8, lon: 180 }],
  ['at 0,0', { lat: 0, lon: 0 }],
  ['in the far north', { lat: 82.5, lon: -62.3 }],
  ['in the south-west', { lat: -54.8, lon: -68.3 }],
])('a town %s', (_, origin) => {
  const map = smallTown(origin);

  test('has its true size', async () => {
    const world = await map.world();
    const { widthM, heightM } = sizeOf(world.data.bounds);
    expect([widthM, heightM]).toEqual([expect.closeTo(400, 0), expect.closeTo(400, 0)]);
    expect(
      [map.at(-190, 0), map.at(190, 0), map.at(210, 0)].map((at) => world.contains(at)),
    ).toEqual([true, true, false]);
    expect(areaM2(world.data.buildings[0].prisms[0].polygon)).toBeCloseTo(5500, -1);
    expect(world.data.transmitters.every((each) => world.contains(each))).toBe(true);
  });

  test('is crossed by street, and its buildings stand in the way', async () => {
    const world = await map.world();
    expect(lengthM(world.route(map.at(-150, -150), map.at(150, 150), 'drive'))).toBeCloseTo(600, 0);
    const view = world.viewFrom(map.at(-50, 0), 0);
    expect(view.skylineDeg(90)).toBeCloseTo((Math.atan(15 / 10) * 180) / Math.PI, 0);
  });

  test('is cut to a box, with what touches the box left whole', async () => {
    const bbox = map.box(-45, -45, 70, 45);
    const { data } = await map.build({ bbox });
    expect(data.bounds).toEqual(bbox);
    expect(data.streets.map(({ name, points }) => [name, points.length])).toEqual([
      ['Avenue 50', 4],
    ]);
    const areasM2 = data.buildings.map(({ prisms }) => Math.round(areaM2(prisms[0].polygon) / 100));
    expect(areasM2).toEqual([55, 64]);
  });

  test('lies on its terrain', async () => {
    const world = await map.world({ elevation: map.elevation((x, y) => 100 + x / 10 + y / 20) });
    expect(world.groundM(map.at(-120, 40))).toBeCloseTo(90, 0);
    expect(world.groundM(map.at(120, -40))).toBeCloseTo(110, 0);
  });
});

test('a box with nothing in it is refused', async () => {
  const map = smallTown();
  await expect(map.build({ bbox: map.box(900, 0, 1000, 100) })).rejects.toThrow(
    /no buildings and no streets within .*longitudes first/,
  );
});

test('a stray far from the rest does not stretch the world', async () => {
  const map = smallTown();
  map.way(
    [
      [40_000, 0],
      [40_010, 0],
    ],
    { highway: 'path' },
  );
  for (let i = 0; i < 20; i++) map.way(rectangle(5 * i, 160, 4), { building: 'shed' });
  const { data, notices } = await map.build();
  expect(sizeOf(data.bounds).widthM).toBeLessThan(500);
  expect(notices).toContainEqual(expect.stringMatching(/far from the rest: 1/));
});

test("a file's own box is believed only if it holds the town", async () => {
  const map = smallTown();
  const boundsWith = async ({ west, south, east, north }) => {
    const stated = `<bounds minlon="${west}" minlat="${south}" maxlon="${east}" maxlat="${north}"/>`;
    const xml = String(map.xml()).replace('<node', `${stated}<node`);
    return (await buildWorld(Buffer.from(xml), { name: 'test' })).data.bounds;
  };
  const [fitting, stale] = [map.box(-145, -145, 145, 145), map.box(500, 500, 900, 900)];
  expect(await boundsWith(fitting)).toEqual(fitting);
  expect(boundsContain(await boundsWith(stale), map.at(0, 0))).toBe(true);
});

test('names, parks and the height of the ground come from tags', async () => {
  const map = smallTown();
  map.node([1, 1], { ele: '519 m' });
  map.node([2, 2], { ele: '2962', natural: 'peak' });
  const { data } = await map.build();
  expect(data.landmarks).toEqual([{ name: 'Corner', kind: 'cafe', ...map.at(-30, 30) }]);
  expect(data.areas.map(({ kind }) => kind)).toEqual(['park']);
  expect([data.groundM, data.buildings[0].groundM]).toEqual([519, 519]);
});

describe('the sea', () => {
  async function wetAt(map, ...points) {
    const { data } = await map.build({ bbox: map.box(-400, -400, 400, 400) });
    const waters = data.areas.filter(({ kind }) => kind === 'water');
    return points.map((at) => waters.some(({ polygon }) => ringsContain(polygon, map.at(...at))));
  }

  test('lies to the right of the coastline, round its islands', async () => {
    const map = smallTown();
    map.way(
      [
        [-900, -200],
        [0, -220],
      ],
      { natural: 'coastline' },
    );
    map.way(
      [
        [0, -220],
        [900, -200],
      ],
      { natural: 'coastline' },
    );
    map.way(rectangle(100, -350, 50), { natural: 'coastline' });
    expect(await wetAt(map, [0, -300], [125, -325], [0, 0])).toEqual([true, false, false]);
  });

  test('never floods the town because of a coastline drawn backwards', async () => {
    const map = smallTown();
    map.way(
      [
        [900, -200],
        [-900, -200],
      ],
      { natural: 'coastline' },
    );
    expect(await wetAt(map, [0, 0])).toEqual([false]);
  });
});

test('a road of 500 km is one world, with hills and cells all the way', async () => {
  const map = new TestMap({ lat: 64, lon: 178 });
  const road = Array.from({ length: 2501 }, (_, i) => [120 * i, 160 * i]);
  map.way(road, { highway: 'trunk' });
  map.way(rectangle(300_020, 399_990, 20), { building: 'yes', height: '20' });
  const heightM = (_x, y) => 500 + 300 * Math.sin(y / 5000);
  const world = await map.world({ elevation: map.elevation(heightM) });

  const end = map.at(300_000, 400_000);
  expect(lengthM(world.route(map.at(0, 0), end, 'drive')) / 500_000).toBeCloseTo(1, 2);
  for (const [x, y] of [road[0], road[1234], road[2500]]) {
    expect(Math.abs(world.groundM(map.at(x, y)) - heightM(x, y))).toBeLessThan(0.5);
  }
  expect(world.data.terrain.spacingM).toBeLessThanOrEqual(120);
  const sites = world.data.transmitters.filter(({ radio }) => radio === 'lte').length / 3;
  expect(sites).toBeGreaterThan(300);
  expect(world.viewFrom(map.at(300_030, 400_000), world.groundM(end) + 2).indoors).toBeDefined();
});
