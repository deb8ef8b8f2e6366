// Finds out how a page is started, switched and paused, and which steps a user can take in it.

import { Simulation } from '@wayfield/sim';
import { platformOf } from '@wayfield/trace-format';
import type { Step } from '../../vary/variant.ts';
import { type App, isPress, startControlOf } from '../app.ts';
import type { Control } from '../in-page/controls.ts';
import type { Tab } from '../tab.ts';
import { MissingControl, perform, type Visitor } from '../visitor.ts';
import { ahead, type PageWalk, walkAlong } from '../walks.ts';
import { effectOf } from './effects.ts';
import { controlsIn, OF_PLACE, PRESS_EFFECT_MS, promiseOf, STOPS } from './promise.ts';
import { findStart, startsBy, WAIT_S } from './start.ts';

const MOST_TRIES = 4;
/** Controls are tried on a steady run, so that whatever follows the position keeps changing. */
const RUN = { bearingDeg: 45, lengthM: 800, speedMps: 4, leadS: 5 };

export interface Explored {
  app: App;
  steps: Step['kind'][];
}

/** What is `known` from another platform is kept, if it starts the page here too. */
export async function explore(
  visitor: Visitor,
  given: App,
  walk: PageWalk,
  known?: Explored,
): Promise<Explored> {
  if (known && (await startsBy(visitor, known.app, walk))) return known;
  const started = await firstStart(visitor, given, walk);
  return new Explorer(visitor, steadyRunFrom(walk)).survey(started);
}

/** Only the presses that start it, for an app that is then just watched. */
export async function withStart(visitor: Visitor, given: App, walk: PageWalk): Promise<App> {
  const started = await firstStart(visitor, given, walk);
  const explorer = new Explorer(visitor, steadyRunFrom(walk));
  return startControlOf(started) ? started : (await explorer.survey(started)).app;
}

function firstStart(visitor: Visitor, given: App, walk: PageWalk): Promise<App> {
  return findStart(visitor, given, walk).catch((error: unknown) => {
    if (!(error instanceof MissingControl)) throw error;
    // Its control may wait for a timer, and time stands still until it is played.
    const clicks = given.clicks?.flatMap((click) => [WAIT_S, click]);
    return findStart(visitor, { ...given, clicks }, walk);
  });
}

function steadyRunFrom(walk: PageWalk): PageWalk {
  const { run, device = run.header.devices?.[0] ?? '' } = walk;
  if (!(run instanceof Simulation)) return walk;
  const { lat, lon } = run.poseAt(device, 0);
  const end = { ...ahead({ lat, lon }, RUN.bearingDeg, RUN.lengthM), speedMps: RUN.speedMps };
  return walkAlong(
    [{ lat, lon }, end],
    { start: run.header.start },
    platformOf(run.header, device),
  );
}

class Explorer {
  readonly #visitor: Visitor;
  readonly #walk: PageWalk;
  #hasClearedWay = false;

  constructor(visitor: Visitor, walk: PageWalk) {
    this.#visitor = visitor;
    this.#walk = walk;
  }

  async survey(app: App): Promise<Explored> {
    const own = startControlOf(app);
    const seen = await this.#started(app, async (tab, early) => ({
      hasMap: Boolean(await tab.ask('map')),
      hasHistory: Boolean(await tab.ask('hasHistory')),
      watches: (await tab.usage()).watches,
      guesses: guessesAmong(await controlsIn(tab), early, own),
      way: this.#hasClearedWay ? [] : await wayPastSheet(tab),
    }));
    const surveyAfter = (...presses: string[]) =>
      this.survey({ ...app, start: [...(app.start ?? []), ...presses] });
    this.#hasClearedWay = true;
    if (seen.way.length > 0) return surveyAfter(...seen.way);

    const found: Pick<App, 'toggle' | 'pause'> = {};
    for (const isSwitchLike of [true, false]) {
      if (found.toggle) break;
      const guesses = seen.guesses.filter((each) => each.isSwitchLike === isSwitchLike);
      for (const { off, effect } of await this.#effectsOf(app, guesses)) {
        if (found.toggle && (found.pause || !isSwitchLike)) break;
        // A page may show where you are by itself, and record only once it is told to.
        if (effect.is === 'start' && !own) return surveyAfter(off);
        if (effect.is !== 'switch') continue;
        const { on, reveal } = effect;
        if (effect.keepsCount && !reveal && !found.pause) found.pause = { off, on };
        const isOnlyPause = !found.toggle || found.toggle.off === found.pause?.off;
        if (effect.asksAnew && isOnlyPause) found.toggle = { off, on, ...(reveal && { reveal }) };
      }
    }
    if (found.pause?.off === found.toggle?.off) delete found.pause;
    if (seen.watches === 0 && own) found.toggle ??= { on: own };

    const { toggle, pause } = found;
    const start = toggle?.on ?? own;
    const can: Record<Step['kind'], unknown> = {
      drag: seen.hasMap,
      zoom: seen.hasMap,
      toggle,
      pause: pause ?? toggle?.off,
      twice: start && ![toggle?.off, pause?.off].includes(start),
      leave: true,
      back: seen.hasHistory,
    };
    const steps = (Object.keys(can) as Step['kind'][]).filter((kind) => can[kind]);
    return { app: { ...app, ...found }, steps };
  }

  #effectsOf(app: App, controls: Control[]) {
    const own = startControlOf(app);
    return Promise.all(
      controls.map(async ({ selector: off, words }) => {
        const how = { own, isLikely: STOPS.test(words) };
        return { off, effect: await this.#started(app, (tab) => effectOf(tab, off, how)) };
      }),
    );
  }

  /** `early` are the controls as they were just before the last press. */
  #started<Result>(app: App, act: (tab: Tab, early?: Control[]) => Promise<Result>) {
    return this.#visitor.visit(app, this.#walk, async (tab) => {
      const { start = [] } = app;
      const last = start.findLastIndex(isPress);
      await perform(tab, start.slice(0, Math.max(0, last)));
      const early = last < 0 ? undefined : await tab.ask('list');
      await perform(tab, start.slice(Math.max(0, last)));
      await tab.comesTo(({ calls }) => calls > 0, this.#visitor.patience.askMs);
      await tab.session.playFor(RUN.leadS);
      return act(tab, early);
    });
  }
}

/** The controls that may be switches: the one that started the page, and those that came up then, go first. */
function guessesAmong(controls: Control[], early: Control[] | undefined, own?: string) {
  const isNew = ({ selector }: Control) => early?.every((each) => each.selector !== selector);
  const rankOf = (each: Control) =>
    4 * +STOPS.test(each.words) + 2 * +(each.selector === own) + +Boolean(isNew(each));
  return controls
    .filter(({ isLink }) => !isLink)
    .sort((a, b) => rankOf(b) - rankOf(a) || promiseOf(b) - promiseOf(a))
    .slice(0, MOST_TRIES)
    .map((each) => ({ ...each, isSwitchLike: rankOf(each) > 0 }));
}

/** A page may ask by itself, while a welcome sheet lies over its own locate button. */
async function wayPastSheet(tab: Tab): Promise<string[]> {
  const hidden = (await tab.ask('list'))?.find(
    ({ isCovered, isLink, words }) => isCovered && !isLink && OF_PLACE.test(words),
  );
  if (!hidden) return [];
  const presses: string[] = [];
  const onSheet = (await controlsIn(tab)).filter(
    ({ floats, isLink, words }) => floats && !isLink && !STOPS.test(words),
  );
  for (const { selector } of onSheet.slice(0, MOST_TRIES)) {
    if (!(await tab.press(selector))) continue;
    presses.push(selector);
    const before = await tab.usage();
    if (!(await tab.press(hidden.selector, { limitMs: PRESS_EFFECT_MS }))) continue;
    const asks = await tab.comesTo(({ calls }) => calls > before.calls, PRESS_EFFECT_MS);
    return asks ? [...presses, hidden.selector] : presses;
  }
  return [];
}
