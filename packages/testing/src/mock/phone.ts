// What the location services of Android and iOS do, whichever library asks them.

import {
  ASSUMED_ACCURACY_M,
  type Failure,
  isAllowed,
  PLATFORMS,
  type Position,
  type Request,
  toW3c,
} from '@wayfield/location';
import { distanceM } from '@wayfield/trace-format';
import type { MockDevice } from './device.ts';

export interface Filters extends Pick<Request, 'ignoresLoss' | 'needsSatellites'> {
  /** Whether satellites are used. If not, WiFi and cells alone give the position where they can. */
  isPrecise: boolean;
  /** The least between two positions. */
  intervalMs: number;
  distanceM: number;
}

/** A phone has no null: Android says 0 for what it does not know, and iOS says -1. */
export function phoneLocation({ platform }: MockDevice, { fix, timestamp }: Position) {
  const { unknown } = PLATFORMS[platform];
  const coords = toW3c(fix, PLATFORMS[platform]);
  return {
    coords: {
      latitude: fix.lat,
      longitude: fix.lon,
      altitude: coords.altitude ?? 0,
      accuracy: fix.accuracyM ?? ASSUMED_ACCURACY_M,
      altitudeAccuracy: fix.altitudeAccuracyM ?? unknown,
      heading: coords.heading ?? unknown,
      speed: coords.speed ?? unknown,
    },
    timestamp,
    mocked: false,
  };
}

export function atPrecision(position: Position, isPrecise: boolean): Position {
  return isPrecise ? position : (position.frugal ?? position);
}

/** Unlike a browser's watch, it outlasts a refusal. Returns a function that ends it. */
export function watchPhone(
  device: MockDevice,
  filters: Filters,
  onPosition: (position: Position) => void,
  onFailure: (failure: Failure) => void = () => {},
): () => void {
  let last: Position | undefined;
  let isRefused = false;
  const ask = () =>
    device.locator.ask({
      ...filters,
      isWatch: true,
      timeoutMs: Infinity,
      maximumAgeMs: 0,
      onPosition(given) {
        const position = atPrecision(given, filters.isPrecise);
        const isSoon = last && Math.abs(position.timestamp - last.timestamp) < filters.intervalMs;
        const isNear = last && distanceM(last.fix, position.fix) < filters.distanceM;
        if (isSoon || isNear || position === last) return;
        last = position;
        onPosition(position);
      },
      onFailure(failure) {
        isRefused = failure.code === 1;
        onFailure(failure);
      },
    });
  let cancel = ask();
  const stopListening = device.onChange(() => {
    if (!isRefused || !isAllowed(device.situation.permission)) return;
    isRefused = false;
    cancel = ask();
  });
  return () => (stopListening(), cancel());
}
