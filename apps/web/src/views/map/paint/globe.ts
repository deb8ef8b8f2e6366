import type { Sheet } from './sheet.ts';

const EARTH_RADIUS_M = 6_371_000;
/** Further from the middle of the view, the globe's outline is no circle. */
const MOST_ASKEW_RAD = 0.25;

/** Shades the rim of the globe and lights the air round it, so that it looks round. */
export function paintRim({ pen, palette, projection }: Sheet): void {
  const { width, height, focalPx } = projection;
  const { rightM, upM, aheadM } = projection.fromCamera({ lat: 35, lon: 0 }, -EARTH_RADIUS_M);
  const askewRad = Math.atan2(Math.hypot(rightM, upM), aheadM);
  const halfRad = Math.asin(EARTH_RADIUS_M / Math.hypot(rightM, upM, aheadM));
  const [nearPx, farPx] = [-halfRad, halfRad].map((rad) => focalPx * Math.tan(askewRad + rad));
  const [radiusPx, offPx] = [(farPx! - nearPx!) / 2, (farPx! + nearPx!) / 2];
  if (askewRad > MOST_ASKEW_RAD || !(radiusPx > 0 && radiusPx < Math.hypot(width, height))) return;

  const turnRad = Math.atan2(-upM, rightM);
  const [x, y] = [width / 2 + offPx * Math.cos(turnRad), height / 2 + offPx * Math.sin(turnRad)];
  const rim = pen.createRadialGradient(x, y, 0, x, y, 1.1 * radiusPx);
  const { limb, air } = palette;
  const stops = [
    [0.55, `${limb}00`],
    [0.8, `${limb}12`],
    [0.89, `${limb}30`],
    [0.91, `${air}90`],
    [0.94, `${air}30`],
    [1, `${air}00`],
  ] as const;
  for (const [share, colour] of stops) rim.addColorStop(share, colour);
  pen.fillStyle = rim;
  pen.fillRect(0, 0, width, height);
}
