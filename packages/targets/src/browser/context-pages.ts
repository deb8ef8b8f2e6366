import type { Moment, Pages, Situation } from '@wayfield/location';
import type { BrowserContext, Page, ViewportSize } from 'playwright-core';
import { Throttle } from '../chromium/link.ts';
import { ignore } from '../waiting.ts';
import { LOAD_LIMIT_MS } from './frames.ts';

/** The pages of a Playwright context, be it a target's, a test's or a hunt's. */
export abstract class ContextPages implements Pages {
  abstract readonly isClockSimulated: boolean;
  protected readonly context: BrowserContext;
  /** Then every origin counts as secure, and a page that turns changes its shape. */
  protected readonly isOfTest: boolean;
  readonly #uprightSizes = new WeakMap<Page, ViewportSize>();
  #throttle: Throttle | undefined;

  constructor(context: BrowserContext, { isOfTest = false } = {}) {
    this.context = context;
    this.isOfTest = isOfTest;
  }

  abstract play(moments: Moment[]): Promise<boolean>;
  /** The documents to come are told this, and the present ones nothing. */
  protected abstract expect(moment: Moment): void;

  /** Only Chromium can slow a link down, and only in real time. */
  get slowsLink(): boolean {
    return !this.isClockSimulated && this.context.browser()?.browserType().name() === 'chromium';
  }

  async restart(moment: Moment, whileClosed?: () => Promise<void>): Promise<void> {
    const urls = new Map(this.context.pages().map((page) => [page, page.url()]));
    // The real clock does not wait for a page that fails to load.
    const limit = this.isClockSimulated ? undefined : { timeout: LOAD_LIMIT_MS };
    const inEach = (load: (page: Page) => Promise<unknown>) =>
      Promise.all([...urls.keys()].map((page) => load(page).catch(limit && ignore)));
    this.expect(moment);
    if (!whileClosed) return void (await inEach((page) => page.reload(limit)));
    await inEach((page) => page.goto('about:blank', limit));
    await whileClosed();
    await inEach((page) => page.goto(urls.get(page)!, limit));
  }

  changeFor(before: Situation, { link, orientation }: Situation) {
    const isOffline = link?.online === false;
    const switches = isOffline !== (before.link?.online === false);
    const slows = this.slowsLink && link !== before.link;
    const turns = this.isOfTest && orientation !== before.orientation;
    if (!switches && !slows && !turns) return undefined;
    return async () => {
      // A throttle cuts a page off by itself, though not its service worker.
      const isCutOff = isOffline && (!slows || this.context.serviceWorkers().length > 0);
      if (switches) await this.context.setOffline(isCutOff);
      if (slows) await (this.#throttle ??= new Throttle(this.context)).follow(link);
      if (turns) for (const page of this.context.pages()) await this.#turn(page, orientation);
    };
  }

  async #turn(page: Page, orientation: Situation['orientation']): Promise<void> {
    const size = this.#uprightSizes.get(page) ?? page.viewportSize();
    if (!size || size.width > size.height) return;
    this.#uprightSizes.set(page, size);
    const onItsSide = { width: size.height, height: size.width };
    // Chromium does not resize a window that fills the screen.
    await page.evaluate('document.fullscreenElement && document.exitFullscreen()').catch(ignore);
    await page.setViewportSize(orientation === 'landscape' ? onItsSide : size);
  }
}
