import type { Bug, BugKind } from './bug.ts';
import { cannotTell, type Check, type Verdict } from './check.ts';
import { badValue } from './checks/bad-value.ts';
import { deadStart } from './checks/dead-start.ts';
import { dialog } from './checks/dialog.ts';
import { endlessWait } from './checks/endless-wait.ts';
import { errorStays } from './checks/error-stays.ts';
import { falseArrival } from './checks/false-arrival.ts';
import { falseRecord } from './checks/false-record.ts';
import { hang } from './checks/hang.ts';
import { neverFollows } from './checks/never-follows.ts';
import { oldPosition } from './checks/old-position.ts';
import { pileUp } from './checks/pile-up.ts';
import { retryLoop } from './checks/retry-loop.ts';
import { silentRefusal } from './checks/silent-refusal.ts';
import { staleAsLive } from './checks/stale-as-live.ts';
import { stopsFollowing } from './checks/stops-following.ts';
import { swingsNorth } from './checks/swings-north.ts';
import { uncaughtError } from './checks/uncaught-error.ts';
import { watchGone } from './checks/watch-gone.ts';
import { wrongPosition } from './checks/wrong-position.ts';
import { wrongTotal } from './checks/wrong-total.ts';
import { wrongUnit } from './checks/wrong-unit.ts';
import { wrongValue } from './checks/wrong-value.ts';
import { hasDelivered, type References, toldIn, type WalkLog } from './log.ts';

/** A check is not asked if an earlier one that it `yieldsTo` has a bug: that is the same bug. */
const CHECKS: Record<BugKind, Check & { yieldsTo?: BugKind[] }> = {
  hang,
  'uncaught-error': uncaughtError,
  dialog,
  'bad-value': badValue,
  'retry-loop': retryLoop,
  'pile-up': { ...pileUp, yieldsTo: ['retry-loop'] },
  'silent-refusal': { ...silentRefusal, yieldsTo: ['uncaught-error', 'retry-loop'] },
  'dead-start': { ...deadStart, yieldsTo: ['uncaught-error'] },
  'endless-wait': { ...endlessWait, yieldsTo: ['uncaught-error', 'silent-refusal', 'dead-start'] },
  'watch-gone': { ...watchGone, yieldsTo: ['uncaught-error', 'dead-start'] },
  'stops-following': { ...stopsFollowing, yieldsTo: ['uncaught-error'] },
  'error-stays': { ...errorStays, yieldsTo: ['uncaught-error', 'stops-following'] },
  'never-follows': { ...neverFollows, yieldsTo: ['uncaught-error', 'bad-value', 'pile-up'] },
  'wrong-value': { ...wrongValue, yieldsTo: ['never-follows'] },
  'wrong-unit': wrongUnit,
  'wrong-position': wrongPosition,
  'wrong-total': wrongTotal,
  'false-record': falseRecord,
  'swings-north': swingsNorth,
  'stale-as-live': { ...staleAsLive, yieldsTo: ['uncaught-error'] },
  'false-arrival': falseArrival,
  'old-position': oldPosition,
};

export const BUG_KINDS = Object.keys(CHECKS) as BugKind[];

/** By the checks that apply to the walk. */
export type Verdicts = Partial<Record<BugKind, Verdict>>;

/** Judges a variant or, with none, the clean walk. */
export function judge(references: References, variant?: WalkLog): Verdicts {
  const walk = variant ?? references.clean;
  const verdicts: Verdicts = {};
  for (const kind of BUG_KINDS) {
    const { onClean, onVariant, yieldsTo = [] } = CHECKS[kind];
    if (!(variant ? onVariant : onClean)) continue;
    const prior = ['hang' as const, ...yieldsTo].find((each) => verdicts[each]?.answer === 'bug');
    const verdict = prior
      ? cannotTell(`the walk shows a bug of the kind ${prior}`)
      : (variant && onVariant!(variant, references)) || onClean!(references);
    const isUntried = variant ? toldIn(walk).length === 0 : !hasDelivered(walk);
    verdicts[kind] =
      verdict.answer === 'pass' && isUntried ? cannotTell('the page got no position') : verdict;
  }
  return verdicts;
}

export const bugsIn = (verdicts: Verdicts): Bug[] =>
  Object.values(verdicts).flatMap((verdict) => (verdict.answer === 'bug' ? verdict.bugs : []));

export const remarksIn = (verdicts: Verdicts): string[] =>
  Object.values(verdicts).flatMap((verdict) => ('remark' in verdict && verdict.remark) || []);

export const needsIn = (verdicts: Verdicts) =>
  Object.values(verdicts).flatMap((verdict) => ('need' in verdict && verdict.need) || []);
