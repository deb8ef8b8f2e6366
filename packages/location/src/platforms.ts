import type { Datum, PlatformName } from '@wayfield/trace-format';

/**
 * How a kind of phone answers. It is plain data, so that the model reads it in a page too.
 * docs/location-api.md names the source of each row.
 */
export interface Platform {
  altitudeAbove: Datum;
  /** What its native modules say for a figure that they do not know. */
  unknown: number;
  /** Whether its browser passes on the altitude's accuracy. */
  hasAltitudeAccuracy: boolean;
  /** Whether its browser does without satellites until a request wants high accuracy. */
  isFrugal: boolean;
  /** Whether its browser gives an error when the signal is lost. */
  tellsLoss: boolean;
  /** Whether its browser keeps the permission's state from a document that has yet to ask. */
  hidesPermission: boolean;
  /** Whether its browser has `freeze`, `resume` and `wasDiscarded`. */
  hasLifecycle: boolean;
  /** What its browser says that it is. */
  navigator?: { userAgent: string; platform: string; vendor: string; maxTouchPoints: number };
}

/** `w3c` is no phone: it follows the text of the Geolocation API. */
export const PLATFORMS: Record<PlatformName | 'w3c', Platform> = {
  w3c: {
    altitudeAbove: 'ellipsoid',
    unknown: 0,
    hasAltitudeAccuracy: true,
    isFrugal: false,
    tellsLoss: true,
    hidesPermission: false,
    hasLifecycle: true,
  },
  android: {
    altitudeAbove: 'ellipsoid',
    unknown: 0,
    hasAltitudeAccuracy: false,
    isFrugal: true,
    tellsLoss: false,
    hidesPermission: false,
    hasLifecycle: true,
    navigator: {
      userAgent:
        'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36',
      platform: 'Linux armv81',
      vendor: 'Google Inc.',
      maxTouchPoints: 5,
    },
  },
  ios: {
    altitudeAbove: 'sea-level',
    unknown: -1,
    hasAltitudeAccuracy: true,
    isFrugal: true,
    tellsLoss: true,
    hidesPermission: true,
    hasLifecycle: false,
    navigator: {
      userAgent:
        'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Mobile/15E148 Safari/604.1',
      platform: 'iPhone',
      vendor: 'Apple Computer, Inc.',
      maxTouchPoints: 5,
    },
  },
};

/** For a browser that we launch. It keeps its `own` if that is of such a phone already. */
export function userAgentOf(name: PlatformName | undefined, own?: string): string | undefined {
  const marks = { android: /Android/, ios: /iPhone|iPad/ };
  return !name || marks[name].test(own ?? '') ? own : PLATFORMS[name].navigator?.userAgent;
}
