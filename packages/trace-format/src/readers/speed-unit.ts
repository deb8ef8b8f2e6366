import { distanceM } from '../geodesy.ts';
import type { TrackPoint } from '../track.ts';
import { MPS_PER_KMH, MPS_PER_KNOT, MPS_PER_MPH } from '../units.ts';

const UNITS = [
  { name: 'km/h', scale: MPS_PER_KMH, tolerance: 0.25 },
  { name: 'knots', scale: MPS_PER_KNOT, tolerance: 0.07 },
  { name: 'mph', scale: MPS_PER_MPH, tolerance: 0.07 },
];
/** Over a longer leg the way may wind too much for its ends to tell the speed, unless it is flown. */
const LONGEST_LEG_S = 60;
const FLOWN_MPS = 60;
const SLOWEST_MPS = 0.5;
const FEWEST_LEGS = 4;
const WILDEST_RATIO = 5;

/**
 * Speeds with no stated unit are m/s, unless the positions show that they are something else.
 * Gives the m/s in one of their unit, if the positions show that.
 */
export function settleSpeedUnit(points: TrackPoint[], notices: string[]): number | undefined {
  const ratios = new Float64Array(points.length)
    .map((_, index) => statedPerMoved(points[index - 1], points[index]!))
    .filter((ratio) => ratio > 0)
    .sort();
  if (ratios.length < FEWEST_LEGS) return undefined;
  const ratio = ratios[ratios.length >> 1]!;
  const unit = UNITS.find(({ scale, tolerance }) => Math.abs(ratio * scale - 1) < tolerance);
  if (!unit) {
    if (ratio > WILDEST_RATIO) {
      notices.push(
        `The speeds are ${Math.round(ratio)} times what the positions show: check --speed-unit and --time-unit`,
      );
    }
    return Math.abs(ratio - 1) < UNITS[0]!.tolerance ? 1 : undefined;
  }
  for (const point of points) if (point.speedMps) point.speedMps *= unit.scale;
  notices.push(`The speeds name no unit, and were read as ${unit.name}, which fits the positions`);
  return unit.scale;
}

function statedPerMoved(from: TrackPoint | undefined, to: TrackPoint): number {
  if (!from) return NaN;
  const durationS = Math.abs((to.unixMs ?? NaN) - (from.unixMs ?? NaN)) / 1000;
  const movedMps = distanceM(from, to) / durationS;
  const stated = ((from.speedMps ?? NaN) + (to.speedMps ?? NaN)) / 2;
  const isStraight = durationS <= LONGEST_LEG_S || movedMps > FLOWN_MPS;
  return isStraight && movedMps >= SLOWEST_MPS ? stated / movedMps : NaN;
}
