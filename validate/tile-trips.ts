// Trips to route on the sample tiles, with the way that the extract's own world gives for each.
import { readFileSync } from 'node:fs';
import { distanceM, InputError, interpolate, type LatLon } from '@wayfield/trace-format';
import { openTiles } from '@wayfield/workspace';
import { buildWorld, FileWorld, keyOf, type Mode, type Place, uniform } from '@wayfield/world';
import { servicesFrom } from '../packages/workspace/src/places/services.ts';
import { referenceFile } from './reference-data.ts';

export const CITIES = { monaco: 'monaco.osm.pbf', vancouver: 'vancouver-large.osm.pbf' };
export type City = keyof typeof CITIES;

const SHORTEST_M = 300;
/** In a straight line. */
const LONGEST_M = { walk: 5000, drive: Infinity };

export interface Trip {
  from: Place;
  to: Place;
  lengthM: number;
}

export const lengthOfM = (way: LatLon[]) =>
  way.reduce((sumM, to, i) => sumM + distanceM(way[i - 1] ?? to, to), 0);

export async function extractOf(city: City): Promise<FileWorld> {
  const bytes = readFileSync(referenceFile(`samples/osm/${CITIES[city]}`));
  return new FileWorld((await buildWorld(bytes, { name: city })).data);
}

export function tilesOf(city: string) {
  const tiles = referenceFile(`samples/tiles/${city}.pmtiles`);
  return openTiles({ services: servicesFrom({ tiles }) });
}

/** Between the middles of public streets, drawn at random, that the extract joins. */
export function tripsIn(
  world: FileWorld,
  mode: Mode & keyof typeof LONGEST_M,
  count: number,
  seed = 1,
): Trip[] {
  const ends = world.data.streets
    .filter(
      ({ kind, structure }) =>
        !structure && /^(primary|secondary|tertiary|residential)$/.test(kind),
    )
    .filter(({ access, level }) => level === 0 && access[mode] !== 'none')
    .map(({ points }) => ({ ...interpolate(points[0]!, points[1]!, 0.5), level: 0 }))
    .filter((place) => world.contains(place));
  const trips: Trip[] = [];
  for (let draw = 0; trips.length < count; draw++) {
    const [from, to] = ['from', 'to'].map(
      (end) => ends[Math.floor(uniform(keyOf(seed, mode, end, `${draw}`)) * ends.length)]!,
    ) as [Place, Place];
    if (distanceM(from, to) < SHORTEST_M || distanceM(from, to) > LONGEST_M[mode]) continue;
    try {
      trips.push({ from, to, lengthM: lengthOfM(world.route(from, to, mode)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return trips;
}
