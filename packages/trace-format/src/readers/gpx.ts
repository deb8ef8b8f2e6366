import { distanceM } from '../geodesy.ts';
import { parseDegrees, parseNumber } from '../text/numbers.ts';
import type { TimeStyle } from '../text/times.ts';
import { walkXml } from '../text/xml.ts';
import type { Track, TrackPoint } from '../track.ts';
import { bestOf, PointCollector } from '../tracks/collector.ts';
import { byTraveller } from '../tracks/travellers.ts';
import { ACCURACY_M_PER_DOP } from '../units.ts';
import { DETAIL_BY_NAME } from './fields.ts';

const TRAVEL_MPS = { least: 0.1, most: 60 };

/** GPX 1.0 and 1.1. Speed, course and accuracy are taken from any extension that names them. */
export function readGpx(text: string, style: TimeStyle): Track[] {
  const [tracks, routes, waypoints] = [
    new PointCollector('line', style),
    new PointCollector('line', style),
    new PointCollector('line', style),
  ];
  const collectors = new Map([
    ['trkpt', tracks],
    ['rtept', routes],
    ['wpt', waypoints],
  ]);
  let current:
    | {
        point: TrackPoint;
        element: string;
        into: PointCollector;
        line: number;
        onward?: TrackPoint[];
      }
    | undefined;
  const trks: { name?: string; points: TrackPoint[] }[] = [];
  let title: string | undefined;
  let isGarminRoute = false;
  let metresPerHdop = ACCURACY_M_PER_DOP;

  walkXml(text, {
    open(element, attributes, line) {
      if (current) {
        // Garmin keeps the way from a route's point to the next inside the first.
        if (element === 'rpt') (current.onward ??= []).push(pointAt(attributes));
        return;
      }
      if (element === 'trk') trks.push({ points: [] });
      const into = collectors.get(element);
      if (into) current = { point: pointAt(attributes), element, into, line };
      else if (element === 'trkseg' || element === 'trk') tracks.startPiece();
      else if (element === 'rte') routes.startPiece();
      // OsmAnd writes Android's accuracy, in metres, as the dilution of precision.
      else if (attributes.creator?.startsWith('OsmAnd')) metresPerHdop = 1;
    },
    close(element, content, parent) {
      if (!current) {
        if (element === 'name' && (parent === 'trk' || parent === 'rte')) title ||= content;
        if (element === 'name' && parent === 'trk') trks.at(-1)!.name = content;
        return;
      }
      const { point, into, line } = current;
      if (element === current.element) {
        into.add(point, line);
        for (const bend of current.onward ?? []) into.add(bend, line);
        isGarminRoute ||= current.onward !== undefined;
        if (into === tracks) trks.at(-1)?.points.push(point);
        current = undefined;
      } else if (element === 'time' && parent === current.element) {
        point.unixMs = into.readTime(content, line);
      } else if (element === 'hdop') {
        point.accuracyM ??= (parseNumber(content) ?? 0) * metresPerHdop;
      } else {
        const detail = DETAIL_BY_NAME.get(element);
        if (detail === 'accuracyM') point.accuracyM = parseNumber(content) ?? point.accuracyM;
        else if (detail) point[detail] ??= parseNumber(content);
      }
    },
  });

  const whole = bestOf(
    [
      { points: tracks, noun: 'track point' },
      { points: routes, noun: 'route point', isPlan: true },
      { points: waypoints, noun: 'waypoint', isPlan: true },
    ],
    title || undefined,
  );
  if (isGarminRoute && whole.isPlan) dropDrawingTimes(whole);
  return trks.length > 1 ? byTraveller(whole, trks) : [whole];
}

/** BaseCamp gives a route's points the times at which they were made, and not when they are reached. */
function dropDrawingTimes({ points, notices }: Track): void {
  const timed = points.filter(({ unixMs }) => unixMs !== undefined);
  const isTravelled = timed.slice(1).every((to, at) => {
    const speedMps = (1000 * distanceM(timed[at]!, to)) / (to.unixMs! - timed[at]!.unixMs!);
    return speedMps > TRAVEL_MPS.least && speedMps < TRAVEL_MPS.most;
  });
  if (isTravelled) return;
  for (const point of timed) point.unixMs = undefined;
  notices.push("Ignored the times of the route's points, which tell when it was drawn");
}

function pointAt({ lat = '', lon = '' }: Record<string, string>): TrackPoint {
  // All fields from the start: adding them one by one costs a long track much time and memory.
  return {
    lat: parseDegrees(lat) ?? NaN,
    lon: parseDegrees(lon) ?? NaN,
    altitudeM: undefined,
    unixMs: undefined,
    speedMps: undefined,
    bearingDeg: undefined,
    accuracyM: undefined,
  };
}
