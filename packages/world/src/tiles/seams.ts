// Each tile simplifies a street for itself, so two tiles do not agree where it crosses their edge.
// Their streets overlap in a narrow strip instead, and each end in it is linked to the other tile's.
import { distanceM, type LatLon, offsetBetween } from '@wayfield/trace-format';
import { clipLine } from '../geometry/clip.ts';
import { footOf } from '../geometry/foot.ts';
import type { Box } from '../geometry/plane.ts';
import type { Street } from '../model.ts';
import type { Joint } from './junctions.ts';
import { boxHolds, EXTENT, tileBox } from './layers.ts';
import type { Way } from './streets.ts';
import { gridPoint, type TileId, tileAt, tileKey, tileSideM } from './tile.ts';

/** In units. A street goes this far into the next tile. */
const OVERLAP = 4;
/** It has a point this far inside its own, so that a link is short. */
const INSET = 12;
const TOLERANCE = 4;
/** No link ends farther than this from an edge. */
export const SEAM_REACH = INSET + 2;
/** For a tile with no buffer, whose streets end on its edge. */
const ON_THE_EDGE = 0.5;

/** The ways as far as the strip goes, and the joints that were added to them for it. */
export function cutAtSeams(whole: Way[]): { ways: Way[]; cuts: Joint[] } {
  const [inner, outer] = [tileBox(-INSET), tileBox(OVERLAP)];
  const cuts: Joint[] = [];
  const ways = whole.flatMap(({ tags, joints }) => {
    if (joints.every(({ at }) => boxHolds(inner, at))) return { tags, joints };
    const isKept = (joint: Joint) => boxHolds(tileBox(OVERLAP + 1e-6), joint.at);
    const runs: Joint[][] = [[]];
    for (const joint of withCuts(withCuts(joints, inner, cuts), outer, cuts)) {
      if (isKept(joint)) runs.at(-1)!.push(joint);
      else runs.push([]);
    }
    return runs.map((run) => ({ tags, joints: run }));
  });
  return { ways: ways.filter(({ joints }) => joints.length > 1), cuts };
}

function withCuts(joints: Joint[], box: Box, cuts: Joint[]): Joint[] {
  return joints.flatMap((to, index) => {
    const from = joints[index - 1] ?? to;
    if (boxHolds(box, from.at) && boxHolds(box, to.at)) return to;
    const [inside = []] = clipLine([from.at, to.at], box);
    const made = inside.filter((at) => at !== from.at && at !== to.at).map((at) => ({ at }));
    cuts.push(...made);
    return [...made, to];
  });
}

interface Stub {
  street: Street;
  /** Of its point in the next tile, and of the one before. */
  end: number;
  before: number;
}

/** What of a tile's streets lies in the strips round it. */
export class Border {
  /** Those at which a link may end. */
  readonly nodes: number[] = [];
  /** By the key of the tile that they end in. */
  readonly #stubs = new Map<string, Stub[]>();
  readonly #segments: { street: Street; from: number }[] = [];
  readonly #toleranceM: number;
  readonly #key: string;

  constructor(id: TileId, streets: Street[]) {
    this.#key = tileKey(id);
    this.#toleranceM = (TOLERANCE * tileSideM(id)) / EXTENT;
    for (const street of streets) {
      const depths = street.points.map((place) => depthIn(id, place));
      this.nodes.push(...street.nodes.filter((_, at) => depths[at]! < INSET + 1));
      for (let from = 0; from < depths.length - 1; from++) {
        if (Math.min(depths[from]!, depths[from + 1]!) < INSET - 1)
          this.#segments.push({ street, from });
      }
      const last = depths.length - 1;
      for (const [end, before] of [
        [0, 1],
        [last, last - 1],
      ] as const) {
        if (depths[end]! > ON_THE_EDGE) continue;
        const key = tileKey(tileBeyond(id, street.points[end]!));
        this.#stubs.set(key, [...(this.#stubs.get(key) ?? []), { street, end, before }]);
      }
    }
  }

  /** Each of its streets that ends in another tile, drawn on to the next point of that one's. */
  linksTo(other: Border): Street[] {
    return (this.#stubs.get(other.#key) ?? []).flatMap((stub) => {
      const { street, end } = stub;
      const next = other.#continuationOf(stub);
      if (!next) return [];
      const points = [street.points[end]!, next.street.points[next.at]!];
      const nodes = [street.nodes[end]!, next.street.nodes[next.at]!];
      return end === 0
        ? { ...street, points: points.reverse(), nodes: nodes.reverse() }
        : { ...street, points, nodes };
    });
  }

  #continuationOf({ street, end, before }: Stub): { street: Street; at: number } | undefined {
    const place = street.points[end]!;
    const heading = offsetBetween(street.points[before]!, place);
    let best: { street: Street; at: number; misfit: number } | undefined;
    for (const { street: other, from } of this.#segments) {
      const [a, b] = [other.points[from]!, other.points[from + 1]!];
      const { awayM } = footOf(place, a, b);
      if (awayM > this.#toleranceM) continue;
      const along = offsetBetween(a, b);
      const cosine =
        (heading.eastM * along.eastM + heading.northM * along.northM) /
        (distanceM(a, b) * distanceM(street.points[before]!, place) || 1);
      const differences = [other.kind !== street.kind, other.structure !== street.structure];
      const misfit =
        awayM / this.#toleranceM + 2 * (1 - Math.abs(cosine)) + differences.filter(Boolean).length;
      if (!best || misfit < best.misfit) best = { street: other, at: from + +(cosine > 0), misfit };
    }
    return best;
  }
}

function pointIn({ z, x, y }: TileId, place: LatLon): [number, number] {
  const [column, row] = gridPoint(place, z);
  const columns = 2 ** z;
  const east = ((column - x + 1.5 * columns) % columns) - columns / 2;
  return [east * EXTENT, (row - y) * EXTENT];
}

/** How far inside a tile a place is, in units. */
function depthIn(id: TileId, place: LatLon): number {
  const [x, y] = pointIn(id, place);
  return Math.min(x, y, EXTENT - x, EXTENT - y);
}

function tileBeyond(id: TileId, place: LatLon): TileId {
  const own = tileAt(place, id.z);
  if (tileKey(own) !== tileKey(id)) return own;
  const [east, south] = pointIn(id, place).map((units) =>
    units <= ON_THE_EDGE ? -1 : Number(units >= EXTENT - ON_THE_EDGE),
  );
  return { z: id.z, x: (id.x + east! + 2 ** id.z) % 2 ** id.z, y: id.y + south! };
}
