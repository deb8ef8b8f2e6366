// What the page needs to know of the planet. It decodes no tile itself.

import { locateScenario, type WrittenScenario } from '@wayfield/sim';
import { distanceM, InputError, type LatLon } from '@wayfield/trace-format';
import {
  boundsAround,
  boundsContain,
  type NamedPlace,
  type Transmitter,
  type Wanted,
  type World,
  type WorldData,
} from '@wayfield/world';
import { type FoundNames, keyOfName } from '../model/named.ts';

/** Further away, an access point is neither heard nor drawn. */
const ACCESS_POINTS_M = 600;
const EXCERPT_M = 950;

/** Each name is looked for where a run would look, and one that is not found stops no other. */
export function findNames(world: World, scenario: WrittenScenario): FoundNames {
  const found: FoundNames = new Map();
  function find(name: string, wanted?: Wanted): NamedPlace {
    try {
      const place = world.find(name, wanted);
      found.set(keyOfName(name, wanted), place);
      return place;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.set(keyOfName(name, wanted), { problem: error.problem, remedy: error.remedy });
      return { name, kind: 'place', level: 0, lat: 0, lon: 0, ...wanted?.around };
    }
  }
  locateScenario(scenario, { find });
  return found;
}

export function transmittersNear(world: World, places: LatLon[]): Transmitter[] {
  const near = places.flatMap((place) =>
    world
      .around(place)
      .data.transmitters.filter(
        (each) => each.kind === 'cell' || distanceM(each, place) < ACCESS_POINTS_M,
      ),
  );
  return [...new Set(near)];
}

/** What stands round a place, as a world file would hold it: its buildings, bridges and tunnels. */
export function excerptAround(world: World, place: LatLon): WorldData {
  const bounds = boundsAround([place], EXCERPT_M);
  const { buildings, streets } = world.within(bounds);
  const reachesIn = (points: LatLon[]) => points.some((point) => boundsContain(bounds, point));
  const { name, seed, credit } = world;
  return {
    name,
    seed,
    credit,
    bounds,
    groundM: 0,
    buildings: buildings.filter(({ prisms }) => reachesIn(prisms[0]!.polygon[0])),
    streets: streets.filter((each) => (each.structure || each.level < 0) && reachesIn(each.points)),
    areas: [],
    landmarks: [],
    transmitters: [],
  };
}
