import {
  InputError,
  type LatLon,
  looksLikePosition,
  parsePosition,
  requirePosition,
} from '@wayfield/trace-format';
import type { Mode, Place, World } from '@wayfield/world';
import {
  type Device,
  type Scenario,
  type Waypoint,
  waypointSchema,
  type WrittenDevice,
  type WrittenScenario,
} from './schema.ts';
import { type Destination, writtenPlace } from './steering.ts';

/** Other fields are let pass, so that a geofence, a fix or an app's own order can be a place. */
const whereSchema = waypointSchema
  .pick({ place: true, near: true, lat: true, lon: true, level: true, mode: true })
  .loose();

/** The fields with which a waypoint or a geofence says where it is, instead of `lat` and `lon`. */
export interface Named {
  place?: string;
  near?: string;
  level?: number;
}

/** What knows where names are. */
export type Finder = Pick<World, 'find'>;

/** Puts a position in the stead of each name, which a waypoint keeps as its id. */
export function locateScenario(written: WrittenScenario, world?: Finder): Scenario {
  const hint = firstPosition([
    ...written.devices.flatMap(({ route = [] }) => route),
    ...written.geofences,
  ]);
  const devices = written.devices.map((device) => locateDevice(device, world, hint));
  const around = devices.find(({ route }) => route)?.route?.[0] ?? hint;
  const geofences = written.geofences.map(({ place, near, ...geofence }) => {
    if (place === undefined) return geofence;
    const subject = `Geofence "${geofence.id}"`;
    const { lat, lon } = naming(subject, () => locate({ place, near }, world, around));
    return { ...geofence, lat, lon };
  });
  return { ...written, devices, geofences };
}

/** On the planet, a name is looked for round the waypoint before it, or else round `hint`. */
export function locateDevice(device: WrittenDevice, world?: Finder, hint?: LatLon): Device {
  let around = firstPosition(device.route ?? []) ?? hint;
  const route = device.route?.map((waypoint, index) => {
    const { place, near, ...rest } = waypoint;
    if (place === undefined) return (around = waypoint as Waypoint);
    const subject = `Device "${device.id}": Waypoint ${index + 1}`;
    const { level, ...at } = naming(subject, () => locate({ ...rest, place, near }, world, around));
    around = at;
    return { id: place.slice(0, 100), ...(level < 0 && { level }), ...rest, ...at };
  });
  return { ...device, ...(route && { route }) } as Device;
}

/** A name in the world, or a position in any spelling, which needs no world. */
export function locate({ place = '', near, level }: Named, world?: Finder, around?: LatLon): Place {
  if (looksLikePosition(place)) return { ...requirePosition(place), level: 0 };
  if (!world) {
    throw new InputError(`The place "${place}" needs a world`, 'Name one in "world"');
  }
  const nearby = near === undefined ? near : locate({ place: near }, world, around);
  const found = world.find(place, { near: nearby, around, level });
  return { lat: found.lat, lon: found.lon, level: found.level };
}

/** Where a device is sent: a name, a position as text, or either in the fields that a waypoint has. */
export type Whereto = string | (Named & Partial<LatLon> & { mode?: Mode });

/** Of several places with one name, the nearest to `here` is meant. A name is kept as the id. */
export function destinationOf(whereto: Whereto, here: LatLon, world?: Finder): Destination {
  const given = typeof whereto === 'string' ? { place: whereto } : whereto;
  const { data, error } = whereSchema.safeParse(given);
  const { place, lat, lon, level, mode } = data ?? {};
  const how = mode && { mode };
  if (lat !== undefined && lon !== undefined) {
    return { ...writtenPlace({ lat, lon, level: level ?? 0 }), ...how };
  }
  if (place === undefined) {
    const [field] = error?.issues[0]?.path ?? [];
    throw new InputError(
      `${JSON.stringify(whereto)} is not a place to go to`,
      field
        ? `Check "${String(field)}": ${error!.issues[0]!.message}`
        : 'Give a name, or "lat" and "lon"',
    );
  }
  const near = data!.near ?? `${here.lat.toFixed(7)},${here.lon.toFixed(7)}`;
  const found = locate({ place, near, level }, world, here);
  const id = !looksLikePosition(place) && { id: place.slice(0, 100) };
  return { ...id, ...writtenPlace({ ...found, level: level ?? Math.min(0, found.level) }), ...how };
}

function firstPosition(spots: (Named & Partial<LatLon>)[]): LatLon | undefined {
  for (const { lat, lon, place, near } of spots) {
    if (lat !== undefined && lon !== undefined) return { lat, lon };
    const position = [place, near].map((text) => text && parsePosition(text)).find(Boolean);
    if (position) return position;
  }
  return undefined;
}

function naming<Result>(subject: string, find: () => Result): Result {
  try {
    return find();
  } catch (error) {
    throw error instanceof InputError ? error.within(subject) : error;
  }
}
