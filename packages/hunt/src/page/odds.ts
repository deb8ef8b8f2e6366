import type { FaultKind } from '@wayfield/sim';
import type { Odds } from '../vary/draw.ts';
import { type Change, STEP_KINDS } from '../vary/variant.ts';

/**
 * How often a kind is drawn for a page, beside the others: 0 is for those that need asking for.
 * Kinds that reach a page as the same thing are one `cause`.
 */
const KINDS: Record<FaultKind, { weight: number; cause?: string }> = {
  // The error callback is the code that its author has seen run least.
  outage: { weight: 4 },
  errors: { weight: 6, cause: 'outage' },
  // Every user meets it, and its author only once.
  'permission-prompt': { weight: 5, cause: 'permission' },
  silence: { weight: 2 },
  missing: { weight: 3 },
  'permission-revoked': { weight: 1, cause: 'permission' },
  'location-off': { weight: 1, cause: 'outage' },
  approximate: { weight: 1 },
  cached: { weight: 1 },
  flipping: { weight: 1 },
  batched: { weight: 1 },
  restart: { weight: 1 },
  noise: { weight: 1 },
  drift: { weight: 1 },
  jump: { weight: 1 },
  frozen: { weight: 1 },
  late: { weight: 1 },
  repeated: { weight: 2 },
  'out-of-order': { weight: 1 },
  speed: { weight: 1 },
  'clock-skew': { weight: 1 },
  network: { weight: 1 },
  airplane: { weight: 1, cause: 'network' },
  background: { weight: 2 },
  rotation: { weight: 1 },
  'network-blip': { weight: 1, cause: 'network' },
  // No page can track through it.
  locked: { weight: 0, cause: 'background' },
  // No phone gives these.
  extreme: { weight: 0 },
  shift: { weight: 0 },
  // A page cannot tell.
  'wifi-off': { weight: 0 },
  'cell-off': { weight: 0 },
  'transmitter-down': { weight: 0 },
};

export const causeOf = ({ kind }: Change): string =>
  (kind in KINDS && KINDS[kind as FaultKind].cause) || kind;

/** A few short faults, early in the walk, so that the page can be seen to recover. */
export const PAGE_ODDS: Odds = {
  weightOf: (kind) => KINDS[kind].weight,
  faults: { least: 1, most: 4, longestS: 60 },
  backdropShare: 0.2,
  restS: 65,
  steps: STEP_KINDS,
  isFusedOnly: true,
};
