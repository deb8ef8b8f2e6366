import { bearingDeg, distanceM, wrap180 } from '@wayfield/trace-format';
import { expect } from 'vitest';
import { HANDLING } from '../motion/modes.ts';
import { planRoute } from '../motion/route.ts';
import { scenarioOf } from './runs.ts';

export const plan = (device, world) => planRoute(scenarioOf(device).devices[0], world);

export function posesOf({ motion }, everyMs = 1000) {
  const count = motion.durationMs / everyMs + 1;
  return Array.from({ length: count }, (_, index) => motion.poseAt(index * everyMs));
}

export const modesOf = (poses) =>
  poses.map(({ mode }) => mode).filter((mode, i, all) => mode !== all[i - 1]);

/** The worst of each disagreement between one pose and the next. */
export function flawsOf(route, stepS = 0.2) {
  const worst = { speedMps: 0, bearingDeg: 0, accelerationMps2: 0, climbMps: 0, boardsAtMps: 0 };
  const note = (flaw, value) => (worst[flaw] = Math.max(worst[flaw], Math.abs(value)));
  posesOf(route, 1000 * stepS).reduce((from, to) => {
    const lengthM = distanceM(from, to);
    note('speedMps', lengthM / stepS - (from.speedMps + to.speedMps) / 2);
    note('accelerationMps2', (to.speedMps - from.speedMps) / stepS);
    note('climbMps', (to.altitudeM - from.altitudeM) / stepS);
    const turnDeg = Math.abs(wrap180(to.bearingDeg - from.bearingDeg));
    if (lengthM > 0.1 && turnDeg < 1)
      note('bearingDeg', wrap180(bearingDeg(from, to) - to.bearingDeg));
    if (from.mode !== to.mode && HANDLING[from.mode].boardingS + HANDLING[to.mode].boardingS > 0)
      note('boardsAtMps', from.speedMps);
    return to;
  });
  return worst;
}

export function expectSmooth(route, stepS) {
  const flaws = flawsOf(route, stepS);
  expect(flaws.speedMps).toBeLessThan(0.3);
  expect(flaws.bearingDeg).toBeLessThan(10);
  // A car's brakes, and the 0.2 m/s that a piece of a curve too short to travel may leave out.
  expect(flaws.accelerationMps2).toBeLessThan(3.5);
  expect(flaws.climbMps).toBeLessThan(12.1);
  expect(flaws.boardsAtMps).toBe(0);
}
