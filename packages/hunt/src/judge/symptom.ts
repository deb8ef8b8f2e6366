// What is wrong the moment that it is seen: errors, dialogs, and values that were never computed.

import { shortHash } from '../failure.ts';
import type { Bug } from './bug.ts';
import { type Check, found, needs } from './check.ts';
import type { Look, WalkLog } from './log.ts';

/** A bug, with the `gist` by which it is known on another walk. */
export interface Symptom extends Bug {
  gist: string;
  /** It says nothing of location, if the clean walk shows it. */
  isIncidental?: boolean;
  /** It is about location, though it shows with no position too. */
  isOfLocation?: boolean;
}

/** A symptom is a variant's bug if the clean walk lacks it, and the clean walk's if it needs a position. */
export function symptomCheck(symptomsIn: (look: Look) => Symptom[]): Required<Check> {
  const allIn = ({ looks }: WalkLog) => looks.flatMap(symptomsIn);
  const shows = (log: WalkLog, { gist }: Symptom) => allIn(log).some((each) => each.gist === gist);
  return {
    onVariant(walk, { clean }) {
      const usual = new Set(allIn(clean).map(({ gist }) => gist));
      return found(...allIn(walk).filter(({ gist }) => !usual.has(gist)));
    },
    onClean({ clean, idle, again }) {
      const byGist = new Map(allIn(clean).map((each) => [each.gist, each]));
      const suspects = [...byGist.values()].filter(({ isIncidental }) => !isIncidental);
      if (suspects.length === 0) return found();
      if (!idle || !again) return needs(idle ? 'again' : 'idle');
      const bugs = suspects.filter(
        (each) => shows(again, each) && (each.isOfLocation || !shows(idle, each)),
      );
      // A signature of their own, so that they do not hide their like on other walks.
      return found(
        ...bugs.map((each) => ({ ...each, signature: shortHash(`clean ${each.signature}`) })),
      );
    },
  };
}
