import { cannotTell, type Check, PASS, remark, type Verdict } from './check.ts';
import { keepsAsking } from './loads.ts';
import type { Look, References, WalkLog } from './log.ts';

/** A page gets this much of a good signal to recover in. */
const RECOVERY_MS = 15_000;

/** The looks since the last trouble ended, and the walk that they end. */
export interface Recovery {
  walk: WalkLog;
  calm: Look[];
  last: Look;
  /** The page asked to the end of the clean walk, and does not now. */
  hasStoppedAsking: boolean;
}

export const STOPS_AND_SAYS_SO = remark(
  'The page stops on a passing error, says so, and waits to be started again',
);

/** A check of how a page comes out of trouble. It is asked only if the page had the chance. */
export function recoveryCheck(check: (recovery: Recovery, references: References) => Verdict) {
  return {
    onVariant(walk, references) {
      const calmMs = Math.max(walk.calmMs, walk.backMs);
      const calm = walk.looks.filter(({ timeMs }) => timeMs >= calmMs);
      const last = calm.at(-1);
      if (!last || last.timeMs - calmMs < RECOVERY_MS) {
        return cannotTell('the walk ends too soon after its trouble');
      }
      if (!walk.isLeftOn) return cannotTell('the tracking could not be switched on again');
      if (last.usage.isDone) return PASS;
      const hasStoppedAsking = keepsAsking(references.clean.looks) && !keepsAsking(calm);
      return check({ walk, calm, last, hasStoppedAsking }, references);
    },
  } satisfies Check;
}
