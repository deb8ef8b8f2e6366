// Stands in for @react-native-community/geolocation.

import { type Failure, isAllowed, type Position } from '@wayfield/location';
import { type MockDevice, mockedDevice } from './device.ts';
import { atPrecision, phoneLocation, watchPhone } from './phone.ts';

export interface GeolocationConfiguration {
  skipPermissionRequests: boolean;
  authorizationLevel?: 'always' | 'whenInUse' | 'auto';
  locationProvider?: 'playServices' | 'android' | 'auto';
  enableBackgroundLocationUpdates?: boolean;
}

export interface GeolocationOptions {
  timeout?: number;
  maximumAge?: number;
  enableHighAccuracy?: boolean;
  distanceFilter?: number;
  useSignificantChanges?: boolean;
  interval?: number;
  fastestInterval?: number;
}

export type GeolocationResponse = ReturnType<typeof phoneLocation>;
export type GeolocationError = Failure & typeof CODES;
type OnPosition = (position: GeolocationResponse) => void;
type OnError = (error: GeolocationError) => void;

const CODES = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
const DEFAULT_TIMEOUT_MS = 600_000;
const DEFAULT_DISTANCE_M = 100;
const DEFAULT_INTERVAL_MS = 10_000;
/** What Apple gives as the least distance of a significant change. */
const SIGNIFICANT_M = 500;
const MESSAGES = {
  android: [
    'Location permission was not granted.',
    'No location provider available.',
    'Location request timed out',
  ],
  ios: [
    'User denied access to location services.',
    'Unable to retrieve location.',
    'The location request timed out.',
  ],
};

const watches = new Map<number, () => void>();
let nextWatchId = 1000;
let configuration: GeolocationConfiguration = { skipPermissionRequests: false };

const logError: OnError = (error) => console.error(error.message);

function errorOf({ platform }: MockDevice, code: number): GeolocationError {
  return { code, message: MESSAGES[platform][code - 1]!, ...CODES };
}

function responseOf(device: MockDevice, position: Position): GeolocationResponse {
  const response = phoneLocation(device, position);
  // The declarations promise it, but the library's Android side leaves it out.
  if (device.platform === 'android') Reflect.deleteProperty(response.coords, 'altitudeAccuracy');
  return response;
}

/** Unless told to use Play services, Android's side asks one provider, and hears of no lost signal. */
function providerOf({ platform, situation }: MockDevice, isPrecise: boolean) {
  const isPlain = platform === 'android' && configuration.locationProvider !== 'playServices';
  const needsSatellites = isPlain && isPrecise;
  const isRefused = needsSatellites && situation.permission === 'approximate';
  return { isPlain, isRefused, needsSatellites, ignoresLoss: isPlain };
}

/** Never at once, as across the native bridge. */
function answerSoon(device: MockDevice, answer: () => void): void {
  device.time.soon(() => {
    try {
      answer();
    } catch (thrown) {
      device.report(thrown);
    }
  });
}

export function setRNConfiguration(given: GeolocationConfiguration): void {
  configuration = given;
}

export function requestAuthorization(success = () => {}, error = logError): void {
  const device = mockedDevice();
  device
    .promptAnswered()
    .then(() => (isAllowed(device.situation.permission) ? success() : error(errorOf(device, 1))))
    .catch((thrown) => device.report(thrown));
}

export function getCurrentPosition(
  success: OnPosition,
  error = logError,
  options: GeolocationOptions = {},
): void {
  if (typeof success !== 'function') throw new Error('Must provide a valid geo_success callback.');
  const device = mockedDevice();
  const { enableHighAccuracy = false, timeout = DEFAULT_TIMEOUT_MS } = options;
  const { maximumAge = device.platform === 'android' ? Infinity : 0 } = options;
  const onPosition = (position: Position) =>
    success(responseOf(device, atPrecision(position, enableHighAccuracy)));
  const { lastKnown, situation } = device;
  const { isRefused, needsSatellites, ignoresLoss } = providerOf(device, enableHighAccuracy);
  if (isRefused) return answerSoon(device, () => error(errorOf(device, 2)));
  const isOffered = lastKnown && !(needsSatellites && lastKnown.isFallback);
  const mayRecall = isOffered && situation.isLocationOn && isAllowed(situation.permission);
  if (mayRecall && device.time.nowUnixMs() - lastKnown.timestamp < maximumAge) {
    return answerSoon(device, () => onPosition(lastKnown));
  }
  device.locator.ask({
    isWatch: false,
    needsSatellites,
    ignoresLoss,
    timeoutMs: timeout || DEFAULT_TIMEOUT_MS,
    maximumAgeMs: 0,
    onPosition,
    onFailure: ({ code }) => error(errorOf(device, code)),
  });
}

export function watchPosition(
  success: OnPosition,
  error = logError,
  options: GeolocationOptions = {},
): number {
  const device = mockedDevice();
  const { distanceFilter = DEFAULT_DISTANCE_M, enableHighAccuracy: isPrecise = false } = options;
  const { isPlain, isRefused, ...provider } = providerOf(device, isPrecise);
  if (isRefused) {
    answerSoon(device, () => error?.(errorOf(device, 2)));
    return nextWatchId++;
  }
  const { interval = DEFAULT_INTERVAL_MS } = options;
  const filters =
    device.platform === 'android'
      ? { intervalMs: isPlain ? 0 : interval, distanceM: distanceFilter }
      : {
          intervalMs: 0,
          distanceM: options.useSignificantChanges ? SIGNIFICANT_M : distanceFilter,
        };
  const stop = watchPhone(
    device,
    { ...filters, ...provider, isPrecise },
    (position) => success(responseOf(device, position)),
    ({ code }) => error?.(errorOf(device, code)),
  );
  watches.set(nextWatchId, stop);
  return nextWatchId++;
}

export function clearWatch(watchId: number): void {
  watches.get(watchId)?.();
  watches.delete(watchId);
}

export function stopObserving(): void {
  for (const watchId of watches.keys()) clearWatch(watchId);
}

export default {
  setRNConfiguration,
  requestAuthorization,
  getCurrentPosition,
  watchPosition,
  clearWatch,
  stopObserving,
};
