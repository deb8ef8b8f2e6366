// Maestro's `travel` goes straight from point to point at one speed, and sets 50 positions on each
// line. So a run becomes few lines, and a new command wherever its speed changes.

import { distanceM, interpolate, type LatLon } from '../geodesy.ts';
import { degreesText } from './decimals.ts';
import type { Run } from './epochs.ts';

/** How far from each fix the flow may be at that fix's time. */
const TOLERANCE_M = 5;
/** Maestro cannot wait, so a stop is a creep over this, which is 11 cm. */
const CREEP_DEG = 1e-6;
const SAME_SPEED = 0.02;

interface Point extends LatLon {
  unixMs: number;
}

interface Travel {
  points: LatLon[];
  lengthM: number;
  durationS: number;
}

export function* writeMaestro({ epochs }: Run): Generator<string> {
  const fixes: Point[] = [];
  for (const { fix, unixMs } of epochs) {
    if (fix && unixMs > (fixes.at(-1)?.unixMs ?? -Infinity)) {
      fixes.push({ lat: fix.lat, lon: fix.lon, unixMs });
    }
    yield '';
  }
  yield `appId: \${APP_ID}\n---\n${fixes.length === 0 ? '[]\n' : ''}`;
  if (fixes.length === 1) yield commandOf(fixes, 1);
  for (const { points, lengthM, durationS } of travelsThrough(simplified(fixes))) {
    yield commandOf(points, lengthM / durationS);
  }
}

function commandOf(points: LatLon[], speedMps: number): string {
  const lines = points.map(({ lat, lon }) => `      - "${degreesText(lat)},${degreesText(lon)}"\n`);
  const speed = speedMps.toLocaleString('en', { maximumSignificantDigits: 4, useGrouping: false });
  return `- travel:\n    speed: ${speed}\n    points:\n${lines.join('')}`;
}

/** Douglas-Peucker in space and time, which keeps stops and changes of speed as well as corners. */
function simplified(points: Point[]): Point[] {
  const kept = new Set([0, points.length - 1]);
  const spans: [number, number][] = [[0, points.length - 1]];
  for (const [first, last] of spans) {
    const [from, to] = [points[first]!, points[last]!];
    let [worst, worstM] = [0, TOLERANCE_M];
    for (let index = first + 1; index < last; index++) {
      const point = points[index]!;
      const share = (point.unixMs - from.unixMs) / (to.unixMs - from.unixMs);
      const offM = distanceM(point, interpolate(from, to, share));
      if (offM > worstM) [worst, worstM] = [index, offM];
    }
    if (worst === 0) continue;
    kept.add(worst);
    spans.push([first, worst], [worst, last]);
  }
  return points.filter((_, index) => kept.has(index));
}

function travelsThrough(points: Point[]): Travel[] {
  const travels: Travel[] = [];
  for (const [from, to] of points.slice(1).flatMap((end, at) => linesOf(points[at]!, end))) {
    const isStill = from.lat === to.lat && from.lon === to.lon;
    const end = isStill ? { ...to, lat: to.lat - Math.sign(to.lat || 1) * CREEP_DEG } : to;
    const [lengthM, durationS] = [distanceM(from, end), (to.unixMs - from.unixMs) / 1000];
    const last = travels.at(-1);
    const change = last ? lengthM / durationS / (last.lengthM / last.durationS) - 1 : Infinity;
    if (last?.points.at(-1) === from && Math.abs(change) <= SAME_SPEED) {
      last.points.push(end);
      last.lengthM += lengthM;
      last.durationS += durationS;
    } else if (durationS > 0) travels.push({ points: [from, end], lengthM, durationS });
  }
  return travels;
}

/** Maestro would go the long way round the globe, so a line stops at 180° and starts again. */
function linesOf(from: Point, to: Point): [Point, Point][] {
  const apartDeg = Math.abs(to.lon - from.lon);
  if (apartDeg <= 180) return [[from, to]];
  const share = (180 - Math.abs(from.lon)) / (360 - apartDeg) || 0;
  const { lat } = interpolate(from, to, share);
  const unixMs = from.unixMs + share * (to.unixMs - from.unixMs);
  return [
    [from, { lat, lon: 180 * Math.sign(from.lon), unixMs }],
    [{ lat, lon: 180 * Math.sign(to.lon), unixMs }, to],
  ];
}
