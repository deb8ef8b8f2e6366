import { bug } from '../bug.ts';
import { cannotTell, found, needs, PASS } from '../check.ts';
import { keepsAsking } from '../loads.ts';
import { recoveryCheck, STOPS_AND_SAYS_SO } from '../recovery.ts';

export const watchGone = recoveryCheck(
  ({ walk: { sequel, setbacks }, last, hasStoppedAsking }, { clean }) => {
    if (!keepsAsking(clean.looks)) return cannotTell('the page stops asking on the clean walk too');
    if (!hasStoppedAsking) return PASS;
    // A retry may back off.
    if (!sequel) return needs('sequel');
    if (keepsAsking([last, sequel.later])) return PASS;
    // A page that has stopped on an error has nothing more to say when it is hidden later.
    const cause = setbacks?.findLast(({ errorCode }) => errorCode) ?? setbacks?.at(-1);
    const outcome = cause?.isShown && sequel.retry?.outcome;
    if (outcome === 'starts') return STOPS_AND_SAYS_SO;
    if (outcome === 'unknown')
      return cannotTell('the page stops and says so, and the way to start it again was not found');
    return found(
      bug('watch-gone', 'The page has stopped asking for the position, though it is back'),
    );
  },
);
