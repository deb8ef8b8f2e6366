// How a document is told on the real clock: at once, and with no questions back.

import type { Situation } from '../situation.ts';
import { pageLocationScript, type PageRules, type ShowInPage } from './location.ts';
import { callInPage } from './source.ts';

const REMOTE = `globalThis[Symbol.for('wayfield.location')]`;

/** An expression for whether a document has the model already, on either clock. */
export const HAS_MODEL = `(${REMOTE} || globalThis.__wayfieldPlay)`;

export function realTimeScript(rules?: PageRules): string {
  return `void ${tellerInPage(rules)}`;
}

/** An expression that installs the model, and gives the function that `tellPage` calls. */
export function tellerInPage(rules?: PageRules): string {
  // Taken first, so that a lease runs out in a frozen page too.
  const timer = 'setTimeout.bind(globalThis)';
  return `(${REMOTE} ??= ${callInPage(inTurn, timer, pageLocationScript(rules))})`;
}

/**
 * An expression that gives a promise of whether the page heard the last. A page that is told
 * nothing more within `leaseMs` goes back to the browser's own API, as it does with `null`.
 */
export function tellPage(situations: (Situation | null)[], leaseMs?: number): string {
  return `${REMOTE}(${JSON.stringify(situations)}, ${leaseMs})`;
}

/** Runs in the page, so it can use nothing else of this file. */
function inTurn(after: typeof setTimeout, show: ShowInPage) {
  let lease: ReturnType<typeof setTimeout> | undefined;
  let turn = Promise.resolve(false);
  return (situations: (Situation | null)[], leaseMs?: number) => {
    clearTimeout(lease);
    if (leaseMs) lease = after(() => show(undefined), leaseMs);
    for (const situation of situations) turn = turn.then(() => show(situation ?? undefined));
    return turn;
  };
}
