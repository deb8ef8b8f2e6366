import {
  bearingOf,
  ECCENTRICITY_SQUARED,
  EQUATOR_RADIUS_M,
  type LatLon,
  RAD_PER_DEG,
  wrap180,
} from '../geodesy.ts';
import { roundBearing, roundCoordinate } from '../rounding.ts';

type Vector = [number, number, number];

const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** East, north and up at a place, from the Earth's centre. `turnDeg` turns them clockwise. */
class Frame {
  readonly originM: Vector;
  readonly #axes: [Vector, Vector, Vector];

  constructor({ lat, lon }: LatLon, turnDeg = 0) {
    const [sinLat, cosLat] = sinCos(lat);
    const [sinLon, cosLon] = sinCos(lon);
    const [sin, cos] = sinCos(turnDeg);
    const radiusM = EQUATOR_RADIUS_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * sinLat ** 2);
    const up: Vector = [cosLat * cosLon, cosLat * sinLon, sinLat];
    const level = (east: number, north: number): Vector => [
      -east * sinLon - north * sinLat * cosLon,
      east * cosLon - north * sinLat * sinLon,
      north * cosLat,
    ];
    this.originM = [radiusM * up[0], radiusM * up[1], radiusM * (1 - ECCENTRICITY_SQUARED) * up[2]];
    this.#axes = [level(cos, -sin), level(sin, cos), up];
  }

  local(vector: Vector): Vector {
    const [east, north, up] = this.#axes;
    return [dot(east, vector), dot(north, vector), dot(up, vector)];
  }

  global([e, n, u]: Vector): Vector {
    const [east, north, up] = this.#axes;
    const along = (axis: 0 | 1 | 2) => e * east[axis] + n * north[axis] + u * up[axis];
    return [along(0), along(1), along(2)];
  }
}

/**
 * Slides things over the globe as one rigid piece, so that `from` comes to lie on `to`. Lengths and
 * angles are kept at any latitude, over the poles and across 180°.
 */
export class Mover {
  readonly #from: Frame;
  readonly #to: Frame;
  readonly #scale: number;

  /** A `scale` is for shapes that are small beside the globe. */
  constructor(from: LatLon, to: LatLon, { turnDeg = 0, scale = 1 } = {}) {
    this.#from = new Frame(from);
    this.#to = new Frame(to, turnDeg);
    this.#scale = scale;
  }

  /** A copy at its new place. Its bearing turns with it, as north is not one direction. */
  move<Thing extends LatLon & { bearingDeg?: number }>(thing: Thing): Thing {
    const before = new Frame(thing);
    const offsetM = this.#carry(plus(before.originM, this.#from.originM, -1));
    const place = placeBelow(plus(this.#to.originM, offsetM, this.#scale));
    if (thing.bearingDeg === undefined) return { ...thing, ...place };
    const course = this.#carry(before.global([...sinCos(thing.bearingDeg), 0]));
    const [eastM, northM] = new Frame(place).local(course);
    return { ...thing, ...place, bearingDeg: roundBearing(bearingOf({ eastM, northM })) };
  }

  #carry(vector: Vector): Vector {
    return this.#to.global(this.#from.local(vector));
  }
}

function sinCos(angleDeg: number): [number, number] {
  return [Math.sin(angleDeg * RAD_PER_DEG), Math.cos(angleDeg * RAD_PER_DEG)];
}

function plus(a: Vector, b: Vector, times: number): Vector {
  return [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];
}

/** Exact on the ellipsoid, and 3 mm off for each metre above it. */
function placeBelow([x, y, z]: Vector): LatLon {
  const latRad = Math.atan2(z, Math.sqrt(x * x + y * y) * (1 - ECCENTRICITY_SQUARED));
  return {
    lat: roundCoordinate(latRad / RAD_PER_DEG),
    lon: wrap180(roundCoordinate(Math.atan2(y, x) / RAD_PER_DEG)),
  };
}
