import { moveBy, eventSchema } from '@wayfield/trace-format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf, helsinki, only, simulate } from '../test-support/runs.ts';

const SQUARE = { lat: 60.1695, lon: 24.9522 };
const walk = {
  route: [
    { lat: 60.169, lon: 24.9495 },
    { ...SQUARE, dwellS: 40 },
  ],
};
const city = { world: helsinki, geofences: [{ id: 'square', ...SQUARE, radiusM: 50 }] };
const unbroken = eventsOf(walk, city);

test('a seed gives the same bytes, and another seed other fixes on the same path', () => {
  expect(JSON.stringify(eventsOf(walk, city))).toBe(JSON.stringify(unbroken));
  const other = eventsOf(walk, { ...city, seed: 2 });
  expect(only(other, 'truth')).toEqual(only(unbroken, 'truth'));
  expect(only(other, 'fused')).not.toEqual(only(unbroken, 'fused'));
});

test('every event is one that the trace format describes', () => {
  const events = eventsOf({ ...walk, emit: { motion: 1, ble: 1 } }, city);
  expect(events.filter((event) => !eventSchema.safeParse(event).success)).toEqual([]);
});

test('a seek in any order gives the events of an unbroken run', () => {
  const simulation = simulate(walk, city);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: simulation.durationMs }), (fromMs) => {
      expect(simulation.cursorAt(fromMs).advanceTo(fromMs + 6000)).toEqual(
        unbroken.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= fromMs + 6000),
      );
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('asking for other events leaves the fixes as they were', () => {
  const emit = { wifi: false, sky: 7, cell: false, truth: 0.5, motion: 0.25 };
  const events = eventsOf({ ...walk, emit }, city);
  expect(only(events, 'wifi')).toEqual([]);
  expect(only(events, 'fused')).toEqual(only(unbroken, 'fused'));
});

test('a new access point leaves all other noise as it was', () => {
  const bssid = '02:00:00:00:00:01';
  const events = eventsOf(walk, {
    ...city,
    transmitters: [{ kind: 'wifi', bssid, ssid: 'Mine', ...SQUARE }],
  });
  const heard = (run) => only(run, 'wifi').flatMap(({ accessPoints }) => accessPoints);
  expect(heard(events).length).toBeGreaterThan(heard(unbroken).length);
  expect(heard(events).filter((each) => each.bssid !== bssid)).toEqual(heard(unbroken));
  expect(only(events, 'gnss')).toEqual(only(unbroken, 'gnss'));
});

test('geofences are entered and dwelt in, by truth and by fix', () => {
  const seen = (wanted) => only(unbroken, 'geofence').filter(({ basis }) => basis === wanted);
  const [enter, dwell] = seen('truth');
  expect([enter.transition, dwell.transition]).toEqual(['enter', 'dwell']);
  expect(dwell.timeMs - enter.timeMs).toBe(30_000);
  expect(Math.abs(seen('fix')[0].timeMs - enter.timeMs)).toBeLessThan(20_000);
});

test('a polygon across the antimeridian is entered and left once', () => {
  const at = (eastM, northM) => moveBy({ lat: -17, lon: 180 }, eastM, northM);
  const polygon = [at(-10, -10), at(10, -10), at(10, 10), at(-10, 10)];
  const events = eventsOf(
    { route: [at(-30, 0), at(30, 0)] },
    { geofences: [{ id: 'a', polygon }] },
  );
  const crossings = only(events, 'geofence').filter(({ basis }) => basis === 'truth');
  expect(crossings.map(({ transition }) => transition)).toEqual(['enter', 'exit']);
});

test('a track plays with its own timing, anywhere, with a notice', () => {
  const unixMs = Date.parse('2024-03-01T12:00:00Z');
  const far = { lat: -33.9, lon: 151.2 };
  const points = [
    { ...far, unixMs },
    { ...moveBy(far, 0, 100), unixMs: unixMs + 20_000 },
  ];
  const simulation = simulate(
    { track: 'a' },
    { world: helsinki, tracks: { a: { points, notices: [] } } },
  );
  const events = [...simulation.events()];
  expect(Date.parse(simulation.header.start)).toBe(unixMs);
  expect(only(events, 'truth')[10]).toMatchObject({ speedMps: 5, bearingDeg: 0 });
  expect(only(events, 'cell')[0].cells).toMatchObject([{ mcc: '001', serving: true }]);
  expect(only(events, 'link')).toMatchObject([{ online: true }]);
  expect(simulation.notices).toEqual([expect.stringContaining('outside the world')]);
});
