import { geoidHeightM, type Fix } from '@wayfield/trace-format';
import type { Platform } from './platforms.ts';

// Traces state accuracy at 68%, the W3C at 95%. These are the ratios for Gaussian errors.
const HORIZONTAL_95_PER_68 = 1.62;
const VERTICAL_95_PER_68 = 1.97;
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

/** A fix in the meaning of the W3C Geolocation API. */
export function toW3c(fix: Fix, { altitudeAbove }: Platform): Coordinates<undefined> {
  const { altitudeM, altitudeAccuracyM, accuracyM = ASSUMED_ACCURACY_M, speedMps } = fix;
  return {
    latitude: fix.lat,
    longitude: fix.lon,
    accuracy: toCentimetres(accuracyM * HORIZONTAL_95_PER_68),
    ...(altitudeM !== undefined && {
      altitude: toCentimetres(altitudeM + (altitudeAbove === 'ellipsoid' ? geoidHeightM(fix) : 0)),
      altitudeAccuracy: altitudeAccuracyM && toCentimetres(altitudeAccuracyM * VERTICAL_95_PER_68),
    }),
    heading: speedMps === 0 ? undefined : fix.bearingDeg,
    speed: speedMps,
  };
}

export function fromW3c(coordinates: Coordinates<null | undefined>) {
  const { latitude: lat, longitude: lon, altitude, altitudeAccuracy } = coordinates;
  return {
    lat,
    lon,
    accuracyM: coordinates.accuracy / HORIZONTAL_95_PER_68,
    ...(typeof altitude === 'number' && { altitudeM: altitude - geoidHeightM({ lat, lon }) }),
    altitudeAccuracyM: altitudeAccuracy ? altitudeAccuracy / VERTICAL_95_PER_68 : undefined,
    speedMps: coordinates.speed ?? undefined,
    bearingDeg: coordinates.heading ?? undefined,
  };
}

function toCentimetres(lengthM: number): number {
  return Math.round(lengthM * 100) / 100;
}
