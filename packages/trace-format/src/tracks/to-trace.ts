import type { Fix, Trace, TraceEvent } from '../events.ts';
import { bearingDeg, distanceM, interpolate } from '../geodesy.ts';
import { inTimeOrder } from '../present.ts';
import { RELEASE } from '../release.ts';
import { round2, roundBearing, roundCoordinate } from '../rounding.ts';
import { counted } from '../text/wording.ts';
import type { Track } from '../track.ts';
import { type Schedule, scheduleOf, type TimedPoint, type TimingOptions } from './timing.ts';

/** What the device of a file that has only one is called. */
export const ONLY_DEVICE = 'phone';
const GAP = 'gap in the recording';
/** A plan that takes weeks is filled in more coarsely, to keep its size in hand. */
const MAX_FILLED_FIXES = 500_000;

export interface TraceOptions extends TimingOptions {
  /**
   * For playing: adds fixes at this interval along legs that were planned and not recorded, so
   * that the device moves along them. Without it there is one fix for each point.
   */
  fillEveryMs?: number;
}

/** A track as a phone's fused fixes, with no noise added. */
export function trackToTrace(
  track: Track,
  options: TraceOptions,
): { trace: Trace; notices: string[] } {
  const schedule = scheduleOf(track, options);
  const { start, points, timesMs, intervalMs, followsOutage, notices } = schedule;
  const stepMs = Math.max(
    options.fillEveryMs ?? Infinity,
    Math.ceil((timesMs.at(-1) ?? 0) / MAX_FILLED_FIXES),
  );

  const events: TraceEvent[] = [];
  let outages = 0;
  let fix: Fix | undefined;
  for (let index = 0; index < points.length; index++) {
    fix = movingFix(schedule, index, fix?.bearingDeg);
    events.push(fix);
    if (index === points.length - 1) break;

    const nextMs = timesMs[index + 1]!;
    const isPlanned =
      track.isPlan ||
      points[index]!.unixMs === undefined ||
      points[index + 1]!.unixMs === undefined;
    if (followsOutage(index + 1)) {
      // The loss shows when the next fix is due and does not come.
      const timeMs = fix.timeMs + Math.floor(Math.min(intervalMs, (nextMs - fix.timeMs) / 2));
      events.push({ type: 'no-fix', device: ONLY_DEVICE, timeMs, provider: 'fused', reason: GAP });
      outages++;
    } else if (isPlanned) {
      for (let timeMs = fix.timeMs + stepMs; timeMs < nextMs; timeMs += stepMs) {
        events.push(fixOnLeg(schedule, index, timeMs, fix.bearingDeg));
      }
    }
  }
  for (const event of track.isPlan ? [] : events) {
    if (event.type === 'fix' && event.altitudeM !== undefined)
      event.recordedAbove = track.wasEllipsoidal ? 'ellipsoid' : 'sea-level';
  }
  if (outages > 0)
    notices.push(
      `The recording has ${counted(outages, 'gap')} with no fix; --gap sets how long one must be`,
    );
  return {
    trace: {
      header: {
        format: 'wayfield-trace',
        version: 1,
        start,
        release: RELEASE,
        devices: [ONLY_DEVICE],
      },
      events,
    },
    notices,
  };
}

/** The tracks of one file as one trace, with a device for each, on the clock that they share. */
export function tracksToTrace(
  tracks: Track[],
  options: TraceOptions,
): { trace: Trace; notices: string[] } {
  const parts = tracks.map((track) => trackToTrace(track, options));
  if (parts.length === 1) return parts[0]!;
  const startsMs = parts.map(({ trace }) => Date.parse(trace.header.start));
  const firstMs = startsMs.reduce((a, b) => Math.min(a, b));
  const devices = tracks.map(({ device = ONLY_DEVICE }) => device);
  const events = parts.flatMap(({ trace }, at) =>
    trace.events.map((event) => ({
      ...event,
      device: devices[at]!,
      timeMs: event.timeMs + startsMs[at]! - firstMs,
    })),
  );
  const header = { ...parts[startsMs.indexOf(firstMs)]!.trace.header, devices };
  const notices = [...new Set(parts.flatMap((part) => part.notices))];
  return { trace: { header, events: inTimeOrder(events) }, notices };
}

/** Leg `n` leads from point `n` to the next. */
function legSpeedMps({ points, timesMs }: Schedule, leg: number): number {
  return (distanceM(points[leg]!, points[leg + 1]!) / (timesMs[leg + 1]! - timesMs[leg]!)) * 1000;
}

function legBearingDeg({ points }: Schedule, leg: number): number | undefined {
  const from = points[leg]!;
  const to = points[leg + 1]!;
  return from.lat === to.lat && from.lon === to.lon ? undefined : bearingDeg(from, to);
}

/** What the point lacks comes from the leg ahead or else the leg behind, never across an outage. */
function movingFix(schedule: Schedule, index: number, lastBearingDeg: number | undefined): Fix {
  const { points, timesMs, followsOutage } = schedule;
  const { lat, lon, altitudeM, speedMps, bearingDeg, accuracyM, altitudeAccuracyM } =
    points[index]!;
  const leg = index + 1 < points.length && !followsOutage(index + 1) ? index : index - 1;
  const hasLeg = leg === index || (leg >= 0 && !followsOutage(index));
  return fixAt({
    lat,
    lon,
    timeMs: timesMs[index]!,
    altitudeM,
    speedMps: speedMps ?? (hasLeg ? legSpeedMps(schedule, leg) : undefined),
    bearingDeg:
      bearingDeg ?? (hasLeg ? (legBearingDeg(schedule, leg) ?? lastBearingDeg) : undefined),
    accuracyM,
    altitudeAccuracyM,
  });
}

function fixOnLeg(
  schedule: Schedule,
  leg: number,
  timeMs: number,
  lastBearingDeg: number | undefined,
): Fix {
  const { points, timesMs } = schedule;
  const [from, to] = [points[leg]!, points[leg + 1]!];
  const share = (timeMs - timesMs[leg]!) / (timesMs[leg + 1]! - timesMs[leg]!);
  const { lat, lon } = interpolate(from, to, share);
  const { altitudeM, accuracyM, altitudeAccuracyM } = from;
  return fixAt({
    lat,
    lon,
    timeMs,
    altitudeM:
      altitudeM === undefined
        ? undefined
        : altitudeM + ((to.altitudeM ?? altitudeM) - altitudeM) * share,
    speedMps: legSpeedMps(schedule, leg),
    bearingDeg: legBearingDeg(schedule, leg) ?? lastBearingDeg,
    accuracyM,
    altitudeAccuracyM,
  });
}

/** A point as a fused fix, rounded as a trace has it. */
export function fixAt(point: TimedPoint, device = ONLY_DEVICE): Fix {
  const fix: Fix = {
    type: 'fix',
    device,
    timeMs: point.timeMs,
    provider: 'fused',
    lat: roundCoordinate(point.lat),
    lon: roundCoordinate(point.lon),
  };
  if (point.altitudeM !== undefined) fix.altitudeM = round2(point.altitudeM);
  if (point.speedMps !== undefined) fix.speedMps = round2(point.speedMps);
  if (point.bearingDeg !== undefined) fix.bearingDeg = roundBearing(point.bearingDeg);
  if (point.accuracyM !== undefined) fix.accuracyM = round2(point.accuracyM);
  if (point.altitudeAccuracyM !== undefined)
    fix.altitudeAccuracyM = round2(point.altitudeAccuracyM);
  return fix;
}
