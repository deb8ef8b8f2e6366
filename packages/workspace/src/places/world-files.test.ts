import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { offsetBetween } from '@wayfield/trace-format';
import { readWorld, sizeOf } from '@wayfield/world';
import { describe, expect, test } from 'vitest';
import { rectangle, smallTown, TestMap } from '../../../world/src/test-support/maps.ts';
import { folderWith } from '../test-support/files.ts';
import { FAULTS, testServices } from '../test-support/services.ts';
import { buildWorldFile, fetchWorldFile } from './world-files.ts';

const gpxOf = (points) =>
  `<gpx><trk><trkseg>${points.map(({ lat, lon }) => `<trkpt lat="${lat}" lon="${lon}"/>`).join('')}</trkseg></trk></gpx>`;

async function setUp(map = smallTown(), files = {}) {
  const heightM = (place) => {
    const { eastM, northM } = offsetBetween(map.origin, place);
    return 300 + eastM / 20 + northM / 10;
  };
  const places = [{ ...map.origin, name: 'Lüttenau', state: 'Bavaria', country: 'Germany' }];
  const rig = await testServices({ elements: map.elements, places, heightM });
  const folder = folderWith(files);
  const output = join(folder, 'out.world.json');
  const notices = [];
  async function fetch(where, options = {}, more = {}) {
    const context = { services: rig.services, onNotice: (line) => notices.push(line), ...more };
    notices.push(...(await fetchWorldFile(where, { output, ...options }, context)));
    return readWorld(readFileSync(output));
  }
  return { ...rig, folder, output, notices, fetch };
}

test('a place is found by name, and comes again with every server gone', async () => {
  const { fetch, notices, overpass, photon, terrarium } = await setUp();
  const shares = [];
  const world = await fetch(
    { place: 'Lüttenau' },
    {},
    { onProgress: ({ share }) => shares.push(share) },
  );
  expect(notices[0]).toBe('Found Lüttenau, Bavaria, Germany at 48.0000,11.0000.');
  expect(world.data).toMatchObject({
    name: 'Lüttenau',
    credit: expect.stringMatching(/OpenStreetMap.*Mapzen/),
  });
  expect(sizeOf(world.data.bounds).widthM).toBeCloseTo(2000, -1);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeGreaterThan(0.8);

  for (const server of [overpass, photon, terrarium]) server.close();
  expect((await fetch({ place: ' LÜTTENAU ' })).hash).toBe(world.hash);
  expect(notices).toContainEqual(expect.stringMatching(/^Used the cached map of \d{4}-/));
});

describe.each([
  ['on the antimeridian', { lat: -16.8, lon: 180 }],
  ['in the far north', { lat: 78.2, lon: 15.6 }],
  ['in the south-west', { lat: -54.8, lon: -68.3 }],
])('a box %s', (_, origin) => {
  test('is the world that the whole map gives, on the right ground', async () => {
    const map = smallTown(origin);
    map.way(
      [
        [-900, -180],
        [0, -190],
        [900, -180],
      ],
      { natural: 'coastline' },
    );
    map.multipolygon([map.way(rectangle(-190, 160, 30))], { natural: 'water', name: 'Pond' });
    const { fetch, folder, services } = await setUp(map, { 'all.osm': map.xml() });
    const bbox = map.box(-2000, -250, 2000, 250);
    const world = await fetch({ bbox }, { name: 'all' });
    expect(world.groundM(map.at(-100, 50))).toBeCloseTo(300, 0);
    expect(world.groundM(map.at(1000, 200))).toBeCloseTo(370, 0);

    const output = join(folder, 'built.world.json');
    await buildWorldFile(
      join(folder, 'all.osm'),
      { bbox, output, terrain: 'terrarium' },
      { services },
    );
    const built = readWorld(readFileSync(output)).data;
    for (const key of ['bounds', 'streets', 'areas', 'landmarks'])
      expect(world.data[key]).toEqual(built[key]);
    expect(world.data.buildings.map(({ prisms }) => prisms)).toEqual(
      built.buildings.map(({ prisms }) => prisms),
    );
  });
});

test('a drive of 500 km gets its corridor, and not the land beside it', async () => {
  const map = new TestMap({ lat: -30, lon: 140 });
  const road = Array.from({ length: 1001 }, (_, i) => [300 * i, 400 * i]);
  for (let i = 0; i < 1000; i += 10) map.way(road.slice(i, i + 11), { highway: 'trunk' });
  map.way(rectangle(150_100, 200_000, 20), { building: 'yes', name: 'Roadhouse' });
  map.way(rectangle(153_000, 200_000, 20), { building: 'yes', name: 'Far farm' });
  const track = road.filter((_, i) => i % 20 === 0).map((point) => map.at(...point));
  const { fetch, folder, overpass } = await setUp(map, { 'outback.gpx': gpxOf(track) });

  const world = await fetch({ track: join(folder, 'outback.gpx') }, { terrain: 'none' });
  expect(world.name).toBe('outback');
  expect(world.data.buildings.map(({ name }) => name)).toEqual(['Roadhouse']);
  expect(world.route(track[0], track.at(-1), 'drive')).toHaveLength(1001);
  expect(overpass.requests.length).toBeLessThan(30);
});

describe('a shape', () => {
  const namesIn = (things) => things.map(({ name }) => name);

  test('comes if it holds the whole box, or is only a landmark', async () => {
    const map = smallTown();
    const ring = (sideM) => rectangle(-sideM / 2, -sideM / 2, sideM);
    map.multipolygon([map.way(ring(9000))], { landuse: 'forest', name: 'Wildwood' });
    map.way(ring(5000), { leisure: 'park', name: 'Common' });
    map.multipolygon([map.way(ring(90))], { amenity: 'university', name: 'Campus' });
    const { fetch, overpass } = await setUp(map);
    const { data } = await fetch({ bbox: map.box(-300, -300, 300, 300) }, { terrain: 'none' });
    expect(namesIn(data.areas)).toEqual(expect.arrayContaining(['Wildwood', 'Common']));
    expect(namesIn(data.landmarks)).toContain('Campus');
    expect(overpass.requests).toHaveLength(1);
  });

  test('as large as a great lake comes once, and without its far islands', async () => {
    const map = smallTown();
    const shore = rectangle(-50_000, 300, 100_000).toSpliced(
      1,
      0,
      [-3000, 300],
      [0, 300],
      [3000, 300],
    );
    const ways = shore.slice(1).map((point, i) => map.way([shore[i], point]));
    const islands = Array.from({ length: 60 }, (_, i) => map.way(rectangle(0, 400 + i * 1000, 50)));
    const lake = map.multipolygon([...ways, ...islands], { natural: 'water', name: 'Great Lake' });
    for (const member of map.elements.find(({ id }) => id === lake).members) {
      member.role = islands.includes(member.ref) ? 'inner' : 'outer';
    }
    const { fetch, services, overpass } = await setUp(map);
    const again = () => fetch({ bbox: map.box(-4000, -500, 4000, 500) }, { terrain: 'none' });
    const { data, hash } = await again();
    const [{ polygon }] = data.areas.filter(({ name }) => name === 'Great Lake');
    expect(polygon.map((ring) => Math.min(...ring.map((at) => map.metres(at)[1])))).toEqual([
      300, 400,
    ]);

    const folder = join(services.cache, 'overpass');
    const answers = readdirSync(folder).map((file) =>
      JSON.parse(gunzipSync(readFileSync(join(folder, file)))),
    );
    const holding = (wanted) =>
      answers.filter(({ elements }) => elements.some(({ id }) => id === wanted));
    expect(
      [answers, holding(ways.at(-2)), holding(islands[1])].map(({ length }) => length),
    ).toEqual([4, 1, 0]);
    overpass.close();
    expect((await again()).hash).toBe(hash);
  });
});

test('offline, a place that was never fetched is named as missing', async () => {
  const { fetch, services } = await setUp();
  services.overpass = ['none'];
  await expect(fetch({ place: { lat: 48, lon: 11 } })).rejects.toThrow(
    /cache lacks .* Overpass.*without --offline/,
  );
});

test('a place with nothing in it is not kept', async () => {
  const { fetch, overpass } = await setUp();
  const again = () => expect(fetch({ place: { lat: 1, lon: 2 } })).rejects.toThrow(/no buildings/);
  await again();
  await again();
  expect(overpass.requests).toHaveLength(2);
});

test('a fetch that failed takes up where it stopped', async () => {
  const map = smallTown();
  const { fetch, overpass } = await setUp(map);
  const again = () => fetch({ bbox: map.box(-4000, -100, 4000, 100) }, { terrain: 'none' });
  overpass.faults.push(undefined, undefined, FAULTS.breakOff);
  await expect(again()).rejects.toThrow(/broke off/);
  expect((await again()).data.buildings).toHaveLength(9);
  expect(overpass.requests).toHaveLength(4);
});

describe('the folder stays as it was', () => {
  async function expectUntouched(prepare, message, place = 'Lüttenau') {
    const rig = await setUp(smallTown(), { 'out.world.json': 'the old world' });
    await expect(rig.fetch({ place }, {}, prepare(rig))).rejects.toThrow(message);
    expect(readdirSync(rig.folder)).toEqual(['out.world.json']);
    expect(String(readFileSync(rig.output))).toBe('the old world');
    return rig;
  }

  test.each([
    ['photon', FAULTS.status(503), /^Photon at .* answered 503.*a position or a box/],
    ['photon', FAULTS.status(200), /^Photon at .* sent no list of places/],
    ['overpass', FAULTS.remark('runtime error: Query timed out'), /gave up half-way/],
    ['terrarium', FAULTS.status(403), /^Terrarium at .* answered 403.*--terrain none/],
    ['terrarium', FAULTS.status(200), /sent no tile/],
  ])('when %s fails (%#)', async (service, fault, message) => {
    await expectUntouched((rig) => void rig[service].faults.push(fault), message);
  });

  test('when there is no such place, or nothing there', async () => {
    await expectUntouched(() => ({}), /No place called "Atlantis"/, 'Atlantis');
    await expectUntouched(() => ({}), /no buildings and no streets/, { lat: 1, lon: 2 });
  });

  test.each(['Downloading the map', 'Building', 'Downloading terrain'])(
    'when cancelled at "%s"',
    async (stage) => {
      const controller = new AbortController();
      const onProgress = ({ message }) => message.startsWith(stage) && controller.abort();
      const { terrarium } = await expectUntouched(
        () => ({ signal: controller.signal, onProgress }),
        /abort/,
      );
      expect(terrarium.requests).toEqual([]);
    },
  );
});
