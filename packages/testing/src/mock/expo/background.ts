import type { Position } from '@wayfield/location';
import { distanceM } from '@wayfield/trace-format';
import { mockedDevice } from '../device.ts';
import { phoneLocation, watchPhone } from '../phone.ts';
import { permittedDevice } from './permissions.ts';
import { coreLocationError, filtersOf, serviceRefusal } from './platform.ts';
import { startedTasks, startTask, stopTask } from './tasks.ts';
import {
  LocationGeofencingEventType as EventType,
  LocationGeofencingRegionState as RegionState,
  type LocationRegion,
  type LocationTaskOptions,
} from './types.ts';

const MOST_REGIONS = { android: 100, ios: 20 };

export const isBackgroundLocationAvailableAsync = async () => true;

/** In the background, locations are held back until both of the `deferredUpdates` have passed. */
export async function startLocationUpdatesAsync(
  taskName: string,
  options: LocationTaskOptions = {},
): Promise<void> {
  const { deferredUpdatesDistance = 0, deferredUpdatesInterval = 0, foregroundService } = options;
  const mayBeService = foregroundService || mockedDevice().platform === 'ios';
  const device = permittedDevice(mayBeService ? 'foreground' : 'background');
  if (foregroundService && device.platform === 'android' && !device.situation.foreground) {
    throw serviceRefusal();
  }
  const held: Position[] = [];
  let [heldM, sinceUnixMs] = [0, device.time.nowUnixMs()];
  let last: Position | undefined;
  startTask(taskName, { taskType: 'location', options }, (run) => {
    const onPosition = (position: Position) => {
      heldM += distanceM((last ?? position).fix, position.fix);
      held.push((last = position));
      const isDue =
        heldM >= deferredUpdatesDistance &&
        Math.abs(position.timestamp - sinceUnixMs) >= deferredUpdatesInterval;
      if (!isDue && !device.situation.foreground) return;
      [heldM, sinceUnixMs] = [0, position.timestamp];
      run({ locations: held.splice(0).map((each) => phoneLocation(device, each)) });
    };
    return watchPhone(device, filtersOf(device, options), onPosition, ({ code }) => {
      const isDenied = code === 1 || !device.situation.isLocationOn;
      if (device.platform === 'ios') run(null, coreLocationError(isDenied));
    });
  });
}

/** The first fix tells of each region, as an enter or an exit. Then each crossing by a fix does. */
export async function startGeofencingAsync(
  taskName: string,
  regions: LocationRegion[] = [],
): Promise<void> {
  const device = permittedDevice('background');
  const most = MOST_REGIONS[device.platform];
  if (regions.length === 0 || regions.length > most) {
    throw new Error(`Geofencing takes 1 to ${most} regions, and was given ${regions.length}.`);
  }
  for (const name of ['latitude', 'longitude', 'radius'] as const) {
    if (regions.some((region) => typeof region[name] !== 'number')) {
      throw new TypeError(`Region's ${name} must be a number.`);
    }
  }
  const wasInside = new Map<LocationRegion, boolean>();
  startTask(taskName, { taskType: 'geofencing', options: { regions } }, (run) =>
    watchPhone(device, { isPrecise: true, intervalMs: 0, distanceM: 0 }, ({ fix }) => {
      for (const [index, region] of regions.entries()) {
        const { latitude, longitude, radius, notifyOnEnter = true, notifyOnExit = true } = region;
        const isInside = distanceM(fix, { lat: latitude, lon: longitude }) <= radius;
        if (isInside === wasInside.get(region)) continue;
        wasInside.set(region, isInside);
        if (!(isInside ? notifyOnEnter : notifyOnExit)) continue;
        const { identifier = String(index) } = region;
        const state = isInside ? RegionState.Inside : RegionState.Outside;
        run({
          eventType: isInside ? EventType.Enter : EventType.Exit,
          region: { identifier, latitude, longitude, radius, state },
        });
      }
    }),
  );
}

export const stopLocationUpdatesAsync = async (taskName: string) => stopTask(taskName);

/** Android wants the permission even to ask about geofences, or to stop them. */
function requireGeofencing(): void {
  if (mockedDevice().platform === 'android') permittedDevice('background');
}

export async function stopGeofencingAsync(taskName: string): Promise<void> {
  requireGeofencing();
  stopTask(taskName);
}

export async function hasStartedLocationUpdatesAsync(taskName: string): Promise<boolean> {
  return startedTasks().get(taskName)?.taskType === 'location';
}

export async function hasStartedGeofencingAsync(taskName: string): Promise<boolean> {
  requireGeofencing();
  return startedTasks().get(taskName)?.taskType === 'geofencing';
}
