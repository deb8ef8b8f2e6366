import { bearingDeg, distanceM, interpolate, type TrackPoint } from '@wayfield/trace-format';
import type { World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import { SAME_SPOT_M } from './corners.ts';
import { floorAltitudeM, type Motion, wholeSecondsMs } from './pose.ts';

export type TimedPoint = TrackPoint & { timeMs: number; level?: number };

/** Passes through each point at its time, in straight lines and at steady speeds. */
export function trackMotion(points: TimedPoint[], world?: World): Motion {
  world?.cover(points);
  const bearingsDeg = bearingsAlong(points);
  const altitudeOfM = ({ lat, lon, level = 0, altitudeM }: TimedPoint) =>
    altitudeM ?? floorAltitudeM({ lat, lon, level }, world);
  return {
    durationMs: wholeSecondsMs(points.at(-1)!.timeMs),
    poseAt(timeMs) {
      const index = Math.max(0, lastAtOrBefore(points, timeMs));
      const from = points[index]!;
      const to = points[index + 1] ?? from;
      const spanMs = to.timeMs - from.timeMs || Infinity;
      const share = Math.max(0, timeMs - from.timeMs) / spanMs;
      return {
        ...interpolate(from, to, share),
        level: to.level ?? 0,
        altitudeM: altitudeOfM(from) + share * (altitudeOfM(to) - altitudeOfM(from)),
        speedMps: (distanceM(from, to) * 1000) / spanMs,
        bearingDeg: bearingsDeg[index]!,
      };
    },
  };
}

/** A device that stands keeps the bearing that it came with, or at first the one it will leave with. */
function bearingsAlong(points: TimedPoint[]): number[] {
  const moves = points.map((from, index) => {
    const to = points[index + 1] ?? from;
    return distanceM(from, to) < SAME_SPOT_M ? undefined : bearingDeg(from, to);
  });
  let headingDeg = moves.find((move) => move !== undefined) ?? 0;
  return moves.map((move) => (headingDeg = move ?? headingDeg));
}
