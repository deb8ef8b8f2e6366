import { distanceM, InputError } from '@wayfield/trace-format';
import { keyOf, type Place, type RoutePoint, STOREY_HEIGHT_M, type World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Device } from '../scenario/schema.ts';
import { type Knot, roundCorners } from './corners.ts';
import { inFlight } from './flights.ts';
import { knotsAlong, LIFT_S_PER_LEVEL } from './knots.ts';
import { by, findLegs, keepsToWays, type Step } from './legs.ts';
import { withRedLights } from './lights.ts';
import { atNaturalPace } from './natural-pace.ts';
import { pace } from './pacing.ts';
import { type Phase, Phases } from './phases.ts';
import { floorAltitudeM, type Motion, wholeSecondsMs } from './pose.ts';
import { acrossTeleports, hasTeleports } from './teleports.ts';

const LONGEST_ROUTE_M = 50_000_000;

export interface RoutePlan {
  start: Step;
  /** `legs[i]` ends at waypoint `i + 1`. A teleport's has only that place. */
  legs: Step[][];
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

/** The seed decides the waits at traffic lights, and how a natural pace wanders. */
export function planRoute(device: Device, world?: World, seed = 1, approach?: Approach): RoutePlan {
  const { route = [] } = device;
  if (route.length === 0) throw new InputError('The route is empty', 'Add a waypoint');
  if (hasTeleports(route))
    return acrossTeleports(route, (part) => planRoute({ ...device, route: part }, world, seed));
  const { start: first, legs } = findLegs(device, world, { isUsers: !approach });
  const way = by(first.mode, approach?.way ?? []);
  const start = way[0] ?? first;
  if (approach) legs[0] = [...way, ...legs[0]!];
  const lengthM = legs.reduce((sumM, leg) => sumM + lengthOfM(leg), 0);
  if (lengthM > LONGEST_ROUTE_M) {
    throw new InputError(
      `The route is longer than ${LONGEST_ROUTE_M / 1000} km`,
      'Look for a mistyped waypoint, or split the route',
    );
  }
  const halts = withRedLights(legs, device, seed);
  const knots = roundCorners(
    knotsAlong(start, halts, world ? device : { ...device, followStreets: false }),
  );
  if (world) coverTheGround(knots, world);
  // With the place in it, each trip of a day has a pace of its own.
  const key = keyOf(seed, device.id, 'pace', `${start.lat},${start.lon}`);
  const paced = device.naturalPace ? atNaturalPace(knots, key, world) : knots;
  const { phases, arrivalsMs } = pace(paced, approach?.speedMps);
  const wantsStreets = route.slice(1).some((to) => keepsToWays(to, device));
  const notices =
    wantsStreets && !world ? ['With no world there are no streets: legs are straight lines.'] : [];
  return { start, legs, motion: motionThrough(phases, world), arrivalsMs, lengthM, notices };
}

function lengthOfM(leg: Place[]): number {
  return leg.reduce((sumM, place, index) => sumM + distanceM(leg[index - 1] ?? place, place), 0);
}

/** A flight covers what it needs once its heights are known. */
function coverTheGround(knots: Knot[], world: World): void {
  let from = 0;
  for (let to = 1; to <= knots.length; to++) {
    if (knots[to] && knots[to]!.gait.mode !== 'fly') continue;
    if (from === 0 || to - from > 1) world.cover(knots.slice(from, to));
    from = to;
  }
}

function motionThrough(phases: Phase[], world?: World): Motion {
  const packed = new Phases(phases);
  const flownAt = inFlight(phases, (timeMs) => packed.progressAt(timeMs), world);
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
      const flown = flownAt(timeMs);
      if (flown) return flown;
      const { lat, lon, level, speedMps, bearingDeg, mode } = packed.progressAt(timeMs);
      const floorM = floorAltitudeM({ lat, lon, level }, world);
      const altitudeM = floorM + levelsBehind(timeMs) * STOREY_HEIGHT_M;
      return { lat, lon, level, altitudeM, speedMps, bearingDeg, mode };
    },
  };
}

function levelChanges(phases: Phase[]): { timeMs: number; level: number }[] {
  return phases
    .filter(({ segment }, index) => segment.to.level !== phases[index - 1]?.segment.to.level)
    .map(({ segment, timeMs }) => ({ timeMs, level: segment.to.level }));
}
