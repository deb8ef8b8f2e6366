// The positions in one item of a Google Timeline, under the names of each of its formats.

import { distanceM } from '../geodesy.ts';
import { type JsonObject, listOf, numberOf, objectOf, textOf } from '../text/json.ts';
import { parsePair } from '../text/pairs.ts';
import { parseTime } from '../text/times.ts';
import type { TrackPoint } from '../track.ts';

/** Best first: a fix of the phone's, a point of a path, and an end of a visit or a journey. */
export const SOURCES = ['fix', 'path', 'end'] as const;

export interface Entry {
  source: (typeof SOURCES)[number];
  point: TrackPoint & { unixMs: number };
  /** The time as the file has it, with the phone's zone. */
  written: string;
  device?: string;
}

export function* entriesIn(item: JsonObject): Generator<Entry> {
  const edit = objectOf(objectOf(item.rawSignal).signal);
  const fix = objectOf(item.position ?? edit.position ?? ('latitudeE7' in item ? item : undefined));
  yield* entry('fix', fix, fix.timestamp ?? fix.timestampMs, {
    device: textOf(item.deviceTag ?? item.deviceId),
  });

  const segment = objectOf(item.activitySegment ?? item.placeVisit ?? item);
  const duration = objectOf(segment.duration);
  const start = item.startTime ?? duration.startTimestamp ?? duration.startTimestampMs;
  const end = item.endTime ?? duration.endTimestamp ?? duration.endTimestampMs;
  const path = listOf(item.timelinePath ?? objectOf(segment.simplifiedRawPath).points).map(
    objectOf,
  );
  for (const step of path) {
    const afterMs = 60_000 * (numberOf(step.durationMinutesOffsetFromStartTime) ?? 0);
    yield* entry('path', step, step.time ?? step.timestamp ?? step.timestampMs ?? start, {
      afterMs,
    });
  }

  const [visit, journey] = [objectOf(item.visit), objectOf(item.activity)];
  // A deeper level is a place within the visit that is listed already.
  if (numberOf(visit.hierarchyLevel)) return;
  const place = objectOf(visit.topCandidate).placeLocation ?? segment.location;
  const [from] = entry('end', place ?? journey.start ?? segment.startLocation, start);
  const [to] = entry('end', place ?? journey.end ?? segment.endLocation, end);
  if (from) yield from;
  if (from && to && path.length === 0)
    yield* between(from, to, listOf(objectOf(segment.waypointPath).waypoints));
  if (to) yield to;
}

function* entry(
  source: Entry['source'],
  value: unknown,
  time: unknown,
  { afterMs = 0, device }: { afterMs?: number; device?: string } = {},
): Generator<Entry> {
  const place = placeOf(value);
  const written = textOf(time) ?? '';
  const unixMs = place && parseTime(written);
  if (!place || unixMs === undefined) return;
  const fields = objectOf(value);
  const accuracyMm = numberOf(fields.accuracyMm);
  const point = {
    lat: place.lat,
    lon: place.lon,
    unixMs: unixMs + afterMs,
    altitudeM: numberOf(fields.altitudeMeters ?? fields.altitude),
    speedMps: numberOf(fields.speedMetersPerSecond ?? fields.velocity),
    bearingDeg: numberOf(fields.heading),
    accuracyM:
      numberOf(fields.accuracyMeters ?? fields.accuracy) ?? (accuracyMm && accuracyMm / 1000),
    altitudeAccuracyM: numberOf(fields.verticalAccuracy),
  };
  yield { source, point, written, device };
}

function placeOf(value: unknown): TrackPoint | undefined {
  if (typeof value === 'string') return parsePair(value)?.point;
  const fields = objectOf(value);
  const inner = fields.point ?? fields.LatLng ?? fields.latLng;
  if (inner !== undefined) return placeOf(inner);
  const [lat, lon] = [fields.latitudeE7 ?? fields.latE7, fields.longitudeE7 ?? fields.lngE7].map(
    numberOf,
  );
  // Some exports write a negative number as an unsigned one of 32 bits.
  return lat === undefined || lon === undefined
    ? undefined
    : { lat: (lat | 0) / 1e7, lon: (lon | 0) / 1e7 };
}

/** Takeout's waypoints have no times, so they share the journey's by distance. */
function* between(from: Entry, to: Entry, waypoints: unknown[]): Generator<Entry> {
  const places = [from.point, ...waypoints.flatMap((each) => placeOf(each) ?? []), to.point];
  let sumM = 0;
  const alongM = places.map((place, at) => (sumM += distanceM(places[at - 1] ?? place, place)));
  const durationMs = to.point.unixMs - from.point.unixMs;
  for (let at = 1; at < places.length - 1 && sumM > 0; at++) {
    const unixMs = from.point.unixMs + Math.round((durationMs * alongM[at]!) / sumM);
    yield { ...from, point: { ...places[at]!, unixMs } };
  }
}
