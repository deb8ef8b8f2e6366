// A field is a range if it is the distance from one place, wherever that may be.

import {
  type LatLon,
  moveBy,
  type Offset,
  offsetBetween,
  RAD_PER_DEG,
} from '@wayfield/trace-format';
import { fixesIn, latestAt } from './course.ts';
import type { Field } from './fields.ts';
import { type Gauge, howOff, type Value, valuesOf } from './gauge.ts';
import type { Survey } from './survey.ts';
import { MILE_M, type Unit, unitsOf } from './units.ts';

/** What a page makes of a metre to the east, and of one to the north. */
interface Ruler {
  east: number;
  north: number;
  /** Absent for the true one. */
  how?: string;
}

type Point = Value & Offset;

/** A page may be a second or two behind the fastest leg. */
const SLACK_M = 20;
/** A field that moves by fewer of its steps fits any ruler. */
const FEWEST_STEPS = 15;
const LEAST_SPREAD_M = 150;
/** From farther off, a skewed ruler looks like an allowance for the bends of a road. */
const NEAR_M = 1000;
const BEARINGS = 720;

export function asRange({ samples, ...field }: Field, { log }: Survey): Gauge | undefined {
  const unit = samples.at(-1)?.unit;
  if (field.source !== 'text' || unit?.dimension !== 'length') return undefined;
  const start = log.truth[0]!;
  const points = valuesOf(samples, unit).flatMap((shown) => {
    const fix = latestAt(fixesIn(log), shown.timeMs - 1);
    return fix ? { ...shown, ...offsetBetween(start, fix) } : [];
  });
  const nearest = leastBy(points, ({ value }) => value);
  const farthest = leastBy(points, ({ value }) => -value);
  if (!nearest || !farthest) return undefined;
  const spreadM = farthest.value - nearest.value;
  if (spreadM < FEWEST_STEPS * farthest.step) return undefined;

  const fits = rulersAt(start, unit, nearest.value <= NEAR_M)
    .filter(({ east, north }) => spreadM >= LEAST_SPREAD_M * Math.min(east, north))
    .map((ruler) => ({ ...ruler, ...fitOf(points, nearest, ruler) }))
    .filter(({ missM }) => missM <= SLACK_M);
  const best = fits.find(({ how }) => !how) ?? leastBy(fits, ({ missM }) => missM);
  if (!best) return undefined;
  const { eastM, northM, how } = best;
  const error = how && { error: { timeMs: farthest.timeMs, how } };
  return { ...field, meaning: 'range', unit, target: moveBy(start, eastM, northM), ...error };
}

/** The place lies on a ring round the `nearest` point. `missM` is how far the worst point is off. */
function fitOf(points: Point[], nearest: Point, { east, north }: Ruler) {
  const places = Array.from({ length: BEARINGS }, (_, turn) => {
    const bearingRad = (2 * Math.PI * turn) / BEARINGS;
    const eastM = nearest.eastM + (nearest.value * Math.sin(bearingRad)) / east;
    const northM = nearest.northM + (nearest.value * Math.cos(bearingRad)) / north;
    const misses = points.map((each) => {
      const due = Math.hypot(east * (each.eastM - eastM), north * (each.northM - northM));
      return Math.abs(each.value - due) - each.step;
    });
    return { eastM, northM, missM: Math.max(...misses) / Math.min(east, north) };
  });
  return leastBy(places, ({ missM }) => missM)!;
}

const leastBy = <Each>(all: Each[], sizeOf: (each: Each) => number): Each | undefined =>
  all.toSorted((a, b) => sizeOf(a) - sizeOf(b))[0];

/** The true one comes first. Any other than these may be meant, as for a way by road. */
function rulersAt({ lat, lon }: LatLon, unit: Unit, isNear: boolean): Ruler[] {
  const east = 1 / Math.cos(lat * RAD_PER_DEG);
  const skewed = [
    { east, north: 1, how: 'it takes a degree of longitude to be as long as one of latitude' },
    { east, north: Math.abs(Math.cos(lon * RAD_PER_DEG)), how: 'it swaps latitude and longitude' },
  ];
  // Metres are often made from kilometres, which may have been miles.
  const ofUnits = [...unitsOf('length').map(({ size }) => unit.size / size), 1000 / MILE_M].map(
    (ratio) => ({ east: ratio, north: ratio, how: howOff(unit, ratio) }),
  );
  return [{ east: 1, north: 1 }, ...ofUnits, ...(isNear ? skewed : [])];
}
