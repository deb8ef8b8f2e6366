import { type LatLon, metresPerDegree, type Offset, offsetBetween } from '@wayfield/trace-format';
import type { Relief } from '../terrain/terrain.ts';
import type { Direction } from './casting.ts';

/** Elevation models are wrong by about this much, and a false bump next door would hide the sky. */
const MODEL_ERROR_M = 3;
/** Steps towards the horizon grow by this share of the distance, since far ridges are broad. */
const STEP_GROWTH = 0.08;
const FARTHEST_M = 20_000;
const MOST_STEPS = 100;

/**
 * The ground as an antenna sees it. An edge is given as h·sqrt((d1 + d2) / (d1·d2)), the knife-edge
 * parameter without its wavelength, and is 0 where the line is clear.
 */
export class Hills {
  readonly #terrain: Relief;
  readonly #place: LatLon;
  readonly #altitudeM: number;
  readonly #scale: Offset;

  constructor(terrain: Relief, place: LatLon, altitudeM: number) {
    this.#terrain = terrain;
    this.#place = place;
    this.#altitudeM = altitudeM;
    this.#scale = metresPerDegree(place.lat);
  }

  /** The worst edge in the way of a signal from space. */
  edgeTowardsSqrtM(direction: Direction): number {
    let worst = 0;
    this.#eachRise(direction, (aboveM, distanceM) => {
      worst = Math.max(worst, aboveM / Math.sqrt(distanceM));
    });
    return worst;
  }

  /** The slope of a ray that just clears the ridge, or the direction's own if that is steeper. */
  horizonSlope(direction: Direction): number {
    let steeper = 0;
    this.#eachRise(direction, (aboveM, distanceM) => {
      steeper = Math.max(steeper, aboveM / distanceM);
    });
    return direction.slope + steeper;
  }

  /** The worst edge in the way of another antenna. */
  edgeBeforeSqrtM(target: LatLon, altitudeM: number): number {
    const { eastM, northM } = offsetBetween(this.#place, target);
    const lengthM = Math.sqrt(eastM * eastM + northM * northM);
    const steps = Math.min(MOST_STEPS, Math.ceil(lengthM / this.#terrain.spacingM));
    let worst = 0;
    for (let step = 1; step < steps; step++) {
      const share = step / steps;
      const rayM = share * (altitudeM - this.#altitudeM);
      const aboveM = (this.#riseM(share * eastM, share * northM) ?? -Infinity) - rayM;
      worst = Math.max(worst, aboveM / Math.sqrt(lengthM * share * (1 - share)));
    }
    return worst;
  }

  /** Visits the ground where it stands above a ray, as far as the terrain goes. */
  #eachRise({ east, north, slope }: Direction, visit: (aboveM: number, distanceM: number) => void) {
    const { spacingM, topM } = this.#terrain;
    const clearM = slope > 0 ? (topM - this.#altitudeM) / slope : Infinity;
    const endM = Math.min(clearM, FARTHEST_M);
    for (let atM = spacingM / 2; atM < endM; atM += Math.max(spacingM / 2, atM * STEP_GROWTH)) {
      const riseM = this.#riseM(east * atM, north * atM);
      if (riseM === undefined) return;
      if (riseM > slope * atM) visit(riseM - slope * atM, atM);
    }
  }

  /** How far the ground surely stands above the antenna. */
  #riseM(eastM: number, northM: number): number | undefined {
    const groundM = this.#terrain.knownHeightM({
      lat: this.#place.lat + northM / this.#scale.northM,
      lon: this.#place.lon + eastM / this.#scale.eastM,
    });
    return groundM === undefined ? undefined : groundM - MODEL_ERROR_M - this.#altitudeM;
  }
}
