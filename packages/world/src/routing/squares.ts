// OSM maps a square by its edge alone. People walk straight across.
import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import { ringsContain } from '../geometry/polygons.ts';
import { builtOver } from '../geometry/built-over.ts';
import type { MapPiece } from '../model.ts';
import { connect, type Graph, positionKey, type Vertex } from './graph.ts';

/** The ways across grow with the square of this. */
const MAX_ENTRANCES = 24;
const MIN_CROSSING_M = 10;
const PROBE_SPACING_M = 2;

/** Joins the entrances of each square wherever the straight line between two is clear. */
export function crossSquares(
  graph: Graph,
  { areas, buildings }: Pick<MapPiece, 'areas' | 'buildings'>,
): void {
  const junctions = new Map(
    graph.vertices
      .filter(({ edges }) => edges.length > 2 && edges.some(({ level }) => level === 0))
      .map((vertex) => [positionKey(vertex.place), vertex]),
  );
  const isBuiltOver = builtOver(buildings);
  for (const { polygon } of areas.filter(({ kind }) => kind === 'square')) {
    const isOpen = (place: LatLon) => ringsContain(polygon, place) && !isBuiltOver(place);
    const all = polygon.flat().flatMap((corner) => junctions.get(positionKey(corner)) ?? []);
    const entrances = all.filter((_, i) => i % Math.ceil(all.length / MAX_ENTRANCES) === 0);
    entrances.forEach((from, i) => {
      for (const to of entrances.slice(i + 1).filter((other) => isClear(from, other, isOpen))) {
        graph.edges.push(connect(from, to, { effort: 1, access: 'both', level: 0 }));
      }
    });
  }
}

function isClear(from: Vertex, to: Vertex, isOpen: (place: LatLon) => boolean): boolean {
  const crossingM = distanceM(from.place, to.place);
  for (let alongM = PROBE_SPACING_M / 2; alongM < crossingM; alongM += PROBE_SPACING_M) {
    if (!isOpen(interpolate(from.place, to.place, alongM / crossingM))) return false;
  }
  return crossingM >= MIN_CROSSING_M;
}
