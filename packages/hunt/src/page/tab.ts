import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'playwright-core';
import { callInPage } from '@wayfield/location';
import { errorLine, ignore } from '@wayfield/targets';
import { followInPages, Session } from '@wayfield/testing';
import { type Address, InputError, maskAddress } from '@wayfield/trace-format';
import { quoted } from '../judge/bug.ts';
import type { Act, Look, Setback, Usage } from '../judge/log.ts';
import { type App, describeAction, type Entry } from './app.ts';
import type { Deeds } from './deeds.ts';
import type { GatedPage } from './gate/gated-page.ts';
import { otherAnswersScript } from './gate/other-answers.ts';
import { hideSecrets } from './hide-secrets.ts';
import { type Observer, OBSERVER_SCRIPT } from './in-page/observer.ts';
import { bePhone } from './in-page/phone.ts';
import { spareDrawing } from './in-page/thrift.ts';
import type { PageWalk } from './walks.ts';

type Question = Exclude<keyof Observer, 'isCovered' | 'elementsAt' | 'pressable'>;

interface Pressing extends Pick<Act, 'aim'> {
  limitMs?: number;
  isNamed?: boolean;
}

const LOAD_LIMIT_MS = 10_000;
const PRESS_LIMIT_MS = 2000;
const POLL_MS = 15;
const LONGEST_LINE = 500;
/** A script that was put into the page has no address. What the page evaluates names its caller's. */
const OWN_FRAMES = /\n +at (?:[^(\n]* \()?<anonymous>:\d+:\d+\)?/g;

/** A page in a fresh context, on a walk and under observation. Nothing read from it holds a secret of its address. */
export class Tab {
  readonly page: Page;
  readonly session: Session;
  readonly acts: Act[] = [];
  readonly #gated: GatedPage;
  readonly #app: App;
  readonly #deeds: Deeds;
  /** By control, the page's address when it was first pressed. */
  readonly #addresses = new Map<string, string>();
  /** While a press is under way: the answer to a dialog that it brings up, which is no bug. */
  #answer: 'accept' | 'dismiss' | undefined;
  #news: Pick<Look, 'errors' | 'dialogs' | 'requests'> = { errors: [], dialogs: [], requests: [] };

  constructor(gated: GatedPage, app: App, walk: PageWalk, deeds: Deeds) {
    const { page, gate } = gated;
    this.page = page;
    this.#gated = gated;
    this.#app = app;
    this.#deeds = deeds;
    this.session = new Session(walk, { device: walk.device });
    const scrub = (text: string) => app.url.scrub(text);
    const sent = (method: string, whole: string, body: string) => {
      const [, scheme, host, rest = ''] =
        /^(https?|wss?|file):\/\/(?:[^/]*@)?([^/]*)(.*)/.exec(whole) ?? [];
      const url = `${scheme}://${host}${scrub(rest)}`;
      if (scheme) this.#news.requests.push({ method, url, body: scrub(body) });
    };
    gate?.on('withheld', ({ method, url, isIrreplaceable }) =>
      deeds.noteWithheld(`${method} ${scrub(maskAddress(url))}`, isIrreplaceable),
    );
    page.on('request', (request) =>
      sent(request.method(), request.url(), request.postData() ?? ''),
    );
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => sent('WebSocket', socket.url(), String(payload))),
    );
    page.on('pageerror', ({ name, message, stack = '' }) =>
      this.#news.errors.push({
        name: scrub(name),
        message: scrub(message),
        stack: scrub(stack).replace(OWN_FRAMES, ''),
      }),
    );
    page.on('dialog', (dialog) => {
      const isLeaving = dialog.type() === 'beforeunload';
      if (!isLeaving && !this.#answer) this.#news.dialogs.push(scrub(dialog.message()));
      dialog[isLeaving ? 'accept' : (this.#answer ?? 'dismiss')]().catch(() => {});
    });
  }

  async load(isPictured: boolean): Promise<void> {
    const { page } = this;
    const { url, answers } = this.#app;
    await page.context().addInitScript(callInPage(bePhone));
    await followInPages(page.context(), this.session);
    await page.context().addInitScript(OBSERVER_SCRIPT);
    if (!isPictured) await page.context().addInitScript(callInPage(spareDrawing));
    if (answers) await page.context().addInitScript(otherAnswersScript(answers));
    const response = await page
      .goto(url.revealWithoutLogin(), { waitUntil: 'commit' })
      .catch((error) => {
        const reason =
          this.#gated.gate?.failure ?? /ERR_\w+/.exec(errorLine(error))?.[0] ?? errorLine(error);
        throw new InputError(
          `Could not open ${url} (${reason})`,
          'Start the app, or check the URL',
        );
      });
    if (response && response.status() >= 400) {
      throw new InputError(
        `${url} answers with status ${response.status()}`,
        'Check the URL, or give a login with --storage-state',
      );
    }
    // These follow a page that sends the browser on as it loads.
    await page.waitForLoadState('domcontentloaded').catch((error) => {
      throw new InputError(
        `${url} does not finish loading (${errorLine(error)})`,
        'Check the page',
      );
    });
    // A page with one slow image is still worth a walk.
    await page.waitForLoadState('load', { timeout: LOAD_LIMIT_MS }).catch(() => {});
  }

  /** Asks the observer in the main frame. Nothing comes of a page that is changing its document. */
  ask<Name extends Question>(name: Name) {
    return askIn(this.page.mainFrame(), name, this.#app.url);
  }

  async askAll<Name extends Question>(name: Name): Promise<ReturnType<Observer[Name]>[]> {
    const frames = this.page.frames().filter((frame) => frame.url() !== '');
    const answers = await Promise.all(frames.map((frame) => askIn(frame, name, this.#app.url)));
    return answers.flatMap((answer) => (answer === undefined ? [] : [answer]));
  }

  async usage(): Promise<Usage> {
    return usageOf(await this.askAll('usage'));
  }

  async setbacks(): Promise<Setback[]> {
    const all = (await this.askAll('setbacks')).flat();
    return all.map((each) => ({ ...each, timeMs: each.timeMs - this.session.startUnixMs }));
  }

  /** Whether the page's use of the position comes to this, within some real time. */
  async comesTo(isWanted: (usage: Usage) => boolean, limitMs: number): Promise<boolean> {
    for (const endMs = performance.now() + limitMs; !isWanted(await this.usage());) {
      if (performance.now() > endMs) return false;
      await sleep(POLL_MS);
    }
    return true;
  }

  async look(): Promise<Look> {
    const sights = await this.askAll('see');
    const news = this.#news;
    this.#news = { errors: [], dialogs: [], requests: [] };
    const inWalkTime = <Each extends { timeMs: number }>(each: Each): Each => ({
      ...each,
      timeMs: each.timeMs - this.session.startUnixMs,
    });
    return {
      ...news,
      timeMs: this.session.timeMs,
      distanceM: this.session.distanceM,
      usage: usageOf(sights.map(({ usage }) => usage)),
      lines: sights.flatMap(({ lines }) => lines),
      drawing: Object.assign({}, ...sights.map(({ drawing }) => drawing)),
      badLines: sights.flatMap(({ badLines }) => badLines),
      notices: sights.flatMap(({ notices }) => notices),
      told: sights.flatMap(({ told }) => told.map(inWalkTime)),
      glances: sights.flatMap(({ glances }) => glances.map(inWalkTime)),
    };
  }

  /** Gives the map, if there is one. A drag or a zoom may move a marker on it, so it is a guess. */
  async beginTouch(kind: 'drag' | 'zoom') {
    // A map that is still flying to the first fix would take no notice.
    await this.ask('catchUp');
    const map = await this.ask('map');
    this.acts.push({ timeMs: this.session.timeMs, kind, target: 'map', isDone: Boolean(map) });
    if (!map) return undefined;
    await this.#gated.withholdWrites();
    this.#deeds.notePress(`the map, to ${kind} it`);
    return map;
  }

  /** Through the page's own history, or `away` to another page and back to this, as a browser keeps it. */
  async travel(way: 'back' | 'forward' | 'away' | 'return'): Promise<void> {
    await this.#gated.withholdWrites();
    const isDone = await this.page
      .evaluate((to) => {
        if (to === 'away' || to === 'return') {
          const type = to === 'away' ? 'pagehide' : 'pageshow';
          dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
          return true;
        }
        const { committed, finished } = navigation[to]();
        // Left alone, its rejection would pass for the page's own.
        finished!.catch(() => {});
        return committed!.then(() => true);
      }, way)
      .catch(() => false);
    this.acts.push({ timeMs: this.session.timeMs, kind: 'travel', target: 'history', isDone });
  }

  async stateOf(selector: string): Promise<'ready' | 'disabled' | 'absent'> {
    await this.ask('catchUp');
    const control = this.page.locator(selector).filter({ visible: true });
    const [isDisabled] = await control
      .evaluateAll((all) => all.map((each) => each.matches(':disabled, [aria-disabled=true]')))
      .catch(() => []);
    if (isDisabled === undefined || !(await this.#comesUncovered(selector, 0))) return 'absent';
    return isDisabled ? 'disabled' : 'ready';
  }

  /** Whether it was there to be pressed. Only a control that the user named is trusted. */
  async press(selector: string, { limitMs = PRESS_LIMIT_MS, isNamed = false, aim }: Pressing = {}) {
    if (!isNamed) await this.#gated.withholdWrites();
    const act: Act = {
      timeMs: this.session.timeMs,
      kind: 'press',
      target: selector,
      ...(aim && { aim }),
      isDone: false,
    };
    this.acts.push(act);
    const control = this.page.locator(selector).filter({ visible: true });
    this.#answer = isNamed ? 'accept' : 'dismiss';
    try {
      // Forced, as waiting for it to stand still would cost more than the walk.
      const enabled = control.and(this.page.locator(':not(:disabled)')).first();
      const limit = { timeout: limitMs };
      await enabled.waitFor({ state: 'attached', ...limit });
      const label = await askIn(this.page.mainFrame(), 'labelAt', this.#app.url, selector);
      if (!this.#addresses.has(selector)) this.#addresses.set(selector, this.page.url());
      if (!isNamed && !(await this.#comesUncovered(selector, limitMs))) return false;
      // Its middle was seen to be uncovered. Playwright would take that of the part that is in view.
      const box = isNamed ? null : await enabled.boundingBox(limit);
      const position = box ? { x: box.width / 2, y: box.height / 2 } : undefined;
      await enabled[this.#gated.hasTouch ? 'tap' : 'click']({ force: true, position, ...limit });
      const named = label ? `${quoted(label)} (${selector})` : selector;
      this.#deeds.notePress(this.#app.url.scrub(isNamed ? `${named}, as told` : named));
      return (act.isDone = true);
    } catch (error) {
      if (!/selector/i.test(errorLine(error))) return false;
      throw new InputError(`"${selector}" is not a selector`, 'Give one like #start or text=Start');
    } finally {
      this.#answer = undefined;
    }
  }

  /** Whether the page is at another address than where this control was first pressed. */
  hasMovedOnFrom(selector: string): boolean {
    return this.#addresses.get(selector) !== this.page.url();
  }

  /** Picks from a drop-down list. */
  choose(target: string, index: number, aim: Act['aim']): Promise<void> {
    const pick = () => this.page.selectOption(target, { index }, { timeout: PRESS_LIMIT_MS });
    return this.#enter({ target, aim }, target, pick);
  }

  type(entry: Entry, limitMs = PRESS_LIMIT_MS): Promise<void> {
    return this.#enter({ target: entry.field, aim: 'start' }, describeAction(entry), async () => {
      await this.page.fill(entry.field, entry.text, { timeout: limitMs });
      // Some pages read a field only once it is left.
      await this.page.evaluate('document.activeElement?.blur()').catch(ignore);
    });
  }

  /** Giving a field a value is a guess like any press. */
  async #enter(act: Pick<Act, 'target' | 'aim'>, deed: string, enter: () => Promise<unknown>) {
    await this.#gated.withholdWrites();
    const isDone = await enter().then(
      () => true,
      () => false,
    );
    this.acts.push({ ...act, timeMs: this.session.timeMs, kind: 'press', isDone });
    if (isDone) this.#deeds.notePress(this.#app.url.scrub(deed));
  }

  /** A forced press would land on whatever lies over the control, such as a sheet that slides away. */
  async #comesUncovered(selector: string, limitMs: number): Promise<boolean> {
    const isCovered = `globalThis.__wayfieldObserver?.isCovered(${JSON.stringify(selector)})`;
    for (const endMs = performance.now() + limitMs; await this.page.evaluate(isCovered);) {
      if (performance.now() > endMs) return false;
      await sleep(POLL_MS);
    }
    return true;
  }

  async picture(): Promise<Buffer | undefined> {
    await this.askAll('catchUp');
    const settings = { type: 'jpeg', animations: 'disabled', timeout: LOAD_LIMIT_MS } as const;
    const { url } = this.#app;
    const frames = url.hasSecret ? this.page.frames().filter((frame) => frame.url() !== '') : [];
    try {
      await Promise.all(frames.map((frame) => hideSecrets(frame, url)));
      return await this.page.screenshot(settings);
    } catch {
      return undefined;
    }
  }
}

async function askIn<Name extends Question>(
  frame: Frame,
  name: Name,
  address: Address,
  about = '',
) {
  // As text, which crosses much faster than Playwright's own encoding of objects.
  const text = await frame
    .evaluate<string | undefined>(
      `JSON.stringify(globalThis.__wayfieldObserver?.${name}(${about && JSON.stringify(about)}))`,
    )
    .catch(() => undefined);
  // Cut only once it is scrubbed, or half a token would stay.
  const read = (key: string, value: unknown) =>
    typeof value === 'string' && key !== 'selector' && key !== 'field'
      ? address.scrub(value).slice(0, LONGEST_LINE)
      : value;
  return (text && JSON.parse(text, read)) as ReturnType<Observer[Name]> | undefined;
}

function usageOf(frames: Usage[]): Usage {
  const sum = (of: (usage: Usage) => number) => frames.reduce((all, each) => all + of(each), 0);
  return {
    watches: sum((each) => each.watches),
    watchCalls: sum((each) => each.watchCalls),
    calls: sum((each) => each.calls),
    waiting: sum((each) => each.waiting),
    mostWaiting: sum((each) => each.mostWaiting),
    positions: sum((each) => each.positions),
    hasReadPosition: frames.some((each) => each.hasReadPosition),
    isDone: frames.some((each) => each.isDone),
    wantsAccuracy: frames.some((each) => each.wantsAccuracy),
  };
}
