import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../../../../test-support/gpsd.ts';
import { folderWith } from '../../../workspace/src/test-support/files.ts';
import { depotWalk } from '../test-support/depot-walk.ts';
import { openSession } from './open-session.ts';

const GPX = `<gpx><trk><trkseg>
  <trkpt lat="10" lon="20"><time>2024-01-01T00:00:00Z</time></trkpt>
  <trkpt lat="10.0001" lon="20"><time>2024-01-01T00:00:10Z</time></trkpt>
</trkseg></trk></gpx>`;

async function open(source = depotWalk(), options = {}) {
  const session = await openSession(source, options);
  onTestFinished(() => session.close());
  return session;
}

test('knows the true place and distance, whatever the fixes say', async () => {
  const session = await open(depotWalk({ faults: [{ kind: 'jump', fromS: 5, distanceM: 300 }] }));
  await session.playUntil({ waypoint: 'door' });
  expect(session.truth.lon).toBeCloseTo(20, 5);
  expect(session.fix.lon).toBeGreaterThan(20.002);
  expect(Math.abs(session.distanceM - (session.truth.lat - 10) * 110_900)).toBeLessThan(0.5);
});

test("a recording's permission can be set too, and a seek plays it again", async () => {
  const gpx = GPX.replaceAll('Z<', '+02:00<');
  const session = await open(join(await folderWith({ 'a.gpx': gpx }), 'a.gpx'));
  await session.setPermission('prompt');
  expect(session.fix).toBeUndefined();
  await session.playFor(4);
  await session.setPermission('allow');
  await session.playUntil('at 00:00:10');
  expect(session.fix.lat).toBe(10.0001);
  const statuses = session.events.filter(({ type }) => type === 'status');
  expect(statuses).toMatchObject([
    { timeMs: 0, consent: 'prompt' },
    { timeMs: 4000, permission: true },
  ]);
  await session.seek('00:02');
  expect(session.fix).toBeUndefined();
});

test('stops at a time, a geofence and a waypoint', async () => {
  const session = await open();
  await session.playUntil('00:10');
  expect(session.fix.timeMs).toBe(10_000);
  await session.playUntil({ geofence: 'depot' });
  expect(session.events.at(-1)).toMatchObject({ transition: 'enter', timeMs: session.timeMs });
  await session.playUntil({ waypoint: 'door' });
  expect(session.fix.lat).toBeCloseTo(10.0005, 4);
  await session.playUntil({ geofence: 'depot', transition: 'exit', basis: 'truth' });
  expect(session.fix.lat).toBeGreaterThan(10.00068);
  await session.play();
  await session.playFor(30);
  expect(session.timeMs).toBe(session.run.durationMs + 30_000);
});

test('a slow listener gets every event, in order, before the call resolves', async () => {
  const heard = [];
  const onEvent = async (event) => heard.push(event.type === 'fix' ? await delay(0, event) : event);
  const session = await open(depotWalk({ faults: [{ kind: 'repeated' }] }), { onEvent });
  await session.step();
  await session.play();
  expect(heard.filter(({ timeMs }) => timeMs > 0)).toEqual(
    [...session.run.events()].filter(({ timeMs }) => timeMs > 0),
  );
  expect(session.events).toEqual(heard);
});

test("a listener's error fails the call", async () => {
  const session = await open(depotWalk(), {
    onEvent: ({ timeMs }) => expect(timeMs).toBeLessThan(3000),
  });
  await expect(session.play()).rejects.toThrow('to be less than 3000');
});

test('a seek back forgets what came after, and replays it alike', async () => {
  const session = await open(depotWalk({ signal: 'realistic' }));
  await session.play();
  const unbroken = [...session.events];
  session.record({ type: 'done' });
  await session.seek({ geofence: 'depot' });
  expect(session.appEvents).toEqual([]);
  await session.play();
  expect(session.events).toEqual(unbroken);
});

test.each([
  [{}, {}, 'perfect'],
  [{ signal: 'realistic' }, {}, 'realistic'],
  [{}, { signal: 'realistic' }, 'realistic'],
  [{ signal: 'realistic' }, { signal: 'perfect' }, 'perfect'],
])('a file with %j and the options %j have a %s signal', async (changes, options, signal) => {
  const path = join(folderWith({}), 'walk.scenario.json');
  writeFileSync(path, JSON.stringify(depotWalk(changes)));
  expect((await open(path, options)).run.header.signal).toBe(signal);
});

test('a signal is named however JSON spells it', async () => {
  const text = JSON.stringify(depotWalk({ name: 'x' })).replace(
    '"x"',
    '"signal", "sign\\u0061l": "realistic"',
  );
  const folder = folderWith({ 'a.scenario.json': text });
  expect((await open(join(folder, 'a.scenario.json'))).run.header.signal).toBe('realistic');
});

test('a test is told of a cold start that its perfect signal voids', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const walk = depotWalk();
  const cold = { ...walk, devices: [{ ...walk.devices[0], gnssStart: 'cold' }] };
  await open(cold, { signal: 'realistic' });
  expect(warn).not.toHaveBeenCalled();
  const { run } = await open(cold);
  expect(run.notices).toContainEqual(expect.stringContaining('"gnssStart": "cold" changes no fix'));
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('"gnssStart": "cold"'));
});

test('WAYFIELD_SCENARIO replaces the scenario and its seed', async () => {
  const folder = folderWith({ 'v.scenario.json': JSON.stringify(depotWalk({ seed: 9 })) });
  vi.stubEnv('WAYFIELD_SCENARIO', join(folder, 'v.scenario.json'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run } = await open('missing.gpx', { seed: 2 });
  expect(run.header).toMatchObject({ seed: 9, signal: 'perfect' });
});

test('a GPX plays as recorded', async () => {
  const session = await open(join(folderWith({ 'a.gpx': GPX }), 'a.gpx'));
  await session.play();
  expect(session.fix).toMatchObject({ lat: 10.0001, timeMs: 10_000 });
  expect(session.startUnixMs).toBe(Date.UTC(2024, 0));
});

test('a target is played to on the wall clock', async () => {
  const port = await freePort();
  const opening = open(depotWalk(), { to: [`nmea:${port}`], speed: 50 });
  let feed = '';
  await vi.waitFor(
    () =>
      new Promise((resolve, reject) =>
        connect(port, '127.0.0.1', resolve)
          .on('error', reject)
          .on('data', (text) => (feed += text)),
      ),
    30_000,
  );
  const session = await opening;
  const fromMs = performance.now();
  await session.playUntil('00:10');
  expect(performance.now() - fromMs).toBeGreaterThan(190);
  expect(session.timeMs).toBe(10_000);
  await expect.poll(() => feed.match(/RMC/g).length).toBeGreaterThanOrEqual(11);
});

test.each([
  ['99:00', /The run ends at 01:\d\d, before 1:39:00/],
  ['soon', /"soon" is not a moment/],
  [5000, /5000 is not a moment/],
  [{ waypoint: 'dor' }, /no waypoint "dor". Choose from 0, door, 2/],
  [{ geofence: 'depo' }, /no enter of geofence "depo".*The run has enter "depot"/],
])('the stop %j is refused, and nothing plays', async (stop, message) => {
  const session = await open();
  await expect(session.playUntil(stop)).rejects.toThrow(message);
  expect(session.timeMs).toBe(0);
});

test('a permission that is changed again and again gives the run of its scenario', async () => {
  const session = await open(depotWalk({ signal: 'realistic' }));
  for (const choice of ['prompt', 'approximate', 'deny', 'allow']) {
    await session.setPermission(choice);
    await session.playFor(17.5);
  }
  const saved = await open(JSON.parse(JSON.stringify(session.run.setup.scenario)));
  for (const timeMs of [31_000, 62_000]) {
    const [ours, theirs] = [session, saved].map(({ run }) =>
      run.cursorAt(timeMs).advanceTo(Infinity),
    );
    expect(ours).toEqual(theirs);
  }
});
