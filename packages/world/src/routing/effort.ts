// How much each traveller likes each kind of street, as a cost per metre.
import { streetClass } from '../build/access.ts';
import { type Access, type Mode, RAILS, type RoadUser, type Street } from '../model.ts';

export type Traveller = RoadUser | 'rail' | 'boat';

export function travellerOf(mode: Mode): Traveller {
  // A flight follows nothing, but one may be set down on a road.
  if (mode === 'fly') return 'drive';
  return mode === 'run' ? 'walk' : mode;
}

/** Rails and ferry lines are few, and a traveller is set on the one that leads where it wants. */
export const isOnLine = (traveller: Traveller) => traveller === 'rail' || traveller === 'boat';

export function accessFor({ kind, access }: Street, traveller: Traveller): Access {
  if (traveller === 'rail') return RAILS.includes(kind) ? 'both' : 'none';
  if (traveller === 'boat') return kind === 'ferry' ? 'both' : 'none';
  return access[traveller];
}

/** `other` is for the kinds not listed. A car counts the time that a class of road takes, and 90 s
 * for each kilometre, as GraphHopper's does. */
const EFFORTS: Record<Traveller, { other: number; [kind: string]: number }> = {
  walk: {
    footway: 1,
    pedestrian: 1,
    path: 1,
    living_street: 1,
    cycleway: 1.1,
    ferry: 1,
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
    trunk: 1.12,
    primary: 1.15,
    secondary: 1.19,
    tertiary: 1.29,
    unclassified: 1.67,
    residential: 1.67,
    service: 2.5,
    ferry: 2.5,
    other: 4,
  },
  rail: { other: 1 },
  boat: { other: 1 },
};

/** People go round a building sooner than through it. */
const PASSAGE_EFFORT = 1.4;

export function effortOf({ kind, structure }: Street, traveller: Traveller): number {
  const efforts = EFFORTS[traveller];
  const key = streetClass(kind);
  const effort = (Object.hasOwn(efforts, key) ? efforts[key] : undefined) ?? efforts.other;
  return structure === 'passage' && (traveller === 'walk' || traveller === 'bike')
    ? effort * PASSAGE_EFFORT
    : effort;
}

/** What a traveller minds besides the kind of street. Costs count as metres of the best kind. */
export interface Manners {
  turningRound: number;
  /** The wait for a ferry. */
  boarding: number;
  /** A sharper bend at a junction takes turning round. */
  sharpestDeg?: number;
  levelEffort(level: number): number;
}

const MANNERS: Record<Traveller, Omit<Manners, 'levelEffort'> & { offStreetEffort: number }> = {
  walk: { turningRound: 0, boarding: 500, offStreetEffort: 2.5 },
  bike: { turningRound: 50, boarding: 1500, offStreetEffort: 1.3 },
  drive: { turningRound: 700, boarding: 5000, offStreetEffort: 1 },
  rail: { turningRound: 3000, boarding: 0, offStreetEffort: 1, sharpestDeg: 50 },
  boat: { turningRound: 0, boarding: 0, offStreetEffort: 1 },
};

/**
 * Between two points in the street, only a car takes a tunnel as readily as a road. A trip by street
 * that begins or ends underground keeps to the tunnels where it can.
 */
export function mannersOf(traveller: Traveller, endLevels: number[]): Manners {
  const { offStreetEffort, ...manners } = MANNERS[traveller];
  const levelEffort =
    endLevels.some((level) => level < 0) && !isOnLine(traveller)
      ? (level: number) => (level < 0 ? 1 : 2)
      : (level: number) => (level === 0 || endLevels.includes(level) ? 1 : offStreetEffort);
  return { ...manners, levelEffort };
}
