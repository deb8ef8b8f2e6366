// How Expo's native side reads options and words its errors, on each platform.

import type { MockDevice } from '../device.ts';
import type { Filters } from '../phone.ts';
import { LocationAccuracy, type LocationOptions } from './types.ts';

/** Android's, for each accuracy from the lowest up. */
const DEFAULT_FILTERS = [
  { intervalMs: 10_000, distanceM: 3000 },
  { intervalMs: 5000, distanceM: 1000 },
  { intervalMs: 3000, distanceM: 100 },
  { intervalMs: 2000, distanceM: 50 },
  { intervalMs: 1000, distanceM: 25 },
  { intervalMs: 500, distanceM: 0 },
];

const ERRORS = {
  android: {
    foreground: ['LOCATION_UNAUTHORIZED', 'Not authorized to use location services'],
    background: [
      'LOCATION_BACKGROUND_UNAUTHORIZED',
      'Not authorized to use background location services',
    ],
    off: [
      'LOCATION_SETTINGS_UNSATISFIED',
      'Location request failed due to unsatisfied device settings',
    ],
    unavailable: [
      'CURRENT_LOCATION_IS_UNAVAILABLE',
      'Current location is unavailable. Make sure that location services are enabled',
    ],
  },
  ios: {
    foreground: [
      'DENIED_FOREGROUND_LOCATION_PERMISSION',
      'Location permission is required to do this operation',
    ],
    background: [
      'DENIED_BACKGROUND_LOCATION_PERMISSION',
      'Background location permission is required to do this operation',
    ],
    off: ['LOCATION_SERVICES_DISABLED', 'Location services are disabled'],
    unavailable: ['LOCATION_UNAVAILABLE', 'Cannot obtain current location'],
  },
};

export const serviceRefusal = () =>
  Object.assign(
    new Error(
      "Couldn't start the foreground service. Foreground service cannot be started when the application is in the background",
    ),
    { code: 'ERR_FOREGROUND_SERVICE_START_NOT_ALLOWED' },
  );

/** `kCLErrorDenied` or `kCLErrorLocationUnknown`, as a task gets it. */
export const coreLocationError = (isDenied: boolean) => ({
  code: +isDenied,
  message: `Error Domain=kCLErrorDomain Code=${+isDenied} "(null)"`,
});

export function errorOf({ platform }: MockDevice, cause: keyof typeof ERRORS.ios): Error {
  const [code, message] = ERRORS[platform][cause];
  return Object.assign(new Error(message), { code: `ERR_${code}` });
}

/** iOS has no filter by time, and none by distance unless it is asked for. */
export function filtersOf({ platform }: MockDevice, options: LocationOptions): Filters {
  const { accuracy = LocationAccuracy.Balanced, timeInterval, distanceInterval } = options;
  const isPrecise = accuracy >= LocationAccuracy.High;
  if (platform === 'ios') return { isPrecise, intervalMs: 0, distanceM: distanceInterval ?? 0 };
  const usual = DEFAULT_FILTERS[accuracy - 1] ?? DEFAULT_FILTERS[LocationAccuracy.Balanced - 1]!;
  return {
    isPrecise,
    intervalMs: timeInterval ?? usual.intervalMs,
    distanceM: distanceInterval ?? usual.distanceM,
  };
}
