// tilemaker does not say what kind of path a line is, except on the line that it makes for its name.
import Flatbush from 'flatbush';
import type { Point } from '../geometry/plane.ts';
import { segmentsOf } from '../geometry/polygons.ts';
import { boxOf, footOn, pointOn } from './junctions.ts';
import type { Layers } from './layers.ts';
import { retagged, type Way } from './ways.ts';

/** In units. The two lines were simplified apart. */
const TOLERANCE = 2;

/** The ways again, with steps, footways and cycleways told from other paths. */
export function withKindsOfPath(ways: Way[], layers: Layers): Way[] {
  const isPath = ({ tags }: Way) => tags.highway === 'path';
  const segments = layers
    .lines('transportation_name')
    .filter(({ properties }) => properties.class === 'path' && properties.subclass)
    .flatMap(({ properties, shape }) =>
      segmentsOf(shape).map(([from, to]) => ({
        kind: `${properties.subclass}`,
        from: { at: from },
        to: { at: to },
      })),
    );
  if (segments.length === 0) return ways;
  const index = new Flatbush(segments.length);
  for (const segment of segments) index.add(...boxOf(segment, TOLERANCE));
  index.finish();
  function kindAt(middle: Point): string | undefined {
    let nearest: { kind?: string; away: number } = { away: TOLERANCE };
    for (const at of index.search(...middle, ...middle)) {
      const { away } = footOn(segments[at]!, middle);
      if (away < nearest.away) nearest = { kind: segments[at]!.kind, away };
    }
    return nearest.kind;
  }
  return ways.flatMap((way) =>
    isPath(way) ? retagged(way, 'highway', (from, to) => kindAt(pointOn({ from, to }, 0.5))) : way,
  );
}
