import { distanceM } from '@wayfield/trace-format';
import type { Mode } from '@wayfield/world';
import type { Device, Waypoint } from '../scenario/schema.ts';
import { type Knot, knotAt, SAME_SPOT_M } from './corners.ts';
import { keepsToWays, type Step } from './legs.ts';
import type { Halt } from './lights.ts';
import { HANDLING, ownPaceMps, PACE_MPS } from './modes.ts';

export const LIFT_S_PER_LEVEL = 3;
const LONE_WAYPOINT_S = 60;
/** These go as fast as their way allows. */
const LIMITED: Mode[] = ['drive', 'rail', 'boat'];

/** The legs as one path, with its speeds and its halts: for lifts, lights, dwells and boarding. */
export function knotsAlong(start: Step, legs: Halt[][], device: Device): Knot[] {
  const { route = [] } = device;
  const knots = [knotAt(start, goingTo(start, route[0]!, device))];
  const wait = (waitS: number) => (knots.at(-1)!.waitS = (knots.at(-1)!.waitS ?? 0) + waitS);
  let movedBy: Mode | undefined;

  function extendTo(step: Step, waypoint: Waypoint) {
    const last = knots.at(-1)!;
    const going = goingTo(step, waypoint, device);
    if (distanceM(last, step) >= SAME_SPOT_M) {
      if (movedBy && movedBy !== step.mode) {
        const boardingS = Math.max(HANDLING[movedBy].boardingS, HANDLING[step.mode].boardingS);
        if (boardingS > 0) wait(boardingS);
      }
      movedBy = step.mode;
      knots.push(knotAt(step, going));
    } else if (Math.max(last.level, step.level) > 0) {
      const up = Math.sign(step.level - last.level);
      for (let level = last.level; level !== step.level; level += up) {
        // A route that begins with a lift is first seen on the floor that it names.
        wait(knots.length === 1 ? 1 : 0);
        knots.push(knotAt(last, { ...going, level: level + up }));
        wait(LIFT_S_PER_LEVEL);
      }
    }
  }

  route.forEach((waypoint, index) => {
    const leg = legs[index - 1] ?? [];
    for (const step of leg) {
      extendTo(step, waypoint);
      if (step.waitS) wait(step.waitS);
    }
    const dwellS = waypoint.dwellS ?? (route.length === 1 ? LONE_WAYPOINT_S : 0);
    const [last, { level }] = [knots.at(-1)!, leg.at(-1) ?? start];
    // A stop at the mouth of a tunnel is on the side that the waypoint names.
    if (last.level !== level && (dwellS > 0 || index === route.length - 1)) {
      wait(0);
      knots.push(knotAt(last, { ...last, level }));
      wait(0);
    }
    knots.at(-1)!.arrivals++;
    if (dwellS > 0) wait(dwellS);
  });
  return knots;
}

/** A waypoint's speed is kept exactly, but not on a ferry or on the walk to its vehicle. */
function goingTo({ mode, level, speedLimitMps }: Step, waypoint: Waypoint, device: Device) {
  const setMps = mode === (waypoint.mode ?? device.mode) ? waypoint.speedMps : undefined;
  const limitMps = LIMITED.includes(mode) ? speedLimitMps : undefined;
  const isNatural = device.naturalPace === true && setMps === undefined;
  return {
    level,
    topSpeedMps: setMps ?? ownPaceMps(device, mode) ?? limitMps ?? PACE_MPS[mode],
    gait: { mode, isOnWay: keepsToWays(waypoint, device), isNatural },
  };
}
