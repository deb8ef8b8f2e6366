import { boundsContain } from '../geometry/bounds.ts';
import { clipRing } from '../geometry/clip.ts';
import { Plane } from '../geometry/plane.ts';
import { nestRings } from '../geometry/polygons.ts';
import { stored } from '../geometry/units.ts';
import type { Area, Bounds, Building, Ring } from '../model.ts';
import type { Extract, Tags } from '../osm/extract.ts';
import { findSea } from './sea.ts';
import { findShapes } from './shapes.ts';
import { placementOf } from './streets.ts';

export const AREA_KINDS: [kind: Area['kind'], key: string, values: string[]][] = [
  ['water', 'natural', ['water']],
  ['water', 'waterway', ['riverbank', 'dock']],
  ['water', 'landuse', ['reservoir', 'basin']],
  ['park', 'leisure', ['park', 'garden', 'golf_course', 'common']],
  [
    'park',
    'landuse',
    ['grass', 'forest', 'meadow', 'cemetery', 'recreation_ground', 'village_green'],
  ],
  ['park', 'natural', ['wood', 'grassland', 'scrub', 'heath']],
];

const DRAWING_ORDER: Area['kind'][] = ['park', 'square', 'water'];

/** The sea, parks, squares and inland water, cut to `bounds`, in the order to draw them. */
export function findAreas(extract: Extract, bounds: Bounds, buildings: Building[]): Area[] {
  const plane = Plane.over(bounds);
  const box = plane.boxOf(bounds);
  const clip = (ring: Ring) => {
    if (ring.every((place) => boundsContain(bounds, place))) return ring.map(stored);
    const points = ring.map((place) => plane.point(place));
    return clipRing(points, box).map((point) => stored(plane.place(point)));
  };
  const sea = findSea(extract, bounds, buildings).map((polygon): Area => ({
    kind: 'water',
    polygon,
  }));
  const inland = findShapes(extract, (tags) => kindOf(tags) !== undefined).flatMap(
    ({ tags, polygons, strayHoles = [] }) => {
      const [kind, name] = [kindOf(tags), tags.name];
      // An island whose lake is cut away is still no water.
      const kept = polygons.filter((polygon) => kind === 'square' || !strayHoles.includes(polygon));
      const clipped = kept.flatMap((polygon) => nestRings(polygon.map(clip)));
      return kind ? clipped.map((polygon): Area => ({ kind, ...(name && { name }), polygon })) : [];
    },
  );
  inland.sort((a, b) => DRAWING_ORDER.indexOf(a.kind) - DRAWING_ORDER.indexOf(b.kind));
  return [...sea, ...inland];
}

function kindOf(tags: Tags): Area['kind'] | undefined {
  if (tags.highway === 'pedestrian' || tags.highway === 'footway') {
    const isArea = tags.area === 'yes' || tags.type === 'multipolygon';
    return isArea && placementOf(tags).level === 0 ? 'square' : undefined;
  }
  const [kind] = AREA_KINDS.find(([, key, values]) => values.includes(tags[key] ?? '')) ?? [];
  return kind && tags.location !== 'underground' && !tags.tunnel ? kind : undefined;
}
