import { type LatLon, wrap180, wrap360 } from '@wayfield/trace-format';
import { boundsContain, centreOf, widenBounds } from '../geometry/bounds.ts';
import type { Bounds } from '../model.ts';
import { SideTable } from './side-table.ts';

/** Everything is kept this far outside the box: buildings that shade it, and streets that lead in. */
const MARGIN_M = 2000;
/** Of nodes up to here it is remembered on which side they lie. This bounds the memory. */
const HORIZON_M = 100_000;
/** A bit for each edge of the box, set by a point that is not beyond that edge. */
export const ALL_SIDES = 0b1111;

/** Where an element lies. `sides` is 0 if that is not known. */
export interface Reach {
  sides: number;
  isNear: boolean;
}

/** What comes near and then goes out of sight may go anywhere. */
export function joinedReach(parts: Reach[]): Reach {
  const isNear = parts.some((part) => part.isNear);
  const unknown = isNear ? ALL_SIDES : 0;
  return { sides: parts.reduce((all, { sides }) => all | (sides || unknown), 0), isNear };
}

const KINDS = ['node', 'way', 'relation'] as const;

/**
 * What a box needs of a map that is read as a stream. A line or an area may touch the box, or go
 * round it, only if its points together have `ALL_SIDES`. Such a one is wanted whole, however far it
 * runs. Its nodes have gone by when that shows, so the file is read again for them.
 */
export class Cut {
  readonly nodeSides = new SideTable();
  readonly waySides = new SideTable();
  readonly #box: Bounds;
  readonly #near: Bounds;
  readonly #horizon: Bounds;
  readonly #centreLon: number;
  readonly #halfWidthDeg: number;
  readonly #wanted = { node: new Set<number>(), way: new Set<number>() };
  #passes = 0;
  #latestKind = 0;
  #isSorted = true;
  #wantsMore = false;

  constructor(box: Bounds) {
    this.#box = box;
    this.#near = widenBounds(box, MARGIN_M);
    this.#horizon = widenBounds(box, HORIZON_M);
    this.#centreLon = centreOf(box).lon;
    this.#halfWidthDeg = wrap360(box.east - box.west) / 2;
  }

  isNear(place: LatLon): boolean {
    return boundsContain(this.#near, place);
  }

  isInSight(place: LatLon): boolean {
    return boundsContain(this.#horizon, place);
  }

  sidesOf({ lat, lon }: LatLon): number {
    const eastDeg = wrap180(lon - this.#centreLon);
    return (
      (eastDeg >= -this.#halfWidthDeg ? 1 : 0) |
      (eastDeg <= this.#halfWidthDeg ? 2 : 0) |
      (lat >= this.#box.south ? 4 : 0) |
      (lat <= this.#box.north ? 8 : 0)
    );
  }

  /**
   * Notes that an element comes by, and tells whether it is to be judged in this pass. A sorted file
   * has nodes, then ways, then relations, and one pass judges all. In another, each kind takes a pass.
   */
  judges(kind: (typeof KINDS)[number]): boolean {
    const rank = KINDS.indexOf(kind);
    if (rank < this.#latestKind) this.#isSorted = false;
    if (rank > this.#latestKind) {
      this.#latestKind = rank;
      this.#index();
    }
    return this.#passes === (this.#isSorted ? 0 : rank);
  }

  want(kind: 'node' | 'way', id: number): void {
    this.#wantsMore ||= !this.wants(kind, id);
    this.#wanted[kind].add(id);
  }

  wants(kind: 'node' | 'way', id: number): boolean {
    return this.#wanted[kind].has(id);
  }

  needsAnotherPass(): boolean {
    this.#index();
    const again = this.#wantsMore || (!this.#isSorted && this.#passes < KINDS.length - 1);
    this.#passes = again ? this.#passes + 1 : 0;
    this.#isSorted ||= !again;
    this.#latestKind = 0;
    this.#wantsMore = false;
    return again;
  }

  #index(): void {
    this.nodeSides.index();
    this.waySides.index();
  }
}
