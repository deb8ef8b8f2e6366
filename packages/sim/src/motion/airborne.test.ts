import { bearingDeg, distanceM, moveAlong, wrap180 } from '@wayfield/trace-format';
import { expect, test } from 'vitest';
import { eventsOf, helsinki, only } from '../test-support/runs.ts';
import { trackMotion } from './track.ts';

const CENTRE = { lat: 60.1688, lon: 24.9395 };
const GROUND_M = helsinki.groundM(CENTRE);

/** A straight line over the blocks. */
const line = (speedMps, heightM) =>
  Array.from({ length: 60 }, (_, second) => ({
    ...moveAlong(CENTRE, 100, speedMps * second),
    altitudeM: GROUND_M + (heightM.call ? heightM(second) : heightM),
    timeMs: 1000 * second,
  }));

function sensedAlong(path, device = {}) {
  const points = path.map(({ lat, lon, altitudeM, timeMs }) => ({
    lat,
    lon,
    altitudeM,
    unixMs: 1.7e12 + timeMs,
  }));
  const tracks = { track: { points, notices: [] } };
  const events = eventsOf({ track: 'track', ...device }, { world: helsinki, tracks });
  const late = events.filter(({ timeMs }) => timeMs >= 40_000);
  return {
    isShaded: only(late, 'sky').some(({ satellites }) =>
      satellites.some((each) => each.path !== 'direct'),
    ),
    isNearWifi: only(late, 'wifi').some(({ accessPoints }) => accessPoints[0]?.rssiDbm > -72),
  };
}

test.each([
  ['an aeroplane', line(40, 3000)],
  ['a glider', line(15, 900)],
  ['a drone that crosses the blocks', line(10, 120)],
  ['a drone that takes off and hovers', line(0.2, (second) => Math.min(150, 4 * second))],
  ['a drone that climbs on its way', line(10, (second) => 80 + second)],
  ['a drone that leaps from the street', line(10, (second) => (second ? 120 : 0))],
  ['whatever is said to fly', line(0.5, 150), { mode: 'fly' }],
])('%s has an open sky, and is far from any WiFi', (_, path, device) => {
  expect(sensedAlong(path, device)).toEqual({ isShaded: false, isNearWifi: false });
});

test.each([
  ['too high', line(1.4, 120)],
  ['far too high', line(1.4, 3000)],
  ['jumping', line(1.4, (second) => (second > 10 ? 200 : 0))],
  ['drifting', line(1.4, (second) => 0.8 * second)],
])('a walk whose altitude is %s stays in the street', (_, path) => {
  expect(sensedAlong(path)).toEqual({ isShaded: true, isNearWifi: true });
});

test.each([
  ['rises and falls', (second) => 150 + 8 * Math.sin(second / 4)],
  ['goes up a hill', (second) => Math.min(70, 1.5 * second)],
])('a ride from elsewhere that %s is no flight, though it crosses the blocks', (_, heightM) => {
  const path = line(10, heightM);
  const motion = trackMotion(path, helsinki);
  expect(path.filter(({ timeMs }) => motion.poseAt(timeMs).aloftM)).toEqual([]);
});

test.each(['bike', 'drive'])('so does a noisy recording by %s', (mode) => {
  const route = [CENTRE, { lat: 60.1665, lon: 24.9432 }, { lat: 60.1695, lon: 24.9515 }];
  const fixes = only(eventsOf({ mode, route }, { world: helsinki }), 'fused');
  const motion = trackMotion(
    fixes.map((fix) => ({ ...fix, altitudeM: 90 })),
    helsinki,
  );
  expect(fixes.filter(({ timeMs }) => motion.poseAt(timeMs).aloftM)).toEqual([]);
});

test('a long leg of a track is a great circle, with the speed and bearing that it reports', () => {
  const motion = trackMotion([
    { lat: 51.47, lon: -0.45, timeMs: 0 },
    { lat: 40.64, lon: -73.78, timeMs: 7 * 3_600_000 },
  ]);
  expect(distanceM(motion.poseAt(3.5 * 3_600_000), { lat: 52.24, lon: -41.29 })).toBeLessThan(5000);
  for (let timeMs = 0; timeMs < motion.durationMs; timeMs += 1_800_000) {
    const [from, to] = [motion.poseAt(timeMs), motion.poseAt(timeMs + 1000)];
    expect(distanceM(from, to) / from.speedMps).toBeCloseTo(1, 2);
    expect(Math.abs(wrap180(bearingDeg(from, to) - from.bearingDeg))).toBeLessThan(0.2);
  }
});
