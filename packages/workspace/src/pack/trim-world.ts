import { type LatLon, offsetBetween } from '@wayfield/trace-format';
import {
  boundsAround,
  Earth,
  FileWorld,
  rulesOn,
  type Street,
  terrainAlong,
  transmitterId,
  type World,
} from '@wayfield/world';
import Flatbush from 'flatbush';
import { bundledWorlds } from '../bundled.ts';
import { fileOf } from '../earth.ts';
import { loadWorld } from '../worlds.ts';

/** Room for the buildings that shade the sky, and for the access points that can be heard. */
const KEPT_AROUND_M = 300;
export const WORLD_IS_CUT = `The world is cut to ${KEPT_AROUND_M} m around the kept part.`;

const SIDES = [
  ['west', 'lon'],
  ['east', 'lon'],
  ['south', 'lat'],
  ['north', 'lat'],
] as const;

export function withFile(world: World, file: FileWorld | undefined): World | undefined {
  return world instanceof Earth ? new Earth(world.tiles, file) : file;
}

/** Unless it is bundled: that is the same for everyone, and so gives nothing away. */
export async function ownFileOf(world: World | undefined): Promise<FileWorld | undefined> {
  const own = fileOf(world);
  const bundled = own && bundledWorlds().get(own.name);
  return bundled && (await loadWorld(bundled, own.name)).hash === own.hash ? undefined : own;
}

/** Tells what is kept around a path of at least one position. */
export function surroundingsOf(path: LatLon[], withinM = KEPT_AROUND_M) {
  const pointOf = (place: LatLon): [x: number, y: number] => {
    const { eastM, northM } = offsetBetween(path[0]!, place);
    return [eastM, northM];
  };
  const index = new Flatbush(path.length);
  for (const place of path) index.add(...pointOf(place));
  index.finish();
  const isNear = (place: LatLon) => index.neighbors(...pointOf(place), 1, withinM).length > 0;
  // A straight road may have no point of its own for kilometres.
  const passesNear = (points: LatLon[]) =>
    points.some((to, at) => {
      const [[x0, y0], [x1, y1]] = [pointOf(points[at - 1] ?? to), pointOf(to)];
      const reachM = Math.hypot(x1 - x0, y1 - y0) / 2 + withinM;
      return index.neighbors((x0 + x1) / 2, (y0 + y1) / 2, 1, reachM).length > 0;
    });
  return { isNear, passesNear };
}

/**
 * The part of a world that lies along `path`. The whole would give the rest of the run away, by its
 * name or by the shape of the corridor that it was fetched for.
 */
export function trimWorld(world: World, path: LatLon[]): World | undefined {
  return withFile(world, trimFile(fileOf(world)!, path));
}

function trimFile(world: FileWorld, path: LatLon[]): FileWorld | undefined {
  const { data } = world;
  const inside = path.filter((place) => world.contains(place));
  const [origin] = inside;
  if (!origin) return undefined;
  const { isNear, passesNear } = surroundingsOf(inside);

  const bounds = boundsAround(inside, KEPT_AROUND_M);
  for (const [side, axis] of SIDES) {
    if (!world.contains({ ...origin, [axis]: bounds[side] })) bounds[side] = data.bounds[side];
  }

  const transmitters = data.transmitters.filter(isNear);
  const measured = transmitters
    .map(transmitterId)
    .map((id) => [id, data.measurements?.[id]?.filter(isNear) ?? []] as const)
    .filter(([, measurements]) => measurements.length > 0);

  const [streets, transit] = [data.streets, data.transit ?? []].map((lines) =>
    lines.filter(({ points }) => passesNear(points)),
  ) as [Street[], Street[]];

  // Field by field, so that whatever worlds gain later stays out until it is trimmed here.
  return new FileWorld({
    name: 'trimmed',
    seed: data.seed,
    credit: data.credit,
    bounds,
    onEarth: data.onEarth,
    groundM: world.groundM(origin),
    terrain: data.terrain && terrainAlong(inside, (place) => world.groundM(place)),
    buildings: data.buildings.filter(({ prisms }) =>
      prisms.some(({ polygon: [outline] }) => outline.some(isNear)),
    ),
    streets,
    transit,
    rules: data.rules && rulesOn([...streets, ...transit], data.rules),
    areas: data.areas.filter(({ polygon: [outline] }) => outline.some(isNear)),
    landmarks: data.landmarks.filter(isNear),
    trafficLights: data.trafficLights?.filter(isNear),
    transmitters,
    ...(measured.length > 0 && { measurements: Object.fromEntries(measured) }),
  });
}
