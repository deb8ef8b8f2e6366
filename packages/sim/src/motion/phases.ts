import { bearingDeg, interpolate, type LatLon } from '@wayfield/trace-format';
import { type Mode, MODES, type Place } from '@wayfield/world';

/** A straight piece of a path. Its level is that of its end. */
export interface Segment {
  from: LatLon;
  to: Place;
  /** At its start. */
  bearingDeg: number;
  mode: Mode;
  lengthM: number;
}

/** A stretch of time with one acceleration along one segment. It lasts until the next begins. */
export interface Phase {
  segment: Segment;
  timeMs: number;
  /** How far along the segment the phase begins, and how fast. */
  alongM: number;
  speedMps: number;
  accelerationMps2: number;
}

const NUMBERS_PER_PHASE = 12;

/**
 * The phases of a route, packed as plain numbers. A trip across town has hundreds, and as objects
 * they would be most of what a crowd keeps in memory.
 */
export class Phases {
  readonly #numbers: Float64Array;

  constructor(phases: Phase[]) {
    const numbers = new Float64Array(phases.length * NUMBERS_PER_PHASE);
    let at = 0;
    for (const { segment, timeMs, alongM, speedMps, accelerationMps2 } of phases) {
      numbers[at++] = timeMs;
      numbers[at++] = alongM;
      numbers[at++] = speedMps;
      numbers[at++] = accelerationMps2;
      numbers[at++] = segment.from.lat;
      numbers[at++] = segment.from.lon;
      numbers[at++] = segment.to.lat;
      numbers[at++] = segment.to.lon;
      numbers[at++] = segment.to.level;
      numbers[at++] = segment.bearingDeg;
      numbers[at++] = MODES.indexOf(segment.mode);
      numbers[at++] = segment.lengthM;
    }
    this.#numbers = numbers;
  }

  progressAt(timeMs: number): Place & { speedMps: number; bearingDeg: number; mode: Mode } {
    const numbers = this.#numbers;
    let at = this.#indexAt(timeMs) * NUMBERS_PER_PHASE;
    const sinceS = Math.max(0, timeMs - numbers[at++]!) / 1000;
    const startM = numbers[at++]!;
    const startMps = numbers[at++]!;
    const speedMps = Math.max(0, startMps + numbers[at++]! * sinceS);
    const from = { lat: numbers[at++]!, lon: numbers[at++]! };
    const to = { lat: numbers[at++]!, lon: numbers[at++]! };
    const level = numbers[at++]! | 0;
    const standingDeg = numbers[at++]!;
    const mode = MODES[numbers[at++]!]!;
    const alongM = startM + ((startMps + speedMps) / 2) * sinceS;
    const share = alongM / numbers[at]!;
    const { lat, lon } = interpolate(from, to, share);
    const courseDeg = alongM > 0 ? bearingDeg(from, to, share) : standingDeg;
    return { lat, lon, level, speedMps, bearingDeg: courseDeg, mode };
  }

  /** The last phase that has begun, or the first. */
  #indexAt(timeMs: number): number {
    let low = 0;
    let high = this.#numbers.length / NUMBERS_PER_PHASE - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#numbers[middle * NUMBERS_PER_PHASE]! <= timeMs) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
