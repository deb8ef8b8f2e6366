// @module-tag slow
// What must hold for every target, as seen by an app behind it. A driver joins in `rigs.ts`.
// The steps share one open target, because browsers are slow to start.

import { distanceM } from '@wayfield/trace-format';
import { expect, test } from 'vitest';
import { resetDevices } from './doctor/reset.ts';
import { recordedChanges } from './delivery/journal.ts';
import { DRIVERS } from './drivers.ts';
import { batchOf, deliver, fixAt, noFixAt, PATIENTLY } from './test-support/batches.ts';
import { RIGS } from './test-support/rigs.ts';

const near = (value) => expect.closeTo(value, 1);
const nearSpeed = ({ speedStepMps: step = 0.01 }, speedMps) =>
  near(Math.round(speedMps / step) * step);
const carries = ({ delivery }, field) => delivery.status.capabilities.carries.includes(field);

/** Which second of the walk a sighting is of, if it is within a metre of one. */
function secondOf(sighting) {
  if (sighting === 'outage') return sighting;
  const second = Math.abs(Math.round((sighting.lat - fixAt(0).lat) / 1e-4));
  return distanceM(sighting, fixAt(second)) < 1 ? second : sighting;
}

function story({ seen }) {
  return seen()
    .map(secondOf)
    .filter((second, index, all) => second !== all[index - 1]);
}

async function reaches(bench, second) {
  await expect.poll(() => story(bench).at(-1), PATIENTLY).toBe(second);
  return bench.seen().at(-1);
}

async function carriesItsFields(bench) {
  const { delivery } = bench;
  expect(delivery.status.state).toBe('ready');
  const startUnixMs = Date.now();
  for (const second of [0, 1, 2]) await deliver(delivery, fixAt(second));
  const last = await reaches(bench, 2);
  expect(story(bench)).toEqual([0, 1, 2]);
  await expect
    .poll(() => bench.seen().at(-1), PATIENTLY)
    .toMatchObject({
      ...(carries(bench, 'accuracy') && { accuracyM: expect.closeTo(10, 0) }),
      ...(carries(bench, 'altitude') && { altitudeM: near(12) }),
      ...(carries(bench, 'altitudeAccuracy') && { altitudeAccuracyM: near(4) }),
      ...(carries(bench, 'speed') && { speedMps: nearSpeed(bench, 1.5) }),
      ...(carries(bench, 'bearing') && { bearingDeg: expect.closeTo(30, 0) }),
    });
  if (last.unixMs !== undefined) {
    expect(last.unixMs).toBeGreaterThanOrEqual(startUnixMs);
    expect(last.unixMs).toBeLessThan(Date.now() + 1000);
  }
  expect(delivery.status).toMatchObject({ state: 'delivering', sent: 3, dropped: 0 });
  expect(delivery.status.arrived?.offsetM ?? 0).toBeLessThan(1);
}

async function passesAnOutageOn(bench) {
  const { delivery, signalsOutage } = bench;
  if (!carries(bench, 'outage')) expect(delivery.status.capabilities.caveat).toMatch(/go silent/);
  await deliver(delivery, noFixAt(3));
  expect(delivery.status.detail).toBe('No fix: tunnel');
  await reaches(bench, signalsOutage ? 'outage' : 2);
  await deliver(delivery, fixAt(4));
  await reaches(bench, 4);
  expect(story(bench)).toEqual([0, 1, 2, ...(signalsOutage ? ['outage'] : []), 4]);
}

async function followsSpeedAndPause(bench) {
  const speed = () => expect.poll(() => bench.seen().at(-1).speedMps ?? 0, PATIENTLY);
  bench.delivery.push(batchOf([fixAt(5)], { speed: 4 }));
  await reaches(bench, 5);
  if (carries(bench, 'speed')) await speed().toEqual(nearSpeed(bench, 6));
  bench.delivery.push(batchOf([fixAt(5, { speedMps: 0 })], { kind: 'hold', speed: 4 }));
  await bench.delivery.flush();
  await speed().toBe(0);
  await reaches(bench, 5);
}

async function keepsALateFixLate(bench) {
  if (bench.delivery.status.capabilities.dropsStale) await bench.delivery.restore();
  await deliver(bench.delivery, fixAt(90, { measuredMs: 30_000 }));
  const { unixMs } = await reaches(bench, 90);
  if (unixMs !== undefined) expect(unixMs).toBeLessThan(Date.now() - 59_000);
}

async function resumesWithTheNewestFix(bench) {
  const { delivery } = bench;
  await bench.setPlugged(false);
  await deliver(delivery, fixAt(91));
  await deliver(delivery, fixAt(92));
  expect(delivery.status.state).toBe('retrying');
  await bench.setPlugged(true);
  await reaches(bench, 92);
  expect(story(bench)).not.toContain(91);
  await expect.poll(() => delivery.status.state, PATIENTLY).toBe('delivering');
}

async function restoresAndStartsAgain(bench) {
  const { delivery, isFaked } = bench;
  if (isFaked) expect(isFaked()).toBe(true);
  await delivery.restore();
  expect(delivery.status).toMatchObject({ state: 'ready', detail: undefined });
  if (isFaked) await expect.poll(isFaked, PATIENTLY).toBe(false);
  expect(await recordedChanges()).toEqual([]);

  delivery.push(batchOf([fixAt(7)], { kind: 'state' }));
  await reaches(bench, 7);
  await delivery.flush();
}

/** Stopped while unplugged, a device is left as a kill leaves it: recorded, and nobody's. */
async function isResetLater({ delivery, isFaked, setPlugged }) {
  await setPlugged(false);
  await delivery.close();
  await setPlugged(true);
  expect(await resetDevices()).toEqual([{ subject: delivery.status.spec, finding: 'Restored.' }]);
  await expect.poll(isFaked, PATIENTLY).toBe(false);
  expect(await recordedChanges()).toEqual([]);
}

test('every driver has a rig', () => {
  expect(Object.keys(RIGS)).toEqual(expect.arrayContaining(DRIVERS.map(({ kind }) => kind)));
});

test.for(Object.keys(RIGS))('%s conforms', { timeout: 120_000 }, async (name, context) => {
  const bench = await RIGS[name](context);
  await carriesItsFields(bench);
  await passesAnOutageOn(bench);
  await followsSpeedAndPause(bench);
  await keepsALateFixLate(bench);
  if (bench.setPlugged) await resumesWithTheNewestFix(bench);
  await restoresAndStartsAgain(bench);
  if (bench.setPlugged && bench.isFaked) await isResetLater(bench);
});
