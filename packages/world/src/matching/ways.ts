import type { LatLon } from '@wayfield/trace-format';
import FlatQueue from 'flatqueue';
import type { Place } from '../model.ts';
import { type Edge, mayLeave, otherEnd, type Vertex } from '../routing/graph.ts';
import type { Anchor } from '../routing/search.ts';
import type { Streets } from '../routing/sheet.ts';

/** Maps are sometimes wrong about one-way streets, and cyclists ignore them. */
const WRONG_WAY_EFFORT = 4;

/** A way along the streets, from its end backwards. */
export interface Way<Start> {
  start: Start;
  /** Its level is that of the street which led to it. */
  place: Place;
  before?: Way<Start>;
  /** The start's own, and the length since, weighted by effort. */
  costM: number;
}

export interface Search<Start> {
  streets: Streets;
  starts: { start: Start; anchor: Anchor; costM: number }[];
  goals: Anchor[];
  mostM: number;
  effortOf(edge: Edge): number;
}

/** For each goal the cheapest way from any start, by one run of Dijkstra's algorithm. */
export function cheapestWays<Start>({ streets, starts, goals, mostM, effortOf }: Search<Start>) {
  /** `share` of an edge, travelled away from its end `from`. */
  function onward(
    before: Way<Start>,
    edge: Edge,
    from: Vertex,
    share: number,
    to: LatLon,
  ): Way<Start> {
    const effort = effortOf(edge) * (mayLeave(edge, from) ? 1 : WRONG_WAY_EFFORT);
    const costM = before.costM + share * edge.lengthM * effort;
    return {
      start: before.start,
      place: { lat: to.lat, lon: to.lon, level: edge.level },
      before,
      costM,
    };
  }
  const queue = new FlatQueue<[Vertex, Way<Start>]>();
  const reach = (before: Way<Start>, edge: Edge, from: Vertex, share: number) => {
    const to = otherEnd(edge, from);
    const way = onward(before, edge, from, share, to.place);
    if (way.costM <= mostM) queue.push([to, way], way.costM);
  };

  const outsets = starts.map(({ start, anchor, costM }) => ({
    anchor,
    way: { start, place: anchor.place, costM },
  }));
  for (const {
    anchor: { edge, share },
    way,
  } of outsets) {
    reach(way, edge, edge.from, 1 - share);
    reach(way, edge, edge.to, share);
  }
  const best = new Map<Vertex, Way<Start>>();
  const wanted = new Set(goals.flatMap(({ edge }) => [edge.from, edge.to]));
  while (wanted.size > 0 && queue.length > 0) {
    const [vertex, way] = queue.pop()!;
    if (best.has(vertex)) continue;
    best.set(vertex, way);
    wanted.delete(vertex);
    for (const edge of streets.edgesAt(vertex)) {
      if (!best.has(otherEnd(edge, vertex))) reach(way, edge, vertex, 1);
    }
  }

  return goals.map(({ edge, share, place }) => {
    const entries: [Way<Start> | undefined, number][] = [
      [best.get(edge.from), 0],
      [best.get(edge.to), 1],
    ];
    for (const { anchor, way } of outsets)
      if (anchor.edge === edge) entries.push([way, anchor.share]);
    return entries
      .flatMap(([way, at]) =>
        way
          ? onward(way, edge, at <= share ? edge.from : edge.to, Math.abs(share - at), place)
          : [],
      )
      .sort((a, b) => a.costM - b.costM)[0];
  });
}

export function placesAlong(end: Way<unknown>): Place[] {
  const places: Place[] = [];
  for (let way: Way<unknown> | undefined = end; way; way = way.before) places.push(way.place);
  return places.reverse();
}
