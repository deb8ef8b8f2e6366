import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Page } from 'playwright-core';
import { errorLine, ignore } from '@wayfield/targets';
import { InputError, type PlatformName, platformOf } from '@wayfield/trace-format';
import type { Usage, WalkLog } from '../judge/log.ts';
import { type Action, type App, isEntry, isWait } from './app.ts';
import { Deeds } from './deeds.ts';
import type { GatedPage } from './gate/gated-page.ts';
import { fence } from './fence.ts';
import { Tab } from './tab.ts';
import type { PageWalk } from './walks.ts';

const PING_MS = 500;
/** Beyond one a second. Time stands still for a page that loads, so one that loops would stop it. */
const SPARE_LOADS = 30;
const CLICK_LIMIT_MS = 5000;

/** The page has stopped answering, has crashed, or never gets past loading. */
export class Hang extends Error {
  readonly how: WalkLog['hang'] & {};

  constructor(how: Hang['how']) {
    super(how);
    this.how = how;
  }
}

/** Gives a blank page in a context of its own. */
export type NewPage = (platform?: PlatformName) => Promise<GatedPage>;

/** Opens an app again and again, each time in a fresh context. */
export class Visitor {
  /** In real time: how long a page may leave a question unanswered, and take to ask for a position. */
  patience = { hangMs: 20_000, askMs: 5000 };
  /** Before each further try at a visit. A development server restarts within their sum. */
  pausesMs = [250, 1000, 4000, 8000];
  readonly deeds = new Deeds();
  readonly #newPage: NewPage;
  readonly #signal: AbortSignal | undefined;
  readonly #inTurn: LimitFunction;
  #hasVisited = false;

  /** No more than `jobs` visits are under way at a time. */
  constructor(newPage: NewPage, signal?: AbortSignal, jobs = 1) {
    this.#inTurn = pLimit(jobs);
    this.#newPage = newPage;
    this.#signal = signal;
  }

  /**
   * Loads the app, does the user's set-up, and lends the tab to `act`. Once that has worked, a visit
   * that the server or the browser cuts short is begun anew.
   */
  async visit<Result>(
    app: App,
    walk: PageWalk,
    act: (tab: Tab) => Promise<Result>,
    { isPictured = false } = {},
  ): Promise<Result> {
    for (let tries = 0; ; tries++) {
      try {
        const result = await this.#inTurn(() => this.#visitOnce(app, walk, act, isPictured));
        this.#hasVisited = true;
        return result;
      } catch (error) {
        const pauseMs = this.pausesMs[tries];
        if (!(error instanceof InputError) || !this.#hasVisited || pauseMs === undefined)
          throw error;
        await sleep(pauseMs, undefined, { signal: this.#signal });
      }
    }
  }

  async #visitOnce<Result>(
    app: App,
    walk: PageWalk,
    act: (tab: Tab) => Promise<Result>,
    isPictured: boolean,
  ): Promise<Result> {
    const platform = platformOf(walk.run.header, walk.device);
    const gated = await this.#newPage(platform);
    const tab = new Tab(gated, app, walk, this.deeds);
    // What a script makes of a form is safe where its writes are withheld.
    const submitting = app.submitForms ? 'server' : gated.gate ? 'scripts' : 'nowhere';
    const ended = new AbortController();
    const work = async () => {
      await tab.load(isPictured);
      await setUp(tab, app);
      await fence(tab.page, submitting);
      return act(tab);
    };
    try {
      const result = await Promise.race([work(), this.#watchOver(tab, ended.signal)]);
      // A page that has gone shows nothing, which must not pass for what the app shows.
      if (tab.page.isClosed()) throw new Error('The page has closed');
      return result;
    } catch (error) {
      if (!this.#signal?.aborted) requireWayTo(tab.page, app, error);
      // Playwright and the user's script both quote the address.
      if (error instanceof Error) {
        error.stack &&= app.url.scrub(error.stack);
        Reflect.set(error, 'message', app.url.scrub(error.message));
      }
      throw error;
    } finally {
      ended.abort();
      await tab.session.close();
      await tab.page.context().close().catch(ignore);
    }
  }

  /** Rejects when the page hangs or the hunt is interrupted. */
  async #watchOver({ page, session }: Tab, ended: AbortSignal): Promise<never> {
    const signal = AbortSignal.any([ended, ...(this.#signal ? [this.#signal] : [])]);
    setMaxListeners(Infinity, signal);
    let loads = 0;
    page.on('request', (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) loads++;
    });
    for (;;) {
      await sleep(PING_MS, undefined, { signal });
      if (loads > SPARE_LOADS + session.timeMs / 1000) throw new Hang('reloads');
      const answer = page.evaluate('true').catch((error) => !/crashed/i.test(String(error)));
      const limit = sleep(this.patience.hangMs, false, { signal });
      const isAlive = await Promise.race([answer, limit]);
      if (!isAlive) throw new Hang('silence');
    }
  }
}

/** Neither a browser that was killed nor a server that has gone is a fault of the page. */
function requireWayTo(page: Page, { url }: App, error: unknown): void {
  if (page.isClosed() || page.context().browser()?.isConnected() === false) {
    throw new InputError('The browser closed during a walk', 'See that it has enough memory');
  }
  const code = !(error instanceof InputError) && /net::(ERR_\w+)/.exec(errorLine(error))?.[1];
  if (code) throw new InputError(`Could not load ${url} again (${code})`, 'Keep the app running');
}

export type Count = 'calls' | 'watchCalls';

/** What goes up when a page starts anew: its watches, if it uses any, and else its requests. */
export const countOf = ({ watchCalls }: Usage): Count => (watchCalls > 0 ? 'watchCalls' : 'calls');

/** The first control that could not be pressed, if any. */
export async function perform(tab: Tab, actions: Action[], how?: Parameters<Tab['press']>[1]) {
  for (const action of actions) {
    if (isWait(action)) await tab.session.playFor(action);
    else if (isEntry(action)) await tab.type(action, how?.limitMs);
    else if (!(await tab.press(action, how))) return action;
  }
  return undefined;
}

/** A control that the user named is not there. */
export class MissingControl extends InputError {
  constructor(selector: string) {
    super(`The page has no "${selector}" to click`, 'Check the selector, and the order of --click');
  }
}

async function setUp(tab: Tab, { setUp: script, clicks = [] }: App): Promise<void> {
  try {
    await script?.({ page: tab.page, wayfield: tab.session });
  } catch (error) {
    const [line] = String(error instanceof Error ? error.message : error).split('\n');
    throw new InputError(`The set-up script failed (${line})`, 'Mend it, and hunt again');
  }
  const missing = await perform(tab, clicks, { limitMs: CLICK_LIMIT_MS, isNamed: true });
  if (missing) throw new MissingControl(missing);
}
