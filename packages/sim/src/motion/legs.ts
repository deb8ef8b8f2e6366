import { distanceM, InputError } from '@wayfield/trace-format';
import type { Mode, Place, RoutePoint, World } from '@wayfield/world';
import type { Device, Waypoint } from '../scenario/schema.ts';
import { unlessRefused } from '../unless-refused.ts';
import { isOnFoot, isRidden } from './modes.ts';
import { floorAltitudeM } from './pose.ts';

/** Its mode is that of the segment that ends at it. A leg may hold a walk to its vehicle, or a ferry. */
export type Step = RoutePoint & { mode: Mode };

/** Whoever has walked farther than this from their vehicle takes another. */
export const WALK_BACK_M = 1000;
/** So short a way is walked straight, and a waypoint so near to a parking place means that place. */
const FEW_STEPS_M = 30;

const placeOf = ({ lat, lon, level = 0 }: Waypoint): Place => ({ lat, lon, level });
const atLevel = ({ lat, lon }: Place, level: number): Place => ({ lat, lon, level });
/** Floors are reached by a lift from the street. */
const belowFloors = (place: Place) => atLevel(place, Math.min(0, place.level));
export const by = (mode: Mode, points: RoutePoint[]) =>
  points.map((point): Step => ({ ...point, mode: point.ferry ? 'boat' : mode }));

/**
 * Where a route starts, and its way to each further waypoint. Each leg begins where the last ended.
 * An error names its waypoint only in a route that the user wrote.
 */
export function findLegs(
  device: Device,
  world?: World,
  { isUsers = true } = {},
): { start: Step; legs: Step[][] } {
  const { route = [] } = device;
  const naming = <Result>(index: number, find: () => Result) =>
    isUsers ? asWaypoint(index, find) : find();
  const modeTo = (index: number) => route[index]?.mode ?? device.mode;
  const streetsTo = (index: number) =>
    route[index] && keepsToWays(route[index], device) ? world : undefined;

  function wayTo(index: number, from: Place, to: Place): RoutePoint[] {
    const [mode, streets] = [modeTo(index), streetsTo(index)];
    if (mode === 'fly') return atOneLevel(from, to, 0);
    if (!streets || onFloorsOfOneBuilding(from, to, streets)) return straight(from, to, world);
    const wayFrom = (place: Place) => {
      const door = naming(index - 1, () => streets.snap(place, mode));
      return naming(index, () => streets.route(door, belowFloors(to), mode));
    };
    // A train or a car is left in its tunnel by stairs that the map seldom has.
    const mayClimb = index > 1 && from.level < 0 && mode !== modeTo(index - 1);
    const way = mayClimb
      ? (unlessRefused(() => wayFrom(from)) ?? wayFrom(atLevel(from, 0)))
      : wayFrom(belowFloors(from));
    return to.level > 0 ? [...way, ...straight(way.at(-1)!, to, world).slice(1)] : way;
  }

  /** The vehicle that was left for a walk, and the waypoint that named the place. */
  let parked: { mode: Mode; at: Place; waypoint: Place } | undefined;

  function legTo(index: number, from: Step): Step[] {
    const [mode, modeBefore] = [modeTo(index), index > 1 ? modeTo(index - 1) : start.mode];
    const to = placeOf(route[index]!);
    if (isOnFoot(mode) && isRidden(modeBefore))
      parked = { mode: modeBefore, at: from, waypoint: placeOf(route[index - 1]!) };
    const left = parked;
    if (!isOnFoot(mode)) parked = undefined;

    const isFetched = left?.mode === mode && distanceM(from, left.at) <= WALK_BACK_M;
    const isBack =
      parked?.mode === modeTo(index + 1) &&
      to.level === parked.waypoint.level &&
      distanceM(to, parked.waypoint) <= FEW_STEPS_M;
    if (isBack) return by(mode, onFoot(from, parked!.at, streetsTo(index)));

    const way = wayTo(index, isFetched ? left.at : from, to);
    const [door, onward] = [way[0]!, by(mode, way.slice(1))];
    if (distanceM(from, door) === 0 && from.level === door.level) return by(mode, way);
    return isOnFoot(mode) || mode === modeBefore
      ? [...by(mode, straight(from, door, world)), ...onward]
      : [...by('walk', onFoot(from, door, streetsTo(index))), ...onward];
  }

  const [first, mode] = [placeOf(route[0]!), modeTo(Math.min(1, route.length - 1))];
  const door = (first.level <= 0 && naming(0, () => streetsTo(1)?.snap(first, mode))) || first;
  const start = { ...door, mode };
  const legs: Step[][] = [];
  for (let index = 1; index < route.length; index++) {
    legs.push(legTo(index, legs.at(-1)?.at(-1) ?? start));
  }
  return { start, legs };
}

/** Whether the leg that ends at a waypoint follows streets, tracks or ferry lines. */
export function keepsToWays({ mode, followStreets }: Waypoint, device: Device): boolean {
  return (mode ?? device.mode) !== 'fly' && (followStreets ?? device.followStreets);
}

/** To the very spot, by street as far as one leads there. */
function onFoot(from: Place, to: Place, streets?: World): RoutePoint[] {
  const isNear = distanceM(from, to) <= FEW_STEPS_M;
  const way =
    !isNear && unlessRefused(() => streets?.route(atLevel(from, 0), atLevel(to, 0), 'walk'));
  if (!way) return straight(from, to, streets);
  const wayIn = straight(way.at(-1)!, to, streets).slice(1);
  return [...straight(from, way[0]!, streets), ...way.slice(1), ...wayIn];
}

/** A straight leg runs at the lower of its levels, and by way of the street between buildings. */
function straight(from: Place, to: Place, world?: World): Place[] {
  const lower = Math.min(from.level, to.level);
  const level = world && !onFloorsOfOneBuilding(from, to, world) ? Math.min(0, lower) : lower;
  return atOneLevel(from, to, level);
}

function atOneLevel(from: Place, to: Place, level: number): Place[] {
  const down = from.level === level ? [] : [atLevel(from, level)];
  const up = to.level === level ? [] : [atLevel(to, to.level)];
  return [atLevel(from, from.level), ...down, atLevel(to, level), ...up];
}

function onFloorsOfOneBuilding(from: Place, to: Place, world: World): boolean {
  if (Math.max(from.level, to.level) <= 0 || Math.min(from.level, to.level) < 0) return false;
  const buildingAt = (place: Place) =>
    world.viewFrom(place, floorAltitudeM(place, world) + 1).indoors?.id;
  const building = buildingAt(from);
  // Upper levels with no building, such as two points on a viaduct, are joined directly too.
  return building === buildingAt(to) && (building !== undefined || from.level === to.level);
}

function asWaypoint<Result>(index: number, find: () => Result): Result {
  try {
    return find();
  } catch (error) {
    throw error instanceof InputError ? error.within(`Waypoint ${index + 1}`) : error;
  }
}
