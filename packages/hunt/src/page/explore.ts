// Finds out, by pressing things, how a page starts and stops asking for the position.

import { counted, InputError } from '@wayfield/trace-format';
import { ddmin } from '../ddmin.ts';
import type { Usage } from '../judge/log.ts';
import type { Action, App } from './app.ts';
import type { Deeds } from './deeds.ts';
import type { Control } from './in-page/controls.ts';
import type { Tab } from './tab.ts';
import { countOf, MissingControl, perform, type Visitor } from './visitor.ts';
import type { PageWalk } from './walks.ts';

const MOST_PRESSES = 25;
const MOST_SWITCHES = 5;
/** In real time: for a page that has loaded, and for one that was just pressed. */
const [LOAD_EFFECT_MS, PRESS_EFFECT_MS] = [1500, 400];
/** In simulated time, for a splash screen or a countdown. */
const WAIT_S = 5;

const OF_PLACE =
  /locat|geo|gps|position|track|follow|watch|near|where|find me|crosshair|compass|standort|ubica|localiz|sijain/i;
const STARTS = /\b(start|begin|resume|enable|allow|show|go|on|record|navigate|mount|toggle|map)\b/i;
const CLEARS_WAY = /\b(accept|agree|continue|ok|got it|skip|close|next)\b/i;
const STOPS = /\b(stop|pause|off|end|disable|hide|unmount|clear|unwatch)/i;

/** The app with the presses that start it and those that switch it, and whether it has a map. */
export async function explore(visitor: Visitor, given: App, walk: PageWalk) {
  const explorer = new Explorer(visitor, walk);
  const started = await explorer.findStart(given).catch((error: unknown) => {
    if (!(error instanceof MissingControl)) throw error;
    // Its control may wait for a timer, and time stands still until it is played.
    const clicks = given.clicks?.flatMap((click) => [WAIT_S, click]);
    return explorer.findStart({ ...given, clicks });
  });
  return explorer.findToggle(await explorer.goPastSheet(started));
}

class Explorer {
  readonly #visitor: Visitor;
  readonly #walk: PageWalk;

  constructor(visitor: Visitor, walk: PageWalk) {
    this.#visitor = visitor;
    this.#walk = walk;
  }

  async findStart(app: App): Promise<App> {
    const tried = new Set<string>();
    const round = () => this.#visitor.visit(app, this.#walk, (tab) => wander(tab, app, tried));
    let found = await round();
    // A press may lead to a dead end, so each round begins anew with what is left untried.
    for (let triedBefore = 0; !found.count && triedBefore < tried.size; found = await round()) {
      triedBefore = tried.size;
    }
    if (!found.count) throw neverAsks(app, tried, found.errors, this.#visitor.deeds);
    const { count, actions } = found;
    const starts = (part: Action[]) =>
      this.#visitor.visit(app, this.#walk, async (tab) => {
        const missing = await perform(tab, part);
        return !missing && tab.comesTo((usage) => usage[count] > 0, LOAD_EFFECT_MS);
      });
    // The last press is the likeliest to be enough, so it is tried first.
    const start = await ddmin(actions.toReversed(), (part) => starts(part.toReversed()));
    return { ...app, start: start.toReversed() };
  }

  /** A page may ask by itself, while a welcome sheet lies over its own locate button. */
  async goPastSheet(app: App): Promise<App> {
    const way = await this.#started(app, async (tab) => {
      const hidden = (await tab.ask('list'))?.find(
        ({ isCovered, isLink, words }) => isCovered && !isLink && OF_PLACE.test(words),
      );
      const presses: string[] = [];
      if (!hidden) return [];
      const onSheet = (await controlsIn(tab, app)).filter(
        ({ floats, words }) => floats && !STOPS.test(words),
      );
      for (const { selector } of onSheet.slice(0, MOST_SWITCHES)) {
        if (!(await tab.press(selector))) continue;
        presses.push(selector);
        const before = await tab.usage();
        if (!(await tab.press(hidden.selector, { limitMs: PRESS_EFFECT_MS }))) continue;
        const asks = await tab.comesTo(({ calls }) => calls > before.calls, PRESS_EFFECT_MS);
        return asks ? [...presses, hidden.selector] : presses;
      }
      return [];
    });
    return { ...app, start: [...(app.start ?? []), ...way] };
  }

  async findToggle(app: App): Promise<{ app: App; hasMap: boolean }> {
    const own = [...(app.clicks ?? []), ...(app.start ?? [])].findLast(
      (action) => typeof action === 'string',
    );
    const { controls, hasMap, watches } = await this.#started(app, async (tab) => ({
      controls: await controlsIn(tab, app),
      hasMap: Boolean(await tab.ask('map')),
      watches: (await tab.usage()).watches,
    }));
    const likely = controls.filter(
      ({ words, isLink }) => !isLink && [STOPS, OF_PLACE, STARTS].some((sign) => sign.test(words)),
    );
    const saysStop = likely
      .filter(({ words }) => STOPS.test(words))
      .map(({ selector }) => selector);
    // With no watch that can be seen to end, only its words tell a switch.
    const guesses = watches > 0 ? [own ?? [], likely.map(({ selector }) => selector)].flat() : [];
    for (const off of [...new Set([...saysStop, ...guesses])].slice(0, MOST_SWITCHES)) {
      const on = await this.#started(app, (tab) =>
        findOn(tab, app, off, saysStop.includes(off), own),
      );
      if (on) return { app: { ...app, toggle: { off, ...on } }, hasMap };
    }
    return { app: { ...app, toggle: watches === 0 && own ? { on: own } : undefined }, hasMap };
  }

  #started<Result>(app: App, act: (tab: Tab) => Promise<Result>): Promise<Result> {
    return this.#visitor.visit(app, this.#walk, async (tab) => {
      await perform(tab, app.start ?? []);
      await tab.comesTo(({ calls }) => calls > 0, this.#visitor.patience.askMs);
      await tab.session.playFor(2);
      return act(tab);
    });
  }
}

/** Presses the most promising controls until the page watches, or at least asks once. */
async function wander(tab: Tab, app: App, tried: Set<string>) {
  const actions: Action[] = [];
  let asking: Action[] | undefined;
  for (let limitMs = LOAD_EFFECT_MS; ; limitMs = PRESS_EFFECT_MS) {
    const calls = (await tab.usage()).calls;
    await tab.comesTo((usage) => usage.watchCalls > 0 || usage.calls > calls, limitMs);
    const usage = await tab.usage();
    if (usage.watchCalls > 0) return { actions, count: 'watchCalls' as const };
    if (usage.calls > 0) asking ??= [...actions];

    const nameOf = ({ label, selector }: Control) => `${label || selector}`;
    const next = (await controlsIn(tab, app)).find(
      (control) =>
        !tried.has(nameOf(control)) && (!asking || /track|follow|watch|start/i.test(control.words)),
    );
    // Time comes before guesses: a page that asks by itself needs none of them.
    const isDue = actions.at(-1) !== WAIT_S && (!next || promiseOf(next) === 0);
    if (isDue && actions.filter((action) => action === WAIT_S).length < 2) {
      actions.push(WAIT_S);
      await tab.session.playFor(WAIT_S);
    } else if (next && tried.size < MOST_PRESSES) {
      tried.add(nameOf(next));
      if (await tab.press(next.selector)) actions.push(next.selector);
    } else if (asking) {
      return { actions: asking, count: 'calls' as const };
    } else {
      return { actions, errors: (await tab.look()).errors };
    }
  }
}

/** Presses `off`, and gives the controls that then make the page ask anew. `own` started it. */
async function findOn(tab: Tab, app: App, off: string, saysStop: boolean, own?: string) {
  const before = await tab.usage();
  const count = countOf(before);
  const isAskingAnew = (usage: Usage) => usage[count] > before[count];
  const starts = async (control: string) =>
    (await tab.press(control)) && tab.comesTo(isAskingAnew, PRESS_EFFECT_MS);
  const shows = (control: string) => tab.page.locator(control).first().isVisible();
  if (!(await tab.press(off))) return undefined;
  await tab.session.playFor(1);
  const hasEnded = await tab.comesTo(({ watches }) => watches < before.watches, PRESS_EFFECT_MS);
  if (isAskingAnew(await tab.usage())) return undefined;
  // A watch that outlives its switch is a bug to find. But Start, pressed twice, is no switch.
  const others = hasEnded || saysStop ? await controlsIn(tab, app) : [];
  const ons = others.filter((control) => promiseOf(control) > 1).map(({ selector }) => selector);
  const hidden = own && !(await shows(own)) ? own : undefined;
  for (const on of new Set([
    ...((await shows(off)) ? [off] : []),
    ...ons.slice(0, MOST_SWITCHES),
  ])) {
    if (await starts(on)) return { on };
    if (hidden && (await shows(hidden)) && (await starts(hidden)))
      return { reveal: on, on: hidden };
  }
  return undefined;
}

/** Those that are worth a press, the most promising first. */
async function controlsIn(tab: Tab, { submitForms }: App): Promise<Control[]> {
  const isWorthIt = (control: Control) =>
    !control.isCovered &&
    (!control.submitsForm || submitForms || OF_PLACE.test(control.label)) &&
    (!control.isLink || promiseOf(control) > 0);
  const controls = (await tab.ask('list')) ?? [];
  return controls.filter(isWorthIt).sort((a, b) => promiseOf(b) - promiseOf(a));
}

function promiseOf({ label, words, isLink }: Control): number {
  const signs = [CLEARS_WAY.test(label), STARTS.test(label || words), OF_PLACE.test(words)];
  const promise = signs.reduce((sum, isMet, index) => sum + (isMet ? 2 ** index : 0), 0);
  return /^(stop|pause)\b/i.test(label) ? 0 : promise / (isLink ? 4 : 1);
}

function neverAsks(
  { url }: App,
  tried: Set<string>,
  [error]: Error[],
  { withheld }: Deeds,
): InputError {
  const names = [...tried].map((name) => `"${name}"`);
  const pressed =
    tried.size > 0
      ? `not after pressing ${counted(tried.size, 'control')} either (${names.join(', ')})`
      : 'and has no control that may start it';
  const threw = error ? `; it threw "${error.message}"` : '';
  const held = withheld.map(({ text }) => text).join(', ');
  return new InputError(
    `${url} never asks for the position, ${pressed}${threw}${held && `; the hunt withheld ${held}`}`,
    `Say how to start it with --click, --setup or --storage-state${held && ', or add --allow-writes'}`,
  );
}
