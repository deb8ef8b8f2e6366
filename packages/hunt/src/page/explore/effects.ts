// Tells what a control of a running page is, by pressing it and watching.

import type { Look } from '../../judge/log.ts';
import { differences, type Readings, readingsOf } from '../../judge/readings.ts';
import type { Tab } from '../tab.ts';
import { countOf } from '../visitor.ts';
import { controlsIn, PRESS_EFFECT_MS, promiseOf } from './promise.ts';

/** At a runner's pace, long enough for hundredths of a kilometre to turn. */
const STRETCH_S = 3;
const MOST_ONS = 4;

export type Effect =
  /** It sets the page going: a new watch, or numbers that begin to run. */
  | { is: 'start' }
  | { is: 'switch'; on: string; reveal?: string; asksAnew: boolean; keepsCount: boolean }
  | { is: 'nothing' | 'other' };

const textsOf = ({ lines }: Look) => readingsOf({ lines, drawing: {}, requests: [] });

/** What the page shows after two stretches, and the keys that changed in `both` and in `any`. */
async function observe(tab: Tab) {
  let shown = textsOf(await tab.look());
  const stretches: string[][] = [];
  while (stretches.length < 2) {
    await tab.session.playFor(STRETCH_S);
    const before = shown;
    shown = textsOf(await tab.look());
    stretches.push([...differences(before, shown).keys()]);
  }
  const both = stretches[0]!.filter((key) => stretches[1]!.includes(key));
  return { shown, both, any: stretches.flat() };
}

/** `own` started the page. `isLikely` says that only the control's words may tell that it stops anything. */
export async function effectOf(
  tab: Tab,
  control: string,
  { own, isLikely }: { own?: string; isLikely: boolean },
): Promise<Effect> {
  const isReady = async (selector: string) => (await tab.stateOf(selector)) === 'ready';
  const running = await observe(tab);
  const [before, face, usual] = [await tab.usage(), await tab.ask('face'), await controlsIn(tab)];
  if (!(await tab.press(control, { limitMs: PRESS_EFFECT_MS }))) return { is: 'nothing' };
  const count = countOf(before);
  const hasAsked = (await tab.usage())[count] > before[count];
  await tab.session.playFor(1);
  await tab.comesTo(({ watches }) => watches !== before.watches, PRESS_EFFECT_MS / 4);
  const pressed = await observe(tab);
  const usage = await tab.usage();
  if (hasAsked || usage.watchCalls > before.watchCalls) return { is: 'start' };

  const hasEnded = usage.watches < before.watches;
  const frozen = running.both.filter((key) => pressed.shown.has(key) && !pressed.any.includes(key));
  const woken = pressed.both.filter((key) => running.shown.has(key) && !running.any.includes(key));
  if (!hasEnded && frozen.length === 0 && woken.length > 0) return { is: 'start' };
  const hasChanged = face !== (await tab.ask('face'));
  const hasStopped = hasEnded || frozen.length > 0 || isLikely;
  if (!hasStopped && !hasChanged && control !== own) return { is: 'nothing' };

  // A watch that outlives its switch is a bug to find. But Start, pressed twice, is no switch.
  const controls = await controlsIn(tab);
  const isNew = (selector: string) => !usual.some((each) => each.selector === selector);
  const others = controls
    .filter((each) => !each.isLink)
    .filter((each) =>
      hasStopped
        ? isNew(each.selector) || each.selector === own || promiseOf(each) > 1
        : each.selector === own && isNew(own),
    )
    .map(({ selector }) => selector);
  const hidden = own && !(await isReady(own)) ? own : undefined;
  const resumes = async (on: string) => {
    const { [count]: asked } = await tab.usage();
    if (!(await isReady(on)) || !(await tab.press(on, { limitMs: PRESS_EFFECT_MS }))) return;
    let asksAnew = await tab.comesTo((now) => now[count] > asked, PRESS_EFFECT_MS / 2);
    const { shown, both } = await observe(tab);
    asksAnew ||= count === 'watchCalls' && (await tab.usage())[count] > asked;
    const runsOn = frozen.length > 0 && frozen.every((key) => both.includes(key));
    // The page ran for longer before the press than since, so a count that began anew is lower.
    const keepsCount =
      runsOn && frozen.every((key) => valueOf(shown, key) >= valueOf(running.shown, key));
    return asksAnew || keepsCount ? { is: 'switch' as const, on, asksAnew, keepsCount } : undefined;
  };
  for (const on of [...new Set([control, ...others])].slice(0, MOST_ONS)) {
    const direct = await resumes(on);
    const revealed = !direct && hidden && hidden !== on && (await resumes(hidden));
    if (direct || revealed)
      return direct ?? { ...(revealed as Effect & { is: 'switch' }), reveal: on };
  }
  return { is: 'other' };
}

const valueOf = (readings: Readings, key: string) =>
  parseFloat([...(readings.get(key)?.values ?? [])][0]?.replace(',', '.') ?? '');
