import {
  bearingDeg,
  distanceM,
  interpolate,
  type LatLon,
  offsetBetween,
  RAD_PER_DEG,
} from '@wayfield/trace-format';
import type { Place, RoutePoint, Start } from '../model.ts';
import type { Standing } from './components.ts';
import { isOnLine, mannersOf, type Traveller } from './effort.ts';
import type { Edge } from './graph.ts';
import { type Anchor, cheapestPath } from './search.ts';
import type { Streets } from './sheet.ts';

const SNAP_REACH_M = 150;
/** The middle of a station or a harbour may be this far from any line. */
const LINE_REACH_M = 500;
const OTHER_LINE = { reachM: 300, effort: 8 };

/** How much nearer a doubtful street must be than a sound one to be chosen instead. */
const HANDICAPS_M: Record<Standing, number> = {
  network: 0,
  'one-way-trap': 60,
  island: SNAP_REACH_M,
};
const ACROSS_HANDICAP_M = 10;
const OTHER_LEVEL_HANDICAP_M = 25;
/** Closer than this to a junction is at the junction: typed coordinates are no finer. */
const JUNCTION_M = 0.2;
/** How far apart two tiles may draw one street. */
const COPY_M = 1.2;
/** The index measures in one plane for the whole world, so it is asked with room to spare. */
const INDEX_SLACK = 1.25;
/** How many pieces of street are tried before any more are looked for. */
const FIRST_LOOK = 12;

/** Snaps and routes one kind of traveller. */
export class Network {
  readonly streets: Streets;
  /** How far from a place it looks for a street. */
  readonly reachM: number;
  readonly #traveller: Traveller;

  constructor(streets: Streets, traveller: Traveller) {
    this.streets = streets;
    this.#traveller = traveller;
    this.reachM = isOnLine(traveller) ? LINE_REACH_M : SNAP_REACH_M;
  }

  /** The best point to join the streets. A tunnel and the street above never stand in for each other. */
  anchor(place: Start, reachM = this.reachM): Anchor | undefined {
    let best: Anchor | undefined;
    let bestM = Infinity;
    const consider = (edge: Edge) => {
      if (edge.isPassing || (edge.level < 0 !== place.level < 0 && !isOnLine(this.#traveller)))
        return;
      const anchor = nearestOn(edge, place);
      const awayM = distanceM(place, anchor.place);
      if (awayM > reachM || awayM >= bestM) return;
      const levelsApart = Math.abs(edge.level - place.level);
      const levelM = levelsApart && OTHER_LEVEL_HANDICAP_M + levelsApart;
      const doubtM = (HANDICAPS_M[this.streets.standingOf(edge)] * reachM) / SNAP_REACH_M;
      const scoreM = awayM + levelM + doubtM + ACROSS_HANDICAP_M * misalignmentOf(edge, place);
      if (scoreM < bestM) [best, bestM] = [anchor, scoreM];
    };
    for (const { index } of this.streets.sheetsNear(place, reachM)) {
      // Most places have a street next to them, so the search widens only while it may find better.
      for (let seen = 0, limit = FIRST_LOOK; ; seen = limit, limit *= 4) {
        const edges = index.near(place, INDEX_SLACK * reachM, limit);
        edges.slice(seen).forEach(consider);
        if (edges.length < limit || index.gapM(edges.at(-1)!, place) > INDEX_SLACK * bestM) break;
      }
    }
    return best;
  }

  /** The nearest point of every piece of street within about `reachM`, at any level. */
  anchorsNear(place: Place, reachM: number): Anchor[] {
    return this.streets
      .sheetsNear(place, reachM)
      .flatMap(({ index }) => index.within(place, reachM).map((edge) => nearestOn(edge, place)));
  }

  /** Whether it is on a scrap of street that more of the map would not join to the rest. */
  isCutOff({ edge }: Anchor): boolean {
    return this.streets.standingOf(edge) === 'island';
  }

  /** With a heading, a vehicle sets off the way that it faces, unless turning round is well worth it. */
  route(from: Anchor, to: Anchor, headingDeg?: number): RoutePoint[] | undefined {
    const choicesFor = (anchor: Anchor) =>
      isOnLine(this.#traveller) ? this.#linesNear(anchor) : this.#copiesOf(anchor);
    const manners = mannersOf(this.#traveller, [from.place.level, to.place.level]);
    const quest = { starts: choicesFor(from), goals: choicesFor(to), headingDeg, manners };
    let path = cheapestPath(this.streets, quest);
    // A cyclist who has no other way gets off, and wheels the bicycle round the corner.
    if (this.#traveller === 'bike')
      path ??= cheapestPath(this.streets, { ...quest, ignoresTurns: true });
    if (!path) return undefined;
    const points = [
      pointOn(path.start.edge, path.start.place),
      ...path.steps
        .filter(({ vertex }) => !vertex.seam?.isCut)
        .map(({ vertex, edge }) => pointOn(edge, vertex.place, vertex.hasLight)),
      pointOn(path.goal.edge, path.goal.place),
    ];
    return points.filter((point, i) => !isSamePlace(point, points[i - 1]));
  }

  /** The nearest rail may be the other direction's, a siding or a tram's. */
  #linesNear({ place }: Anchor): Anchor[] {
    return this.anchorsNear(place, OTHER_LINE.reachM).map((anchor) => ({
      ...anchor,
      cost: OTHER_LINE.effort * distanceM(place, anchor.place),
    }));
  }

  /** Where tiles meet, a street is in both of them and in their link, and each leads on differently. */
  #copiesOf(anchor: Anchor): Anchor[] {
    const { edge, place } = anchor;
    if (!edge.from.seam && !edge.to.seam) return [anchor];
    const near = this.anchorsNear(place, COPY_M).map((other) => other.edge);
    const linked = near.flatMap(({ from, to }) =>
      [from, to].flatMap((end) => this.streets.edgesAt(end)),
    );
    const copies = [...new Set(linked)]
      .filter((other) => other !== edge && other.level === edge.level && isParallel(edge, other))
      .map((other) => nearestOn(other, place))
      .filter((copy) => distanceM(copy.place, place) <= COPY_M);
    return [anchor, ...copies.map((copy) => ({ ...copy, place }))];
  }
}

/** 0 for an edge that runs the way a traveller faces, 1 for one across, 2 for a one-way against. */
function misalignmentOf({ from, to, access }: Edge, { headingDeg }: Start): number {
  if (headingDeg === undefined) return 0;
  const along = Math.cos((bearingDeg(from.place, to.place) - headingDeg) * RAD_PER_DEG);
  return 1 - (access === 'both' ? Math.abs(along) : access === 'forward' ? along : -along);
}

function isParallel(a: Edge, b: Edge): boolean {
  const apartDeg = bearingDeg(a.from.place, a.to.place) - bearingDeg(b.from.place, b.to.place);
  return Math.abs(Math.sin(apartDeg * RAD_PER_DEG)) < 0.2;
}

function pointOn({ level, speedLimitMps, isFerry }: Edge, { lat, lon }: LatLon, hasLight = false) {
  const point: RoutePoint = { lat, lon, level };
  if (speedLimitMps) point.speedLimitMps = speedLimitMps;
  if (isFerry) point.ferry = true;
  if (hasLight) point.hasLight = true;
  return point;
}

function nearestOn(edge: Edge, place: Place): Anchor {
  const { from, to, lengthM, level } = edge;
  const along = offsetBetween(from.place, to.place);
  const toward = offsetBetween(from.place, place);
  const alongM = (along.eastM * toward.eastM + along.northM * toward.northM) / (lengthM || 1);
  const at = (share: number, { lat, lon }: LatLon) => ({ edge, share, place: { lat, lon, level } });
  if (alongM < JUNCTION_M) return at(0, from.place);
  if (alongM > lengthM - JUNCTION_M) return at(1, to.place);
  return at(alongM / lengthM, interpolate(from.place, to.place, alongM / lengthM));
}

function isSamePlace(a: Place, b: Place | undefined): boolean {
  return a.lat === b?.lat && a.lon === b.lon && a.level === b.level;
}
