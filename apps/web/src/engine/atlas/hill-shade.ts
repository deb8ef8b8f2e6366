import { type LatLon, moveBy } from '@wayfield/trace-format';
import type { Bounds } from '@wayfield/world';
import { widthDeg } from '../../model/boxes.ts';

const SIDE_PX = 32;
const STEP_M = 20;
const MAX_OPACITY = 0.3;

/** Darkens the slopes of a painting that face away from the sun, so that hills show from above. */
export function shadeHills(
  pen: OffscreenCanvasRenderingContext2D,
  bounds: Bounds,
  ground: (place: LatLon) => number,
): void {
  const { west, south, north } = bounds;
  const image = new ImageData(SIDE_PX, SIDE_PX);
  for (let index = 0; index < SIDE_PX ** 2; index++) {
    const place = {
      lat: south + ((north - south) * (Math.floor(index / SIDE_PX) + 0.5)) / SIDE_PX,
      lon: west + (widthDeg(bounds) * ((index % SIDE_PX) + 0.5)) / SIDE_PX,
    };
    const slope = (ground(moveBy(place, -STEP_M, -STEP_M)) - ground(place)) / STEP_M;
    image.data[4 * index + 3] = 255 * MAX_OPACITY * Math.min(1, 0.25 + slope);
  }
  const shade = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  shade.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  pen.drawImage(shade, 0, 0, pen.canvas.width, pen.canvas.height);
}
