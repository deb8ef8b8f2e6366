// The yardstick of bench/hunt.bench.ts: every planted bug is real, and the app without it is sound.

import { loadPlayable } from '@wayfield/workspace';
import { expect, test } from 'vitest';
import { BUGS } from '../../../examples/courier/bugs.js';
import round from '../../../examples/courier/round.scenario.json';
import { loadApp, ride } from '../../../examples/courier/test/ride.js';
import { checkRide } from '../../../examples/courier/test/rules.js';

const under = (...faults) => ({
  faults: faults.map((fault) => ({ fromS: 10, forS: 30, ...fault })),
});
const onTheEdge = {
  devices: [{ id: 'phone', route: [{ lat: 60.1693, lon: 24.9475, dwellS: 90 }] }],
  faults: [{ kind: 'noise', sigmaM: 3 }],
};

const TRIGGERS = {
  'standstill-distance': [onTheEdge, 'at a standstill'],
  'geofence-flapping': [onTheEdge, 'second arrival'],
  'stale-as-fresh': [under({ kind: 'frozen' }), 'says Live'],
  'future-timestamp': [under({ kind: 'clock-skew' }), 'no arrival'],
  'null-heading': [under({ kind: 'missing' }), 'crashed'],
  'coarse-fix': [under({ kind: 'jump', accuracyM: 500 }), 'm off'],
  'out-of-order': [under({ kind: 'out-of-order', forS: 100 }), 'back in time'],
  'zero-interval': [under({ kind: 'missing' }, { kind: 'repeated' }), 'NaN'],
  teleport: [under({ kind: 'jump', forS: 1 }), 'too long'],
  'gap-not-counted': [under({ kind: 'outage', fromS: 190, forS: 80 }), 'too short'],
  'upload-lost': [under({ kind: 'airplane' }), 'Dispatch got'],
  'uploads-reordered': [under({ kind: 'airplane', forS: 45 }), 'overtook'],
  'deaf-after-denial': [under({ kind: 'permission-revoked' }), 'no signal'],
  'deaf-after-background': [under({ kind: 'background' }), 'no signal'],
};

async function checker(changes) {
  const run = await loadPlayable('round.scenario.json', { scenario: { ...round, ...changes } });
  const events = [...run.events()];
  return async (bug?) => checkRide(await ride(await loadApp(bug), run.header.start, events));
}

test('a clean ride shows none of the bugs', async () => {
  const check = await checker({});
  for (const bug of Object.keys(BUGS)) await expect(check(bug), bug).resolves.toBeUndefined();
});

test.each(Object.keys(BUGS))('%s fails a ride that the correct app passes', async (bug) => {
  const [changes, complaint] = TRIGGERS[bug];
  const check = await checker(changes);
  await check();
  await expect(check(bug)).rejects.toThrow(complaint);
});
