import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { FileWorld } from '@wayfield/world';
import type { Row } from '../../bench/harness.ts';
import { referenceFile } from '../reference-data.ts';

export const mean = (values: number[]) =>
  values.reduce((sum, each) => sum + each, 0) / values.length;
export const rootMeanSquare = (values: number[]) =>
  Math.sqrt(mean(values.map((each) => each ** 2)));

export function measurements<Fields>(name: string): Fields[] {
  const text = readFileSync(referenceFile(`measurements/${name}`), 'utf8');
  return Papa.parse<Fields>(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

/** The same place with the supposed cause taken away, to score a model beside. */
export const withoutBuildings = ({ data }: FileWorld) => new FileWorld({ ...data, buildings: [] });

export function groups<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const byKey = new Map<unknown, Item[]>();
  for (const item of items) {
    const group = byKey.get(keyOf(item)) ?? [];
    group.push(item);
    byKey.set(keyOf(item), group);
  }
  return [...byKey.values()];
}

export function between(
  check: string,
  value: number,
  least: number,
  most: number,
  unit: string,
): Row {
  return {
    check,
    measured: `${value.toFixed(1)}${unit}`,
    target: least > 0 ? `${least} to ${most}${unit}` : `at most ${most}${unit}`,
    met: value >= least && value <= most,
  };
}
