import { distanceM, type LatLon } from '@wayfield/trace-format';
import type { Access, Street, WorldData } from '../model.ts';
import type { TileId } from '../tiles/tile.ts';
import { accessFor, effortOf, type Traveller } from './effort.ts';
import { addTurns, type Following } from './turns.ts';

export interface Vertex {
  index: number;
  place: LatLon;
  hasLight: boolean;
  /** Present where tiles meet, and links may join it. A cut is no bend of the real street. */
  seam: { tiles: TileId[]; isCut: boolean } | undefined;
  /** The restrictions that begin to count here. */
  turns: Following[] | undefined;
  /** Every edge that touches it, whichever way the edge may be travelled. */
  edges: Edge[];
  /** Scratch: the last search that it was a goal of, and the last to reach it, at what cost. */
  goalOf: number;
  reachedBy: number;
  cost: number;
}

interface Rules {
  /** What a metre of it costs; at least 1. */
  effort: number;
  access: Access;
  level: number;
  speedLimitMps?: number;
  isFerry?: boolean;
  /** A way to somewhere else, at which no route starts or ends. */
  isPassing?: boolean;
}

/** A straight piece of street. */
export interface Edge extends Rules {
  from: Vertex;
  to: Vertex;
  lengthM: number;
  /** Scratch: the last search to pass it, each way. */
  forwardBy: number;
  backwardBy: number;
}

export interface Graph {
  vertices: Vertex[];
  edges: Edge[];
  byNode: Map<number, Vertex>;
}

export type GraphData = Pick<WorldData, 'streets' | 'transit' | 'trafficLights' | 'rules'>;

/** The streets that a traveller may use. They meet at shared nodes only, never by crossing. */
export function buildGraph(data: GraphData, traveller: Traveller): Graph {
  const {
    streets,
    transit = [],
    trafficLights = [],
    rules: { turns = [], barriers = [] } = {},
  } = data;
  const binds = ({ closedTo }: { closedTo: string[] }) => closedTo.includes(traveller);
  const closed = new Set(barriers.filter(binds).map(({ node }) => node));
  const graph: Graph = { vertices: [], edges: [], byNode: new Map() };
  // Each street ends at a barrier in a vertex of its own.
  const vertexOf = ({ points, nodes }: Street, at: number) => {
    const node = nodes[at]!;
    let vertex = graph.byNode.get(node);
    if (vertex) return vertex;
    graph.vertices.push((vertex = vertexAt(points[at]!, graph.vertices.length)));
    if (!closed.has(node)) graph.byNode.set(node, vertex);
    return vertex;
  };
  for (const street of [...streets, ...transit]) {
    if (accessFor(street, traveller) === 'none') continue;
    const rules = rulesOf(street, traveller);
    for (let at = 1; at < street.points.length; at++) {
      graph.edges.push(connect(vertexOf(street, at - 1), vertexOf(street, at), rules));
    }
  }
  addTurns(turns.filter(binds), graph.byNode);
  const lights = new Set(
    traveller === 'bike' || traveller === 'drive' ? trafficLights.map(positionKey) : [],
  );
  // Comparing latitudes first spares making a key for every point of a city.
  const lats = new Set(trafficLights.map(({ lat }) => lat));
  for (const vertex of lights.size > 0 ? graph.vertices : []) {
    vertex.hasLight = lats.has(vertex.place.lat) && lights.has(positionKey(vertex.place));
  }
  return graph;
}

// All vertices have the same fields in the same order, and all edges, which keeps a search fast.

function vertexAt(place: LatLon, index: number): Vertex {
  return {
    index,
    place,
    hasLight: false,
    seam: undefined,
    turns: undefined,
    edges: [],
    goalOf: 0,
    reachedBy: 0,
    cost: Infinity,
  };
}

export function edgeBetween(from: Vertex, to: Vertex, rules: Rules): Edge {
  const { effort, access, level, speedLimitMps, isFerry = false, isPassing = false } = rules;
  const lengthM = distanceM(from.place, to.place);
  return {
    from,
    to,
    lengthM,
    effort,
    access,
    level,
    speedLimitMps,
    isFerry,
    isPassing,
    forwardBy: 0,
    backwardBy: 0,
  };
}

export function rulesOf(street: Street, traveller: Traveller): Rules {
  const { kind, level, speedLimitMps } = street;
  const isFerry = kind === 'ferry';
  const isPassing = traveller !== 'boat' && (isFerry || kind === 'gangway');
  const [effort, access] = [effortOf(street, traveller), accessFor(street, traveller)];
  return { effort, access, level, speedLimitMps, isFerry, isPassing };
}

export function connect(from: Vertex, to: Vertex, rules: Rules): Edge {
  const edge = edgeBetween(from, to, rules);
  from.edges.push(edge);
  to.edges.push(edge);
  return edge;
}

export function otherEnd(edge: Edge, end: Vertex): Vertex {
  return edge.from === end ? edge.to : edge.from;
}

export function mayLeave({ access, from }: Edge, end: Vertex): boolean {
  return access === 'both' || (access === 'forward') === (from === end);
}

export function mayArrive(edge: Edge, end: Vertex): boolean {
  return mayLeave(edge, otherEnd(edge, end));
}

export function positionKey({ lat, lon }: LatLon): string {
  return `${lat},${lon}`;
}
