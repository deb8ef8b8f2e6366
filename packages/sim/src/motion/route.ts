import { distanceM, InputError, interpolate } from '@wayfield/trace-format';
import { type Place, type RoutePoint, STOREY_HEIGHT_M, type World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Device } from '../scenario/schema.ts';
import { type Knot, knotAt, roundCorners, SAME_SPOT_M } from './corners.ts';
import { findLegs } from './legs.ts';
import { type Halt, withRedLights } from './lights.ts';
import { HANDLING, PACE_MPS } from './modes.ts';
import { pace } from './pacing.ts';
import { type Phase, Phases } from './phases.ts';
import { floorAltitudeM, type Motion, wholeSecondsMs } from './pose.ts';
import { acrossTeleports, hasTeleports } from './teleports.ts';

const LIFT_S_PER_LEVEL = 3;
const LONE_WAYPOINT_S = 60;
/** Over this length, a line that is straight in degrees keeps its bearing and its scale. */
const LONGEST_SEGMENT_M = 5000;
const LONGEST_ROUTE_M = 50_000_000;

export interface RoutePlan {
  /** `legs[i]` ends at waypoint `i + 1`. A teleport's has only that place. */
  legs: Place[][];
  motion: Motion;
  /** When each waypoint is reached. */
  arrivalsMs: number[];
  lengthM: number;
  notices: string[];
}

/** How a device that is sent on in mid-run comes to a route's first waypoint, where it does not stop. */
export interface Approach {
  /** From where it is. This becomes part of the first leg. */
  way: RoutePoint[];
  /** At the start of that way. */
  speedMps: number;
}

/** The seed decides the waits at traffic lights. */
export function planRoute(device: Device, world?: World, seed = 1, approach?: Approach): RoutePlan {
  const { route = [] } = device;
  if (route.length === 0) throw new InputError('The route is empty', 'Add a waypoint');
  if (hasTeleports(route))
    return acrossTeleports(route, (part) => planRoute({ ...device, route: part }, world, seed));
  const { start: first, legs } = findLegs(device, world);
  const start = approach?.way[0] ?? first;
  if (approach) legs[0] = [...approach.way, ...legs[0]!];
  const lengthM = legs.reduce((sumM, leg) => sumM + lengthOfM(leg), 0);
  if (lengthM > LONGEST_ROUTE_M) {
    throw new InputError(
      `The route is longer than ${LONGEST_ROUTE_M / 1000} km`,
      'Look for a mistyped waypoint, or split the route',
    );
  }
  world?.cover([start, ...legs.flat()]);
  const handling = HANDLING[device.mode];
  const knots = roundCorners(
    knotsAlong(start, withRedLights(legs, device, seed), device),
    handling.cornerM,
  );
  const { phases, arrivalsMs } = pace(knots, handling, approach?.speedMps);
  const wantsStreets = route.slice(1).some((to) => to.followStreets ?? device.followStreets);
  const notices =
    wantsStreets && !world ? ['With no world there are no streets: legs are straight lines.'] : [];
  return { legs, motion: motionThrough(phases, world), arrivalsMs, lengthM, notices };
}

function lengthOfM(leg: Place[]): number {
  return leg.reduce((sumM, place, index) => sumM + distanceM(leg[index - 1] ?? place, place), 0);
}

function knotsAlong(start: Place, legs: Halt[][], device: Device): Knot[] {
  const { route = [], mode } = device;
  const knots: Knot[] = [knotAt(start, start.level, 0)];
  const wait = (waitS: number) => (knots.at(-1)!.waitS = (knots.at(-1)!.waitS ?? 0) + waitS);

  function extendTo(place: Place, topSpeedMps: number) {
    const last = knots.at(-1)!;
    const lengthM = distanceM(last, place);
    if (lengthM >= SAME_SPOT_M) {
      const count = Math.ceil(lengthM / LONGEST_SEGMENT_M);
      for (let i = 1; i <= count; i++)
        knots.push(knotAt(interpolate(last, place, i / count), place.level, topSpeedMps));
    } else if (Math.max(last.level, place.level) > 0) {
      const step = Math.sign(place.level - last.level);
      for (let level = last.level; level !== place.level; level += step) {
        // A route that begins with a lift is first seen on the floor that it names.
        wait(knots.length === 1 ? 1 : 0);
        knots.push(knotAt(last, level + step, topSpeedMps));
        wait(LIFT_S_PER_LEVEL);
      }
    }
  }

  route.forEach((waypoint, index) => {
    const leg = legs[index - 1] ?? [];
    for (const point of leg) {
      const streetMps = mode === 'drive' ? point.speedLimitMps : undefined;
      extendTo(point, waypoint.speedMps ?? device.speedMps ?? streetMps ?? PACE_MPS[mode]);
      if (point.waitS) wait(point.waitS);
    }
    const dwellS = waypoint.dwellS ?? (route.length === 1 ? LONE_WAYPOINT_S : 0);
    const [last, goal] = [knots.at(-1)!, leg.at(-1) ?? start];
    // A stop at the mouth of a tunnel is on the side that the waypoint names.
    if (last.level !== goal.level && (dwellS > 0 || index === route.length - 1)) {
      wait(0);
      knots.push(knotAt(last, goal.level, last.topSpeedMps));
      wait(0);
    }
    knots.at(-1)!.arrivals++;
    if (dwellS > 0) wait(dwellS);
  });
  return knots;
}

function motionThrough(phases: Phase[], world?: World): Motion {
  const packed = new Phases(phases);
  const changes = levelChanges(phases);

  /** The level changes at once, but the altitude takes a moment to follow. */
  function levelsBehind(timeMs: number): number {
    let levels = 0;
    for (let index = lastAtOrBefore(changes, timeMs); index > 0; index--) {
      const share = 1 - (timeMs - changes[index]!.timeMs) / (LIFT_S_PER_LEVEL * 1000);
      if (share <= 0) break;
      levels += share * (changes[index - 1]!.level - changes[index]!.level);
    }
    return levels;
  }

  return {
    durationMs: wholeSecondsMs(phases.at(-1)!.timeMs),
    poseAt(timeMs) {
      const { lat, lon, level, speedMps, bearingDeg } = packed.progressAt(timeMs);
      const floorM = floorAltitudeM({ lat, lon, level }, world);
      const altitudeM = floorM + levelsBehind(timeMs) * STOREY_HEIGHT_M;
      return { lat, lon, level, altitudeM, speedMps, bearingDeg };
    },
  };
}

function levelChanges(phases: Phase[]): { timeMs: number; level: number }[] {
  return phases
    .filter(({ segment }, index) => segment.to.level !== phases[index - 1]?.segment.to.level)
    .map(({ segment, timeMs }) => ({ timeMs, level: segment.to.level }));
}
