// The way of a device that is sent on in mid-run: from where it is, at its speed and heading.

import { distanceM, interpolate, moveAlong, wrap180 } from '@wayfield/trace-format';
import type { Mode, Place, RoutePoint, World } from '@wayfield/world';
import type { Device, Waypoint } from '../scenario/schema.ts';
import { type Destination, RUN_ON_MS } from '../scenario/steering.ts';
import { keepsToWays, WALK_BACK_M } from './legs.ts';
import { HANDLING, isOnFoot, isRidden } from './modes.ts';
import { type Motion, type Pose, wholeSecondsMs } from './pose.ts';
import { planRoute, type RoutePlan } from './route.ts';

const LOOK_EVERY_MS = 20;
/** A turn that is begun is finished, if that takes no longer. */
const TURN_MS = 4000;
const TURN_STEP_MS = 200;
const ON_STREET_M = 0.05;
const THERE_M = 0.5;
/** Whoever is beside the street joins it up to so far along. */
const MERGE_M = 10;
const CLIMB_MPS = 1;

export interface Traveller {
  device: Device;
  world?: World;
  seed: number;
}

/** Follows on from `before` at `fromMs`, and ends on arrival. A passenger first finishes the ride. */
export function planTrip(
  before: Motion,
  fromMs: number,
  to: Destination,
  traveller: Traveller,
): Motion {
  const { device } = traveller;
  const mode = to.mode ?? device.mode;
  const isCarried = ({ mode: now, aloftM }: Pose) =>
    now !== undefined && !isOnFoot(now) && !isRidden(now) && (now !== mode || Boolean(aloftM));
  let leaveMs = fromMs;
  // A track's flight may have no end on the ground.
  const lastMs = device.track === undefined ? before.durationMs : fromMs;
  while (leaveMs < lastMs && isCarried(before.poseAt(leaveMs))) leaveMs += 1000;
  const trip = setOut(before, leaveMs, { ...to, mode }, traveller);
  if (leaveMs === fromMs) return trip;
  return {
    durationMs: trip.durationMs,
    poseAt: (timeMs) => (timeMs <= leaveMs ? before : trip).poseAt(timeMs),
  };
}

function setOut(
  before: Motion,
  fromMs: number,
  to: Destination & { mode: Mode },
  { device, world, seed }: Traveller,
): Motion {
  const pose = before.poseAt(fromMs);
  const { mode = device.mode } = pose;
  // From a floor, or in another mode, the route itself finds the way to the street.
  const goesOn = mode === to.mode && pose.level <= 0 && keepsToWays(to, device);
  const streets = goesOn ? world : undefined;
  const runOn = runOnFrom(before, fromMs, HANDLING[mode].brakingMps2, (place) =>
    streets ? distanceM(place, streets.snap(place, mode)) < ON_STREET_M : true,
  );
  // Whoever has never moved faces nowhere.
  const hasHeading = pose.speedMps > 0 || distanceM(before.poseAt(0), pose) > 0;
  const onward = streets ? wayOn(runOn.at(-1)!, hasHeading, to, streets) : [];
  const { speedLimitMps } = onward[0] ?? {};
  const way = [...runOn.map((place) => ({ ...placeOf(place), speedLimitMps })), ...onward];
  const end = placeOf(way.at(-1)!);
  const parked = isOnFoot(mode) && isRidden(to.mode) ? parkedAt(before, fromMs, to.mode) : [];
  const route: Waypoint[] = [
    end,
    { ...end, mode, followStreets: onward.length > 0 },
    ...parked.map((place) => ({ ...place, mode })),
    ...(streets && (to.level ?? 0) <= 0 ? [] : [to]),
  ];
  const plan = planRoute({ ...device, route }, world, seed, { way, speedMps: pose.speedMps });
  return continuing(pose, fromMs, plan);
}

/** By street from where a traveller can turn, to the door of a place. None if that is here. */
function wayOn(from: Pose, hasHeading: boolean, to: Destination & { mode: Mode }, streets: World) {
  const door = streets.snap(placeOf({ ...to, level: Math.min(0, to.level ?? 0) }), to.mode);
  if (from.level === door.level && distanceM(from, door) < THERE_M) return [];
  const start = { ...placeOf(from), headingDeg: hasHeading ? from.bearingDeg : undefined };
  return merging(from, streets.route(start, door, to.mode));
}

/** Where a walker left a vehicle of this kind, if it is near enough to go back for. */
function parkedAt(before: Motion, nowMs: number, mode: Mode): Place[] {
  const here = before.poseAt(nowMs);
  const isWalking = (timeMs: number) => isOnFoot(before.poseAt(timeMs).mode ?? mode);
  let timeMs = nowMs;
  for (const stepMs of [5000, 100])
    while (timeMs >= stepMs && isWalking(timeMs - stepMs)) timeMs -= stepMs;
  const left = before.poseAt(Math.max(0, timeMs - 100));
  return left.mode === mode && distanceM(left, here) <= WALK_BACK_M ? [placeOf(left)] : [];
}

/** The plan on the run's clock, with what a route knows nothing of. */
function continuing(pose: Pose, fromMs: number, { motion, lengthM }: RoutePlan): Motion {
  // A track has heights of its own, and a lift may be between two floors.
  const aboveM = pose.altitudeM - motion.poseAt(0).altitudeM;
  const settlesMs = Math.min(motion.durationMs, (1000 * Math.abs(aboveM)) / CLIMB_MPS);
  return {
    durationMs: wholeSecondsMs(fromMs + motion.durationMs),
    poseAt(timeMs) {
      const sinceMs = Math.max(0, timeMs - fromMs);
      const next = { ...motion.poseAt(sinceMs), teleports: pose.teleports };
      if (sinceMs < settlesMs) next.altitudeM += aboveM * (1 - sinceMs / settlesMs);
      if (lengthM === 0) next.bearingDeg = pose.bearingDeg;
      return next;
    },
  };
}

const placeOf = ({ lat, lon, level }: Place): Place => ({ lat, lon, level });

/**
 * The corners of the way that the device keeps to for as far as it needs to stop. From the last of
 * them any turn can be made, and a lawful way has led there.
 */
function runOnFrom(
  before: Motion,
  fromMs: number,
  brakingMps2: number,
  isOnStreet: (place: Place) => boolean,
): Pose[] {
  const corners = [before.poseAt(fromMs)];
  let [last, sinceMs] = [corners[0]!, 0];
  let leftM = last.speedMps ** 2 / brakingMps2 / 2;

  function goOn(): boolean {
    if (last.speedMps === 0 || sinceMs >= RUN_ON_MS) return false;
    const next = before.poseAt(fromMs + (sinceMs += LOOK_EVERY_MS));
    if (next.teleports !== last.teleports || Math.max(next.level, last.level) > 0) return false;
    const isCorner =
      Math.abs(wrap180(next.bearingDeg - last.bearingDeg)) > 0.01 || next.level !== last.level;
    if (isCorner && last !== corners[0]) corners.push(last);
    leftM -= distanceM(last, next);
    last = next;
    return true;
  }

  while (leftM > 0 && goOn());
  if (leftM > THERE_M) {
    // The way ends abruptly, as a track or steering by hand does.
    last = { ...last, ...moveAlong(last, last.bearingDeg, leftM) };
  } else {
    const untilMs = sinceMs + TURN_MS;
    while (sinceMs < untilMs && (sinceMs % TURN_STEP_MS > 0 || !isOnStreet(last)) && goOn());
  }
  return last === corners.at(-1) ? corners : [...corners, last];
}

/** Without the sidestep onto the street that a way begins with. */
function merging(from: Place, way: RoutePoint[]): RoutePoint[] {
  const [door, next] = way;
  if (!door || !next) return way;
  const asideM = distanceM(from, door);
  if (asideM < ON_STREET_M && door.level === from.level) return way.slice(1);
  const share = Math.min(MERGE_M, 4 * asideM) / distanceM(door, next);
  return share < 1
    ? [{ ...door, ...interpolate(door, next, share) }, ...way.slice(1)]
    : way.slice(1);
}
