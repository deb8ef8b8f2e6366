// How much a page asks for, and whether that piles up.

import { type Bug, bug } from './bug.ts';
import type { Look } from './tab.ts';

/** One more watch may be a fallback that the app means to have. */
const SPARE_WATCHES = 1;
const MOST_WAITING = 20;
/** A pile is this many times the usual load, in both of the last two stretches. */
const TIMES_USUAL = 3;
const FEWEST_IN_PILE = 6;
/** A page that asks more often asks in a loop, as often as the machine lets it. */
const MOST_STEADY_CALLS = 150;

/** What a page does in the stretch between two looks. */
export interface Load {
  watches: number;
  calls: number;
  requests: number;
  /** How often its most repeated request was sent. */
  repeats: number;
}

export function loadsIn(looks: Look[]): Load[] {
  return looks.slice(1).map(({ usage, requests }, index) => {
    const counts = new Map<string, number>();
    for (const { url, body } of requests) counts.set(url + body, (counts.get(url + body) ?? 0) + 1);
    return {
      watches: usage.watches,
      calls: usage.calls - looks[index]!.usage.calls,
      requests: requests.length,
      repeats: Math.max(0, ...counts.values()),
    };
  });
}

/** Whether a watch is live at the end, or the page asked again in its last two stretches. */
export function keepsAsking(looks: Look[]): boolean {
  const { watches = 0, waiting = 0 } = looks.at(-1)?.usage ?? {};
  return watches + waiting > 0 || loadsIn(looks.slice(-3)).some(({ calls }) => calls > 0);
}

/** `looks` are those since the last trouble, and `usual` the loads of a page that is well. */
export function pilesIn(looks: Look[], usual: Load[]): Bug[] {
  const most = (part: keyof Load) => Math.max(1, ...usual.map((load) => load[part]));
  const last = loadsIn(looks).slice(-2);
  const isPiled = (part: keyof Load, least = FEWEST_IN_PILE) =>
    last.length === 2 &&
    last.every((load) => load[part] >= Math.max(least, TIMES_USUAL * most(part)));
  const { watches = 0, mostWaiting = 0 } = looks.at(-1)?.usage ?? {};
  const pile = (about: string, message: string) => [bug('pile-up', message, { about })];

  if (watches > most('watches') + SPARE_WATCHES && watches >= 2 * most('watches')) {
    return pile('watches', `Watches pile up: ${watches} are left running`);
  }
  if (mostWaiting >= MOST_WAITING) {
    return pile('waiting', `Requests for the position pile up: ${mostWaiting} wait at once`);
  }
  const times = (part: keyof Load) => `${Math.round(last[1]![part] / most(part))} times as often`;
  if (most('calls') <= MOST_STEADY_CALLS && isPiled('calls')) {
    return pile('calls', `Requests pile up: the page asks for the position ${times('calls')}`);
  }
  // Many requests that differ may be a queue that drains, so they must also repeat.
  if (isPiled('requests') && isPiled('repeats', TIMES_USUAL)) {
    return pile('requests', `Requests pile up: the page sends the same ones ${times('requests')}`);
  }
  return [];
}
