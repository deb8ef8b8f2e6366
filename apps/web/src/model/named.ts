// The document has only the name of a named waypoint or geofence, as its file does. To draw it or
// to edit beside it, it is pinned: given the `lat` and `lon` of that name in the open world.

import {
  type Finder,
  locate,
  type Named,
  type Scenario,
  type WrittenScenario,
} from '@wayfield/sim';
import { InputError, type LatLon } from '@wayfield/trace-format';
import { type Bounds, boundsAround, centreOf, type NamedPlace, type Wanted } from '@wayfield/world';
import { produce } from 'immer';

type Spot = Named & Partial<LatLon>;

/** A world file, or what has been looked up of the planet. */
export type Names = Finder & { bounds?: Bounds };

/** What the planet has under some names, or why it has nothing, by `keyOfName`. */
export type FoundNames = Map<string, NamedPlace | { problem: string; remedy: string }>;

export const keyOfName = (name: string, { near, level = 0 }: Wanted = {}) =>
  JSON.stringify([name, near?.lat, near?.lon, level < 0]);

/** A name that has not been looked up yet waits where it is expected. */
export function namesOnEarth(found: FoundNames | undefined, elsewhere: LatLon): Names {
  return {
    bounds: boundsAround([elsewhere]),
    find(name, wanted) {
      const place = found?.get(keyOfName(name, wanted));
      if (place && 'problem' in place) throw new InputError(place.problem, place.remedy);
      return place ?? { name, kind: 'place', level: 0, ...(wanted?.near ?? elsewhere) };
    },
  };
}

export function namedIn({ devices, geofences }: WrittenScenario): Spot[] {
  const spots = [...devices.flatMap(({ route = [] }) => route), ...geofences];
  return spots.filter(({ place }) => place !== undefined);
}

function changeNamed(scenario: WrittenScenario, change: (spot: Spot) => void): WrittenScenario {
  if (namedIn(scenario).length === 0) return scenario;
  return produce(scenario, (draft) => namedIn(draft).forEach(change));
}

/** The same object if every pin is right already. */
export function pinned(scenario: WrittenScenario, world?: Names): Scenario {
  return changeNamed(scenario, (spot) => void Object.assign(spot, pinOf(spot, world))) as Scenario;
}

export function unpinned(scenario: Scenario): WrittenScenario {
  return changeNamed(scenario, (spot) => {
    delete spot.lat;
    delete spot.lon;
  });
}

/** What is moved by hand is no longer at its name. */
export function moveTo(spot: Spot, position: LatLon): void {
  if (spot.lat === position.lat && spot.lon === position.lon) return;
  delete spot.place;
  delete spot.near;
  Object.assign(spot, position);
}

/** Where a name is, or else why that is not known. */
export function lookUp(spot: Spot, world?: Names): LatLon | InputError {
  try {
    const { lat, lon } = locate(spot, world);
    return { lat, lon };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A name that is not found waits in the middle of the world. The preview says what is wrong. */
function pinOf(spot: Spot, world?: Names): LatLon {
  const found = lookUp(spot, world);
  if (!(found instanceof InputError)) return found;
  return world?.bounds ? centreOf(world.bounds) : { lat: spot.lat ?? 0, lon: spot.lon ?? 0 };
}
