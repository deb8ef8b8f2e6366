import { type Mode, type Place, type Scenery, STOREY_HEIGHT_M } from '@wayfield/world';

/** Where a device truly is, and how it moves. */
export interface Pose extends Place {
  /** Of the floor that it stands on, above sea level. */
  altitudeM: number;
  speedMps: number;
  bearingDeg: number;
  /** How it travels just now. The device's own mode if absent. */
  mode?: Mode;
  /** Present in flight: its height above the ground. */
  aloftM?: number;
  /** How often it has been put somewhere else, if ever. */
  teleports?: number;
}

/** A source of poses: a route, a track or a keyboard. */
export interface Motion {
  readonly durationMs: number;
  /** After the end, the device stands at its last place. */
  poseAt(timeMs: number): Pose;
}

/** Runs last whole seconds, so that the last of the usual events finds the device at its end. */
export function wholeSecondsMs(durationMs: number): number {
  // The slack keeps 10 s that floating point made 10.0000001 from becoming 11.
  return Math.max(0, Math.ceil(durationMs / 1000 - 1e-6)) * 1000;
}

/** Above sea level. Outside a world the ground is at sea level. */
export function floorAltitudeM(place: Place, world?: Scenery): number {
  return (world?.groundM(place) ?? 0) + place.level * STOREY_HEIGHT_M;
}

/** From this height no building shades the sky and nothing on the ground is heard. */
export const ABOVE_THE_MAP_M = 600;

export const isAboveTheMap = ({ aloftM = 0 }: Pick<Pose, 'aloftM'>) => aloftM >= ABOVE_THE_MAP_M;

/** None from high up, so that a flight needs no tiles. */
export function mapUnder<Map extends Scenery>(pose: Pick<Pose, 'aloftM'>, world?: Map) {
  return isAboveTheMap(pose) ? undefined : world;
}
