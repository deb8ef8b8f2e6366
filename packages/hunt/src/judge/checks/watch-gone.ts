import { bug } from '../bug.ts';
import { cannotTell, found, needs, PASS } from '../check.ts';
import { keepsAsking } from '../loads.ts';
import { recoveryCheck } from '../recovery.ts';

export const watchGone = recoveryCheck(
  ({ walk: { sequel }, last, hasStoppedAsking }, { clean }) => {
    if (!keepsAsking(clean.looks)) return cannotTell('the page stops asking on the clean walk too');
    if (!hasStoppedAsking) return PASS;
    // A retry may back off.
    if (!sequel) return needs('sequel');
    if (keepsAsking([last, sequel.later])) return PASS;
    return found(
      bug('watch-gone', 'The page has stopped asking for the position, though it is back'),
    );
  },
);
