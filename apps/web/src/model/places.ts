import { type LatLon, wrap180 } from '@wayfield/trace-format';
import type { Area } from './areas.ts';

export function middleOf(points: LatLon[]): LatLon {
  const firstLon = points[0]?.lon ?? 0;
  const mean = (of: (point: LatLon) => number) =>
    points.reduce((sum, p) => sum + of(p), 0) / points.length;
  const eastDeg = mean(({ lon }) => wrap180(lon - firstLon));
  return { lat: mean(({ lat }) => lat), lon: wrap180(firstLon + eastDeg) };
}

export function middleOfArea({ lat = 0, lon = 0, polygon }: Area): LatLon {
  return polygon ? middleOf(polygon) : { lat, lon };
}
