import { InputError, type LatLon, type TimedPoint } from '@wayfield/trace-format';
import { boundsContain } from './geometry/bounds.ts';
import { type Match, matchTrack } from './matching/match-track.ts';
import type { Bounds, MapPiece, Mode, Place, RoutePoint, Start } from './model.ts';
import type { Wanted } from './names/gazetteer.ts';
import type { NamedPlace } from './names/named-places.ts';
import type { Viewpoint } from './rays/viewpoint.ts';
import type { Region, Scenery } from './region.ts';
import { type Traveller, travellerOf } from './routing/effort.ts';
import type { Network } from './routing/network.ts';
import type { Anchor } from './routing/search.ts';

const LINES: Partial<Record<Mode, string>> = { rail: 'track', boat: 'ferry line' };
const OR_GO_STRAIGHT = 'or set "followStreets": false';

/**
 * A read-only map that is asked by area: a world file, or the planet's tiles. An answer depends on
 * the map alone, never on what was asked before. Nothing here waits: a question about tiles that
 * are not loaded throws `MapNeeded`, and `withMap` loads them and asks again.
 */
export abstract class World implements Scenery {
  abstract readonly name: string;
  abstract readonly seed: number;
  /** To be shown wherever the map is. */
  abstract readonly credit: string;
  /** Tells this map from any other. */
  abstract readonly hash: string;
  /** Of the planet's map. A file has none. */
  abstract readonly version: string | undefined;
  /** Absent for the whole planet. */
  abstract readonly bounds: Bounds | undefined;
  /** What an old file has not got, and how to get it. */
  abstract readonly lack: string | undefined;
  abstract readonly hasTrafficLights: boolean;
  abstract readonly hasBeacons: boolean;

  /** What a device at a place senses. */
  abstract around(place: LatLon): Region;
  /** Everything in a box, and perhaps more. */
  abstract within(bounds: Bounds): MapPiece;
  /** The one place of that name, or the one nearest to `near`. */
  abstract find(name: string, wanted?: Wanted): NamedPlace;

  /** After this, all that is sensed along a path can be asked about with nothing to load. */
  abstract cover(path: LatLon[]): void;
  /** Likewise in a box. Routes in the world that it gives keep to what is covered. */
  abstract coverArea(bounds: Bounds): World;
  /** What has been covered, the latest first. */
  abstract coveredRegions(): Iterable<Region>;
  /** So many devices are about to be simulated in step, each perhaps in a region of its own. */
  abstract expectDevices(count: number): void;

  protected abstract networkAlong(path: LatLon[], traveller: Traveller): Network;
  /** The streets in which to look for a way, with more in each. */
  protected abstract networksBetween(
    from: Place,
    to: Place,
    traveller: Traveller,
  ): Iterable<Network>;

  /** What a message calls it, of a place that is outside. */
  get title(): string {
    return `the world "${this.name}"`;
  }

  contains(place: LatLon): boolean {
    return !this.bounds || boundsContain(this.bounds, place);
  }

  groundM(place: LatLon & { level?: number }): number {
    return this.around(place).groundM(place);
  }

  viewFrom(place: LatLon, altitudeM: number): Viewpoint {
    return this.around(place).viewFrom(place, altitudeM);
  }

  /** The nearest point on a street that `mode` may use: in a tunnel if the level is below 0. */
  snap(place: Place, mode: Mode): Place {
    return this.#anchor(this.networkAlong([place], travellerOf(mode)), place, mode).place;
  }

  /**
   * The way by street from `snap(from)` to `snap(to)`, both included. Where the level changes at
   * either end, as at the mouth of a tunnel, that position comes twice.
   */
  route(from: Start, to: Place, mode: Mode): RoutePoint[] {
    for (const network of this.networksBetween(from, to, travellerOf(mode))) {
      const ends = [this.#anchor(network, from, mode), this.#anchor(network, to, mode)] as const;
      const points = network.route(...ends, from.headingDeg);
      if (points) return points;
      if (ends.some((end) => network.isCutOff(end))) break;
    }
    throw new InputError(
      `No ${LINES[mode] ?? 'street'} for mode "${mode}" leads from ${describe(from)} to ${describe(to)}`,
      this.#withLack(`Move one of them to one that joins the rest, ${OR_GO_STRAIGHT}`),
    );
  }

  /** The way that a recorded track most likely took on the streets that `mode` may use. */
  match(points: TimedPoint[], mode: Mode): Match {
    return matchTrack(points, this.networkAlong(points, travellerOf(mode)));
  }

  #withLack(remedy: string): string {
    return [remedy, this.lack?.slice(0, -1)].filter(Boolean).join('. ');
  }

  #anchor(network: Network, place: Place, mode: Mode): Anchor {
    const anchor = network.anchor(place);
    if (anchor) return anchor;
    const way = LINES[mode] ?? (place.level < 0 ? 'tunnel' : 'street');
    const outside = this.contains(place) ? '' : `, which is outside ${this.title}`;
    throw new InputError(
      `No ${way} for mode "${mode}" is within ${network.reachM} m of ${describe(place)}${outside}`,
      this.#withLack(`Move the waypoint nearer to one, ${OR_GO_STRAIGHT}`),
    );
  }
}

/** How a trace's header names a world. */
export function stampOf({ name, hash, version, credit }: World) {
  return { name, hash, ...(version && { version }), credit };
}

function describe({ lat, lon, level }: Place): string {
  const position = [lat, lon].map((degrees) => Number(degrees.toFixed(6))).join(',');
  return level === 0 ? position : `${position} at level ${level}`;
}
