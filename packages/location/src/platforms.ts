import type { Datum } from '@wayfield/trace-format';

/** How a kind of phone answers. It is plain data, so that the model reads it in a page too. */
export interface Platform {
  altitudeAbove: Datum;
  /** What its native modules say for a figure that they do not know. */
  unknown: number;
}

/** `w3c` is no phone: it follows the text of the Geolocation API. */
export const PLATFORMS = {
  w3c: { altitudeAbove: 'ellipsoid', unknown: 0 },
  android: { altitudeAbove: 'ellipsoid', unknown: 0 },
  ios: { altitudeAbove: 'sea-level', unknown: -1 },
} satisfies Record<string, Platform>;
