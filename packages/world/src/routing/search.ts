import { distanceM } from '@wayfield/trace-format';
import FlatQueue from 'flatqueue';
import type { Place } from '../model.ts';
import { type Edge, mayArrive, mayLeave, otherEnd, type Vertex } from './graph.ts';
import type { Streets } from './sheet.ts';

/** A point on an edge; `share` is 0 at the edge's `from` and 1 at its `to`. */
export interface Anchor {
  edge: Edge;
  share: number;
  place: Place;
}

/** A vertex and the edge by which it was reached. */
export interface Step {
  vertex: Vertex;
  edge: Edge;
}

let searches = 0;

/** The vertices on the cheapest way between two anchors, by A*; undefined if there is no way. */
export function cheapestPath(
  streets: Streets,
  start: Anchor,
  goal: Anchor,
  levelEffort: (level: number) => number,
): Step[] | undefined {
  if (start.edge === goal.edge && leadsStraightTo(start, goal)) return [];
  const costOf = (edge: Edge) => edge.lengthM * edge.effort * levelEffort(edge.level);
  const search = ++searches;
  const costs: number[] = [];
  // The edge that reached each vertex. There is none for the ends of the start's edge.
  const arrivals: (Edge | undefined)[] = [];
  const queue = new FlatQueue<Vertex>();
  const reach = (vertex: Vertex, cost: number, edge?: Edge) => {
    if (vertex.search !== search) [vertex.search, vertex.slot] = [search, costs.length];
    else if (cost >= costs[vertex.slot]!) return;
    costs[vertex.slot] = cost;
    arrivals[vertex.slot] = edge;
    queue.push(vertex, cost + distanceM(vertex.place, goal.place));
  };

  for (const [end, share] of usableEnds(start, mayArrive)) {
    reach(end, share * costOf(start.edge));
  }
  const lastShares = new Map(usableEnds(goal, mayLeave));
  let best: { cost: number; vertex?: Vertex } = { cost: Infinity };
  while ((queue.peekValue() ?? Infinity) < best.cost) {
    const vertex = queue.pop()!;
    const cost = costs[vertex.slot]!;
    const lastShare = lastShares.get(vertex);
    const total = lastShare === undefined ? Infinity : cost + lastShare * costOf(goal.edge);
    if (total < best.cost) best = { cost: total, vertex };
    for (const edge of streets.edgesAt(vertex)) {
      if (mayLeave(edge, vertex)) reach(otherEnd(edge, vertex), cost + costOf(edge), edge);
    }
  }

  const steps: Step[] = [];
  for (let vertex = best.vertex; vertex;) {
    const edge: Edge | undefined = arrivals[vertex.slot];
    steps.push({ vertex, edge: edge ?? start.edge });
    vertex = edge && otherEnd(edge, vertex);
  }
  return best.vertex && steps.reverse();
}

function leadsStraightTo({ edge, share }: Anchor, goal: Anchor): boolean {
  return share === goal.share || mayLeave(edge, share < goal.share ? edge.from : edge.to);
}

/**
 * The ends of an anchor's edge that one-way rules allow, with the share of the edge between. An
 * anchor that lies on an end is at that junction, whichever way its edge runs.
 */
function usableEnds({ edge, share }: Anchor, allowed: (edge: Edge, end: Vertex) => boolean) {
  const ends: [Vertex, number][] = [
    [edge.from, share],
    [edge.to, 1 - share],
  ];
  return ends.filter(([end, between]) => between === 0 || allowed(edge, end));
}
