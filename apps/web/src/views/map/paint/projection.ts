import type { LatLon } from '@wayfield/trace-format';

export interface Pixel {
  x: number;
  y: number;
}

/** A pixel, with the size of one at that distance from the camera. */
export interface Spot extends Pixel {
  metresPerPixel: number;
}

interface CameraOffset {
  rightM: number;
  upM: number;
  aheadM: number;
  /** From afar: 1 in the middle of the globe, 0 on its rim, and less on its far side. */
  facing?: number;
}

/** A pinhole camera. */
export interface Projection {
  width: number;
  height: number;
  focalPx: number;
  fromCamera(place: LatLon, heightM: number): CameraOffset;
}

const NEAREST_M = 2;

function spotOf({ width, height, focalPx }: Projection, offset: CameraOffset): Spot {
  const metresPerPixel = offset.aheadM / focalPx;
  return {
    x: width / 2 + offset.rightM / metresPerPixel,
    y: height / 2 - offset.upM / metresPerPixel,
    metresPerPixel,
  };
}

/** Nothing if the place is off the screen by more than `marginPx`. */
export function project(projection: Projection, place: LatLon, heightM = 0, marginPx = 20) {
  const offset = projection.fromCamera(place, heightM);
  if (offset.aheadM < NEAREST_M || (offset.facing ?? 1) < 0) return undefined;
  const spot = spotOf(projection, offset);
  const isWithin = (value: number, size: number) => value > -marginPx && value < size + marginPx;
  return isWithin(spot.x, projection.width) && isWithin(spot.y, projection.height)
    ? spot
    : undefined;
}

/** A line, cut where it passes behind the camera. */
export function projectLine(projection: Projection, places: LatLon[], heightM = 0): Pixel[] {
  const pixels: Pixel[] = [];
  let last: CameraOffset | undefined;
  for (const place of places) {
    const next = projection.fromCamera(place, heightM);
    if ((next.facing ?? 1) < 0) continue;
    const isAhead = next.aheadM >= NEAREST_M;
    if (last && last.aheadM >= NEAREST_M !== isAhead) {
      const share = (NEAREST_M - last.aheadM) / (next.aheadM - last.aheadM);
      const rightM = last.rightM + (next.rightM - last.rightM) * share;
      const upM = last.upM + (next.upM - last.upM) * share;
      pixels.push(spotOf(projection, { rightM, upM, aheadM: NEAREST_M }));
    }
    if (isAhead) pixels.push(spotOf(projection, next));
    last = next;
  }
  return pixels;
}

export const pixelsBetween = (a: Pixel, b: Pixel) => Math.hypot(a.x - b.x, a.y - b.y);

export function pixelsToSegment(pixel: Pixel, from: Pixel, to: Pixel): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((pixel.x - from.x) * dx + (pixel.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return pixelsBetween(pixel, { x: from.x + dx * share, y: from.y + dy * share });
}
