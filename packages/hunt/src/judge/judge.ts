import type { Bug, BugKind } from './bug.ts';
import { cannotTell, type Check, type Verdict } from './check.ts';
import { badValue } from './checks/bad-value.ts';
import { dialog } from './checks/dialog.ts';
import { errorStays } from './checks/error-stays.ts';
import { hang } from './checks/hang.ts';
import { neverFollows } from './checks/never-follows.ts';
import { pileUp } from './checks/pile-up.ts';
import { stopsFollowing } from './checks/stops-following.ts';
import { uncaughtError } from './checks/uncaught-error.ts';
import { watchGone } from './checks/watch-gone.ts';
import { hasDelivered, type References, toldIn, type WalkLog } from './log.ts';

/** A check is not asked if an earlier one that it `yieldsTo` has a bug: that is the same bug. */
const CHECKS: Record<BugKind, Check & { yieldsTo?: BugKind[] }> = {
  hang,
  'uncaught-error': uncaughtError,
  dialog,
  'bad-value': badValue,
  'pile-up': pileUp,
  'watch-gone': { ...watchGone, yieldsTo: ['uncaught-error'] },
  'stops-following': { ...stopsFollowing, yieldsTo: ['uncaught-error'] },
  'error-stays': { ...errorStays, yieldsTo: ['uncaught-error', 'stops-following'] },
  'never-follows': { ...neverFollows, yieldsTo: ['uncaught-error', 'bad-value', 'pile-up'] },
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

export const needsIn = (verdicts: Verdicts) =>
  Object.values(verdicts).flatMap((verdict) => ('need' in verdict && verdict.need) || []);
