import {
  bearingDeg,
  distanceM,
  interpolate,
  type LatLon,
  RAD_PER_DEG,
  wrap180,
} from '@wayfield/trace-format';
import type { Mode, Place } from '@wayfield/world';
import { HANDLING } from './modes.ts';

/** How a stretch of a path is travelled. */
export interface Gait {
  mode: Mode;
  /** On a street, a track or a ferry line, and not across open country. */
  isOnWay: boolean;
  /** Its speed is the mean of one that wanders. */
  isNatural: boolean;
}

/** A corner of a path. Its level, speed and gait are those of the segment that ends at it. */
export interface Knot extends Place {
  topSpeedMps: number;
  gait: Gait;
  /** Present if the traveller comes to a halt here. */
  waitS?: number;
  /** The waypoints that count as reached here. */
  arrivals: number;
}

/** Over this length, a line keeps its scale. */
const LONGEST_SEGMENT_M = 5000;
/** Above a town's speed limit, a bend is taken wide instead of slowly. */
const FAST_MPS = 14;
/** On the ground, anything sharper is a corner to brake for. */
const BEND_DEG = 45;
/** How far inside its bend a wide curve may pass: on a way, and else in seconds of travel. */
const LEEWAY = { onWayM: 5, openS: 1 };
/** Sharper than this is turning round, which is done on the spot. */
export const ABOUT_TURN_DEG = 150;
/** Shorter than this, a segment has no direction worth following. */
export const SAME_SPOT_M = 0.01;

/** How far the direction of travel swings at `at`; undefined where it goes nowhere on one side. */
function turnDeg(before: Place, at: Place, after: Place): number | undefined {
  if (distanceM(before, at) < SAME_SPOT_M || distanceM(at, after) < SAME_SPOT_M) return undefined;
  return Math.abs(wrap180(bearingDeg(at, after) - bearingDeg(before, at, 1)));
}

/** All knots have the same fields, in the same order, which keeps the loops over them fast. */
export function knotAt(
  { lat, lon }: LatLon,
  { level, topSpeedMps, gait }: Pick<Knot, 'level' | 'topSpeedMps' | 'gait'>,
): Knot {
  return { lat, lon, level, topSpeedMps, gait, waitS: undefined, arrivals: 0 };
}

/** Replaces each corner with a curve, so that the bearing never jumps while the device moves. */
export function roundCorners(path: Knot[]): Knot[] {
  // A wide curve needs the whole length of its sides, so those are cut afterwards.
  const knots = subdivided(path, (to) =>
    to.topSpeedMps > FAST_MPS ? Infinity : LONGEST_SEGMENT_M,
  );
  const rounded: Knot[] = [];
  knots.forEach((knot, index) => {
    const [before, after] = [knots[index - 1], knots[index + 1]];
    const isPassed = before && after && knot.waitS === undefined;
    rounded.push(...((isPassed && curveAt(before, knot, after)) || [knot]));
  });
  return subdivided(rounded, () => LONGEST_SEGMENT_M);
}

/** A quadratic Bézier curve, with the corner as its control point. */
function curveAt(before: Knot, knot: Knot, after: Knot): Knot[] | undefined {
  const angleDeg = turnDeg(before, knot, after) ?? 0;
  const speedMps = Math.min(knot.topSpeedMps, after.topSpeedMps);
  // At an aircraft's speed, a kink of ten degrees would throw a receiver off.
  const stepDeg = speedMps > 50 ? 1 : 10;
  if (angleDeg <= stepDeg || angleDeg > ABOUT_TURN_DEG) return undefined;

  const [inM, outM] = [distanceM(before, knot), distanceM(knot, after)];
  const wantedM = Math.max(HANDLING[knot.gait.mode].cornerM, wideReachM(knot, angleDeg, speedMps));
  const reachM = Math.min(wantedM, 0.45 * inM, 0.45 * outM);
  const entry = interpolate(knot, before, reachM / inM);
  const exit = interpolate(knot, after, reachM / outM);
  const halfSteps = Math.ceil(angleDeg / stepDeg / 2);
  const curve: Knot[] = [];
  for (let step = 0; step <= 2 * halfSteps; step++) {
    const share = step / halfSteps / 2;
    const [from, to] = [interpolate(entry, knot, share), interpolate(knot, exit, share)];
    curve.push(knotAt(interpolate(from, to, share), step <= halfSteps ? knot : after));
  }
  curve[halfSteps]!.arrivals = knot.arrivals;
  return curve;
}

/** How far before a bend the curve must begin to be taken without braking. */
function wideReachM({ gait: { mode, isOnWay } }: Knot, angleDeg: number, speedMps: number): number {
  if (mode !== 'fly' && (speedMps <= FAST_MPS || angleDeg > BEND_DEG)) return 0;
  const sin = Math.sin((angleDeg / 2) * RAD_PER_DEG);
  const neededM = ((speedMps ** 2 / HANDLING[mode].sidewaysMps2) * sin) / (1 - sin * sin);
  const leewayM = isOnWay ? LEEWAY.onWayM : LEEWAY.openS * speedMps;
  return mode === 'fly' ? neededM : Math.min(neededM, (2 * leewayM) / sin);
}

/** Cuts each segment into equal pieces, none longer than `longestM` of its end says. */
export function subdivided(knots: Knot[], longestM: (to: Knot) => number): Knot[] {
  const cut: Knot[] = [];
  knots.forEach((to, index) => {
    const from = knots[index - 1] ?? to;
    const count = Math.ceil(distanceM(from, to) / longestM(to));
    for (let i = 1; i < count; i++) cut.push(knotAt(interpolate(from, to, i / count), to));
    cut.push(to);
  });
  return cut;
}
