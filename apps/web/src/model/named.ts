// The document has only the name of a named waypoint or geofence, as its file does. To draw it or
// to edit beside it, it is pinned: given the `lat` and `lon` of that name in the open world.

import { locate, type Named, type Scenario, type WrittenScenario } from '@wayfield/sim';
import { InputError, type LatLon } from '@wayfield/trace-format';
import { centreOf, type FileWorld } from '@wayfield/world';
import { produce } from 'immer';

type Spot = Named & Partial<LatLon>;

function namedIn({ devices, geofences }: WrittenScenario): Spot[] {
  const spots = [...devices.flatMap(({ route = [] }) => route), ...geofences];
  return spots.filter(({ place }) => place !== undefined);
}

function changeNamed(scenario: WrittenScenario, change: (spot: Spot) => void): WrittenScenario {
  if (namedIn(scenario).length === 0) return scenario;
  return produce(scenario, (draft) => namedIn(draft).forEach(change));
}

/** The same object if every pin is right already. */
export function pinned(scenario: WrittenScenario, world?: FileWorld): Scenario {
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
export function lookUp(spot: Spot, world?: FileWorld): LatLon | InputError {
  try {
    const { lat, lon } = locate(spot, world);
    return { lat, lon };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A name that is not found waits in the middle of the world. The preview says what is wrong. */
function pinOf(spot: Spot, world?: FileWorld): LatLon {
  const found = lookUp(spot, world);
  if (!(found instanceof InputError)) return found;
  return world ? centreOf(world.data.bounds) : { lat: spot.lat ?? 0, lon: spot.lon ?? 0 };
}
