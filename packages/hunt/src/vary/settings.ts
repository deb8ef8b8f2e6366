import {
  EXTREMES,
  type FaultKind,
  type FaultOf,
  FIX_FIELDS,
  NETWORK_CONDITIONS,
  PROMPT_ANSWERS,
  REPEATED_ERRORS,
} from '@wayfield/sim';
import type { Dice } from './dice.ts';

const GPS_ROLLOVER_S = 1024 * 7 * 86_400;

export const LENGTHS_S = [1, 3, 10, 30, 60, 120, 300];
export const LONGEST_BLIP_S = 10;

const none = () => ({});

/** Each setting is drawn from a few levels, mild to harsh, so that variants can be compared. */
export const SETTINGS: { [Kind in FaultKind]: (dice: Dice) => Partial<FaultOf<Kind>> } = {
  outage: (dice) => ({ provider: dice.pick(['all', 'gnss', 'network']) }),
  noise: (dice) => ({ sigmaM: dice.pick([3, 15, 50]), admitted: dice.pick([true, false]) }),
  drift: (dice) => ({ speedMps: dice.pick([0.2, 1, 5]), bearingDeg: dice.whole(0, 359) }),
  jump(dice) {
    const distanceM = dice.pick([30, 300, 3000]);
    const accuracyM = dice.pick([undefined, distanceM]);
    return { distanceM, accuracyM, bearingDeg: dice.whole(0, 359) };
  },
  frozen: (dice) => ({ timestamp: dice.pick(['old', 'fresh']) }),
  late: (dice) => ({ delayS: dice.pick([5, 30, 120]) }),
  repeated: (dice) => ({ times: dice.pick([2, 5]) }),
  'out-of-order': (dice) => ({ delayS: dice.pick([1, 3, 10]) }),
  missing: (dice) => ({
    fields: dice.pick([[...FIX_FIELDS], ...FIX_FIELDS.map((field) => [field])]),
  }),
  extreme: (dice) => ({ value: dice.pick(EXTREMES) }),
  shift: (dice) => ({ eastM: dice.pick([20, 100, 500]) }),
  speed: (dice) => ({ factor: dice.pick([0, 0.3, 3, 10]) }),
  'clock-skew': (dice) => ({ offsetS: dice.pick([30, -30, 3600, -3600, -GPS_ROLLOVER_S]) }),
  network: (dice) => ({ condition: dice.pick(NETWORK_CONDITIONS) }),
  'permission-prompt': (dice) => ({ answer: dice.pick(PROMPT_ANSWERS) }),
  approximate: (dice) => ({ everyS: dice.pick([10, 600]) }),
  cached: (dice) => ({
    distanceM: dice.pick([300, 5000, 500_000]),
    ageS: dice.pick([60, 3600, 86_400]),
    bearingDeg: dice.whole(0, 359),
  }),
  flipping: (dice) => ({
    distanceM: dice.pick([50, 185, 3000]),
    everyS: dice.pick([1, 5, 20]),
    bearingDeg: dice.whole(0, 359),
  }),
  batched: (dice) => ({ everyS: dice.pick([10, 60, 600]) }),
  errors: (dice) => ({ error: dice.pick(REPEATED_ERRORS), everyS: dice.pick([1, 5]) }),
  'location-off': none,
  'permission-revoked': none,
  'wifi-off': none,
  'cell-off': none,
  'transmitter-down': none,
  airplane: none,
  background: none,
  locked: none,
  rotation: none,
  'network-blip': none,
  silence: none,
  restart: none,
};
