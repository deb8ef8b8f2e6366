// A square's edge is often drawn on the walls around it. Whoever followed that line exactly would be
// indoors at every other step, with half the sky gone even when not.
import { bearingDeg, distanceM, type LatLon, moveAlong, wrap360 } from '@wayfield/trace-format';
import { builtOver } from '../geometry/built-over.ts';
import { ringsContain } from '../geometry/polygons.ts';
import type { MapPiece, Polygon } from '../model.ts';
import { type Graph, positionKey } from './graph.ts';

/** The first of these that the square has room for. */
const ROOMS_M = [2, 1, 0.5];
const TOUCHING_M = 0.5;

/** Moves the corners that squares share with walls a little way into the open. */
export function keepOffWalls(
  { vertices, edges }: Graph,
  { areas, buildings }: Pick<MapPiece, 'areas' | 'buildings'>,
): void {
  const isBuiltOver = builtOver(buildings);
  const moved = new Map<string, LatLon>();
  for (const { polygon } of areas.filter(({ kind }) => kind === 'square')) {
    for (const { corner, inwardDeg } of cornersOf(polygon)) {
      const touches = [100, 140, 180, 220, 260].some((turnDeg) =>
        isBuiltOver(moveAlong(corner, inwardDeg + turnDeg, TOUCHING_M)),
      );
      if (!touches) continue;
      const open = ROOMS_M.map((roomM) => moveAlong(corner, inwardDeg, roomM)).find(
        (place) => ringsContain(polygon, place) && !isBuiltOver(place),
      );
      if (open) moved.set(positionKey(corner), open);
    }
  }
  for (const vertex of vertices)
    vertex.place = moved.get(positionKey(vertex.place)) ?? vertex.place;
  for (const edge of edges) edge.lengthM = distanceM(edge.from.place, edge.to.place);
}

/** Each with the bearing that halves its inner angle. The inside is on the left. */
function cornersOf(polygon: Polygon) {
  return polygon.flatMap((ring) =>
    ring.map((corner, index) => {
      const backDeg = bearingDeg(corner, ring.at(index - 1)!);
      const onDeg = bearingDeg(corner, ring[(index + 1) % ring.length]!);
      return { corner, inwardDeg: backDeg + wrap360(onDeg - backDeg) / 2 };
    }),
  );
}
