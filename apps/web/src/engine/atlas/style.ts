// How the ground looks, from the lowest coat of paint to the highest.

import type { Cover, GroundColours } from '../../model/chart.ts';
import type { Way } from './chart.ts';

export const COVERS: Cover[] = ['town', 'wood', 'park', 'sand', 'ice', 'square', 'water'];

export interface Stroke {
  way: Way;
  colour: keyof GroundColours;
  /** On the ground, and the least on the screen. */
  widthM: number;
  leastPx: number;
  /** Left out where a pixel is larger than this. */
  coarsestM: number;
  /** It shows only as a rim, under a later stroke of the same way. */
  isEdge?: boolean;
  /** In widths. */
  dash?: number[];
}

const ROADS: [Stroke, edge: keyof GroundColours][] = [
  [{ way: 'service', colour: 'road', widthM: 3.5, leastPx: 0, coarsestM: 4 }, 'roadEdge'],
  [{ way: 'street', colour: 'road', widthM: 7, leastPx: 0.8, coarsestM: 25 }, 'roadEdge'],
  [{ way: 'road', colour: 'road', widthM: 9, leastPx: 1.5, coarsestM: 100 }, 'roadEdge'],
  [
    { way: 'mainRoad', colour: 'mainRoad', widthM: 11, leastPx: 1.8, coarsestM: 400 },
    'mainRoadEdge',
  ],
  [
    { way: 'motorway', colour: 'motorway', widthM: 12, leastPx: 2, coarsestM: 2000 },
    'mainRoadEdge',
  ],
];

export const STROKES: Stroke[] = [
  { way: 'stream', colour: 'water', widthM: 2.5, leastPx: 0.7, coarsestM: 12 },
  { way: 'river', colour: 'water', widthM: 10, leastPx: 1.2, coarsestM: 3000 },
  { way: 'ferry', colour: 'ferry', widthM: 0, leastPx: 1, coarsestM: 200, dash: [5, 4] },
  { way: 'runway', colour: 'roadEdge', widthM: 45, leastPx: 1, coarsestM: 100 },
  { way: 'path', colour: 'path', widthM: 1.6, leastPx: 0, coarsestM: 3 },
  { way: 'rail', colour: 'rail', widthM: 1.2, leastPx: 0.7, coarsestM: 100 },
  ...ROADS.map(([road, colour]) => ({ ...road, colour, isEdge: true })),
  ...ROADS.map(([road]) => road),
  { way: 'tunnel', colour: 'tunnel', widthM: 1.4, leastPx: 0.8, coarsestM: 3, dash: [2, 2] },
  { way: 'province', colour: 'border', widthM: 0, leastPx: 0.6, coarsestM: 12_000, dash: [5, 4] },
  { way: 'border', colour: 'border', widthM: 0, leastPx: 1, coarsestM: Infinity },
];

/** From further away than these, footprints and shadows would only be noise. */
export const COARSEST_M = { footprint: 12, shadow: 1.6 };
/** Where the shadow of each metre of a wall's height falls: the sun is in the south-west. */
export const SHADOW = { eastM: 0.42, northM: 0.26, tallestM: 80 };
/** No shadow and no stroke reaches further from its shape. */
export const REACH_M = 40;

/** Seen from far away, roads thin out, and lose their rims. 0 if it is not drawn. */
export function widthPx({ widthM, leastPx, coarsestM, isEdge, way }: Stroke, pixelM: number) {
  if (pixelM > coarsestM) return 0;
  const isThinned = pixelM > 30 && widthM > 0 && way !== 'river';
  const ownPx = Math.max(widthM / pixelM, leastPx * (isThinned ? 0.65 : 1));
  if (!isEdge) return ownPx;
  return ownPx < 0.9 ? 0 : ownPx + Math.min(2, ownPx * 0.6);
}
