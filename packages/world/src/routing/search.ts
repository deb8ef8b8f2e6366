import { bearingDeg, type LatLon, metresPerDegree, wrap180 } from '@wayfield/trace-format';
import FlatQueue from 'flatqueue';
import type { Place } from '../model.ts';
import type { Manners } from './effort.ts';
import { type Edge, mayArrive, mayLeave, otherEnd, type Vertex } from './graph.ts';
import type { Streets } from './sheet.ts';
import { type Following, followingAt, goesOn, isBanned, NONE } from './turns.ts';

/** A point on an edge; `share` is 0 at the edge's `from` and 1 at its `to`. */
export interface Anchor {
  edge: Edge;
  share: number;
  place: Place;
  /** Of getting there, where a search may choose among several. */
  cost?: number;
}

/** A vertex and the edge by which it was reached. */
export interface Step {
  vertex: Vertex;
  edge: Edge;
}

export interface Path {
  start: Anchor;
  steps: Step[];
  goal: Anchor;
}

export interface Quest {
  starts: Anchor[];
  goals: Anchor[];
  /** Which way the traveller faces at the start. */
  headingDeg?: number;
  manners: Manners;
  ignoresTurns?: boolean;
}

/** A way that has come to a junction. */
interface Label extends Step {
  cost: number;
  start: Anchor;
  before: Label | undefined;
  /** By which it left the label before. Between the two there is no choice. */
  first: Edge | undefined;
  following: readonly Following[];
  /** `any` where it starts at the junction itself, and `back` once it has paid for turning round. */
  exits: 'any' | 'onward' | 'back';
}

let searches = 0;

/**
 * The cheapest way from a start to a goal, by A*; undefined if there is none. What may be done at a
 * junction depends on how one came, so it is edges that are passed once, each way, and not vertices.
 */
export function cheapestPath(streets: Streets, quest: Quest): Path | undefined {
  return new Search(streets, quest).run();
}

class Search {
  readonly #id = ++searches;
  readonly #streets: Streets;
  readonly #manners: Manners;
  readonly #followingAt: typeof followingAt;
  readonly #queue = new FlatQueue<Label>();
  readonly #goalsAt = new Map<Vertex, { goal: Anchor; share: number }[]>();
  readonly #leastCost: (place: LatLon) => number;
  #best: { cost: number; start?: Anchor; last?: Label; goal?: Anchor } = { cost: Infinity };

  constructor(streets: Streets, { starts, goals, headingDeg, manners, ignoresTurns }: Quest) {
    this.#followingAt = ignoresTurns ? () => NONE : followingAt;
    this.#streets = streets;
    this.#manners = manners;
    this.#leastCost = leastCostTo(goals, starts[0]!.place);
    for (const goal of goals) {
      for (const [end, share] of usableEnds(goal, mayLeave)) {
        end.goalOf = this.#id;
        this.#goalsAt.set(end, [...(this.#goalsAt.get(end) ?? []), { goal, share }]);
      }
    }
    for (const start of starts) this.#setOut(start, goals, headingDeg);
  }

  run(): Path | undefined {
    while ((this.#queue.peekValue() ?? Infinity) < this.#best.cost)
      this.#expand(this.#queue.pop()!);
    const { start, last, goal } = this.#best;
    const stretches: Step[][] = [];
    for (let label = last; label; label = label.before) stretches.push(stepsOf(label));
    return start && { start, steps: stretches.reverse().flat(), goal: goal! };
  }

  #setOut(start: Anchor, goals: Anchor[], headingDeg: number | undefined): void {
    const { edge } = start;
    const costTowards = (end: Vertex, share: number) => {
      const course = bearingDeg(otherEnd(edge, end).place, end.place);
      const isBehind = headingDeg !== undefined && Math.abs(wrap180(course - headingDeg)) > 90;
      const turning = isBehind ? this.#manners.turningRound : 0;
      return (start.cost ?? 0) + turning + share * this.#costOf(edge);
    };
    for (const goal of goals.filter((each) => each.edge === edge)) {
      const end = start.share < goal.share ? edge.to : edge.from;
      const share = Math.abs(goal.share - start.share);
      if (share > 0 && !mayArrive(edge, end)) continue;
      // With no heading, nobody leaves the street that their goal is on.
      const cost =
        headingDeg === undefined || share === 0 ? (start.cost ?? 0) : costTowards(end, share);
      const total = cost + (goal.cost ?? 0);
      if (total < this.#best.cost) this.#best = { cost: total, start, goal };
    }
    for (const [vertex, share] of usableEnds(start, mayArrive)) {
      const hasCome = share > 0 || (headingDeg !== undefined && mayArrive(edge, vertex));
      this.#push({
        vertex,
        edge,
        cost: hasCome ? costTowards(vertex, share) : (start.cost ?? 0),
        start,
        before: undefined,
        first: undefined,
        following: hasCome ? this.#followingAt(otherEnd(edge, vertex), vertex) : NONE,
        exits: hasCome ? 'onward' : 'any',
      });
    }
  }

  #expand(label: Label): void {
    const { vertex, following } = label;
    if (vertex.goalOf === this.#id) this.#arrive(label);
    let isBackOpen = false;
    for (const edge of this.#streets.edgesAt(vertex)) {
      if (!mayLeave(edge, vertex)) continue;
      const next = otherEnd(edge, vertex);
      // A way that is in the middle of a restriction is not like others that come the same way.
      const isPlain = following === NONE || !following.some((each) => goesOn(each, next));
      if ((isPlain && this.#hasPassed(edge, vertex)) || isBanned(following, next)) continue;
      if (this.#mayTake(label, edge)) this.#follow(label, edge, isPlain);
      else isBackOpen ||= edge !== label.edge || isJustAfterRestriction(label);
    }
    if (isBackOpen && label.exits === 'onward' && this.#manners.turningRound > 0) {
      this.#push({ ...label, cost: label.cost + this.#manners.turningRound, exits: 'back' });
    }
  }

  #arrive(label: Label): void {
    for (const { goal, share } of this.#goalsAt.get(label.vertex)!) {
      const next = otherEnd(goal.edge, label.vertex);
      if (share > 0 && (isBanned(label.following, next) || !this.#mayTake(label, goal.edge)))
        continue;
      const cost = label.cost + share * this.#costOf(goal.edge) + (goal.cost ?? 0);
      if (cost < this.#best.cost) this.#best = { cost, start: label.start, last: label, goal };
    }
  }

  /** Going back takes turning round, and so does a bend that is too sharp for the traveller. */
  #mayTake({ vertex, edge: came, exits }: Label, edge: Edge): boolean {
    if (exits !== 'onward') return true;
    const { sharpestDeg } = this.#manners;
    if (edge === came || sharpestDeg === undefined) return edge !== came;
    const inDeg = bearingDeg(otherEnd(came, vertex).place, vertex.place);
    const outDeg = bearingDeg(vertex.place, otherEnd(edge, vertex).place);
    return vertex.edges.length <= 2 || Math.abs(wrap180(outDeg - inDeg)) <= sharpestDeg;
  }

  /** Up to the next vertex at which there is anything to decide. */
  #follow(before: Label, first: Edge, isPlain: boolean): void {
    if (isPlain) this.#pass(first, before.vertex);
    let { cost, vertex, edge } = before;
    for (
      let next: Edge | undefined = first;
      next;
      next = isPlain && vertex !== before.vertex ? this.#onward(vertex, edge) : undefined
    ) {
      if (!mayLeave(next, vertex)) return;
      cost += this.#costOf(next) + (next.isFerry && !edge.isFerry ? this.#manners.boarding : 0);
      edge = next;
      vertex = otherEnd(next, vertex);
    }
    const following = this.#followingAt(
      otherEnd(edge, vertex),
      vertex,
      isPlain ? NONE : before.following,
    );
    this.#push({
      vertex,
      edge,
      cost,
      start: before.start,
      before,
      first,
      following,
      exits: 'onward',
    });
  }

  #onward(vertex: Vertex, came: Edge): Edge | undefined {
    const isBend = vertex.edges.length === 2 && !vertex.seam && !vertex.turns;
    return isBend && vertex.goalOf !== this.#id ? otherEdge(vertex, came) : undefined;
  }

  #push(label: Label): void {
    const { vertex, cost } = label;
    // Whoever turns on the spot, and heeds no signs, gains nothing by coming to a place twice.
    if (this.#manners.turningRound === 0) {
      if (vertex.reachedBy === this.#id && cost >= vertex.cost) return;
      [vertex.reachedBy, vertex.cost] = [this.#id, cost];
    }
    this.#queue.push(label, cost + this.#leastCost(vertex.place));
  }

  #hasPassed(edge: Edge, from: Vertex): boolean {
    return (edge.from === from ? edge.forwardBy : edge.backwardBy) === this.#id;
  }

  #pass(edge: Edge, from: Vertex): void {
    if (edge.from === from) edge.forwardBy = this.#id;
    else edge.backwardBy = this.#id;
  }

  #costOf(edge: Edge): number {
    return edge.lengthM * edge.effort * this.#manners.levelEffort(edge.level);
  }
}

const otherEdge = ({ edges }: Vertex, edge: Edge) => (edges[0] === edge ? edges[1]! : edges[0]!);

/** Nothing else makes it worth coming back the same way. */
function isJustAfterRestriction(label: Label | undefined, junctions = 4): boolean {
  if (!label || junctions === 0) return false;
  return label.following.length > 0 || isJustAfterRestriction(label.before, junctions - 1);
}

function stepsOf({ before, first, vertex, edge }: Label): Step[] {
  if (!before || !first) return [{ vertex, edge }];
  const steps = [{ vertex: otherEnd(first, before.vertex), edge: first }];
  for (let last = steps[0]!; last.edge !== edge; steps.push(last)) {
    const next = otherEdge(last.vertex, last.edge);
    last = { vertex: otherEnd(next, last.vertex), edge: next };
  }
  return steps;
}

/** Never more than the distance to the nearest goal, since no effort is below 1. */
function leastCostTo(goals: Anchor[], start: LatLon): (place: LatLon) => number {
  const [{ place: goal }] = goals as [Anchor];
  // East is measured where it is shortest, with room for a way that bends towards the pole.
  const { eastM } = metresPerDegree(
    Math.min(90, Math.max(Math.abs(start.lat), Math.abs(goal.lat)) + 0.5),
  );
  const { northM } = metresPerDegree(0);
  const distance = ({ lat, lon }: LatLon) =>
    Math.sqrt((wrap180(lon - goal.lon) * eastM) ** 2 + ((lat - goal.lat) * northM) ** 2);
  const spreadM = Math.max(...goals.map(({ place }) => distance(place)));
  return (place) => distance(place) - spreadM;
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
