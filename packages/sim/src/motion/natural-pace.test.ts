import { moveBy, offsetBetween } from '@wayfield/trace-format';
import { expect, test } from 'vitest';
import { mean, scenarioOf } from '../test-support/runs.ts';
import { PACE_MPS } from './modes.ts';
import { planRoute } from './route.ts';

const HERE = { lat: 48, lon: 11 };

function speedsOf({ mode = 'bike', seed = 1, gradient = 0, ...waypoint }) {
  const route = [HERE, { ...moveBy(HERE, 0, 1500 * PACE_MPS[mode]), ...waypoint }];
  const [device] = scenarioOf({ mode, naturalPace: true, followStreets: false, route }).devices;
  const hill = { cover() {}, groundM: (place) => gradient * offsetBetween(HERE, place).northM };
  const { motion } = planRoute(device, hill, seed);
  const seconds = Array.from({ length: motion.durationMs / 1000 }, (_, second) => second);
  return seconds.slice(30, -30).map((second) => motion.poseAt(1000 * second).speedMps);
}

test.each(['walk', 'run', 'bike', 'drive'])(
  '%s wanders round its pace, as the seed decides',
  (mode) => {
    const speeds = speedsOf({ mode });
    const shares = speeds.map((mps) => mps / PACE_MPS[mode] - 1);
    const spread = Math.sqrt(mean(shares.map((share) => share ** 2)));
    expect(Math.abs(mean(shares))).toBeLessThan(0.06);
    expect(spread).toBeGreaterThan(0.06);
    expect(spread).toBeLessThan(0.2);
    expect(speedsOf({ mode })).toEqual(speeds);
    expect(speedsOf({ mode, seed: 2 })).not.toEqual(speeds);
  },
);

test('a bicycle is slower uphill and faster downhill, but brakes on a steep descent', () => {
  const [up, level, down, steep] = [0.05, 0, -0.05, -0.15].map((gradient) =>
    mean(speedsOf({ gradient })),
  );
  expect(up / level).toBeCloseTo(0.68, 1);
  expect(down / level).toBeCloseTo(1.7, 1);
  expect(steep / down).toBeCloseTo(1, 1);
});

test("a waypoint's own speed is kept exactly", () => {
  expect(new Set(speedsOf({ speedMps: 6, gradient: 0.05 }))).toEqual(new Set([6]));
});
