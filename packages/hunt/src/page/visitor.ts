import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Walk } from '@wayfield/testing';
import { InputError } from '@wayfield/trace-format';
import type { Action, App } from './app.ts';
import { Deeds } from './deeds.ts';
import type { GatedPage } from './gate/gated-page.ts';
import { fence } from './fence.ts';
import type { Usage } from './in-page/usage.ts';
import { Tab } from './tab.ts';

const PING_MS = 500;
const CLICK_LIMIT_MS = 5000;

/** The page has stopped answering, or has crashed. */
export class Hang extends Error {}

/** Gives a blank page in a context of its own. */
export type NewPage = () => Promise<GatedPage>;

/** Opens an app again and again, each time in a fresh context. */
export class Visitor {
  /** In real time: how long a page may leave a question unanswered, and take to ask for a position. */
  patience = { hangMs: 20_000, askMs: 5000 };
  readonly deeds = new Deeds();
  readonly #newPage: NewPage;
  readonly #device: string | undefined;
  readonly #signal: AbortSignal | undefined;

  constructor(
    newPage: NewPage,
    { device, signal }: { device?: string; signal?: AbortSignal } = {},
  ) {
    this.#newPage = newPage;
    this.#device = device;
    this.#signal = signal;
  }

  /** Loads the app, does the user's set-up, and lends the tab to `act`. */
  async visit<Result>(
    app: App,
    walk: Walk,
    act: (tab: Tab) => Promise<Result>,
    { isPictured = false } = {},
  ): Promise<Result> {
    const tab = new Tab(await this.#newPage(), app, walk, {
      device: this.#device,
      deeds: this.deeds,
    });
    const ended = new AbortController();
    const work = async () => {
      await tab.load(isPictured);
      await setUp(tab, app);
      await fence(tab.page, app.submitForms ?? false);
      return act(tab);
    };
    try {
      return await Promise.race([work(), this.#watchOver(tab.page, ended.signal)]);
    } catch (error) {
      // Playwright and the user's script both quote the address.
      if (error instanceof Error) {
        error.stack &&= app.url.scrub(error.stack);
        Reflect.set(error, 'message', app.url.scrub(error.message));
      }
      throw error;
    } finally {
      ended.abort();
      await tab.session.close();
      await tab.page.context().close();
    }
  }

  /** Rejects when the page hangs or the hunt is interrupted. */
  async #watchOver(page: Page, ended: AbortSignal): Promise<never> {
    const signal = AbortSignal.any([ended, ...(this.#signal ? [this.#signal] : [])]);
    setMaxListeners(Infinity, signal);
    for (;;) {
      await sleep(PING_MS, undefined, { signal });
      const answer = page.evaluate('true').catch((error) => !/crashed/i.test(String(error)));
      const limit = sleep(this.patience.hangMs, false, { signal });
      const isAlive = await Promise.race([answer, limit]);
      if (!isAlive) throw new Hang();
    }
  }
}

/** What goes up when a page starts anew: its watches, if it uses any, and else its requests. */
export const countOf = ({ watchCalls }: Usage) => (watchCalls > 0 ? 'watchCalls' : 'calls');

/** The first action that could not be done, if any. */
export async function perform(tab: Tab, actions: Action[], how?: Parameters<Tab['press']>[1]) {
  for (const action of actions) {
    if (typeof action === 'number') await tab.session.playFor(action);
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
