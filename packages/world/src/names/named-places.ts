import { distanceM, interpolate, type LatLon, offsetBetween } from '@wayfield/trace-format';
import { boundsContain } from '../geometry/bounds.ts';
import { lengthM, pointInside, segmentsOf } from '../geometry/polygons.ts';
import { stored } from '../geometry/units.ts';
import { type Bounds, type Landmark, type MapPiece, namedStreets, type Street } from '../model.ts';
import { plainName } from './plain-name.ts';

/** Somewhere to go by name. Only a tunnel is below the street. */
export type NamedPlace = Landmark;

interface Namesake extends NamedPlace {
  /** Points all along it. */
  extent: LatLon[];
}

/** One shop, mapped twice. */
const SAME_KIND_M = 30;
/** A square with its street, station and taxi rank; or the pieces of one street. */
export const SAME_PLACE_M = 250;
const SHORTEST_UNNAMED_TUNNEL_M = 100;
const AREAS = /^(square|park)$/;
/** These are called after what they stand by. */
const BYSTANDERS = /entrance|parking|rental|taxi|charging|information|toilets|post_box/;

/** The places of a world by their plain names. What the map has several times in one spot is one. */
export function namedPlaces(data: MapPiece & { bounds: Bounds }): Map<string, NamedPlace[]> {
  const spot = (name: string | undefined, kind: string, at: LatLon, outline: LatLon[] = []) =>
    name ? [{ name, kind, ...stored(at), level: 0, extent: [at, ...outline] }] : [];
  const landmarks = data.landmarks.flatMap((each) => spot(each.name, each.kind, each));
  const foremostFirst: Namesake[] = [
    ...data.areas.flatMap(({ name, kind, polygon }) =>
      name ? spot(name, kind, pointInside(polygon), polygon[0]) : [],
    ),
    ...landmarks.filter(({ kind }) => !BYSTANDERS.test(kind)),
    ...data.buildings.flatMap(({ name, prisms: [prism] }) =>
      name && prism ? spot(name, 'building', pointInside(prism.polygon), prism.polygon[0]) : [],
    ),
    ...wholeStreets(data),
    ...landmarks.filter(({ kind }) => BYSTANDERS.test(kind)),
  ];
  const byName = groupBy(foremostFirst, ({ name }) => plainName(name));
  byName.delete('');
  return new Map([...byName].map(([key, namesakes]) => [key, distinct(namesakes)]));
}

function distinct(namesakes: Namesake[]): NamedPlace[] {
  const kept: Namesake[] = [];
  for (const next of namesakes) {
    const covers = ({ kind, level, extent }: Namesake) => {
      // A café is at one spot of the street whose name it has, and stands in for no more of it.
      if (next.kind === 'street' && !AREAS.test(kind)) return false;
      const isBranch = kind === next.kind && extent.length === 1 && !BYSTANDERS.test(kind);
      const reachM = isBranch ? SAME_KIND_M : SAME_PLACE_M;
      return level < 0 === next.level < 0 && comeWithin(reachM, extent, next.extent);
    };
    if (!kept.some(covers)) kept.push(next);
  }
  return kept.map(({ extent: _extent, ...place }) => place);
}

/** The map cuts a street wherever a tag changes. Its tunnels are places of their own. */
function wholeStreets(data: MapPiece & { bounds: Bounds }): Namesake[] {
  const tunnels = data.streets
    .filter(({ name, level }) => !name && level < 0)
    .filter(({ points }) => lengthM(points) >= SHORTEST_UNNAMED_TUNNEL_M)
    .map((street) => ({ ...street, name: `Tunnel ${street.id}` }));
  const byName = groupBy([...namedStreets(data), ...tunnels], ({ name }) => plainName(name!));
  return [...byName.values()]
    .flatMap(joined)
    .flatMap(byLevel)
    .map((pieces) => {
      const { street, at } = middleOf(pieces, data.bounds);
      const level = Math.min(0, street.level);
      const kind = level < 0 ? 'tunnel' : 'street';
      const extent = pieces.flatMap(({ points }) => points);
      return { name: street.name!, kind, ...stored(at), level, extent };
    });
}

function joined(pieces: Street[]): Street[][] {
  const left = new Set(pieces);
  const wholes: Street[][] = [];
  for (const first of left) {
    left.delete(first);
    const whole = [first];
    // The loop goes on to the pieces that it adds.
    for (const { points } of whole) {
      const next = [...left].filter((piece) => comeWithin(SAME_PLACE_M, points, piece.points));
      for (const piece of next) left.delete(piece);
      whole.push(...next);
    }
    wholes.push(whole);
  }
  return wholes;
}

/** Of what is mostly a tunnel, the ends in the open are no place. */
function byLevel(pieces: Street[]): Street[][] {
  const below = pieces.filter(({ level }) => level < 0);
  const above = pieces.filter(({ level }) => level >= 0);
  const totalM = (some: Street[]) => some.reduce((sum, { points }) => sum + lengthM(points), 0);
  if (below.length === 0) return [above];
  return totalM(above) > totalM(below) ? [above, below] : [below];
}

/** Halfway along a segment, so that a tunnel's is inside it and not at its mouth. */
function middleOf(pieces: Street[], bounds: Bounds): { street: Street; at: LatLon } {
  const all = pieces.flatMap((street) =>
    segmentsOf(street.points).map(([from, to]) => ({
      street,
      at: interpolate(from, to, 0.5),
      weight: distanceM(from, to),
    })),
  );
  const inside = all.filter(({ at }) => boundsContain(bounds, at));
  const segments = inside.length > 0 ? inside : all;
  const offsets = segments.map(({ at }) => offsetBetween(segments[0]!.at, at));
  const total = segments.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const mean = (axis: 'eastM' | 'northM') =>
    offsets.reduce((sum, offset, i) => sum + (offset[axis] * segments[i]!.weight) / total, 0);
  const centre = { eastM: mean('eastM'), northM: mean('northM') };
  const awayM = offsets.map(({ eastM, northM }) =>
    Math.hypot(eastM - centre.eastM, northM - centre.northM),
  );
  return segments[awayM.indexOf(awayM.reduce((a, b) => Math.min(a, b)))]!;
}

function comeWithin(reachM: number, some: LatLon[], others: LatLon[]): boolean {
  return some.some((one) => others.some((other) => distanceM(one, other) <= reachM));
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
