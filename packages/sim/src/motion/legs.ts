import { InputError } from '@wayfield/trace-format';
import type { Place, RoutePoint, World } from '@wayfield/world';
import type { Device, Waypoint } from '../scenario/schema.ts';
import { floorAltitudeM } from './pose.ts';

const placeOf = ({ lat, lon, level = 0 }: Waypoint): Place => ({ lat, lon, level });
const atLevel = (place: Place, level: number): Place => ({ ...place, level });
/** Floors are reached by a lift from the street. */
const belowFloors = (place: Place) => atLevel(place, Math.min(0, place.level));

/** Where a route starts, and its way to each further waypoint. Each leg begins where the last ended. */
export function findLegs(
  { route = [], mode, followStreets }: Device,
  world?: World,
): { start: Place; legs: RoutePoint[][] } {
  const streetsTo = (index: number) =>
    route[index] && (route[index].followStreets ?? followStreets) ? world : undefined;

  function legTo(index: number, from: Place): RoutePoint[] {
    const to = placeOf(route[index]!);
    const streets = streetsTo(index);
    if (!streets || onFloorsOfOneBuilding(from, to, streets)) return straight(from, to, world);
    const door = naming(index - 1, () => streets.snap(belowFloors(from), mode));
    const way = naming(index, () => streets.route(door, belowFloors(to), mode));
    const wayIn = to.level > 0 ? straight(way.at(-1)!, to, world).slice(1) : [];
    return [...straight(from, way[0]!, world), ...way.slice(1), ...wayIn];
  }

  const first = placeOf(route[0]!);
  const start = (first.level <= 0 && naming(0, () => streetsTo(1)?.snap(first, mode))) || first;
  const legs: RoutePoint[][] = [];
  for (let index = 1; index < route.length; index++) {
    legs.push(legTo(index, legs.at(-1)?.at(-1) ?? start));
  }
  return { start, legs };
}

/** A straight leg runs at the lower of its levels, and by way of the street between buildings. */
function straight(from: Place, to: Place, world?: World): Place[] {
  const lower = Math.min(from.level, to.level);
  const level = world && !onFloorsOfOneBuilding(from, to, world) ? Math.min(0, lower) : lower;
  const down = from.level === level ? [] : [atLevel(from, level)];
  const up = to.level === level ? [] : [to];
  return [from, ...down, atLevel(to, level), ...up];
}

function onFloorsOfOneBuilding(from: Place, to: Place, world: World): boolean {
  if (Math.max(from.level, to.level) <= 0 || Math.min(from.level, to.level) < 0) return false;
  const buildingAt = (place: Place) =>
    world.viewFrom(place, floorAltitudeM(place, world) + 1).indoors?.id;
  const building = buildingAt(from);
  // Upper levels with no building, such as two points on a viaduct, are joined directly too.
  return building === buildingAt(to) && (building !== undefined || from.level === to.level);
}

function naming<Result>(index: number, find: () => Result): Result {
  try {
    return find();
  } catch (error) {
    throw error instanceof InputError ? error.within(`Waypoint ${index + 1}`) : error;
  }
}
