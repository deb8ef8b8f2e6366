// A field is a top speed if it rises with each faster leg, and stays through the slower ones and the stops.

import { latestAt, topMps } from './course.ts';
import type { Field } from './fields.ts';
import { allows, type Gauge, valuesOf } from './gauge.ts';
import type { Survey } from './survey.ts';
import { unitsOf } from './units.ts';

const FEWEST_VALUES = 3;

export function asTop(
  { samples, ...field }: Field,
  { log, legs, stops }: Survey,
): Gauge | undefined {
  const unit = samples.at(-1)?.unit;
  if (field.source !== 'text' || unit?.dimension !== 'speed') return undefined;
  const values = valuesOf(samples, unit);
  const ends = [...legs, ...stops].map(({ toMs }) => latestAt(values, toMs));
  if (new Set(ends.map((end) => end?.value)).size < FEWEST_VALUES) return undefined;
  const meant = [unit, ...unitsOf('speed')].find(({ size }) =>
    ends.every((end) => {
      if (!end) return false;
      const due = (topMps(log, end.timeMs) * unit.size) / size;
      return allows([(end.value - end.step) / due, (end.value + end.step) / due]);
    }),
  );
  if (!meant) return undefined;
  const error = { timeMs: ends.at(-1)!.timeMs, how: `the figure is that for ${meant.symbol}` };
  return { ...field, meaning: 'top speed', unit, ...(meant !== unit && { error }) };
}
