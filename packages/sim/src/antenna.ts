import type { Place, Scenery, Viewpoint } from '@wayfield/world';
import { floorAltitudeM } from './motion/pose.ts';

export const HAND_HEIGHT_M = 1.5;

/** Where a device listens from. */
export interface Antenna extends Place {
  /** Above sea level. */
  altitudeM: number;
  /** Absent with no world. */
  view?: Viewpoint;
}

/** Its height comes from the level: a recorded altitude is often wrong by more than a house is high. */
export function antennaAt({ lat, lon, level }: Place, world?: Scenery): Antenna {
  const altitudeM = floorAltitudeM({ lat, lon, level }, world) + HAND_HEIGHT_M;
  return { lat, lon, level, altitudeM, view: world?.viewFrom({ lat, lon }, altitudeM) };
}
