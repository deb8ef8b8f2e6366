// A field is an average speed if it is the way so far over the time so far, with the stops or without.

import { averageMps, latestAt } from './course.ts';
import type { Field } from './fields.ts';
import { type Gauge, valuesOf } from './gauge.ts';
import type { Survey } from './survey.ts';
import { unitsOf } from './units.ts';

/** Of the true average. A page counts in strides, which lag and cut corners. */
const SHARE = { least: 0.88, most: 1.03, coarsestStep: 0.06 };
/** Units that are nearer, as knots are to miles an hour, cannot be told apart by that. */
const LEAST_FACTOR = 1.4;

/** It is wrong only by being in another unit, as a page may leave out more or less of the time. */
export function asAverage(
  { samples, ...field }: Field,
  { log, legs, stops }: Survey,
): Gauge | undefined {
  const unit = samples.at(-1)?.unit;
  if (field.source !== 'text' || unit?.dimension !== 'speed') return undefined;
  const values = valuesOf(samples, unit);
  // On the first leg, each way of counting is still far from the others.
  const ends = [...legs.slice(1), ...stops].map(({ toMs }) => latestAt(values, toMs));
  const others = unitsOf('speed').filter(
    ({ size }) => Math.max(size / unit.size, unit.size / size) >= LEAST_FACTOR,
  );
  for (const meant of [unit, ...others]) {
    for (const countsStops of [true, false]) {
      const fits = ends.every((end) => {
        if (!end) return false;
        const due = (averageMps(log, end.timeMs, countsStops) * unit.size) / meant.size;
        const [share, step] = [end.value / due, end.step / due];
        return (
          step <= SHARE.coarsestStep && share + step >= SHARE.least && share - step <= SHARE.most
        );
      });
      if (!fits) continue;
      const error = { timeMs: ends.at(-1)!.timeMs, how: `the figure is that for ${meant.symbol}` };
      return { ...field, meaning: 'average', unit, countsStops, ...(meant !== unit && { error }) };
    }
  }
  return undefined;
}
