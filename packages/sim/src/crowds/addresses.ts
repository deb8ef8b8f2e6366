import { distanceM, InputError, type LatLon } from '@wayfield/trace-format';
import { boundsAround, type Building, Earth, type MapPiece, type World } from '@wayfield/world';
import type { Crowd, Scenario } from '../scenario/schema.ts';
import type { Setup } from '../simulation/scene.ts';

/** Where people go. No list is empty. */
export type Addresses = Record<'home' | 'work' | 'shop', LatLon[]>;

const kinds = (list: string) => new Set(list.split(' '));
// Most buildings are tagged only "yes", and most buildings are homes.
const HOMES = kinds(
  'yes apartments residential house detached semidetached_house terrace dormitory',
);
const WORKPLACES = kinds(
  'office commercial retail industrial warehouse public school university hospital company government',
);
const SHOPS = kinds(
  'supermarket convenience kiosk bakery mall department_store clothes books pharmacy shop cafe restaurant fast_food',
);
/** With fewer of a kind on the map, a whole crowd would queue at them. */
const FEWEST = 5;

/** Of a crowd on the planet that names no area, round the scenario's first device. */
const USUAL_RADIUS_M = 1000;

/** Where a crowd goes, and a world in which its trips need nothing more to be loaded. */
export interface Haunts {
  addresses: Addresses;
  world: World;
}

const known = new WeakMap<World, WeakMap<Crowd, Haunts>>();

export function haunts(
  crowd: Crowd,
  { scenario, world }: Pick<Setup, 'scenario' | 'world'>,
): Haunts {
  try {
    if (!world) throw new InputError('A crowd needs streets', 'Give the scenario a "world"');
    const byCrowd = known.get(world) ?? new WeakMap<Crowd, Haunts>();
    const found = byCrowd.get(crowd) ?? findHaunts(crowd.area ?? usualArea(scenario, world), world);
    known.set(world, byCrowd.set(crowd, found));
    return found;
  } catch (error) {
    throw error instanceof InputError ? error.within(`Crowd "${crowd.id}"`) : error;
  }
}

function usualArea({ devices }: Scenario, world: World): Crowd['area'] {
  if (!(world instanceof Earth)) return undefined;
  const first = devices.find(({ route }) => route)?.route?.[0];
  if (first) return { lat: first.lat, lon: first.lon, radiusM: USUAL_RADIUS_M };
  throw new InputError('Nothing says where on earth it is', 'Give it an "area"');
}

function findHaunts(area: Crowd['area'], whole: World): Haunts {
  const bounds = area ? boundsAround([area], area.radiusM) : whole.bounds!;
  const world = whole.coverArea(bounds);
  return { world, addresses: findAddresses(area, world.within(bounds), world.name) };
}

function findAddresses(area: Crowd['area'], data: MapPiece, name: string): Addresses {
  const inArea = (place: LatLon) => !area || distanceM(area, place) <= area.radiusM;
  const kerbs = data.streets.flatMap(({ points, level }) => (level === 0 ? points : []));
  const anywhere = kerbs.filter(inArea);
  if (anywhere.length === 0) {
    throw new InputError('No street lies in its area', `Move the area into "${name}"`);
  }
  const sites = [
    ...data.buildings.flatMap((building) => cornersOf(building)),
    ...data.landmarks,
  ].filter(inArea);
  const ofKinds = (wanted: Set<string>) => {
    const found = sites.filter(({ kind }) => wanted.has(kind));
    return found.length < FEWEST ? anywhere : found;
  };
  return { home: ofKinds(HOMES), work: ofKinds(WORKPLACES), shop: ofKinds(SHOPS) };
}

/** Corners stand in for doors, so that a block has more of them than a hut. */
function cornersOf({ kind, prisms: [prism] }: Building) {
  return prism?.polygon[0].map(({ lat, lon }) => ({ lat, lon, kind })) ?? [];
}
