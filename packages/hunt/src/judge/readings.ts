// Tells what on a page follows the position from what merely ticks, such as clocks and counters.

import { gistOf } from '../failure.ts';
import type { Look } from './log.ts';

const NUMBER = /-?\d+(?:[.,]\d+)*/g;

/** One thing that a page shows or sends, which may change from one look to the next. */
export interface Reading {
  kind: 'text' | 'drawing' | 'request';
  place: string;
  /** The line that it stands in. */
  text: string;
  /** More than one for rows of a list that are alike. */
  values: Set<string>;
}

export type Readings = Map<string, Reading>;

/** Each number is a reading of its own, so that a clock does not hide a latitude in its line. */
export function readingsOf({
  lines,
  drawing,
  requests,
}: Pick<Look, 'lines' | 'drawing' | 'requests'>): Readings {
  const readings: Readings = new Map();
  function add(kind: Reading['kind'], where: string, text: string): void {
    const [place, gist] = [gistOf(where), gistOf(text)];
    for (const [index, value] of (text.match(NUMBER) ?? ['']).entries()) {
      const key = [kind, place, gist, index].join('\n');
      if (!readings.has(key)) readings.set(key, { kind, place, text, values: new Set() });
      readings.get(key)!.values.add(value);
    }
  }
  for (const { place, text } of lines) add('text', place, text);
  for (const [place, sum] of Object.entries(drawing)) add('drawing', place, String(sum));
  for (const { url, body } of requests) add('request', url.split('?')[0]!, `${url} ${body}`);
  return readings;
}

/** The readings that differ, by their keys. */
export function differences(before: Readings, after: Readings): Readings {
  const valuesOf = (readings: Readings, key: string) =>
    [...(readings.get(key)?.values ?? [])].join();
  const differs = ([key]: [string, Reading]) =>
    before.has(key) !== after.has(key) || valuesOf(before, key) !== valuesOf(after, key);
  return new Map([...before, ...after].filter(differs));
}

/** What changed between each look and the next. A request that is not sent again is no change. */
export function changesIn(looks: Look[]): Readings[] {
  const all = looks.map(readingsOf);
  return all.slice(1).map((after, index) => {
    const changes = differences(all[index]!, after);
    return new Map([...changes].filter(([key, { kind }]) => kind !== 'request' || after.has(key)));
  });
}
