// The way of a device that is sent on in mid-run: from where it is, at its speed and heading.

import { distanceM, interpolate, moveAlong } from '@wayfield/trace-format';
import type { Place, RoutePoint, World } from '@wayfield/world';
import type { Device } from '../scenario/schema.ts';
import { type Destination, RUN_ON_MS } from '../scenario/steering.ts';
import { HANDLING } from './modes.ts';
import { type Motion, type Pose, wholeSecondsMs } from './pose.ts';
import { planRoute } from './route.ts';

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

/** Follows on from `before` at `fromMs`, and ends on arrival. */
export function planTrip(
  before: Motion,
  fromMs: number,
  destination: Destination,
  { device, world, seed }: Traveller,
): Motion {
  const { mode } = device;
  const pose = before.poseAt(fromMs);
  const to = { ...destination, level: destination.level ?? 0 };
  // From a floor, the route itself finds the way down to the street.
  const streets = device.followStreets && pose.level <= 0 ? world : undefined;
  const runOn = runOnFrom(before, fromMs, HANDLING[mode].brakingMps2, (place) =>
    streets ? distanceM(place, streets.snap(place, mode)) < ON_STREET_M : true,
  );
  let way: RoutePoint[] = runOn.map(placeOf);
  if (streets) {
    const last = runOn.at(-1)!;
    const door = streets.snap({ ...to, level: Math.min(0, to.level) }, mode);
    // Whoever has never moved faces nowhere.
    const hasHeading = pose.speedMps > 0 || distanceM(before.poseAt(0), pose) > 0;
    const from = { ...placeOf(last), headingDeg: hasHeading ? last.bearingDeg : undefined };
    const isThere = last.level === door.level && distanceM(last, door) < THERE_M;
    const onward = isThere ? [] : merging(last, streets.route(from, door, mode));
    const { speedLimitMps } = onward[0] ?? {};
    way = [...way.map((place) => ({ ...place, speedLimitMps })), ...onward];
    if (to.level <= 0) Object.assign(to, placeOf(way.at(-1)!), { followStreets: false });
  }
  const route = [placeOf(way.at(-1)!), to];
  const approach = { way, speedMps: pose.speedMps };
  const { motion, lengthM } = planRoute({ ...device, route }, world, seed, approach);
  // A track has heights of its own, and a lift may be between two floors.
  const aboveM = pose.altitudeM - motion.poseAt(0).altitudeM;
  return {
    durationMs: wholeSecondsMs(fromMs + motion.durationMs),
    poseAt(timeMs) {
      const sinceMs = timeMs - fromMs;
      const next = { ...motion.poseAt(sinceMs), teleports: pose.teleports };
      const leftM = Math.abs(aboveM) - (CLIMB_MPS * sinceMs) / 1000;
      if (leftM > 0) next.altitudeM += Math.sign(aboveM) * leftM;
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
    const isCorner = next.bearingDeg !== last.bearingDeg || next.level !== last.level;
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
