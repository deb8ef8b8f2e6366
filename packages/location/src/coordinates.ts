import { altitudeForApp, geoidHeightM, type Fix } from '@wayfield/trace-format';
import type { Platform } from './platforms.ts';

/** The W3C requires an accuracy, and most recorded tracks have none. */
export const ASSUMED_ACCURACY_M = 5;

/** A browser takes an unknown value as absent, and gives it to pages as null. */
export interface Coordinates<Unknown = null> {
  latitude: number;
  longitude: number;
  accuracy: number;
  altitude?: number | Unknown;
  altitudeAccuracy?: number | Unknown;
  heading?: number | Unknown;
  speed?: number | Unknown;
}

/** The W3C asks for accuracy at 95%, but phones' browsers pass on the system's figure. */
export function toW3c(fix: Fix, platform: Platform): Coordinates<undefined> {
  const { altitudeM, altitudeAccuracyM, accuracyM = ASSUMED_ACCURACY_M, speedMps } = fix;
  const hasAltitudeAccuracy =
    altitudeM !== undefined && (platform.hasAltitudeAccuracy || fix.recordedAbove !== undefined);
  return {
    latitude: fix.lat,
    longitude: fix.lon,
    accuracy: accuracyM,
    altitude: altitudeForApp(fix, platform.altitudeAbove),
    altitudeAccuracy: hasAltitudeAccuracy ? altitudeAccuracyM : undefined,
    heading: speedMps === 0 ? undefined : fix.bearingDeg,
    speed: speedMps,
  };
}

export function fromW3c(coordinates: Coordinates<null | undefined>) {
  const { latitude: lat, longitude: lon, altitude, altitudeAccuracy } = coordinates;
  return {
    lat,
    lon,
    accuracyM: coordinates.accuracy,
    ...(typeof altitude === 'number' && { altitudeM: altitude - geoidHeightM({ lat, lon }) }),
    altitudeAccuracyM: altitudeAccuracy ?? undefined,
    speedMps: coordinates.speed ?? undefined,
    bearingDeg: coordinates.heading ?? undefined,
  };
}
