import { type LatLon, round1 } from '@wayfield/trace-format';
import { centreOf } from '../geometry/bounds.ts';
import { median } from '../geometry/median.ts';
import { stored } from '../geometry/units.ts';
import type { Building, TerrainData } from '../model.ts';
import type { Extract, Tags } from '../osm/extract.ts';
import { parseLengthM } from '../osm/tag-values.ts';
import { type ElevationModel, sampleTerrain } from '../terrain/sampling.ts';
import { Terrain } from '../terrain/terrain.ts';
import { type Contents, cornersOf, placesOf } from './contents.ts';
import { coastlinesOf } from './sea.ts';

/** Heights are above sea level. */
export interface Ground {
  typicalM: number;
  terrain?: TerrainData;
  heightM(place: LatLon): number;
  notice?: string;
}

/** The `ele` of these is a summit, a roof, a deck or a depth, not the level of the streets. */
const OFF_THE_GROUND = ['natural', 'man_made', 'building', 'building:part', 'bridge', 'tunnel'];

/** Level, at the typical height of the streets if the map tells it. */
export function flatGround(extract: Extract): Ground {
  const ways = [...extract.ways.values()].map(({ tags }) => tags);
  const statedM = median([...extract.nodeTags.values(), ...ways].flatMap(groundElevationM));
  const typicalM = round1(statedM ?? 0);
  const notice = 'The map gives no elevation, so the ground is at sea level; --terrain adds it.';
  return { typicalM, heightM: () => typicalM, ...(statedM === undefined && { notice }) };
}

function groundElevationM(tags: Tags): number | [] {
  const elevationM = parseLengthM(tags.ele);
  if (elevationM === undefined || OFF_THE_GROUND.some((key) => tags[key])) return [];
  return elevationM > -450 && elevationM < 6000 ? elevationM : [];
}

/** From an elevation model, around the contents and some more places, where a track goes. */
export async function hillyGround(
  model: ElevationModel,
  extract: Extract,
  contents: Contents,
  morePlaces: LatLon[],
): Promise<Ground> {
  const { terrain, typicalM, knownShare } = await sampleTerrain(model, {
    origin: stored(centreOf(contents.bounds)),
    places: placesOf(contents).concat(morePlaces),
    coast: coastlinesOf(extract).flatMap((refs) => refs.flatMap((ref) => extract.node(ref) ?? [])),
  });
  const surface = new Terrain(terrain);
  const notice = `${model.name} covers ${Math.floor(100 * knownShare)}% of the map; the rest takes the nearest known height.`;
  return {
    typicalM,
    terrain,
    heightM: (place) => surface.heightM(place),
    ...(knownShare < 1 && { notice }),
  };
}

export function standOn(ground: Ground, building: Building): Building {
  return ground.terrain ? standOnHill(ground, building) : { ...building, groundM: ground.typicalM };
}

/** OSM counts a stated height from the lowest corner. Storeys are counted from the typical one. */
export function standOnHill(ground: Pick<Ground, 'heightM'>, building: Building): Building {
  const cornersM = cornersOf(building).map((corner) => ground.heightM(corner));
  const lowestM = cornersM.reduce((a, b) => Math.min(a, b));
  const groundM = building.heightSource === 'height' ? lowestM : (median(cornersM) ?? lowestM);
  return { ...building, groundM: round1(groundM) };
}
