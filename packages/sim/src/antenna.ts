import type { Place, Scenery, Viewpoint } from '@wayfield/world';
import { floorAltitudeM, mapUnder } from './motion/pose.ts';

export const HAND_HEIGHT_M = 1.5;

/** Where a device listens from. */
export interface Antenna extends Place {
  /** Above sea level. */
  altitudeM: number;
  aloftM?: number;
  /** Absent with no world, and high above one. */
  view?: Viewpoint;
}

/** It does not go by the altitude: a recorded one is often wrong by more than a house is high. */
export function antennaAt(place: Place & { aloftM?: number }, world?: Scenery): Antenna {
  const { lat, lon, level, aloftM = 0 } = place;
  const map = mapUnder(place, world);
  const altitudeM = floorAltitudeM({ lat, lon, level }, map) + aloftM + HAND_HEIGHT_M;
  return { lat, lon, level, altitudeM, aloftM, view: map?.viewFrom({ lat, lon }, altitudeM) };
}
