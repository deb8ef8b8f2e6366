// A router's polyline may have five decimals or six, and heights or none, and seldom says which.
// So each way of decoding it is held against all else that the reply states.

import { type Reading, ReadingError } from '../files/reading.ts';
import { distanceM, type LatLon } from '../geodesy.ts';
import { InputError } from '../input-error.ts';
import { isObject, type JsonObject, listOf, numberOf, objectOf, textOf } from '../text/json.ts';
import type { TrackPoint } from '../track.ts';
import { decodePolyline, FIVE_ASSUMED, isOnEarth } from './polyline.ts';

export type Decode = (encoded: string) => TrackPoint[];

/** A router may move a place that it is given this far, onto a road. */
const SNAPPED_M = 1000;
const BOX_SLACK_DEG = 0.001;
const M_PER_UNIT: Record<string, number> = {
  km: 1000,
  kilometers: 1000,
  mi: 1609.344,
  miles: 1609.344,
};

/** What a reply says of its route besides the line. */
interface Stated {
  start?: LatLon;
  lengthM?: number;
  /** West, south, east, north, with a height after each corner if the line has heights. */
  box: number[];
}

function statedBy(reply: JsonObject, route: JsonObject): Stated {
  const query = objectOf(objectOf(reply.metadata).query);
  const summary = objectOf(route.summary);
  const first = listOf(
    reply.waypoints ?? reply.tracepoints ?? route.locations ?? query.coordinates,
  ).find(Boolean);
  const [lon, lat] = listOf(
    isObject(first) ? (first.location ?? [first.lon, first.lat]) : first,
  ).map(numberOf);
  const length = numberOf(route.distance ?? summary.distance ?? summary.length);
  const unit = textOf(query.units ?? route.units) ?? ('length' in summary ? 'km' : 'm');
  return {
    start: lat === undefined || lon === undefined ? undefined : { lat, lon },
    lengthM: length ? length * (M_PER_UNIT[unit] ?? 1) : undefined,
    box: listOf(route.bbox ?? reply.bbox).flatMap((value) => numberOf(value) ?? []),
  };
}

export function alongM(line: TrackPoint[]): number[] {
  let sumM = 0;
  return line.map((point, at) => (sumM += distanceM(line[at - 1] ?? point, point)));
}

function leavesBox(line: TrackPoint[], box: number[]): boolean {
  if (box.length !== 4 && box.length !== 6) return false;
  const [[west, south], [east, north]] = [box, box.slice(box.length / 2)];
  const isOutside = (value: number, low = 0, high = 0) =>
    value < low - BOX_SLACK_DEG || value > high + BOX_SLACK_DEG;
  return line.some(
    ({ lat, lon }) =>
      isOutside(lat, south, north) || (west! <= east! && isOutside(lon, west, east)),
  );
}

/** 0 for a line that is all that was stated. A wrong decoding is off by about a factor of ten, or 2.3. */
function misfitOf(line: TrackPoint[], { start, lengthM, box }: Stated): number {
  const ofStart = start ? Math.log1p(distanceM(line[0]!, start) / SNAPPED_M) : 0;
  const ofLength = lengthM ? Math.abs(Math.log((1 + alongM(line).at(-1)!) / (1 + lengthM))) : 0;
  return ofStart + ofLength + (leavesBox(line, box) ? 10 : 0);
}

/** `lineBy` gives the route's line, decoded in some way. */
export function decoderFor(
  reply: JsonObject,
  route: JsonObject,
  lineBy: (decode: Decode) => TrackPoint[],
  { decimals, unchecked }: Reading,
): { decode: Decode; notices: string[] } {
  const stated = statedBy(reply, route);
  const told = decimals ? 10 ** decimals : numberOf(route.points_encoded_multiplier);
  // GraphHopper and openrouteservice. Google has neither heights nor six decimals.
  const mayHaveHeights = Boolean(reply.paths ?? route.segments ?? route.way_points ?? route.bbox);
  const isGoogle = !mayHaveHeights && !('code' in reply || 'trip' in reply || 'geometry' in route);
  const scales = told ? [told] : isGoogle ? [1e5] : reply.trip ? [1e6, 1e5] : [1e5, 1e6];
  const saysHeights = stated.box.length === 6 || 'ascent' in objectOf(route.summary);
  // An overview is simplified, so its length alone is weak evidence for what is unusual.
  const doubtOf = (hasHeights: boolean) =>
    hasHeights ? Number(!mayHaveHeights && !saysHeights) : Number(saysHeights);

  let failure: unknown;
  const fitting = scales
    .flatMap((scale) => [false, true].map((hasHeights) => ({ scale, hasHeights })))
    .filter(({ hasHeights }) => !(hasHeights && isGoogle))
    .flatMap(({ scale, hasHeights }) => {
      let isUsed = false;
      const decode: Decode = (encoded) => {
        isUsed = true;
        return decodePolyline(encoded, scale, hasHeights);
      };
      try {
        const line = lineBy(decode);
        if (line.length === 0 || !isUsed || !line.every(isOnEarth)) return [];
        return { decode, line, scale, misfit: misfitOf(line, stated) + doubtOf(hasHeights) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        failure ??= error;
        return [];
      }
    })
    .sort((a, b) => a.misfit - b.misfit);

  const [best, second] = fitting;
  if (!best && failure) throw failure;
  if (!best) return { decode: (encoded) => decodePolyline(encoded, scales[0]!), notices: [] };
  if (!unchecked && leavesBox(best.line, stated.box)) {
    throw new ReadingError(
      'unchecked',
      "The route's line lies outside the box that the reply states for it",
      'Check --decimals, or save the reply again. If the line is right, give --unchecked',
    );
  }
  const isGuess = second?.misfit === best.misfit && best.scale === 1e5 && second.scale === 1e6;
  return { decode: best.decode, notices: isGuess && !mayHaveHeights ? [FIVE_ASSUMED] : [] };
}
