import type { Moment, Pages, Situation } from '@wayfield/location';
import type { BrowserContext, Page, ViewportSize } from 'playwright-core';
import { Throttle } from '../chromium/link.ts';
import { ignore } from '../waiting.ts';
import { type Frames, LOAD_LIMIT_MS } from './frames.ts';

/** The pages of a Playwright context, be it a target's, a test's or a hunt's. */
export class ContextPages implements Pages {
  readonly isClockSimulated: boolean;
  /** Only Chromium can slow a link down, and only in real time. */
  readonly slowsLink: boolean;
  readonly #context: BrowserContext;
  readonly #frames: Frames;
  readonly #throttles = new WeakMap<Page, Promise<Throttle>>();
  /** Of the pages that have been turned on their side. Absent if they keep their shape. */
  readonly #uprightSizes: WeakMap<Page, ViewportSize> | undefined;
  #link: Situation['link'];

  constructor(context: BrowserContext, frames: Frames, { resizes = false } = {}) {
    this.#context = context;
    this.#frames = frames;
    this.isClockSimulated = frames.isClockSimulated ?? false;
    this.slowsLink =
      !this.isClockSimulated && context.browser()?.browserType().name() === 'chromium';
    if (resizes) this.#uprightSizes = new WeakMap();
    // A page that closes at once may refuse before it is known to have closed.
    context.on('page', (page) => void (this.#link && this.#throttle(page).catch(ignore)));
  }

  play(moments: Moment[]): Promise<boolean> {
    return this.#frames.play(moments);
  }

  async restart(moment: Moment, whileClosed?: () => Promise<void>): Promise<void> {
    const urls = new Map(this.#context.pages().map((page) => [page, page.url()]));
    // The real clock does not wait for a page that fails to load.
    const limit = this.isClockSimulated ? undefined : { timeout: LOAD_LIMIT_MS };
    const inEach = (load: (page: Page) => Promise<unknown>) =>
      Promise.all([...urls.keys()].map((page) => load(page).catch(limit && ignore)));
    this.#frames.expect(moment);
    if (!whileClosed) return void (await inEach((page) => page.reload(limit)));
    await inEach((page) => page.goto('about:blank', limit));
    await whileClosed();
    await inEach((page) => page.goto(urls.get(page)!, limit));
  }

  changeFor(before: Situation, { link, orientation }: Situation) {
    const isOffline = link?.online === false;
    const switches = isOffline !== (before.link?.online === false);
    const slows = this.slowsLink && link !== before.link;
    const turns = this.#uprightSizes && orientation !== before.orientation;
    if (!switches && !slows && !turns) return undefined;
    return async () => {
      this.#link = link;
      if (switches) await this.#setOffline(isOffline);
      const pages = this.#context.pages();
      if (slows) await Promise.all(pages.map((page) => this.#throttle(page)));
      if (turns) await Promise.all(pages.map((page) => this.#turn(page, orientation)));
    };
  }

  /** A throttle cuts a page off by itself, though not its service worker. */
  async #setOffline(isOffline: boolean): Promise<void> {
    const isNeeded = !this.slowsLink || this.#context.serviceWorkers().length > 0;
    await this.#context.setOffline(isOffline && isNeeded);
  }

  async #turn(page: Page, orientation: Situation['orientation']): Promise<void> {
    const size = this.#uprightSizes?.get(page) ?? page.viewportSize();
    if (!size || size.width > size.height) return;
    this.#uprightSizes?.set(page, size);
    const onItsSide = { width: size.height, height: size.width };
    await page.setViewportSize(orientation === 'landscape' ? onItsSide : size);
  }

  async #throttle(page: Page): Promise<void> {
    if (!this.slowsLink) return;
    const throttle =
      this.#throttles.get(page) ??
      this.#context.newCDPSession(page).then((session) => new Throttle(page, session));
    this.#throttles.set(page, throttle);
    try {
      await (await throttle).follow(this.#link);
    } catch (error) {
      if (!page.isClosed()) throw error;
    }
  }
}
