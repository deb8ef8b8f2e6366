import { bearingDeg, distanceM, interpolate, type TrackPoint } from '@wayfield/trace-format';
import type { Mode, World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import { heightsFlownM } from './airborne.ts';
import { SAME_SPOT_M } from './corners.ts';
import { coverWhereLow } from './flights.ts';
import { floorAltitudeM, type Motion, type Pose, wholeSecondsMs } from './pose.ts';

export type TimedPoint = TrackPoint & { timeMs: number; level?: number };

/** Passes through each point at its time, by the shortest way and at steady speeds. */
export function trackMotion(points: TimedPoint[], world?: World, mode?: Mode): Motion {
  const aloftM = heightsFlownM(points, world, mode);
  coverWhereLow(points, aloftM, world);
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
      const lengthM = distanceM(from, to);
      const pose: Pose = {
        ...interpolate(from, to, share),
        level: to.level ?? 0,
        altitudeM: altitudeOfM(from) + share * (altitudeOfM(to) - altitudeOfM(from)),
        speedMps: (lengthM * 1000) / spanMs,
        bearingDeg: lengthM < SAME_SPOT_M ? bearingsDeg[index]! : bearingDeg(from, to, share),
      };
      const [fromM, toM] = [aloftM[index]!, aloftM[index + 1] ?? aloftM[index]!];
      if (fromM + toM === 0) return pose;
      return { ...pose, mode: 'fly', aloftM: fromM + share * (toM - fromM) };
    },
  };
}

/** A device that stands keeps the bearing that it came with, or at first the one it will leave with. */
function bearingsAlong(points: TimedPoint[]): number[] {
  const moves = points.map((from, index) => {
    const to = points[index + 1] ?? from;
    return distanceM(from, to) < SAME_SPOT_M ? undefined : bearingDeg(from, to, 1);
  });
  let headingDeg = moves.find((move) => move !== undefined) ?? 0;
  return moves.map((move) => (headingDeg = move ?? headingDeg));
}
