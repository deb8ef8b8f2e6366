// How a page shows that it follows the position: by what changes on a walk and not at a standstill.

import type { Look, WalkLog } from './log.ts';
import { changesIn, type Reading } from './readings.ts';

/** The keys of the readings that change at a standstill, as clocks do. */
export function tickingIn(still: WalkLog): Set<string> {
  return new Set(changesIn(still.looks).flatMap((changes) => [...changes.keys()]));
}

/** What else changed between each look and the next. */
export function movesIn(looks: Look[], ticking: Set<string>): Reading[][] {
  return changesIn(looks).map((changes) =>
    [...changes].filter(([key]) => !ticking.has(key)).map(([, reading]) => reading),
  );
}
