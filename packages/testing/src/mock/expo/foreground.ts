import { InputError } from '@wayfield/trace-format';
import { type MockDevice, mockedDevice } from '../device.ts';
import { atPrecision, phoneLocation, watchPhone } from '../phone.ts';
import { permittedDevice } from './permissions.ts';
import { errorOf, filtersOf } from './platform.ts';
import type { LocationObject, LocationOptions, LocationSubscription } from './types.ts';

interface Heading {
  trueHeading: number;
  magHeading: number;
  accuracy: number;
}

/** The best of a compass's four grades. */
const HEADING_ACCURACY = 3;
/** About how long Play services tries for one position. */
const ANDROID_PATIENCE_MS = 30_000;

function locatingDevice(): MockDevice {
  const device = permittedDevice('foreground');
  if (!device.situation.isLocationOn) throw errorOf(device, 'off');
  return device;
}

export async function hasServicesEnabledAsync(): Promise<boolean> {
  return mockedDevice().situation.isLocationOn;
}

export async function getProviderStatusAsync() {
  const { situation, platform } = mockedDevice();
  const isOn = situation.isLocationOn;
  const providers = { gpsAvailable: isOn, networkAvailable: isOn, passiveAvailable: isOn };
  return {
    locationServicesEnabled: isOn,
    backgroundModeEnabled: true,
    ...(platform === 'android' && providers),
  };
}

export async function enableNetworkProviderAsync(): Promise<void> {
  const device = mockedDevice();
  if (device.platform === 'android' && !device.situation.isLocationOn) throw errorOf(device, 'off');
}

export async function getCurrentPositionAsync(
  options: LocationOptions = {},
): Promise<LocationObject> {
  const device = locatingDevice();
  const { isPrecise } = filtersOf(device, options);
  return new Promise((resolve, reject) =>
    device.locator.ask({
      isWatch: false,
      timeoutMs: device.platform === 'android' ? ANDROID_PATIENCE_MS : Infinity,
      maximumAgeMs: 0,
      onPosition: (position) => resolve(phoneLocation(device, atPrecision(position, isPrecise))),
      onFailure: ({ code }) => reject(errorOf(device, code === 1 ? 'foreground' : 'unavailable')),
    }),
  );
}

export async function getLastKnownPositionAsync({
  maxAge = Infinity,
  requiredAccuracy = Infinity,
} = {}): Promise<LocationObject | null> {
  const device = permittedDevice('foreground');
  const location = device.lastKnown && phoneLocation(device, device.lastKnown);
  if (!location || device.time.nowUnixMs() - location.timestamp > maxAge) return null;
  return location.coords.accuracy <= requiredAccuracy ? location : null;
}

/** It rests while the app is in the background. Only iOS tells it of an error, which ends it. */
export async function watchPositionAsync(
  options: LocationOptions,
  callback: (location: LocationObject) => unknown,
  errorHandler?: (reason: string) => void,
): Promise<LocationSubscription> {
  const device = locatingDevice();
  const remove = watchPhone(
    device,
    { ...filtersOf(device, options), ignoresLoss: true },
    (position) => device.situation.foreground && callback(phoneLocation(device, position)),
    () => {
      if (device.platform !== 'ios') return;
      remove();
      errorHandler?.(errorOf(device, 'unavailable').message);
    },
  );
  return { remove };
}

/** The phone points the way that it goes, in a world whose magnetic north is true. */
export async function watchHeadingAsync(
  callback: (heading: Heading) => unknown,
): Promise<LocationSubscription> {
  const everyFix = { isPrecise: true, intervalMs: 0, distanceM: 0 };
  const remove = watchPhone(mockedDevice(), everyFix, ({ fix: { bearingDeg = 0 } }) =>
    callback({ trueHeading: bearingDeg, magHeading: bearingDeg, accuracy: HEADING_ACCURACY }),
  );
  return { remove };
}

export async function getHeadingAsync(): Promise<Heading> {
  let subscription: Promise<LocationSubscription> | undefined;
  const heading = await new Promise<Heading>((resolve, reject) => {
    subscription = watchHeadingAsync(resolve);
    subscription.catch(reject);
  });
  (await subscription)?.remove();
  return heading;
}

/** `mockLocation` has put `navigator.geolocation` there already. */
export function installWebGeolocationPolyfill(): void {}

async function refuseGeocoding(_place: unknown): Promise<never> {
  throw new InputError('Wayfield does not simulate geocoding', 'Mock that function in your test');
}
export { refuseGeocoding as geocodeAsync, refuseGeocoding as reverseGeocodeAsync };
