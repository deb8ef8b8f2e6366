import {
  boundsAround,
  boundsContain,
  checkBounds,
  cornersOf,
  centreOf,
} from '../geometry/bounds.ts';
import type { Bounds, WorldData } from '../model.ts';
import { Extract } from '../osm/extract.ts';
import { readOsm } from '../osm/read-osm.ts';
import type { MapSource } from '../osm/source.ts';
import type { ElevationModel } from '../terrain/sampling.ts';
import { inventAccessPoints } from '../transmitters/access-points.ts';
import { inventCells } from '../transmitters/cells.ts';
import { findAreas } from './areas.ts';
import { type Contents, findContents } from './contents.ts';
import { flatGround, hillyGround, standOn } from './ground.ts';
import { findVenues } from './landmarks.ts';
import { findOtherNames } from './other-names.ts';
import { findTrafficLights } from './traffic-lights.ts';
import { isWantedMultipolygon } from './wanted-tags.ts';

const OSM_CREDIT = '© OpenStreetMap contributors, ODbL';

export interface BuildOptions {
  name: string;
  seed?: number;
  /** The part to cut from a larger map. The rest is dropped as it is read. */
  bbox?: Bounds;
  /** The boxes for which the maps were downloaded. The world's bounds go round them. */
  boxes?: Bounds[];
  /** Without one the ground is level. */
  elevation?: ElevationModel;
  /** Awaited between stages, so that a server can do other work, or cancel by throwing. */
  betweenStages?: () => Promise<void>;
}

/** Makes a world from one or more OSM extracts. The same elements and seed give the same world. */
export async function buildWorld(
  osm: MapSource | MapSource[],
  { name, seed = 1, bbox, boxes, elevation, betweenStages }: BuildOptions,
): Promise<{ data: WorldData; notices: string[] }> {
  if (bbox) checkBounds(bbox, 'The box');
  const extract = new Extract(bbox, isWantedMultipolygon);
  for (const source of [osm].flat()) {
    await readOsm(source, extract);
    await betweenStages?.();
  }
  const contents = findContents(extract, boxes ? boundsAround(boxes.flatMap(cornersOf)) : bbox);
  await betweenStages?.();

  const { bounds, streets, transit, rules } = contents;
  const ground = elevation
    ? await hillyGround(elevation, extract, contents, (boxes ?? [bounds]).map(centreOf))
    : flatGround(extract);
  const buildings = contents.buildings.map((building) => standOn(ground, building));
  const venues = findVenues(extract).filter((venue) => boundsContain(bounds, venue));
  const areas = findAreas(extract, bounds, buildings);
  const trafficLights = findTrafficLights(extract, streets);
  await betweenStages?.();

  const otherNames = findOtherNames(extract, [...streets, ...venues, ...buildings, ...areas]);
  const town = { bounds, buildings, streets, venues, groundM: ground.heightM };
  const data: WorldData = {
    name,
    seed,
    credit: elevation?.credit ? `${OSM_CREDIT}; ${elevation.credit}` : OSM_CREDIT,
    bounds,
    groundM: ground.typicalM,
    buildings,
    streets,
    areas,
    landmarks: venues.map(({ id: _id, servesCustomers: _serves, ...landmark }) => landmark),
    transmitters: [...inventCells(seed, town), ...inventAccessPoints(seed, town)],
    ...(trafficLights.length > 0 && { trafficLights }),
    ...(transit.length > 0 && { transit }),
    rules,
    ...(otherNames.length > 0 && { otherNames }),
    ...(ground.terrain && { terrain: ground.terrain }),
  };
  return { data, notices: noticesOf(contents).concat(ground.notice ?? []) };
}

function noticesOf({ buildings, streets, incomplete, strays }: Contents): string[] {
  const estimated = buildings.filter(({ heightSource }) => heightSource === 'estimate').length;
  return [
    estimated > 0 && `Heights are estimated for ${estimated} of ${buildings.length} buildings.`,
    incomplete > 0 && `Buildings left out because the extract cuts them: ${incomplete}.`,
    strays > 0 && `Buildings and streets left out because they lie far from the rest: ${strays}.`,
    buildings.length === 0 && 'The map has no buildings, so none blocks the sky.',
    streets.length === 0 && 'The map has no streets, so routes need "followStreets": false.',
  ].filter((notice) => notice !== false);
}
