import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { startChromium } from '@wayfield/targets';

export const PHONE_VIEWPORT = { width: 390, height: 780 };

/**
 * Each new context would load two pages of the browser's own for its address bar, which costs more
 * than a walk. Naming any feature replaces Playwright's list, so those that matter here are repeated.
 */
const NEEDLESS_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  'AimEnabled',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
  'Translate',
];

/** One headless Chromium, which hands out blank pages in contexts of their own. */
export class Chromium {
  readonly #browser: Browser;
  readonly #settings: BrowserContextOptions;
  /** Opened while the last is in use, as that takes as long as a walk. */
  #spare: Promise<Page> | undefined;

  static async launch(
    settings: BrowserContextOptions,
    notify = (_line: string) => {},
  ): Promise<Chromium> {
    // With no GPU, compositing through a software one costs a third of a walk.
    const switches = ['--disable-gpu-compositing', `--disable-features=${NEEDLESS_FEATURES}`];
    const browser = await startChromium(
      switches,
      (chromium, options) => chromium.launch(options),
      notify,
    );
    return new Chromium(browser, settings);
  }

  private constructor(browser: Browser, settings: BrowserContextOptions) {
    this.#browser = browser;
    this.#settings = settings;
  }

  readonly newPage = (): Promise<Page> => {
    const page = this.#spare ?? this.#open();
    this.#spare = page.then(() => this.#open());
    // The last spare is never asked for, and may be cut short by `close`.
    this.#spare.catch(() => {});
    return page;
  };

  close(): Promise<void> {
    return this.#browser.close();
  }

  async #open(): Promise<Page> {
    return (await this.#browser.newContext(this.#settings)).newPage();
  }
}
