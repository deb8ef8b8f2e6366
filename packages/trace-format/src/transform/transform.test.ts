import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportTrace } from '../export/export-trace.ts';
import { bearingDeg, distanceM, moveAlong, wrap180 } from '../geodesy.ts';
import { fixAt } from '../tracks/to-trace.ts';
import { transformTrace } from './transform.ts';

const SEEDED = { seed: 21, numRuns: 100 };
const header = { format: 'wayfield-trace', version: 1, start: '2026-06-01T09:00:00Z' };
const changed = (events, transform) => transformTrace({ header, events }, transform).trace.events;

const place = (mostLat) =>
  fc.record({
    lat: fc.integer({ min: -mostLat * 100, max: mostLat * 100 }).map((n) => n / 100),
    lon: fc.oneof(fc.constant(179.9999), fc.integer({ min: -180, max: 179 })),
  });

function walkFrom(at, steps) {
  return [...steps, steps.at(-1)].map(([courseDeg, speedMps], second) => {
    const fix = fixAt({ ...at, timeMs: second * 1000, speedMps, bearingDeg: courseDeg });
    at = moveAlong(at, courseDeg, speedMps);
    return fix;
  });
}

const step = fc.tuple(fc.nat(359), fc.integer({ min: 20, max: 300 }));
const walks = fc
  .tuple(place(70), fc.array(step, { minLength: 2, maxLength: 30 }))
  .map((parts) => walkFrom(...parts));

test('reversed twice, a walk is what it was', () => {
  const twice = (walk) => changed(changed(walk, { reverse: true }), { reverse: true });
  fc.assert(
    fc.property(walks, (walk) => void expect(twice(walk)).toEqual(walk)),
    SEEDED,
  );
});

test('a moved walk starts at the place, and keeps its steps and the sense of its bearings', () => {
  const holds = (walk, moveTo) => {
    const moved = changed(walk, { moveTo });
    expect(distanceM(moved[0], moveTo)).toBeLessThan(0.02);
    moved.slice(1).forEach((to, at) => {
      expect(distanceM(moved[at], to)).toBeCloseTo(distanceM(walk[at], walk[at + 1]), 1);
      expect(Math.abs(wrap180(bearingDeg(moved[at], to) - moved[at].bearingDeg))).toBeLessThan(0.3);
    });
  };
  fc.assert(fc.property(walks, place(85), holds), SEEDED);
});

test('moved anywhere and back, even to a pole, a walk is where it was', () => {
  const holds = (walk, moveTo) => {
    const back = changed(changed(walk, { moveTo: { ...moveTo } }), { moveTo: walk[0] });
    back.forEach((fix, at) => expect(distanceM(fix, walk[at])).toBeLessThan(0.1));
  };
  fc.assert(fc.property(walks, place(90), holds), SEEDED);
});

const LINE = walkFrom(
  { lat: 10, lon: 20 },
  Array.from({ length: 10 }, () => [90, 20]),
);
const at = (second, type, rest) => ({ type, device: 'phone', timeMs: second * 1000, ...rest });
const EVENTFUL = [
  ...LINE.filter(({ timeMs }) => timeMs < 2000 || timeMs > 4000),
  at(2, 'no-fix', { provider: 'fused', reason: 'outage' }),
  at(0, 'link', { online: true }),
  at(9, 'link', { online: false }),
  at(7, 'geofence', { id: 'goal', basis: 'fix', transition: 'enter' }),
  at(3, 'wifi', { accessPoints: [] }),
].sort((a, b) => a.timeMs - b.timeMs);
const told = (events) =>
  events
    .filter(({ type }) => type !== 'fix')
    .map((each) => `${each.timeMs / 1000} ${each.transition ?? each.online ?? each.type}`)
    .sort((a, b) => parseFloat(a) - parseFloat(b) || a.localeCompare(b));

test('backwards, states and outages cover the same stretch of the way', () => {
  const back = changed(EVENTFUL, { reverse: true });
  expect(told(back)).toEqual(['0 enter', '0 false', '2 true', '4 exit', '6 no-fix', '7 wifi']);
  expect(told(changed(back, { reverse: true }))).toEqual(told(EVENTFUL));
});

test('all changes combine: an open way goes there and back, and its scans stay behind', () => {
  const start = '2027-01-01T00:00:00Z';
  const transform = { reverse: true, moveTo: { lat: 0, lon: 0 }, repeat: 3, durationMs: 15_000 };
  const { trace, notices } = transformTrace({ header, events: EVENTFUL }, { ...transform, start });
  const crossings = trace.events.flatMap(({ transition }) => transition ?? []);
  expect(crossings).toEqual(['enter', 'exit', 'enter', 'exit']);
  expect(trace.events.at(-1)).toMatchObject({ timeMs: 15_000, speedMps: 40, bearingDeg: 270 });
  expect(trace.header.start).toBe(start);
  expect(notices).toEqual([expect.stringContaining('WiFi'), expect.stringContaining('goes back')]);
});

test('a loop is lapped, with one fix a second', () => {
  const loop = walkFrom(
    { lat: 10, lon: 20 },
    [0, 90, 180, 270].map((deg) => [deg, 50]),
  );
  const laps = changed(loop, { repeat: 2 });
  expect(laps.map(({ timeMs }) => timeMs / 1000)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
  expect(laps[5]).toEqual({ ...loop[1], timeMs: 5000 });
});

test("a Maestro flow keeps a stop's time, and does not go the long way round at 180°", () => {
  const events = [
    [0, 179.999],
    [20, -179.999],
    [80, -179.999],
  ].map(([second, lon]) => fixAt({ lat: 0, lon, timeMs: second * 1000 }));
  const flow = [...exportTrace(header, events, 'maestro')].join('');
  expect(flow.match(/(?<=speed: ).+|(?<=").+(?=")/g).join(' ')).toBe(
    '11.13 0,179.999 0,180 11.13 0,-180 0,-179.999 0.001843 0,-179.999 -0.000001,-179.999',
  );
});
