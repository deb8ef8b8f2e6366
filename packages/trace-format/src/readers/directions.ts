// The replies of OSRM, Mapbox, Valhalla, GraphHopper, openrouteservice, HERE and Google.

import type { Reading } from '../files/reading.ts';
import { InputError } from '../input-error.ts';
import {
  isObject,
  type JsonObject,
  listOf,
  numberOf,
  objectOf,
  parseJson,
  textOf,
} from '../text/json.ts';
import { counted, quoted } from '../text/wording.ts';
import type { Track, TrackPoint } from '../track.ts';
import { PointCollector } from '../tracks/collector.ts';
import { M_PER_FOOT } from '../units.ts';
import { alongM, type Decode, decoderFor } from './directions-encoding.ts';
import { decodeFlexiblePolyline } from './flexible-polyline.ts';
import { readJson } from './json.ts';

const ROUTE_LISTS = ['routes', 'paths', 'matchings', 'trips'];

/** The first route of a reply, as a plan that takes as long as the service says. */
export function readDirections(text: string, reading: Reading): Track | Promise<Track[]> {
  const reply = replyIn(parseJson(text)) ?? objectOf(parseJson(text));
  const routes = reply.trip
    ? [reply.trip, ...listOf(reply.alternates)]
    : ROUTE_LISTS.flatMap((key) => listOf(reply[key]));
  // Matchings are the stretches of one trace, and no alternatives.
  const parts = (reply.matchings ? routes : routes.slice(0, 1)).map(objectOf);
  const route = objectOf(parts[0]);
  const { decode, notices } = decoderFor(reply, route, (way) => lineOf(route, way), reading);
  if (routes.length > parts.length)
    notices.unshift(`Used the first of ${counted(routes.length, 'route')}`);
  const line = parts.flatMap((part) => lineOf(part, decode));
  if (line.length === 0) {
    // An app's own log may have trips and legs too.
    if (/"points"\s*:\s*\[\s*\{/.test(text)) return readJson(text, reading);
    const status = textOf(reply.message ?? reply.error_message ?? reply.status ?? reply.code);
    throw routes.length === 0
      ? new InputError(
          `The reply holds no route${status ? `: ${quoted(status)}` : ''}`,
          'Ask for other places',
        )
      : new InputError(
          "The reply lacks the route's geometry",
          'Ask for its full overview or its steps',
        );
  }
  const points = new PointCollector('point');
  for (const [index, point] of line.entries()) points.add(point, index + 1);
  const durationS = durationOfS({ legs: parts });
  const track = points.finish({ isPlan: true, notices });
  if (durationS && durationS > 0) timeByDistance(track.points, durationS);
  return track;
}

/** Apps keep a reply inside their own wrapper, and client libraries give just its routes. */
function replyIn(value: unknown): JsonObject | undefined {
  if (Array.isArray(value))
    return 'legs' in objectOf(value[0]) ? { routes: value } : replyIn(value[0]);
  if (!isObject(value)) return undefined;
  if (isObject(value.trip) || ROUTE_LISTS.some((key) => Array.isArray(value[key]))) return value;
  if ('legs' in value) return 'locations' in value ? { trip: value } : { routes: [value] };
  return Object.values(value).map(replyIn).find(Boolean);
}

/** Steps are drawn in full, whereas the overview is simplified unless it was asked not to be. */
function lineOf(route: JsonObject, decode: Decode): TrackPoint[] {
  if (route.sections && !route.legs) {
    const sections = listOf(route.sections).map(objectOf);
    return withoutRepeats(sections.flatMap((section) => shapeOf(section, decodeFlexiblePolyline)));
  }
  const legs = listOf(route.legs).map(objectOf);
  const metresPerUnit = route.units === 'miles' ? M_PER_FOOT : 1;
  const steps = legs.flatMap((leg) => listOf(leg.steps)).map(objectOf);
  const lines = [[route], legs, steps].map((parts) => {
    const pieces = parts.map((part) => withProfile(shapeOf(part, decode), part, metresPerUnit));
    return pieces.some(({ length }) => length === 0) ? [] : withoutRepeats(pieces.flat());
  });
  return lines.reduce((fullest, line) => (line.length > fullest.length ? line : fullest));
}

function shapeOf(part: JsonObject, decode: Decode): TrackPoint[] {
  let shape =
    part.geometry ??
    part.shape ??
    part.points ??
    part.polyline ??
    part.encoded_lat_lngs ??
    part.overview_polyline;
  while (isObject(shape)) {
    shape =
      shape.coordinates ??
      shape.points ??
      shape.encodedPolyline ??
      shape.encoded_polyline ??
      shape.geoJsonLinestring;
  }
  if (typeof shape === 'string') return decode(shape);
  return listOf(shape)
    .filter(Array.isArray)
    .map((position) => {
      const [lon = NaN, lat = NaN, altitudeM] = listOf(position).map(numberOf);
      return { lat, lon, altitudeM };
    });
}

const withoutRepeats = (line: TrackPoint[]) =>
  line.filter(({ lat, lon }, at) => lat !== line[at - 1]?.lat || lon !== line[at - 1]?.lon);

/** Valhalla lists a leg's heights apart, one for each `elevation_interval` of the way, and the end's. */
function withProfile(line: TrackPoint[], leg: JsonObject, metresPerUnit: number): TrackPoint[] {
  const heights = listOf(leg.elevation).flatMap((height) => numberOf(height) ?? []);
  const intervalM = (numberOf(leg.elevation_interval) ?? 0) * metresPerUnit;
  if (heights.length < 2 || intervalM <= 0) return line;
  const along = alongM(line);
  return line.map((point, at) => {
    const step = Math.min(Math.floor(along[at]! / intervalM), heights.length - 2);
    const spanM = step === heights.length - 2 ? along.at(-1)! - step * intervalM : intervalM;
    const share = spanM > 0 ? (along[at]! - step * intervalM) / spanM : 1;
    const height = heights[step]! + share * (heights[step + 1]! - heights[step]!);
    return { ...point, altitudeM: height * metresPerUnit };
  });
}

function durationOfS(part: JsonObject): number | undefined {
  const { duration, time, summary, sections, legs = sections, departure, arrival } = part;
  const ownS = numberOf(
    objectOf(duration).value ??
      objectOf(duration).seconds ??
      textOf(duration)?.replace(/s$/, '') ??
      objectOf(summary).time ??
      objectOf(summary).duration,
  );
  if (ownS !== undefined) return ownS;
  if (typeof time === 'number') return time / 1000;
  if (arrival) return (unixMsOf(arrival) - unixMsOf(departure)) / 1000;
  return listOf(legs).reduce<number>((sumS, leg) => sumS + (durationOfS(objectOf(leg)) ?? NaN), 0);
}

const unixMsOf = (stop: unknown) => Date.parse(textOf(objectOf(stop).time) ?? '');

function timeByDistance(points: TrackPoint[], durationS: number): void {
  const along = alongM(points);
  const totalM = along.at(-1)!;
  if (totalM === 0) return;
  for (const [at, point] of points.entries())
    point.unixMs = Math.round((1000 * durationS * along[at]!) / totalM);
}
