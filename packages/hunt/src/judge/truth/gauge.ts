// A gauge is a field whose meaning is known.

import { distanceM, type LatLon, wrap360 } from '@wayfield/trace-format';
import { type Bug, bug, type BugKind, quoted } from '../bug.ts';
import type { WalkLog } from '../log.ts';
import { averageMps, topMps, travelledM, truthAt } from './course.ts';
import { type Field, fieldsIn, type Sample } from './fields.ts';
import { figureIn, type Unit, unitsOf } from './units.ts';

export interface Gauge extends Omit<Field, 'samples'> {
  meaning: 'speed' | 'average' | 'top speed' | 'total' | 'range' | 'heading';
  /** As it is written or, for a bare number, the one that fits. */
  unit: Unit;
  /** How a drawing is turned when it points north. */
  northDeg?: number;
  /** Whether an average has the stops in its time. */
  countsStops?: boolean;
  /** What a range is measured to. */
  target?: LatLon;
  /** The most that a total holds back before it counts it. */
  holdsM?: number;
  /** What is wrong with it on the survey, and when that shows best. */
  error?: { timeMs: number; how: string };
}

export const MEANINGS: Record<Gauge['meaning'], string> = {
  speed: 'a speed',
  average: 'an average speed',
  'top speed': 'a top speed',
  total: 'a distance',
  range: 'a distance',
  heading: 'a heading',
};

/** A sample in metres, seconds or degrees from north. */
export type Value = Pick<Sample, 'timeMs' | 'text' | 'value' | 'step' | 'isPace'>;

export function valuesOf(samples: Sample[], bare: Unit, northDeg = 0): Value[] {
  return samples.map(({ value, step, unit = bare, ...rest }) => ({
    ...rest,
    value: unit.dimension === 'angle' ? wrap360(value - northDeg) : value * unit.size,
    step: step * unit.size,
  }));
}

export const valuesOn = (log: WalkLog, { key, unit, northDeg }: Gauge) =>
  valuesOf(fieldsIn(log).get(key)?.samples ?? [], unit, northDeg);

/** What a value may be, over the truth. Rounding makes it a range. */
export type Ratio = [least: number, most: number];

/** Earth's radius, a rounded factor and a receiver's own filter make this much. */
const TOLERANCE = 0.03;

export const allows = ([least, most]: Ratio, ratio = 1) =>
  least <= ratio * (1 + TOLERANCE) && most >= ratio * (1 - TOLERANCE);

/** The unit in which a figure would be right, that is `ratio` times the truth in its own. */
export const unitMeant = (unit: Unit, ratio: number) =>
  unitsOf(unit.dimension).find((other) => Math.abs((ratio * other.size) / unit.size - 1) <= 0.02);

/** For a value that is always about `ratio` times the truth. */
export function howOff(unit: Unit, ratio: number): string {
  const meant = unitMeant(unit, ratio);
  if (meant) return `the figure is that for ${meant.symbol}`;
  if (ratio >= 2) return `it is ${Number(ratio.toPrecision(2))} times too high`;
  return `it is ${Math.round(100 * Math.abs(ratio - 1))}% ${ratio < 1 ? 'low' : 'high'}`;
}

/** What the gauge should read. A total is counted from its first value. */
export function trueValueAt(log: WalkLog, gauge: Gauge, timeMs: number): number {
  if (gauge.target) return distanceM(truthAt(log, timeMs), gauge.target);
  if (gauge.meaning === 'average') return averageMps(log, timeMs, gauge.countsStops!);
  if (gauge.meaning === 'top speed') return topMps(log, timeMs);
  if (gauge.meaning !== 'total') {
    const { speedMps, headingDeg } = truthAt(log, timeMs);
    return (gauge.meaning === 'speed' ? speedMps : headingDeg) ?? 0;
  }
  const [first] = fieldsIn(log).get(gauge.key)!.samples;
  const [{ value, timeMs: fromMs }] = valuesOf([first!], gauge.unit) as [Value];
  return value + travelledM(log, { fromMs, toMs: timeMs });
}

/** Such as `shows "12 km/h"`. */
export function doing({ source, place, unit }: Gauge, { text, value }: Value): string {
  const figure = figureIn(unit, value);
  if (source === 'request') return `sends ${figure} to ${place}`;
  return source === 'turn' ? `points an arrow to ${figure}°` : `shows ${quoted(text)}`;
}

const MOST_POINTS = 200;

/** How much of the way so far a right total leaves out, as it was paused or set back. */
export type Uncounted = (atMs: number) => number;

interface Sighting {
  log: WalkLog;
  gauge: Gauge;
  timeMs: number;
  about: string;
  uncountedM?: Uncounted;
}

/** One bug for each `about`, whatever led to it and however many gauges show it. */
export function bugOfGauge(
  kind: BugKind,
  message: string,
  { log, gauge, timeMs, about, uncountedM = () => 0 }: Sighting,
): Bug {
  const { unit, source, place } = gauge;
  const values = valuesOn(log, gauge);
  const points = values
    .filter((_, index) => index % Math.ceil(values.length / MOST_POINTS) === 0)
    .map((each) => ({
      timeMs: each.timeMs,
      shown: figureIn(unit, each.value),
      truth: figureIn(unit, trueValueAt(log, gauge, each.timeMs) - uncountedM(each.timeMs)),
    }));
  return bug(kind, message, {
    about,
    site: about,
    timeMs,
    chart: { unit: unit.symbol, points },
    ...(source === 'request' ? { output: `To ${place}` } : { place }),
  });
}
