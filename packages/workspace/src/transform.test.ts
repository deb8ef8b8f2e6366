import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distanceM } from '@wayfield/trace-format';
import { expect, test } from 'vitest';
import { loadPlayable } from './load.ts';
import { folderWith, GPX, scenarioText } from './test-support/files.ts';
import { transformFile } from './transform.ts';

const route = [
  { id: 'station', lat: 60.1704, lon: 24.9414 },
  { id: 'shop', lat: 60.16885, lon: 24.9432, dwellS: 60, mode: 'bike' },
  { id: 'park', lat: 60.16755, lon: 24.9477, speedMps: 2 },
];

async function atShopS(afterS) {
  const scenario = JSON.parse(
    scenarioText({ world: 'helsinki', devices: [{ id: 'phone', route }] }),
  );
  const run = await loadPlayable('a.scenario.json', { scenario });
  return Math.round(run.arrivals('phone')[1].timeMs / 1000) + afterS;
}

const ERRAND = {
  world: 'helsinki',
  signal: 'perfect',
  devices: [{ id: 'phone', route }],
  geofences: [{ id: 'shop', lat: 60.16885, lon: 24.9432, radiusM: 30 }],
  faults: [{ kind: 'outage', fromS: await atShopS(20), forS: 20 }],
};

async function transformed(scenario, options, files = {}) {
  const folder = folderWith({ 'a.scenario.json': scenarioText(scenario), ...files });
  const [input, output] = [join(folder, 'a.scenario.json'), join(folder, 'new/b.scenario.json')];
  const notices = await transformFile(input, { ...options, output });
  const run = await loadPlayable(output);
  const events = [...run.events()];
  const truths = events.filter(({ type }) => type === 'truth');
  const written = JSON.parse(readFileSync(output, 'utf8'));
  return { notices, run, events, truths, written, input, output };
}

test.each([
  [{ reverse: true }, 1],
  [{ repeat: 3 }, 3],
  [{ durationMs: 200_000 }, 1],
  [{ durationMs: 30_000 }, 1],
  [{ moveTo: '60.1695,24.9522' }, 1],
  [{ reverse: true, moveTo: '60.1704,24.9414', repeat: 2, durationMs: 900_000 }, 2],
])('after %j the outage still falls on the stop in the geofence', async (options, passes) => {
  const { run, events, truths } = await transformed(ERRAND, options);
  const begun = events.filter(({ kind, active }) => kind === 'outage' && active);
  const speeds = begun.map(({ timeMs }) => truths[timeMs / 1000].speedMps);
  expect(speeds).toEqual(Array(passes).fill(0));
  const dwells = events.filter((each) => each.transition === 'dwell' && each.basis === 'truth');
  expect(dwells).toHaveLength(passes);
  if (options.durationMs) expect(run.durationMs).toBe(options.durationMs);
});

test('reversed twice, a scenario has its route and faults again', async () => {
  const { written } = await transformed(ERRAND, { reverse: true });
  expect(written.devices[0].route.map(({ mode }) => mode)).toEqual([undefined, undefined, 'bike']);
  const { written: again } = await transformed(written, { reverse: true });
  expect(again.devices[0].route).toEqual(route);
  expect(again.faults).toMatchObject(ERRAND.faults);
});

test('a move says so where there are no streets to fit', async () => {
  const walk = { devices: [{ id: 'phone', route: [route[0], { lat: 60.3, lon: 24.95 }] }] };
  await expect(transformed(walk, { moveTo: '60.17,24.945', world: 'helsinki' })).rejects.toThrow(
    'No streets from',
  );
});

test('a track is found from the new folder, or written anew, and no input is replaced', async () => {
  const scenario = { devices: [{ id: 'phone', track: 'walk.gpx' }] };
  const files = { 'walk.gpx': GPX };
  const same = await transformed(scenario, { start: '2027-01-01T00:00:00Z' }, files);
  expect(same.written.devices[0].track).toBe('../walk.gpx');
  const back = await transformed(scenario, { reverse: true }, files);
  expect(distanceM(back.truths[0], same.truths.at(-1))).toBeLessThan(0.1);
  for (const output of [back.input, join(back.input, '../walk.gpx')]) {
    await expect(transformFile(back.input, { reverse: true, output })).rejects.toThrow('replace');
  }
});

test('what was steered is kept as a track', async () => {
  const inputs = [
    { atS: 5, throttle: 1, turn: 0.1 },
    { atS: 20, release: true },
  ];
  const scenario = { ...ERRAND, faults: [], steering: [{ device: 'phone', inputs }] };
  const there = await transformed(scenario, { start: '2027-01-01T00:00:00Z' });
  const back = await transformed(scenario, { reverse: true });
  expect(back.truths).toHaveLength(there.truths.length);
  back.truths.toReversed().forEach((truth, at) => {
    expect(distanceM(truth, there.truths[at])).toBeLessThan(0.5);
  });
});

test.each([
  ['an airliner keeps its height', 0.002, 9000, {}, 9000],
  ['so does what is said to fly', 0.0001, 120, { mode: 'fly', reverse: true }, 120],
  ['a car in the mountains comes down', 0.0002, 1600, {}, 0],
])('moved, %s', async (_, stepDeg, altitudeM, options, aboveM) => {
  const rows = Array.from({ length: 20 }, (_, s) => [1.7e9 + s, 47 + s * stepDeg, 11, altitudeM]);
  const device = { id: 'phone', track: 'a.csv', mode: options.mode };
  const folder = folderWith({
    'a.csv': ['time,lat,lon,altitude', ...rows].join('\n'),
    'a.scenario.json': scenarioText({ devices: [device] }),
  });
  for (const input of ['a.csv', 'a.scenario.json']) {
    const output = join(folder, `${input}.trace.jsonl`);
    const move = { ...options, moveTo: '60.17,24.945', world: 'helsinki', output };
    await transformFile(join(folder, input), move);
    const first = [...(await loadPlayable(output)).events()].find((each) => 'altitudeM' in each);
    expect(Math.abs(first.altitudeM - aboveM)).toBeLessThan(30);
  }
});
