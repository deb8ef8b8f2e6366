// An elevation model knows only the surface. A tunnel runs through the hill and a bridge over the
// gorge, each at a steady grade between the places where it meets an ordinary street.
import { distanceM, type LatLon } from '@wayfield/trace-format';
import FlatQueue from 'flatqueue';
import { footOf } from '../geometry/foot.ts';
import { segmentsOf } from '../geometry/polygons.ts';
import { SpatialIndex } from '../geometry/spatial-index.ts';
import type { Place, Street } from '../model.ts';
import type { Relief } from './terrain.ts';

/** How far from its street a traveller strays, as when rounding a corner. */
const REACH_M = 15;

interface Point {
  node: number;
  place: LatLon;
}

interface Segment {
  street: Street;
  from: Point;
  to: Point;
}

/** The height of tunnels and bridges. */
export class Spans {
  readonly #segments: SpatialIndex<Segment>;
  readonly #heightsM: Map<number, number>;

  constructor(streets: Street[], terrain: Relief) {
    const segments = streets.flatMap((street) => {
      const points = street.points.map((place, i) => ({ place, node: street.nodes[i]! }));
      return segmentsOf(points).map(([from, to]) => ({ street, from, to }));
    });
    this.#segments = new SpatialIndex(segments, ({ from, to }) => [from.place, to.place]);
    this.#heightsM = gradeHeightsM(segments, terrain);
  }

  /** The nearest street of the level decides, so the road under a bridge stays on the surface. */
  heightM(place: Place, surfaceM: number): number {
    const [nearest] = this.#segments
      .near(place, REACH_M)
      .filter(({ street }) => street.level < 0 === place.level < 0)
      .map((segment) => ({ ...segment, ...footOf(place, segment.from.place, segment.to.place) }))
      .sort((a, b) => a.awayM - b.awayM);
    if (!nearest || nearest.awayM > REACH_M || !isSpan(nearest)) return surfaceM;
    const fromM = this.#heightsM.get(nearest.from.node) ?? surfaceM;
    const toM = this.#heightsM.get(nearest.to.node) ?? surfaceM;
    const gradeM = fromM + (toM - fromM) * nearest.share;
    return place.level < 0 ? Math.min(gradeM, surfaceM) : Math.max(gradeM, surfaceM);
  }
}

function isSpan({ street }: Segment): boolean {
  return street.structure === 'tunnel' || street.structure === 'bridge';
}

/** Stairs that join a bridge half-way do not bring it down. */
function isOnTheGround(segment: Segment): boolean {
  return !isSpan(segment) && !['steps', 'elevator'].includes(segment.street.kind);
}

/** By node: between the heights of the two nearest ends, found by one search from all ends. */
function gradeHeightsM(segments: Segment[], terrain: Relief): Map<number, number> {
  const neighbours = new Map<number, Point[]>();
  for (const { from, to } of segments.filter(isSpan)) {
    neighbours.set(from.node, [...(neighbours.get(from.node) ?? []), to]);
    neighbours.set(to.node, [...(neighbours.get(to.node) ?? []), from]);
  }
  const queue = new FlatQueue<{ at: Point; end: Point; awayM: number }>();
  for (const { from, to } of segments.filter(isOnTheGround)) {
    for (const end of [from, to]) {
      if (neighbours.has(end.node)) queue.push({ at: end, end, awayM: 0 }, 0);
    }
  }
  const endsOf = new Map<number, { end: Point; awayM: number }[]>();
  for (let visit; (visit = queue.pop());) {
    const { at, end, awayM } = visit;
    const ends = endsOf.get(at.node) ?? [];
    if (ends.length === 2 || ends[0]?.end.node === end.node) continue;
    endsOf.set(at.node, [...ends, { end, awayM }]);
    // A search ends at the next end, beyond which another stretch has its own grade.
    if (ends[0]?.awayM === 0) continue;
    for (const next of neighbours.get(at.node) ?? []) {
      const onwardM = awayM + distanceM(at.place, next.place);
      queue.push({ at: next, end, awayM: onwardM }, onwardM);
    }
  }
  const heightsM = new Map<number, number>();
  for (const [node, ends] of endsOf) {
    const [near, far] = [ends[0]!, ends.at(-1)!];
    const nearM = terrain.heightM(near.end.place);
    const share = near.awayM / (near.awayM + far.awayM || 1);
    heightsM.set(node, nearM + (terrain.heightM(far.end.place) - nearM) * share);
  }
  return heightsM;
}
