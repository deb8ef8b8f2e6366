import { distanceM, type LatLon } from '@wayfield/trace-format';
import { segmentsOf } from '../geometry/polygons.ts';
import type { Access, Street, WorldData } from '../model.ts';
import type { TileId } from '../tiles/tile.ts';
import { effortOf, type Traveller } from './effort.ts';

export interface Vertex {
  index: number;
  place: LatLon;
  hasLight: boolean;
  /** Present where tiles meet, and links may join it. A cut is no bend of the real street. */
  seam: { tiles: TileId[]; isCut: boolean } | undefined;
  /** Scratch: the last search that reached it, and its place in that one's lists. */
  search: number;
  slot: number;
  /** Every edge that touches it, whichever way the edge may be travelled. */
  edges: Edge[];
}

/** A straight piece of street. */
export interface Edge {
  from: Vertex;
  to: Vertex;
  lengthM: number;
  /** What a metre of it costs; at least 1. */
  effort: number;
  access: Access;
  level: number;
  speedLimitMps?: number;
}

export interface Graph {
  vertices: Vertex[];
  edges: Edge[];
  byNode: Map<number, Vertex>;
}

/** The streets that a traveller may use. They meet at shared nodes only, never by crossing. */
export function buildGraph(
  { streets, trafficLights = [] }: Pick<WorldData, 'streets' | 'trafficLights'>,
  traveller: Traveller,
): Graph {
  const lights = new Set(traveller === 'walk' ? [] : trafficLights.map(positionKey));
  const byNode = new Map<number, Vertex>();
  const edges: Edge[] = [];
  const verticesOf = ({ points, nodes }: Street) =>
    points.map((place, i) => {
      let vertex = byNode.get(nodes[i]!);
      if (!vertex) byNode.set(nodes[i]!, (vertex = vertexAt(place, byNode.size)));
      return vertex;
    });
  for (const street of streets) {
    if (street.access[traveller] === 'none') continue;
    const rules = rulesOf(street, traveller);
    for (const [from, to] of segmentsOf(verticesOf(street))) edges.push(connect(from, to, rules));
  }
  const vertices = [...byNode.values()];
  for (const vertex of lights.size > 0 ? vertices : [])
    vertex.hasLight = lights.has(positionKey(vertex.place));
  return { vertices, edges, byNode };
}

function vertexAt(place: LatLon, index: number): Vertex {
  return { index, place, hasLight: false, seam: undefined, search: 0, slot: 0, edges: [] };
}

type Rules = Omit<Edge, 'from' | 'to' | 'lengthM'>;

export function rulesOf(street: Street, traveller: Traveller): Rules {
  const { access, level, speedLimitMps } = street;
  return { effort: effortOf(street, traveller), access: access[traveller], level, speedLimitMps };
}

export function edgeBetween(from: Vertex, to: Vertex, rules: Rules): Edge {
  return { from, to, lengthM: distanceM(from.place, to.place), ...rules };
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
