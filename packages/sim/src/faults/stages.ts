import type { Fault, FaultKind, FaultOf } from './schema.ts';

/**
 * Where on the way from the truth to the app each kind acts: on the `motion`, on what the
 * `receivers` hear, on the `values` of a fix, on the `timing` of fixes, by `withholding` them, or on
 * the device's `status`.
 */
const STAGES = {
  speed: 'motion',
  outage: 'receivers',
  'cell-off': 'receivers',
  'transmitter-down': 'receivers',
  network: 'receivers',
  'network-blip': 'receivers',
  noise: 'values',
  drift: 'values',
  jump: 'values',
  shift: 'values',
  flipping: 'values',
  missing: 'values',
  extreme: 'values',
  'clock-skew': 'values',
  frozen: 'timing',
  late: 'timing',
  repeated: 'timing',
  'out-of-order': 'timing',
  batched: 'withholding',
  cached: 'withholding',
  errors: 'withholding',
  silence: 'withholding',
  'location-off': 'status',
  'permission-revoked': 'status',
  'permission-prompt': 'status',
  approximate: 'status',
  'wifi-off': 'status',
  airplane: 'status',
  background: 'status',
  locked: 'status',
  rotation: 'status',
  restart: 'status',
} as const satisfies Record<FaultKind, string>;

type Stage = (typeof STAGES)[FaultKind];
type KindAt<At> = {
  [Kind in FaultKind]: (typeof STAGES)[Kind] extends At ? Kind : never;
}[FaultKind];

const STAGE_BY_NAME = new Map<string, Stage>(Object.entries(STAGES));

/** `kind` may come from a trace of a later release. */
export const stageOf = (kind: string) => STAGE_BY_NAME.get(kind);

export function actsOn<At extends Stage>(stage: At, fault: Fault): fault is FaultOf<KindAt<At>> {
  return STAGES[fault.kind] === stage;
}
