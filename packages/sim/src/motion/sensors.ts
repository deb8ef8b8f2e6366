import {
  type EventOf,
  type LatLon,
  RAD_PER_DEG,
  round2,
  round3,
  roundBearing,
  wrap180,
} from '@wayfield/trace-format';
import { type Key, type Mode, normal, subKey } from '@wayfield/world';
import geomagnetism from 'geomagnetism';
import { wander } from '../noise.ts';
import { bySquare } from '../radio/squares.ts';
import { isOnFoot } from './modes.ts';
import type { Motion, Pose } from './pose.ts';

export type SensorReading = Omit<EventOf<'motion'>, 'type' | 'device' | 'timeMs'>;

/** Microteslas. */
export type MagneticField = (place: LatLon) => { east: number; north: number; up: number };

const GRAVITY_MPS2 = 9.80665;
/** Rates are differences over this long, looking back, so that they add up to the true change. */
const WINDOW_MS = 500;
const NOISE = { accelerationMps2: 0.05, rotationRadPerS: 0.005, fieldUt: 0.3, pressureHpa: 0.015 };
/** Steel in the street pulls a compass this far off, for some seconds at a time. */
const COMPASS_WANDER_DEG = 3;

const MAGNETIC_MODEL_SPAN = { fromMs: Date.UTC(2015, 0), toMs: Date.UTC(2029, 10) };

/** The World Magnetic Model. Dates beyond its editions take the nearest that it has. */
export function magneticFieldOn(unixMs: number): MagneticField {
  const { fromMs, toMs } = MAGNETIC_MODEL_SPAN;
  const date = new Date(Math.max(fromMs, Math.min(toMs, unixMs)));
  return bySquare(10_000, ({ lat, lon }) => {
    const { x, y, z } = geomagnetism.model(date).point([lat, lon]);
    return { east: y / 1000, north: x / 1000, up: -z / 1000 };
  });
}

/** Steps get longer and quicker alike: 0.75 m at a walk, 1.1 m at a jog. */
export function stepsPerSecond(mode: Mode, speedMps: number): number {
  return isOnFoot(mode) && speedMps > 0.1 ? 1.58 * Math.sqrt(speedMps) : 0;
}

/** What a phone senses when held level, its top forward. Without `key` there is no noise. */
export function readSensors(
  motion: Motion,
  timeMs: number,
  { mode, steps, field, key }: { mode: Mode; steps: number; field: MagneticField; key?: Key },
): SensorReading {
  const pose = motion.poseAt(timeMs);
  const before = motion.poseAt(Math.max(0, timeMs - WINDOW_MS));
  const perSecond = 1000 / WINDOW_MS;
  let draws = 0;
  const noisy = (value: number, deviation: number) =>
    key === undefined ? value : value + deviation * normal(subKey(subKey(key, timeMs), draws++));
  const vector = (deviation: number, x: number, y: number, z: number): [number, number, number] => [
    round3(noisy(x, deviation)),
    round3(noisy(y, deviation)),
    round3(noisy(z, deviation)),
  ];

  const clockwiseRadPerS = wrap180(pose.bearingDeg - before.bearingDeg) * RAD_PER_DEG * perSecond;
  const bounceMps2 = stepsPerSecond(mode, pose.speedMps) > 0 ? 1.6 * pose.speedMps : 0;
  const pulledDeg = key === undefined ? 0 : COMPASS_WANDER_DEG * wander(key, timeMs, 8000);
  const [right, forward, up] = fieldAround(pose, pose.bearingDeg + pulledDeg, field);
  return {
    accelerationMps2: vector(
      NOISE.accelerationMps2,
      clockwiseRadPerS * pose.speedMps,
      (pose.speedMps - before.speedMps) * perSecond,
      GRAVITY_MPS2 + bounceMps2 * Math.sin(2 * Math.PI * steps),
    ),
    rotationRadPerS: vector(NOISE.rotationRadPerS, 0, 0, -clockwiseRadPerS),
    magneticFieldUt: vector(NOISE.fieldUt, right, forward, up),
    headingDeg: roundBearing(Math.atan2(-right, forward) / RAD_PER_DEG),
    pressureHpa: round2(noisy(standardPressureHpa(pose.altitudeM), NOISE.pressureHpa)),
    steps: Math.floor(steps),
  };
}

function fieldAround(pose: Pose, headingDeg: number, field: MagneticField) {
  const { east, north, up } = field(pose);
  const [sin, cos] = [Math.sin(headingDeg * RAD_PER_DEG), Math.cos(headingDeg * RAD_PER_DEG)];
  return [east * cos - north * sin, east * sin + north * cos, up] as const;
}

function standardPressureHpa(altitudeM: number): number {
  return 1013.25 * Math.max(0, 1 - altitudeM / 44_330.8) ** 5.25588;
}
