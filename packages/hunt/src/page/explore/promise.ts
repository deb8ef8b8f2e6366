// Which controls to try first. Words only rank them: what a control is, its effect decides.

import type { Control } from '../in-page/controls.ts';
import type { Tab } from '../tab.ts';

/** In real time: for a page that has loaded, and for one that was just pressed. */
export const [LOAD_EFFECT_MS, PRESS_EFFECT_MS] = [1500, 400];

export const OF_PLACE =
  /locat|geo|gps|position|track|follow|watch|near|where|find me|crosshair|compass|standort|ubica|localiz|sijain/i;
const STARTS =
  /\b(start|begin|resume|enable|allow|show|go|on|play|record|navigate|mount|toggle|map)\b/i;
const CLEARS_WAY = /\b(accept|agree|continue|ok|got it|skip|close|next)\b/i;
export const STOPS = /\b(stop|pause|off|end|finish|disable|hide|unmount|clear|unwatch)/i;

export function promiseOf({ label, words, isLink }: Control): number {
  // An author's own names, such as `startBtn`, are often English where the label is not.
  const parts = words.replace(/([a-z])([A-Z])|_/g, '$1 $2');
  const signs = [CLEARS_WAY.test(label), STARTS.test(parts), OF_PLACE.test(words)];
  const promise = signs.reduce((sum, isMet, index) => sum + (isMet ? 2 ** index : 0), 0);
  return /^(stop|pause)\b/i.test(label) ? 0 : promise / (isLink ? 4 : 1);
}

/** Those that can be pressed now, the most promising first. */
export async function controlsIn(tab: Tab): Promise<Control[]> {
  await tab.ask('catchUp');
  const controls = (await tab.ask('list')) ?? [];
  return controls
    .filter(({ isCovered }) => !isCovered)
    .sort(
      (a, b) =>
        promiseOf(b) - promiseOf(a) ||
        +a.isLink - +b.isLink ||
        +b.isInWay - +a.isInWay ||
        +a.submitsForm - +b.submitsForm,
    );
}
