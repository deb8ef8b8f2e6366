import { bearingDeg, distanceM, moveBy, wrap180 } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { plan, posesOf } from '../test-support/motions.ts';
import { helsinki, scenarioOf } from '../test-support/runs.ts';
import { HANDLING, PACE_MPS } from './modes.ts';
import { planRoute } from './route.ts';

const HERE = { lat: 48, lon: 11 };
const at = (eastM, northM, rest = {}) => ({ ...moveBy(HERE, eastM, northM), ...rest });

describe('on any route', () => {
  const metres = fc.integer({ min: -150, max: 150 });
  const devices = fc
    .record({
      mode: fc.constantFrom('walk', 'run', 'bike', 'drive'),
      origin: fc.constantFrom(HERE, { lat: -17, lon: 179.9995 }, { lat: 78, lon: -15 }),
      offsets: fc.array(fc.tuple(metres, metres), { minLength: 2, maxLength: 5 }),
    })
    .map(({ mode, origin, offsets }) => ({
      mode,
      route: offsets.map(([eastM, northM]) => moveBy(origin, eastM, northM)),
    }));
  const always = (check) => fc.assert(fc.property(devices, check), { seed: 1, numRuns: 40 });

  test('speed and bearing agree with successive positions', () =>
    always((device) => {
      const poses = posesOf(plan(device), 200);
      const steps = poses.slice(1).map((to, index) => ({ from: poses[index], to }));
      const speedGaps = steps.map(({ from, to }) =>
        Math.abs(distanceM(from, to) / 0.2 - (from.speedMps + to.speedMps) / 2),
      );
      const bearingGaps = steps
        .filter(({ from, to }) => from.bearingDeg === to.bearingDeg && distanceM(from, to) > 0.1)
        .map(({ from, to }) => Math.abs(wrap180(bearingDeg(from, to) - to.bearingDeg)));
      expect(Math.max(0, ...speedGaps)).toBeLessThan(0.3);
      expect(Math.max(0, ...bearingGaps)).toBeLessThan(1);
    }));

  test("it goes from rest to rest, within the mode's pace and braking", () =>
    always((device) => {
      const poses = posesOf(plan(device));
      const speeds = poses.map(({ speedMps }) => speedMps);
      const changes = speeds.map((mps, index) => Math.abs(mps - (speeds[index - 1] ?? 0)));
      expect([speeds[0], speeds.at(-1)]).toEqual([0, 0]);
      expect(Math.max(...speeds)).toBeLessThan(PACE_MPS[device.mode] + 1e-6);
      expect(Math.max(...changes)).toBeLessThan(HANDLING[device.mode].brakingMps2 + 1e-6);
      expect(distanceM(poses.at(-1), device.route.at(-1))).toBeLessThan(0.1);
    }));
});

test('a car slows for a corner', () => {
  const corner = plan({ mode: 'drive', route: [at(0, 0), at(300, 0), at(300, 300)] });
  expect(corner.motion.poseAt(corner.arrivalsMs[1]).speedMps).toBeLessThan(6);
  expect(corner.motion.poseAt(corner.arrivalsMs[1] / 2).speedMps).toBeCloseTo(13.9);
});

test('a dwell is a stop at the waypoint, and a leg keeps its own speed', () => {
  const route = [at(0, 0), at(50, 0, { dwellS: 20 }), at(150, 0, { speedMps: 2.5 })];
  const { motion, arrivalsMs } = plan({ route });
  const waiting = motion.poseAt(arrivalsMs[1] + 19_000);
  expect(waiting.speedMps).toBe(0);
  expect(distanceM(waiting, route[1])).toBeLessThan(0.01);
  expect(motion.poseAt(arrivalsMs[1] + 30_000).speedMps).toBeCloseTo(2.5);
});

test('a waypoint upstairs is reached floor by floor', () => {
  const stockmann = { lat: 60.1682, lon: 24.9422, level: 3 };
  const poses = posesOf(plan({ route: [{ lat: 60.1688, lon: 24.9432 }, stockmann] }, helsinki));
  expect([...new Set(poses.map(({ level }) => level))]).toEqual([0, 1, 2, 3]);
  expect(poses.at(-1).altitudeM - poses[0].altitudeM).toBeCloseTo(9);
});

test('a waypoint with no street near it is named, with the remedy', () => {
  const route = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.15, lon: 24.99 },
  ];
  expect(() => plan({ route }, helsinki)).toThrow(/^Waypoint 2: No street.*followStreets/);
});

test('a teleport has no way and no speed, and each side of it is walked as by itself', () => {
  const [before, after] = [
    [at(0, 0), at(20, 0)],
    [at(5000, 0, { teleport: true }), at(5000, 20)],
  ];
  const [whole, ...parts] = [[...before, ...after], before, after].map((route) => plan({ route }));
  const bare = ({ lat, lon, speedMps }) => [lat, lon, speedMps];
  expect(posesOf(whole).map(bare)).toEqual(parts.flatMap((part) => posesOf(part).map(bare)));
  expect(
    posesOf(whole, 100).filter((pose) => Math.abs(distanceM(pose, HERE) - 2500) < 2400),
  ).toEqual([]);
  expect(whole.lengthM).toBeCloseTo(40, 0);
  expect(whole.arrivalsMs[2]).toBe(parts[0].motion.durationMs + 1000);
  expect(whole.legs.map((leg) => leg.length)).toEqual([2, 1, 2]);
});

test.each([
  [10, 300],
  [30, 300],
  [30, 60],
])('a route can be begun at %d m/s, with %d m to its end', (speedMps, lengthM) => {
  const [device] = scenarioOf({ mode: 'drive', route: [at(0, 20), at(0, lengthM)] }).devices;
  const way = [at(0, 0, { level: 0 })];
  const poses = posesOf(planRoute(device, undefined, 1, { way, speedMps }), 100);
  expect(poses[0]).toMatchObject({ ...way[0], speedMps });
  poses.slice(1).forEach((pose, index) => {
    const meanMps = (pose.speedMps + poses[index].speedMps) / 2;
    expect(Math.abs(10 * distanceM(poses[index], pose) - meanMps)).toBeLessThan(0.2);
  });
  expect(distanceM(poses.at(-1), at(0, lengthM))).toBeLessThan(0.01);
});
