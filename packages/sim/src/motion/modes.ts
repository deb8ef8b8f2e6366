import type { Mode } from '@wayfield/world';
import type { Device } from '../scenario/schema.ts';

export const PACE_MPS: Record<Mode, number> = {
  walk: 1.4,
  run: 3,
  bike: 5,
  drive: 13.9,
  rail: 22,
  boat: 6,
  fly: 230,
};

/** How briskly a traveller changes speed and direction. The figures are for comfort, not limits. */
export interface Handling {
  accelerationMps2: number;
  brakingMps2: number;
  sidewaysMps2: number;
  /** How far before a corner the turn begins. */
  cornerM: number;
  /** At full lock, when steered by hand. */
  turnDegPerS: number;
  /** How long it stands while someone gets on or off. */
  boardingS: number;
}

// prettier-ignore
export const HANDLING: Record<Mode, Handling> = {
  walk:  { accelerationMps2: 1,   brakingMps2: 1.2, sidewaysMps2: 1,   cornerM: 1.5, turnDegPerS: 100, boardingS: 0 },
  run:   { accelerationMps2: 1.5, brakingMps2: 2,   sidewaysMps2: 2,   cornerM: 2,   turnDegPerS: 90,  boardingS: 0 },
  bike:  { accelerationMps2: 1,   brakingMps2: 1.5, sidewaysMps2: 2,   cornerM: 4,   turnDegPerS: 60,  boardingS: 5 },
  drive: { accelerationMps2: 2,   brakingMps2: 2.5, sidewaysMps2: 2.5, cornerM: 8,   turnDegPerS: 45,  boardingS: 5 },
  rail:  { accelerationMps2: 0.9, brakingMps2: 0.9, sidewaysMps2: 1,   cornerM: 15,  turnDegPerS: 10,  boardingS: 20 },
  boat:  { accelerationMps2: 0.3, brakingMps2: 0.3, sidewaysMps2: 0.5, cornerM: 25,  turnDegPerS: 8,   boardingS: 30 },
  fly:   { accelerationMps2: 1.5, brakingMps2: 1,   sidewaysMps2: 4,   cornerM: 10,  turnDegPerS: 15,  boardingS: 30 },
};

export const isOnFoot = (mode: Mode) => mode === 'walk' || mode === 'run';

/** One's own vehicle: it waits at red lights, and where it is left. */
export const isRidden = (mode: string) => mode === 'bike' || mode === 'drive';

/** A device's own pace is that of its own mode: the courier does not walk as fast as the van. */
export function ownPaceMps(device: Pick<Device, 'mode' | 'speedMps'>, mode: Mode) {
  return mode === device.mode ? device.speedMps : undefined;
}
