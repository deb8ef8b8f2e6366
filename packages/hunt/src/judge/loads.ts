// How much a page asks for.

import type { Look } from './log.ts';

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
