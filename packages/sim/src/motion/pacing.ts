import { bearingDeg, distanceM, type LatLon, RAD_PER_DEG, wrap180 } from '@wayfield/trace-format';
import { ABOUT_TURN_DEG, type Knot, SAME_SPOT_M } from './corners.ts';
import { HANDLING, type Handling } from './modes.ts';
import type { Phase } from './phases.ts';

export interface Pacing {
  /** The last one stands still for ever. */
  phases: Phase[];
  arrivalsMs: number[];
}

const handlingOf = ({ gait }: Knot) => HANDLING[gait.mode];

/** Travels a path as fast as its speed limits, its curves and the traveller's handling allow. */
export function pace(knots: Knot[], startMps = 0): Pacing {
  const lengthsM = knots.map((knot, index) => distanceM(knots[index - 1] ?? knot, knot));
  const bearingsDeg = knots.map((knot, index) =>
    lengthsM[index]! >= SAME_SPOT_M ? bearingDeg(knots[index - 1]!, knot) : undefined,
  );
  const speedsMps = knotSpeedsMps(knots, { lengthsM, bearingsDeg }, startMps);
  let headingDeg = bearingsDeg.find((each) => each !== undefined) ?? 0;
  let timeMs = 0;
  const pacing: Pacing = { phases: [], arrivalsMs: [] };

  function add(from: LatLon, to: Knot, lengthM: number, spans: Span[]) {
    const segment = { from, to, lengthM, bearingDeg: headingDeg, mode: to.gait.mode };
    let alongM = 0;
    for (const { durationS, speedMps, accelerationMps2 } of spans) {
      if (durationS <= 0) continue;
      pacing.phases.push({ segment, timeMs, alongM, speedMps, accelerationMps2 });
      alongM += (speedMps + (accelerationMps2 * durationS) / 2) * durationS;
      timeMs += durationS * 1000;
    }
  }

  knots.forEach((knot, index) => {
    const lengthM = lengthsM[index]!;
    if (lengthM >= SAME_SPOT_M) {
      const from = knots[index - 1]!;
      const entryMps = speedsMps[index - 1]!;
      const spans = trapezoid(
        lengthM,
        entryMps,
        knot.topSpeedMps,
        speedsMps[index]!,
        handlingOf(knot),
      );
      headingDeg = bearingsDeg[index]!;
      add(from, knot, lengthM, spans);
    }
    for (let i = 0; i < knot.arrivals; i++) pacing.arrivalsMs.push(Math.round(timeMs));
    if (knot.waitS) add(knot, knot, 1, [standing(knot.waitS)]);
  });
  add(knots.at(-1)!, knots.at(-1)!, 1, [standing(Infinity)]);
  return pacing;
}

/** Of the segments that end at each knot. One that goes nowhere has no bearing. */
interface Sides {
  lengthsM: number[];
  bearingsDeg: (number | undefined)[];
}

function knotSpeedsMps(
  knots: Knot[],
  { lengthsM, bearingsDeg }: Sides,
  startMps: number,
): number[] {
  const speedsMps = knots.map((knot, index) => {
    const after = knots[index + 1];
    if (index === 0) return startMps;
    if (!after || knot.waitS !== undefined) return 0;
    const inDeg =
      bearingsDeg[index] === undefined ? undefined : bearingDeg(knots[index - 1]!, knot, 1);
    const outDeg = bearingsDeg[index + 1];
    const angleDeg =
      inDeg === undefined || outDeg === undefined ? 0 : Math.abs(wrap180(outDeg - inDeg));
    if (angleDeg > ABOUT_TURN_DEG) return 0;
    const arcM = (lengthsM[index]! + lengthsM[index + 1]!) / 2;
    const radiusM = angleDeg > 0 ? arcM / (angleDeg * RAD_PER_DEG) : Infinity;
    const curveMps = Math.sqrt(handlingOf(knot).sidewaysMps2 * radiusM);
    return Math.min(knot.topSpeedMps, after.topSpeedMps, curveMps);
  });
  const limit = (index: number, other: number, rateMps2: number) => {
    const gain = 2 * rateMps2 * lengthsM[Math.max(index, other)]!;
    speedsMps[index] = Math.min(speedsMps[index]!, Math.sqrt(speedsMps[other]! ** 2 + gain));
  };
  for (let i = 1; i < knots.length; i++) limit(i, i - 1, handlingOf(knots[i]!).accelerationMps2);
  for (let i = knots.length - 2; i >= 0; i--)
    limit(i, i + 1, handlingOf(knots[i + 1]!).brakingMps2);
  // Whoever starts too fast for the way ahead brakes until the speed is right, but makes every stop.
  speedsMps[0] = startMps;
  for (let i = 1; speedsMps[i]; i++) {
    const squared = speedsMps[i - 1]! ** 2 - 2 * handlingOf(knots[i]!).brakingMps2 * lengthsM[i]!;
    if (squared <= speedsMps[i]! ** 2) break;
    speedsMps[i] = Math.sqrt(squared);
  }
  return speedsMps;
}

interface Span {
  durationS: number;
  speedMps: number;
  accelerationMps2: number;
}

const standing = (durationS: number): Span => ({ durationS, speedMps: 0, accelerationMps2: 0 });

/** Speeding up, cruising and braking; any of the three may take no time. */
function trapezoid(
  lengthM: number,
  entryMps: number,
  topMps: number,
  exitMps: number,
  { accelerationMps2: up, brakingMps2: down }: Handling,
): Span[] {
  if (entryMps > topMps || entryMps ** 2 - exitMps ** 2 > 2.001 * down * lengthM) {
    return slowing(lengthM, entryMps, topMps, exitMps, down);
  }
  const reachable =
    (2 * up * down * lengthM + down * entryMps ** 2 + up * exitMps ** 2) / (up + down);
  const peakMps = Math.min(topMps, Math.sqrt(reachable));
  const rampsM = (peakMps ** 2 - entryMps ** 2) / up / 2 + (peakMps ** 2 - exitMps ** 2) / down / 2;
  return [
    { durationS: (peakMps - entryMps) / up, speedMps: entryMps, accelerationMps2: up },
    { durationS: (lengthM - rampsM) / peakMps, speedMps: peakMps, accelerationMps2: 0 },
    { durationS: (peakMps - exitMps) / down, speedMps: peakMps, accelerationMps2: -down },
  ];
}

/** From a speed that is too high: down to the top speed if there is room, and harder if there is none. */
function slowing(
  lengthM: number,
  entryMps: number,
  topMps: number,
  exitMps: number,
  brakingMps2: number,
): Span[] {
  const down = Math.max(brakingMps2, (entryMps ** 2 - exitMps ** 2) / lengthM / 2);
  const cruiseMps = Math.min(entryMps, Math.max(topMps, exitMps));
  const cruiseM = lengthM - (entryMps ** 2 - exitMps ** 2) / down / 2;
  return [
    { durationS: (entryMps - cruiseMps) / down, speedMps: entryMps, accelerationMps2: -down },
    { durationS: cruiseM / cruiseMps, speedMps: cruiseMps, accelerationMps2: 0 },
    { durationS: (cruiseMps - exitMps) / down, speedMps: cruiseMps, accelerationMps2: -down },
  ];
}
