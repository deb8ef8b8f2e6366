// How a document is told on the real clock: at once, and with no questions back.

import type { Situation } from '../situation.ts';
import { pageLocationScript, type ShowInPage } from './location.ts';
import { callInPage } from './source.ts';

/** Far above the browser's own ids, which a page that we join late may hold too. */
export const FIRST_WATCH_ID = 1_000_000;

const REMOTE = `globalThis[Symbol.for('wayfield.location')]`;

export function realTimeScript({ needsSecureOrigin = true } = {}): string {
  const model = pageLocationScript({ needsSecureOrigin, firstWatchId: FIRST_WATCH_ID });
  return `void (${REMOTE} ??= ${callInPage(inTurn, model)})`;
}

/**
 * An expression that gives a promise of whether the page heard the last. A page that is told
 * nothing more within `leaseMs` goes back to the browser's own API, as it does with `null`.
 */
export function tellPage(situations: (Situation | null)[], leaseMs?: number): string {
  return `${REMOTE}(${JSON.stringify(situations)}, ${leaseMs})`;
}

/** Runs in the page, so it can use nothing else of this file. */
function inTurn(show: ShowInPage) {
  let lease: ReturnType<typeof setTimeout> | undefined;
  let turn = Promise.resolve(false);
  return (situations: (Situation | null)[], leaseMs?: number) => {
    clearTimeout(lease);
    if (leaseMs) lease = setTimeout(() => show(undefined), leaseMs);
    for (const situation of situations) turn = turn.then(() => show(situation ?? undefined));
    return turn;
  };
}
