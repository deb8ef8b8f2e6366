// The shape of the W3C Geolocation API, round the model.

import type { Coordinates } from './coordinates.ts';
import type { Ask } from './locator.ts';

export interface W3cPosition {
  coords: Coordinates<undefined>;
  timestamp: number;
}

type Interfaces = Partial<
  Record<
    'Geolocation' | 'GeolocationPosition' | 'GeolocationCoordinates' | 'GeolocationPositionError',
    { prototype: object }
  >
>;

/**
 * Makes the interfaces answer from `ask`, and returns the `Geolocation`: `native`, if there is one.
 * As in a browser, fields are enumerable getters of the prototypes. Runs in the page too.
 */
export function createGeolocation(
  /** A window; or, where there is no browser, an object to put the interfaces in. */
  scope: Interfaces & { document?: Document },
  ask: Ask<W3cPosition>,
  firstWatchId: number,
  native?: Geolocation,
): Geolocation {
  type Fields = Record<string, unknown>;
  const held = new WeakMap<object, Fields>();

  function prototypeOf(name: keyof Interfaces, constants = {}): object {
    if (scope[name]) return scope[name].prototype;
    const kind = function () {
      throw new TypeError('Illegal constructor');
    };
    Object.defineProperty(kind, 'name', { value: name });
    Object.defineProperty(kind.prototype, Symbol.toStringTag, { value: name });
    Object.assign(kind.prototype, constants);
    return (scope[name] = Object.assign(kind, constants)).prototype;
  }

  /** Returns a maker of instances. The browser's own instances work as before. */
  function define<Made>(prototype: object, names: string[], hasJson: boolean) {
    const originals = Object.getOwnPropertyDescriptors(prototype);
    const getters = Object.keys(originals).filter((name) => originals[name]?.get);
    const all = [...new Set([...getters, ...names])];
    const foreign = (self: unknown, member?: () => unknown) => {
      if (member) return member.call(self);
      throw new TypeError('Illegal invocation');
    };
    for (const name of all) {
      Object.defineProperty(prototype, name, {
        enumerable: true,
        configurable: true,
        get() {
          const fields = held.get(this);
          return fields ? (fields[name] ?? null) : foreign(this, originals[name]?.get);
        },
      });
    }
    const plain = (value: unknown) => (value as { toJSON?(): unknown } | null)?.toJSON?.() ?? value;
    function toJSON(this: Fields) {
      if (!held.has(this)) return foreign(this, originals.toJSON?.value);
      return Object.fromEntries(all.map((name) => [name, plain(this[name])]));
    }
    if (hasJson) Object.assign(prototype, { toJSON });
    return (fields: object): Made => {
      // Like the real thing, and unlike a plain object, a proxy cannot be cloned or stored.
      const made = new Proxy(Object.create(prototype), {});
      held.set(made, { ...fields });
      return made;
    };
  }

  const makeCoordinates = define<GeolocationCoordinates>(
    prototypeOf('GeolocationCoordinates'),
    ['latitude', 'longitude', 'altitude', 'accuracy', 'altitudeAccuracy', 'heading', 'speed'],
    true,
  );
  const makePosition = define<GeolocationPosition>(
    prototypeOf('GeolocationPosition'),
    ['coords', 'timestamp'],
    true,
  );
  const codes = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
  const makeError = define<GeolocationPositionError>(
    prototypeOf('GeolocationPositionError', codes),
    ['code', 'message'],
    false,
  );

  const api = prototypeOf('Geolocation');
  const geolocation: Geolocation = native ?? Object.create(api);
  const clearNativeWatch = native?.clearWatch.bind(native);
  const watches = new Map<number, () => void>();
  let nextId = firstWatchId;

  function check(isValid: boolean, method: string, fault: string): void {
    if (!isValid) throw new TypeError(`Failed to execute '${method}' on 'Geolocation': ${fault}`);
  }

  /** As Web IDL reads a `[Clamp] unsigned long`. */
  const clamped = (value: unknown) =>
    Math.round(Math.min(Math.max(Number(value) || 0, 0), 2 ** 32 - 1));

  function start(
    self: unknown,
    method: 'getCurrentPosition' | 'watchPosition',
    ...[onPosition, onError, options]: Parameters<Geolocation['watchPosition']>
  ) {
    check(self === geolocation, method, 'Illegal invocation');
    check(typeof onPosition === 'function', method, "parameter 1 is not of type 'Function'.");
    check(
      typeof (onError ?? check) === 'function',
      method,
      "parameter 2 is not of type 'Function'.",
    );
    const given = options ?? {};
    check(Object(given) === given, method, "The provided value is not of type 'PositionOptions'.");
    const { timeout = Infinity, maximumAge = 0, enableHighAccuracy } = given;
    return ask({
      isWatch: method === 'watchPosition',
      isOfPage: true,
      wantsAccuracy: Boolean(enableHighAccuracy),
      timeoutMs: clamped(timeout),
      maximumAgeMs: clamped(maximumAge),
      onPosition: ({ coords, timestamp }) =>
        onPosition(makePosition({ coords: makeCoordinates(coords), timestamp })),
      onFailure: (failure) => onError?.(makeError(failure)),
    });
  }

  Object.assign(api, {
    clearWatch(id) {
      check(this === geolocation, 'clearWatch', 'Illegal invocation');
      check(arguments.length > 0, 'clearWatch', '1 argument required, but only 0 present.');
      const cancel = watches.get(id | 0);
      watches.delete(id | 0);
      // A page that we joined late may hold a watch of the browser's own.
      if (cancel) cancel();
      else if ((id | 0) < firstWatchId) clearNativeWatch?.(id);
    },
    getCurrentPosition(onPosition, ...rest) {
      start(this, 'getCurrentPosition', onPosition, ...rest);
    },
    watchPosition(onPosition, ...rest) {
      watches.set(nextId, start(this, 'watchPosition', onPosition, ...rest));
      // As the W3C asks of a frame that has been removed.
      return scope.document?.defaultView === null ? 0 : nextId++;
    },
  } satisfies Geolocation);
  return geolocation;
}
