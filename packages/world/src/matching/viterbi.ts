// Map matching by a hidden Markov model, after Newson and Krumm (2009). Costs are negative log
// likelihoods. That of a step grows in line with its length by street, so one search serves all
// pairs of candidates.
import { distanceM, type TimedPoint } from '@wayfield/trace-format';
import type { Place } from '../model.ts';
import type { Edge, Vertex } from '../routing/graph.ts';
import type { Network } from '../routing/network.ts';
import type { Anchor } from '../routing/search.ts';
import { cheapestWays, placesAlong } from './ways.ts';

const REACH_M = 60;
const MOST_CANDIDATES = 16;
/** How far fixes stray from a street's line, unless they admit to more. */
const STRAY_M = 8;
/** How much longer than the straight line a step tends to be. */
const DETOUR = { leastM: 10, share: 0.2 };
/** A fix is as likely off the streets as it is about 40 m from one. */
const OFF_STREET_COST = 5;
const LEAVING_COST = 8;
/** A receiver seldom has a fix in a tunnel. */
const TUNNEL_FIX_COST = 1.5;
/** Nor does it often lose its fix outside one. */
const OUTAGE_SURFACE_EFFORT = 2;

/** One guess at where a fix was made, with the likeliest guesses that lead to it. */
interface State {
  /** Absent off the streets. */
  anchor?: Anchor;
  cost: number;
  before?: State;
  /** From the state before, both ends included. */
  path: Place[];
}

export interface Leg {
  /** From the fix before, both ends included. The first leg has only its end. */
  path: Place[];
  endsOnStreet: boolean;
}

/** The likeliest way to each of some fixes from the one before. */
export function likeliestLegs(fixes: TimedPoint[], network: Network): Leg[] {
  let states: State[] = [];
  for (const [index, fix] of fixes.entries()) {
    const anchors = candidatesFor(fix, network);
    states =
      index === 0
        ? firstStates(fix, anchors)
        : step(states, fixes[index - 1]!, fix, anchors, network);
    for (const state of states) state.cost += strayingCost(fix, state.anchor);
  }
  const legs: Leg[] = [];
  for (let state: State | undefined = cheapest(states); state; state = state.before) {
    legs.push({ path: state.path, endsOnStreet: state.anchor !== undefined });
  }
  return legs.reverse();
}

const cheapest = (states: State[]) => states.reduce((a, b) => (b.cost < a.cost ? b : a));
const asRecorded = ({ lat, lon }: TimedPoint): Place => ({ lat, lon, level: 0 });

function firstStates(fix: TimedPoint, anchors: Anchor[]): State[] {
  return [...anchors, undefined].map((anchor) => ({
    anchor,
    cost: 0,
    path: [anchor?.place ?? asRecorded(fix)],
  }));
}

/** The last state of each fix is the one off the streets. */
function step(
  states: State[],
  from: TimedPoint,
  to: TimedPoint,
  goals: Anchor[],
  { streets }: Network,
): State[] {
  const straightM = distanceM(from, to);
  const scaleM = DETOUR.leastM + DETOUR.share * straightM;
  const [best, offStreet] = [cheapest(states), states.at(-1)!];
  const jump = (before: State, cost: number, anchor?: Anchor): State => ({
    anchor,
    cost: before.cost + cost,
    before,
    path: [before.path.at(-1)!, anchor?.place ?? asRecorded(to)],
  });
  const ways = cheapestWays({
    streets,
    starts: states.flatMap((start) =>
      start.anchor ? { start, anchor: start.anchor, costM: (start.cost - best.cost) * scaleM } : [],
    ),
    goals,
    // Anything longer loses to leaving the streets and coming back.
    mostM: straightM + (2 * LEAVING_COST + OFF_STREET_COST) * scaleM,
    effortOf: ({ level }: Edge) => (to.afterOutage && level >= 0 ? OUTAGE_SURFACE_EFFORT : 1),
  });
  const onStreets = goals.map((anchor, index) => {
    const [way, joining] = [ways[index], jump(offStreet, LEAVING_COST, anchor)];
    const cost = way ? best.cost + (way.costM - straightM) / scaleM : Infinity;
    return way && cost < joining.cost
      ? { anchor, cost, before: way.start, path: placesAlong(way) }
      : joining;
  });
  return [...onStreets, cheapest([jump(offStreet, 0), jump(best, LEAVING_COST)])];
}

/** By Student's distribution, since echoes throw fixes further than a normal one would. */
function strayingCost(fix: TimedPoint, anchor: Anchor | undefined): number {
  if (!anchor) return OFF_STREET_COST;
  const deviations = distanceM(fix, anchor.place) / Math.max(STRAY_M, fix.accuracyM ?? 0);
  return 2.5 * Math.log1p(deviations ** 2 / 4) + (anchor.edge.level < 0 ? TUNNEL_FIX_COST : 0);
}

/** Each street's nearest point. The end of a piece does not count if the next piece comes nearer. */
function candidatesFor(fix: TimedPoint, network: Network): Anchor[] {
  const all = network
    .anchorsNear(asRecorded(fix), REACH_M)
    .map((anchor) => ({ anchor, awayM: distanceM(fix, anchor.place) }));
  const awayOf = new Map(all.map(({ anchor, awayM }) => [anchor.edge, awayM]));
  const seen = new Set<Vertex>();
  return all
    .filter(({ anchor: { edge, share }, awayM }) => {
      if (share > 0 && share < 1) return true;
      const end = share === 0 ? edge.from : edge.to;
      if (seen.has(end)) return false;
      seen.add(end);
      // A junction stays: a noisy fix there must not drag the path into the side street.
      return end.edges.length > 2 || end.edges.every((next) => awayOf.get(next)! >= awayM);
    })
    .sort((a, b) => a.awayM - b.awayM)
    .slice(0, MOST_CANDIDATES)
    .map(({ anchor }) => anchor);
}
