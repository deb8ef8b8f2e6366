import { distanceM } from '@wayfield/trace-format';
import { Earth, gridPlace, MapNeeded, tileAt, withMap } from '@wayfield/world';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { country } from '../../../world/src/test-support/country.ts';
import { computeField } from '../fields/field.ts';
import { locateInRun } from '../radio/airwaves.ts';
import { parseScenario } from '../scenario/parse.ts';
import { Simulation } from './simulation.ts';

const made = country({ columns: 2, rows: 1 });
const town = made.townAt(0, 0);
const written = new Map();
const tiles = {
  ...made.tiles,
  tile(id) {
    const key = JSON.stringify(id);
    return written.get(key) ?? written.set(key, made.tiles.tile(id)).get(key);
  },
};

const simulate = (fields, world = new Earth(tiles)) =>
  withMap(() => {
    const scenario = parseScenario(
      { format: 'wayfield-scenario', version: 1, world: 'earth', ...fields },
      world,
    );
    return new Simulation({ scenario, world });
  });
const across = { id: 'car', mode: 'drive', route: [town.at(-550, -400), town.at(550, 500)] };
const ofType = (run, type) => [...run.events()].filter((event) => event.type === type);

test('a drive through a town is shaded by its buildings, and hears its WiFi and cells', async () => {
  const run = await simulate({ devices: [across] });
  expect(run.notices).toEqual([]);
  expect(
    ofType(run, 'sky').some(({ satellites }) => satellites.some(({ path }) => path !== 'direct')),
  ).toBe(true);
  expect(ofType(run, 'cell').every(({ cells }) => cells.length > 0)).toBe(true);
  const scan = ofType(run, 'wifi').find(({ accessPoints }) => accessPoints.length > 3);
  const located = locateInRun(run.setup, { accessPoints: scan.accessPoints, cells: [] });
  expect(distanceM(located, run.poseAt('car', scan.timeMs))).toBeLessThan(80);
});

test('events do not depend on the order in which tiles arrive, or on what is cached', async () => {
  const fields = {
    devices: [across, { id: 'walker', route: [town.at(-550, -400), town.at(-500, -300)] }],
  };
  const expected = JSON.stringify([...(await simulate(fields)).events()]);
  const place = fc
    .tuple(...[0, 1].map(() => fc.integer({ min: -6, max: 6 })))
    .map(([x, y]) => town.at(100 * x, 100 * y));
  const property = fc.asyncProperty(
    fc.infiniteStream(fc.nat(9)),
    fc.array(place, { minLength: 2, maxLength: 3 }),
    async (delays, earlier) => {
      const tile = async (id) => {
        for (let turns = delays.next().value; turns > 0; turns--) await new Promise(setImmediate);
        return tiles.tile(id);
      };
      const world = new Earth({ ...tiles, tile });
      (await simulate({ devices: [{ ...across, route: earlier }] }, world)).cursorAt(20_000);
      const run = await simulate(fields, world);
      const events = [];
      for (const event of run.events()) {
        // Looking at other places makes it forget this one.
        if (events.push(event) === 400) await forget(world);
      }
      expect(JSON.stringify(events) === expected).toBe(true);
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 3 });
});

async function forget(world) {
  const { x, y } = tileAt(town.centre, 14);
  const far = Array.from({ length: 60 }, (_, i) => gridPlace(x + 2 * i, y + 99, 14));
  await withMap(() => world.cover(far));
  for (const place of far) world.around(place);
}

test('places are found by name round the waypoint before', async () => {
  const run = await simulate({
    devices: [{ id: 'a', route: [town.at(0, 0), { place: `${town.name} Street 3` }] }],
  });
  expect(run.arrivals('a')[1].id).toBe(`${town.name} Street 3`);
});

test('a crowd keeps to the streets round the first device, with nothing more to load', async () => {
  const crowds = [
    { id: 'c', count: 6, routine: 'errands', durationS: 300, modes: { drive: 1, walk: 1 } },
  ];
  const run = await simulate({
    devices: [{ id: 'a', route: [town.at(0, 0)], emit: { sky: false, wifi: false } }],
    crowds,
  });
  const truths = ofType(run, 'truth');
  expect(truths.some(({ speedMps }) => speedMps > 5)).toBe(true);
  expect(truths.every((truth) => distanceM(truth, town.centre) < 2000)).toBe(true);
  await expect(simulate({ crowds })).rejects.toThrow(/Crowd "c": Nothing says where on earth/);
});

test('steering into tiles that are not loaded gives the run that its scenario gives', async () => {
  const device = {
    id: 'car',
    mode: 'drive',
    speedMps: 60,
    route: [town.at(0, 2500)],
    emit: { wifi: false },
  };
  const { simulation, steering } = (await simulate({ devices: [device] })).steer('car', 0);
  steering.control(0, { throttle: 1, turn: 0 });
  const cursor = simulation.cursorBefore(0);
  const live = [];
  let loads = 0;
  while (cursor.nextMs < 80_000) {
    try {
      live.push(...cursor.advanceSome());
    } catch (error) {
      expect(error).toBeInstanceOf(MapNeeded);
      await error.load();
      loads++;
    }
  }
  steering.release(80_000);
  const saved = await simulate({
    devices: [device],
    steering: [{ device: 'car', inputs: steering.inputs }],
  });
  expect(loads).toBeGreaterThan(1);
  expect(live).toEqual([...saved.events()].filter(({ timeMs }) => timeMs < 80_000));
});

test('a goTo into tiles that are not loaded gives the run that its scenario gives', async () => {
  const planned = await simulate({ devices: [{ ...across, emit: { sky: false, wifi: false } }] });
  const far = made.townAt(1, 0);
  expect(() => planned.goTo('car', 30_000, far.centre)).toThrow(MapNeeded);
  const sent = await withMap(() => planned.goTo('car', 30_000, far.centre));
  expect(distanceM(sent.poseAt('car', sent.durationMs), far.centre)).toBeLessThan(100);
  const back = await withMap(() => sent.goTo('car', 50_000, `${town.name} Street 3`));
  const { devices, steering } = JSON.parse(JSON.stringify(back.setup.scenario));
  expect([...(await simulate({ devices, steering })).events()]).toEqual([...back.events()]);
});

test('a field spans regions', async () => {
  const { setup } = await simulate({ devices: [across] });
  const [southWest, northEast] = [town.at(-500, -500), town.at(500, 500)];
  const bounds = {
    west: southWest.lon,
    south: southWest.lat,
    east: northEast.lon,
    north: northEast.lat,
  };
  const levels = await withMap(() =>
    computeField(setup, { kind: 'cell', bounds, columns: 8, rows: 8 }),
  );
  expect([...levels].every((dbm) => dbm > -125 && dbm < -30)).toBe(true);
});

test('a flight asks for no tiles while it is high, where the sky is open and there is no service', async () => {
  const asked = [];
  const world = new Earth({ ...tiles, tile: (id) => (asked.push(id), tiles.tile(id)) });
  const [from, to] = [town.at(0, 0), town.at(0, 250_000)];
  const devices = [
    { id: 'jet', mode: 'fly', route: [from, to] },
    { id: 'watch', follows: 'jet' },
  ];
  const run = await simulate({ devices }, world);
  const apartM = ({ x, y, z }) =>
    Math.min(...[from, to].map((end) => distanceM(end, gridPlace(x, y, z))));
  expect(Math.max(...asked.map(apartM))).toBeLessThan(30_000);
  const events = [...run.events(['jet'])].filter(({ timeMs }) => timeMs <= 600_000);
  const last = (type) => events.findLast((event) => event.type === type);
  expect(last('sky').satellites.filter(({ path }) => path !== 'direct')).toEqual([]);
  expect([last('wifi').accessPoints, last('cell').cells, last('link').online]).toEqual([
    [],
    [],
    false,
  ]);
  expect(last('ble').beacons.map(({ name }) => name)).toEqual(['watch']);
});
