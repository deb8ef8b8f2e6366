import { wrap180 } from '@wayfield/trace-format';
import { type Bounds, boundsContain } from '@wayfield/world';

/** Unlike a world's, the box of a tile may be the whole way round. */
export const widthDeg = ({ west, east }: Bounds) => (east > west ? east - west : east - west + 360);
export const middleLonOf = (bounds: Bounds) => bounds.west + widthDeg(bounds) / 2;

/** To share an edge, as rounded in a file, is not to overlap. */
const ROUNDING_DEG = 1e-6;

export function overlaps(a: Bounds, b: Bounds): boolean {
  const apartDeg = Math.abs(wrap180(middleLonOf(a) - middleLonOf(b)));
  const acrossDeg = (widthDeg(a) + widthDeg(b)) / 2 - apartDeg;
  return Math.min(acrossDeg, b.north - a.south, a.north - b.south) > ROUNDING_DEG;
}

export const holds = (outer: Bounds, { west, south, east, north }: Bounds) =>
  boundsContain(outer, { lat: south, lon: west }) &&
  boundsContain(outer, { lat: north, lon: east });
