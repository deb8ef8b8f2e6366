// How much each traveller likes each kind of street, as a cost per metre.
import { streetClass } from '../build/access.ts';
import type { Mode, Street } from '../model.ts';

export type Traveller = keyof Street['access'];

export function travellerOf(mode: Mode): Traveller {
  if (mode === 'rail' || mode === 'boat' || mode === 'fly') return 'drive';
  return mode === 'run' ? 'walk' : mode;
}

/** `other` is for the kinds not listed. Cars go by how fast a class of road is in a town. */
const EFFORTS: Record<Traveller, { other: number; [kind: string]: number }> = {
  walk: {
    footway: 1,
    pedestrian: 1,
    path: 1,
    living_street: 1,
    cycleway: 1.1,
    steps: 1.3,
    secondary: 1.5,
    primary: 1.6,
    trunk: 2.5,
    other: 1.3,
  },
  bike: {
    cycleway: 1,
    secondary: 1.4,
    primary: 1.5,
    footway: 1.6,
    pedestrian: 1.6,
    trunk: 2.5,
    steps: 8,
    other: 1.25,
  },
  drive: {
    motorway: 1,
    trunk: 1.2,
    primary: 1.5,
    secondary: 1.7,
    tertiary: 1.9,
    unclassified: 2.4,
    residential: 2.5,
    other: 5,
  },
};

/** People go round a building sooner than through it. */
const PASSAGE_EFFORT = 1.4;

export function effortOf({ kind, structure }: Street, traveller: Traveller): number {
  const efforts = EFFORTS[traveller];
  const key = streetClass(kind);
  const effort = (Object.hasOwn(efforts, key) ? efforts[key] : undefined) ?? efforts.other;
  return structure === 'passage' && traveller !== 'drive' ? effort * PASSAGE_EFFORT : effort;
}

/**
 * A further factor by level. Between two points in the street, only a car takes a tunnel as readily
 * as a road. A trip that begins or ends underground keeps to the tunnels where it can.
 */
export function levelEffort(traveller: Traveller, endLevels: number[]): (level: number) => number {
  if (endLevels.some((level) => level < 0)) return (level) => (level < 0 ? 1 : 2);
  const offStreet = { walk: 2.5, bike: 1.3, drive: 1 }[traveller];
  return (level) => (level === 0 || endLevels.includes(level) ? 1 : offStreet);
}
