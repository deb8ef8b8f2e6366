// Finds out, by pressing things and filling in fields, what makes a page ask for the position.

import { counted, InputError } from '@wayfield/trace-format';
import { type Action, type App, isEntry, isPress, isWait } from '../app.ts';
import type { Deeds } from '../deeds.ts';
import type { Control } from '../in-page/controls.ts';
import type { Tab } from '../tab.ts';
import { type Count, perform, type Visitor } from '../visitor.ts';
import type { PageWalk } from '../walks.ts';
import { lateStart } from './late-start.ts';
import { controlsIn, LOAD_EFFECT_MS, PRESS_EFFECT_MS, promiseOf } from './promise.ts';

const MOST_CONTROLS = 25;
/** Of one control on one visit, as Next in a tour. */
const MOST_REPEATS = 6;
/** On one visit. A list may grow a row for each that is filled. */
const MOST_ENTRIES = 8;
/** Once a page has asked, so many more controls may make it watch. */
const MOST_AFTER_ASKING = 3;
/** In simulated time: for a splash screen or a countdown, and for a view to change. */
export const WAIT_S = 5;
const CHANGE_S = 1;

/** The controls that have been pressed, and whether that brought others up. */
type Tried = Map<string, { leadsOn: boolean }>;

export async function findStart(visitor: Visitor, app: App, walk: PageWalk): Promise<App> {
  const tried: Tried = new Map();
  const filled = new Set<string>();
  const round = () => visitor.visit(app, walk, (tab) => wander(tab, tried, filled));
  const errors: Error[] = [];
  let found = await round();
  // A press may lead to a dead end, so each round begins anew with what is left untried.
  for (let triedBefore = 0; !found.count && triedBefore < tried.size; found = await round()) {
    triedBefore = tried.size;
    errors.push(...found.errors);
  }
  if (!found.count) {
    const start = await lateStart(visitor, app, walk);
    if (start) return { ...app, start };
    throw neverAsks(app, [...tried.keys()], [...errors, ...found.errors], visitor.deeds);
  }
  const { count, actions } = found;
  // A part that ends early is given longer, as the page was not seen to ask after it.
  const starts = (start: Action[]) => {
    const limitMs =
      start.findLast(isPress) === actions.findLast(isPress) ? PRESS_EFFECT_MS : LOAD_EFFECT_MS;
    return startsBy(visitor, { ...app, start }, walk, { count, limitMs });
  };
  return { ...app, start: await fewestOf(actions, starts) };
}

/** Each press or entry comes with the wait that follows it. A search that turned back has its way at the end. */
async function fewestOf(actions: Action[], starts: (part: Action[]) => Promise<boolean>) {
  // A page that asks on a timer does so after whatever was pressed meanwhile.
  if (actions.includes(WAIT_S) && !actions.every(isWait) && (await starts([WAIT_S])))
    return [WAIT_S];
  let turns: Action[][] = [];
  for (const action of actions) {
    if (!isWait(action) || turns.length === 0) turns.push([action]);
    else turns.at(-1)!.push(action);
  }
  for (let count = 1; count < turns.length; count++) {
    if (await starts(turns.slice(-count).flat())) turns = turns.slice(-count);
  }
  // The last too, as a page that is slow to ask does so after a press that had nothing to do with it.
  for (const turn of turns.slice(1).reverse()) {
    const rest = turns.filter((each) => each !== turn);
    if (await starts(rest.flat())) turns = rest;
  }
  return turns.flat();
}

export function startsBy(
  visitor: Visitor,
  app: App,
  walk: PageWalk,
  { count = 'calls' as Count, limitMs = LOAD_EFFECT_MS } = {},
): Promise<boolean> {
  return visitor.visit(app, walk, async (tab) => {
    const missing = await perform(tab, app.start ?? [], { limitMs });
    return !missing && tab.comesTo((usage) => usage[count] > 0, limitMs);
  });
}

const nameOf = ({ label, selector }: Control) => label || selector;

/** Presses the most promising controls until the page watches, or at least asks once. */
async function wander(tab: Tab, tried: Tried, filled: Set<string>) {
  const actions: Action[] = [];
  /** How often each was pressed on this visit. One that did nothing is not pressed again. */
  const presses = new Map<string, number>();
  let asking: { actions: Action[]; triedBefore: number } | undefined;
  let [calls, limitMs, hasWaited] = [0, LOAD_EFFECT_MS, false];
  let last: { name: string; face?: number; names: string[] } | undefined;
  const wait = (seconds: number) => (actions.push(seconds), tab.session.playFor(seconds));

  for (; ; limitMs = PRESS_EFFECT_MS) {
    await tab.comesTo((usage) => usage.watchCalls > 0 || usage.calls > calls, limitMs);
    const usage = await tab.usage();
    if (usage.watchCalls > 0) return { actions, count: 'watchCalls' as const };
    if (usage.calls > 0) asking ??= { actions: [...actions], triedBefore: tried.size };
    calls = usage.calls;

    const hasChanged = last !== undefined && last.face !== (await tab.ask('face'));
    if (hasChanged && isPress(actions.at(-1)!)) {
      await wait(CHANGE_S);
      continue;
    }
    const controls = await controlsIn(tab);
    let hasLedNowhere = false;
    if (last) {
      const { name, names } = last;
      const leadsOn = controls.some((each) => !names.includes(nameOf(each)));
      hasLedNowhere = !leadsOn;
      tried.set(name, { leadsOn: leadsOn || tried.get(name)!.leadsOn });
      if (!hasChanged) presses.set(name, MOST_REPEATS);
      hasWaited &&= !hasChanged;
      last = undefined;
    }

    const mayRepeat = (control: Control) => {
      const count = presses.get(nameOf(control));
      return count ? count < MOST_REPEATS && control.floats : tried.get(nameOf(control))?.leadsOn;
    };
    const most = asking ? asking.triedBefore + MOST_AFTER_ASKING : MOST_CONTROLS;
    const untried = controls.find((each) => !tried.has(nameOf(each)) && !(asking && each.isLink));
    const next = tried.size < most && (untried ?? (!asking && controls.find(mayRepeat)));
    const isBlind = !next || promiseOf(next) === 0;
    const blanks = asking || !(isBlind || hasLedNowhere) ? [] : await untypedIn(tab, actions);
    // Time comes before blind guesses: a page that asks by itself needs none of them.
    if (!hasWaited && isBlind) {
      hasWaited = true;
      await wait(WAIT_S);
    } else if (blanks.length > 0) {
      await perform(tab, blanks);
      actions.push(...blanks);
      // What did nothing while a field was empty gets one more try.
      if (blanks.some(({ field }) => !filled.has(field)))
        for (const name of controls.map(nameOf))
          [tried, presses].forEach((each) => each.delete(name));
      for (const { field } of blanks) filled.add(field);
    } else if (next) {
      const name = nameOf(next);
      if (!tried.has(name)) tried.set(name, { leadsOn: false });
      presses.set(name, (presses.get(name) ?? 0) + 1);
      const before = { name, face: await tab.ask('face'), names: controls.map(nameOf) };
      if (await tab.press(next.selector, { limitMs })) {
        actions.push(next.selector);
        last = before;
      } else presses.set(name, MOST_REPEATS);
    } else if (asking) {
      return { actions: asking.actions, count: 'calls' as const };
    } else {
      return { actions, errors: (await tab.look()).errors };
    }
  }
}

/** A field that the page has emptied again is left so. */
async function untypedIn(tab: Tab, actions: Action[]) {
  const typed = actions.filter(isEntry).map(({ field }) => field);
  const blanks = (await tab.ask('blanks')) ?? [];
  return blanks.filter(({ field }) => !typed.includes(field)).slice(0, MOST_ENTRIES - typed.length);
}

function neverAsks({ url }: App, tried: string[], [error]: Error[], { withheld }: Deeds) {
  const names = tried.map((name) => `"${name}"`);
  const pressed =
    tried.length > 0
      ? `not after pressing ${counted(tried.length, 'control')} either (${names.join(', ')})`
      : 'and has no control that may start it';
  const threw = error ? `; it threw "${error.message}"` : '';
  const held = withheld.map(({ text }) => text).join(', ');
  return new InputError(
    `${url} never asks for the position, ${pressed}${threw}${held && `; the hunt withheld ${held}`}`,
    `Say how to start it with --click, --setup or --storage-state${held && ', or add --allow-writes'}`,
  );
}
