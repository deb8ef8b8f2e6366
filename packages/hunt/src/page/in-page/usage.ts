import type { Told, Usage } from '../../judge/log.ts';

/** What happens between a page and `navigator.geolocation`. An answer is heard just before the page gets it. */
export interface Listener {
  onRequest(): void;
  onAnswer(told: Told): void;
}

/** Counts the page's requests. Runs in the page. */
export function watchUsage({ onRequest, onAnswer }: Listener) {
  /** Past this, watches that breed are counted and no longer served, or the page would hang. */
  const MOST_WATCHES = 100;
  const counts = { watchCalls: 0, calls: 0, waiting: 0, mostWaiting: 0, positions: 0 };
  const watches = new Map<number, PositionErrorCallback>();
  let lastError: { error: GeolocationPositionError; tell: PositionErrorCallback } | undefined;
  let [hasReadPosition, isDone, isInPosition, wantsAccuracy] = [false, false, false, false];

  const api = Geolocation.prototype;
  const { watchPosition, getCurrentPosition, clearWatch } = api;

  function toldOf({ coords, timestamp }: GeolocationPosition): Told {
    const hadRead = hasReadPosition;
    const { latitude: lat, longitude: lon, accuracy, speed, heading } = coords;
    hasReadPosition = hadRead;
    const motion = { speedMps: speed, headingDeg: heading };
    const timeMs = Date.now();
    return { timeMs, fix: { lat, lon, ...motion, accuracyM: accuracy, ageMs: timeMs - timestamp } };
  }

  /** The app's two callbacks with ours before them. `onEnd` hears whether it was a refusal. */
  function observed(given: Parameters<typeof watchPosition>, onEnd: (isRefusal: boolean) => void) {
    const [onPosition, onError, options] = given;
    const tell: PositionErrorCallback = (error) => onError?.(error);
    const position: PositionCallback = (answer) => {
      onEnd(false);
      onAnswer(toldOf(answer));
      isInPosition = true;
      counts.positions++;
      try {
        onPosition(answer);
      } finally {
        isInPosition = false;
      }
    };
    const failure: PositionErrorCallback = (error) => {
      onEnd(error.code === error.PERMISSION_DENIED);
      onAnswer({ timeMs: Date.now(), errorCode: error.code });
      lastError = { error, tell };
      tell(error);
    };
    counts.calls++;
    wantsAccuracy = Boolean(options?.enableHighAccuracy);
    onRequest();
    return { values: [position, failure, options] as const, tell };
  }

  const isWellFormed = ([onPosition, onError]: unknown[]) =>
    typeof onPosition === 'function' && typeof (onError ?? onPosition) === 'function';

  api.watchPosition = function (...given) {
    // The browser throws at that, and the page has still meant to ask.
    if (!isWellFormed(given)) return (counts.calls++, watchPosition.apply(this, given));
    const { values, tell } = observed(given, (isRefusal) => isRefusal && watches.delete(id));
    const id = watchPosition.call(this, ...values);
    if (watches.size >= MOST_WATCHES) clearWatch.call(this, id);
    watches.set(id, tell);
    counts.watchCalls++;
    isDone = false;
    return id;
  };
  api.clearWatch = function (...given) {
    if (watches.delete(Number(given[0]))) isDone = isInPosition && watches.size === 0;
    clearWatch.apply(this, given);
  };
  api.getCurrentPosition = function (...given) {
    if (!isWellFormed(given)) return (counts.calls++, getCurrentPosition.apply(this, given));
    getCurrentPosition.call(this, ...observed(given, () => counts.waiting--).values);
    counts.waiting++;
    // Before the first position, they wait for the user's answer, and no time-out runs.
    if (counts.positions > 0) counts.mostWaiting = Math.max(counts.mostWaiting, counts.waiting);
  };

  for (const name of ['latitude', 'toJSON']) {
    const member = Object.getOwnPropertyDescriptor(GeolocationCoordinates.prototype, name);
    const part = member?.get ? 'get' : 'value';
    if (!member) continue;
    const read: () => unknown = member[part];
    member[part] = function (this: unknown) {
      hasReadPosition = true;
      return read.call(this);
    };
    Object.defineProperty(GeolocationCoordinates.prototype, name, member);
  }

  return {
    read: (): Usage => ({
      ...counts,
      watches: watches.size,
      hasReadPosition,
      isDone,
      wantsAccuracy,
    }),
    /** Tells the app of its last error once more: a log then grows, and a stale notice does not. */
    repeatError(): void {
      if (!lastError) return;
      const tell = watches.size > 0 ? [...watches.values()] : [lastError.tell];
      for (const each of tell) each(lastError.error);
    },
  };
}
