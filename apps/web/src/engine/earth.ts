// What the page needs to know of the planet. It decodes no tile itself.

import { locateScenario, type WrittenScenario } from '@wayfield/sim';
import { distanceM, InputError, type LatLon, moveBy } from '@wayfield/trace-format';
import {
  BLOCK_SIDE,
  boundsAround,
  boundsContain,
  Earth,
  type NamedPlace,
  type Region,
  type TerrainData,
  type TileSet,
  type Transmitter,
  type Wanted,
  type World,
  type WorldData,
} from '@wayfield/world';
import { type FoundNames, keyOfName } from '../model/named.ts';
import type { FetchTile, PlanetMap } from '../model/planet.ts';

/** Further away, an access point is neither heard nor drawn. */
const ACCESS_POINTS_M = 600;
const HILL_SPACING_M = 30;
/** On each side, which is one block of terrain. */
const EXCERPT_M = BLOCK_SIDE * HILL_SPACING_M;

export function tileSetOf({ heightsCredit: credit, ...map }: PlanetMap, fetch: FetchTile): TileSet {
  const heights: TileSet['heights'] =
    credit === undefined ? undefined : { credit, tile: (id) => fetch('heights', id) };
  return { ...map, heights, tile: (id) => fetch('tiles', id) };
}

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

/** What stands round a place, as a world file would hold it: its hills, buildings, bridges and tunnels. */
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
    groundM: world.groundM(place),
    terrain:
      world instanceof Earth && world.hasHills
        ? hillsAround(world.around(place), place)
        : undefined,
    buildings: buildings.filter(({ prisms }) => reachesIn(prisms[0]!.polygon[0])),
    streets: streets.filter((each) => (each.structure || each.level < 0) && reachesIn(each.points)),
    areas: [],
    landmarks: [],
    transmitters: [],
  };
}

function hillsAround(region: Region, origin: LatLon): TerrainData {
  const blocks = [-1, 0].flatMap((column) =>
    [-1, 0].map((row) => ({
      column,
      row,
      heightsM: Array.from({ length: BLOCK_SIDE ** 2 }, (_, index) => {
        const east = column * BLOCK_SIDE + (index % BLOCK_SIDE);
        const north = row * BLOCK_SIDE + Math.floor(index / BLOCK_SIDE);
        return region.groundM(moveBy(origin, east * HILL_SPACING_M, north * HILL_SPACING_M));
      }),
    })),
  );
  return { origin, spacingM: HILL_SPACING_M, blocks };
}
