// What a person does with an app on a walk: starts it, works its controls, and tries again.

import { type Act, DENIED, type Retry, type Usage } from '../judge/log.ts';
import { unitAt } from '../judge/truth/units.ts';
import type { Step } from '../vary/variant.ts';
import { type App, isEntry, isPress, isWait, startControlOf } from './app.ts';
import type { Control } from './in-page/controls.ts';
import type { Tab } from './tab.ts';
import { type Count, perform } from './visitor.ts';

/** In real time, for a page to act on a press. */
const PRESS_EFFECT_MS = 150;
/** In simulated time, for one that starts after a transition. */
const PRESS_EFFECT_S = 0.5;
/** In simulated time, for a position to come and a watch to follow it. */
const ANSWER_S = 2;
/** A control may have more states than on and off. */
const MOST_PRESSES = 3;
const ZOOM_WHEEL_PX = 240;

/** A variant's step, or a press on the next of the page's controls that name a unit of speed. */
export type UserStep = Step | { kind: 'units'; fromS: number; forS?: undefined };

export type Cue = [timeMs: number, act: () => Promise<unknown>];

const isAsking = ({ watches, waiting }: Usage) => watches + waiting > 0;

export class User {
  /** Whether the tracking is on, as far as that is up to the user, and known to them. */
  hasLeftOn = false;
  readonly retries: Retry[] = [];
  readonly #tab: Tab;
  readonly #app: App;
  readonly #askMs: number;
  #resume: (() => Promise<boolean>) | undefined;

  constructor(tab: Tab, app: App, askMs: number) {
    this.#tab = tab;
    this.#app = app;
    this.#askMs = askMs;
  }

  /** The page is going once it has made a request of the kind that `count` names. */
  async start(actions: App['start'] & {}, isNamed = false, count: Count = 'calls'): Promise<void> {
    const limitMs = this.#askMs;
    const missing = await perform(this.#tab, actions, { limitMs, isNamed, aim: 'start' });
    this.hasLeftOn = !missing && (await this.#tab.comesTo((usage) => usage[count] > 0, limitMs));
  }

  /** In a new document. A page that remembers needs no press, and a banner may be gone for good. */
  async startAnew(count: Count = 'calls'): Promise<void> {
    const { clicks = [], start = [] } = this.#app;
    this.#resume = undefined;
    this.hasLeftOn = await this.#tab.comesTo((usage) => usage[count] > 0, this.#askMs);
    for (const click of clicks) if (!this.hasLeftOn) await this.start([click], true, count);
    for (const guess of start) if (!this.hasLeftOn) await this.start([guess], false, count);
  }

  /** Once the trouble is over: takes what the page offers, and starts it again if it never got going. */
  async recover(): Promise<void> {
    const before = await this.#tab.usage();
    if (before.calls === 0) return this.startAnew();
    if (await this.#takeOffers(before)) return;
    const usage = await this.#tab.usage();
    const wasRefused = (await this.#tab.setbacks()).some(({ errorCode }) => errorCode === DENIED);
    if (isAsking(usage)) this.hasLeftOn ||= wasRefused && usage.watches > 0;
    // Whether a page starts again by itself after a refusal is its author's choice.
    else if (wasRefused) await this.tryAgain('refusal');
    else if (usage.positions === 0) await this.tryAgain('error');
    else if (!this.hasLeftOn || isAsking(before)) this.hasLeftOn = await this.#switchOn('start');
  }

  /** Presses Start on a page that has stopped, and notes what comes of it. */
  async tryAgain(after: Retry['after']): Promise<void> {
    const { timeMs, events } = this.#tab.session;
    const status = events.findLast((event) => event.type === 'status');
    const isDenied = status !== undefined && !status.permission && !status.consent;
    const target = startControlOf(this.#app);
    const outcome = target ? await this.#restart(target) : 'unknown';
    this.hasLeftOn = outcome === 'starts' || outcome === 'starts late';
    if (target) this.retries.push({ timeMs, after, target, outcome, isDenied });
  }

  cuesOf(step: UserStep): Cue[] {
    const fromMs = step.fromS * 1000;
    const turns = (first: () => Promise<unknown>, second: () => Promise<unknown>) =>
      Array.from({ length: 'times' in step ? step.times : 1 }, (_, turn): Cue[] => {
        const { forS = 0 } = step;
        const firstMs = fromMs + turn * (forS + 1) * 1000;
        return [
          [firstMs, first],
          [firstMs + forS * 1000, second],
        ];
      }).flat();
    switch (step.kind) {
      case 'drag':
      case 'zoom':
        return [[fromMs, () => this.#moveMap(step)]];
      case 'units':
        return [[fromMs, () => this.#switchUnits()]];
      case 'toggle':
        return turns(
          () => this.#switchOff('stop'),
          async () => (this.hasLeftOn = await this.#switchOn('start')),
        );
      case 'pause':
        return turns(
          () => this.#pause(),
          async () => this.#resume && (this.hasLeftOn = await this.#resume()),
        );
      case 'twice':
        return turns(
          () => this.#startAgain(),
          () => this.#startAgain(),
        );
      case 'back':
        return turns(
          () => this.#tab.travel('back'),
          () => this.#comeBack(),
        );
      case 'leave':
        // The scenario hides the page at `fromMs`, and it hears of its leaving before that.
        return [
          [fromMs - 1, () => this.#tab.travel('away')],
          [fromMs + step.forS * 1000, () => this.#tab.travel('return')],
        ];
    }
  }

  #press(selector: string, aim: Act['aim']): Promise<boolean> {
    return this.#tab.press(selector, { limitMs: this.#askMs, aim });
  }

  async #isReady(selector: string): Promise<boolean> {
    return (await this.#tab.stateOf(selector)) === 'ready';
  }

  /** A page may empty its form as it starts. */
  async #typeAgain(): Promise<void> {
    for (const entry of this.#app.start?.filter(isEntry) ?? []) {
      const blanks = await this.#tab.ask('blanks');
      if (blanks?.some(({ field }) => field === entry.field)) await this.#tab.type(entry);
    }
  }

  /** Whether that press, or any since `before`, makes the page ask anew. */
  async #asksOn(selector: string, aim: Act['aim'], before?: Usage): Promise<boolean> {
    const tab = this.#tab;
    const { calls } = before ?? (await tab.usage());
    const asks = (limitMs: number) => tab.comesTo((now) => now.calls > calls, limitMs);
    await this.#typeAgain();
    if (!(await this.#press(selector, aim))) return false;
    if (await asks(0)) return true;
    // What had to be waited for after the first start, such as a countdown, comes again.
    const { start = [] } = this.#app;
    const waitsS = start.slice(start.findLastIndex(isPress) + 1).filter(isWait);
    await tab.session.playFor(waitsS.reduce((sum, each) => sum + each, PRESS_EFFECT_S));
    return asks(PRESS_EFFECT_MS);
  }

  /** Whether one of them, such as Try again, made the page ask. */
  async #takeOffers(before: Usage): Promise<boolean> {
    const { toggle, pause } = this.#app;
    const own = [toggle?.off, pause?.off, pause?.on, startControlOf(this.#app)];
    const offers = ((await this.#tab.ask('offers')) ?? [])
      .filter(({ selector, isLink, isCovered }) => !isLink && !isCovered && !own.includes(selector))
      // A cross takes the others away with it.
      .sort((a, b) => +/\p{L}{2}/u.test(b.label) - +/\p{L}{2}/u.test(a.label));
    for (const { selector } of offers.slice(0, MOST_PRESSES)) {
      if (!(await this.#isReady(selector))) {
        // That may have been the one to press.
        this.hasLeftOn &&= isAsking(before);
      } else if (await this.#asksOn(selector, 'retry', before)) {
        return (this.hasLeftOn = true);
      }
    }
    return false;
  }

  async #restart(target: string): Promise<Retry['outcome']> {
    const tab = this.#tab;
    const { toggle, clicks = [], start = [] } = this.#app;
    await this.#typeAgain();
    const [before, state] = [await tab.usage(), await tab.stateOf(target)];
    if (state === 'ready') {
      const face = await tab.ask('face');
      if (await this.#asksOn(target, 'start', before)) {
        if (target !== toggle?.off || !(await this.#hasOnlyGlanced(before))) return 'starts';
      } else if (face === (await tab.ask('face')) && tab.acts.at(-1)!.isDone) {
        // A tab that is open already need not answer a press.
        return tab.hasMovedOnFrom(target) ? 'unknown' : 'ignored';
      }
    } else if (toggle?.off && (await this.#isReady(toggle.off))) {
      await this.#press(toggle.off, 'stop');
    } else if (state === 'disabled') {
      return 'disabled';
    } else {
      // The page may have gone back to an earlier view, or put a sheet over its control.
      for (const action of [...clicks, ...start]) {
        if (!isPress(action) || !(await this.#isReady(action))) continue;
        if (await this.#asksOn(action, 'start', before)) return 'starts';
      }
      return 'unknown';
    }
    return (await this.#switchOn('start', target)) ? 'starts late' : 'unknown';
  }

  /** A page that watched has taken one position and no more, as a switch may when it goes off. */
  async #hasOnlyGlanced({ watchCalls, positions }: Usage): Promise<boolean> {
    if (watchCalls === 0 || (await this.#tab.usage()).watchCalls > watchCalls) return false;
    await this.#tab.session.playFor(ANSWER_S);
    const usage = await this.#tab.usage();
    return usage.positions > positions && !isAsking(usage);
  }

  async #switchOff(aim: Act['aim']): Promise<boolean> {
    // Where a page asks once for each press, a second press may be how it is called off.
    const off = this.#app.toggle?.off ?? this.#app.toggle?.on;
    return off !== undefined && this.#press(off, aim);
  }

  async #switchOn(aim: Act['aim'], on = startControlOf(this.#app)): Promise<boolean> {
    if (!on) return false;
    const reveal = this.#app.toggle?.reveal;
    const before = await this.#tab.usage();
    if (reveal && (await this.#tab.stateOf(on)) === 'absent') await this.#press(reveal, aim);
    for (let press = 0; press < MOST_PRESSES; press++) {
      if (await this.#asksOn(on, aim, before)) return true;
      if (!this.#tab.acts.at(-1)!.isDone) break;
    }
    return false;
  }

  /** With the page's Pause, or else its switch. */
  async #pause(): Promise<void> {
    const { pause } = this.#app;
    this.#resume = undefined;
    if (!pause) {
      await this.#switchOff('pause');
      this.#resume = () => this.#switchOn('resume');
      return;
    }
    const [before, face] = [await this.#tab.usage(), await this.#tab.ask('face')];
    if (!(await this.#press(pause.off, 'pause'))) return;
    await this.#tab.session.playFor(PRESS_EFFECT_S);
    if ((await this.#tab.usage()).watches < before.watches) {
      this.#resume = () => this.#switchOn('resume', pause.on);
    } else if (face !== (await this.#tab.ask('face'))) {
      this.#resume = () => this.#press(pause.on, 'resume');
    }
  }

  async #startAgain(): Promise<void> {
    const control = startControlOf(this.#app);
    if (!control || !(await this.#isReady(control))) return;
    const face = await this.#tab.ask('face');
    if (await this.#asksOn(control, 'start')) this.hasLeftOn = true;
    // By now it may be another control.
    else if (face !== (await this.#tab.ask('face'))) this.hasLeftOn = false;
  }

  async #switchUnits(): Promise<void> {
    const hasSymbol = (text: string) =>
      text.split(/[\s(|]+/).some((word) => unitAt(word)?.unit.dimension === 'speed');
    const menu = (await this.#tab.ask('menus'))?.find(({ options }) => options.some(hasSymbol));
    if (menu)
      return this.#tab.choose(menu.selector, (menu.chosen + 1) % menu.options.length, 'units');
    const namesUnit = ({ label, words }: Control) => /\bunit/i.test(words) || hasSymbol(label);
    const all = ((await this.#tab.ask('list')) ?? []).filter(
      (each) => namesUnit(each) && !each.isLink && !each.isCovered && !each.submitsForm,
    );
    const turn = this.#tab.acts.filter(({ aim }) => aim === 'units').length;
    if (all.length > 0) await this.#press(all[turn % all.length]!.selector, 'units');
  }

  async #comeBack(): Promise<void> {
    await this.#tab.travel('forward');
    await this.#tab.session.playFor(PRESS_EFFECT_S);
    if (!(await this.#tab.comesTo(isAsking, PRESS_EFFECT_MS))) await this.tryAgain('leaving');
  }

  async #moveMap(step: Step & { kind: 'drag' | 'zoom' }): Promise<void> {
    const { page } = this.#tab;
    const map = await this.#tab.beginTouch(step.kind);
    if (!map) return;
    // Off the centre, where the user's own marker is.
    const [x, y] = [map.x + 0.4 * map.width, map.y + 0.6 * map.height];
    await page.mouse.move(x, y);
    if (step.kind === 'zoom') {
      await page.mouse.wheel(0, step.way === 'in' ? -ZOOM_WHEEL_PX : ZOOM_WHEEL_PX);
    } else {
      const reach = (step.way === 'left' ? -0.3 : 0.3) * map.width;
      await page.mouse.down();
      await page.mouse.move(x + reach, y, { steps: 2 });
      await this.#tab.ask('catchUp');
      await page.mouse.up();
    }
    await this.#tab.ask('catchUp');
  }
}
