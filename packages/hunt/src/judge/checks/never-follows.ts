import { bug } from '../bug.ts';
import { cannotTell, type Check, found, needs, PASS } from '../check.ts';
import { movesIn, tickingIn } from '../following.ts';
import type { WalkLog } from '../log.ts';
import { differences, readingsOf } from '../readings.ts';

/**
 * A page that watches never follows if a long drive leaves it as a standstill does, though it
 * differs when it is opened where the drive ends.
 */
export const neverFollows: Check = {
  onClean({ clean, still, parked, driven, elsewhere }) {
    const { watches = 0, hasReadPosition } = clean.looks.at(-1)?.usage ?? {};
    const ticking = tickingIn(still);
    if (watches === 0 || movesIn(clean.looks, ticking).flat().length > 0) return PASS;
    if (!parked || !driven) return needs(parked ? 'driven' : 'parked');
    const differs = (other: WalkLog) =>
      [...differences(outcomeOf(parked), outcomeOf(other)).keys()].some((key) => !ticking.has(key));
    if (differs(driven)) return PASS;
    if (hasReadPosition) {
      if (!elsewhere) return needs('elsewhere');
      // It may wait for some place.
      if (!differs(elsewhere)) return cannotTell('the page is the same wherever it is opened');
    }
    return found(bug('never-follows', 'The page watches the position, but never follows it'));
  },
};

/** All that a page has come to: what it shows, has sent and has stored. */
function outcomeOf({ looks, remains }: WalkLog) {
  const { lines, drawing } = looks.at(-1)!;
  const requests = looks.flatMap((look) => look.requests);
  return readingsOf({ lines, drawing: { ...drawing, ...remains }, requests });
}
