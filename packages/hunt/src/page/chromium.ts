import type { Browser } from 'playwright-core';
import { startChromium } from '@wayfield/targets';
import { GatedPage, type PageSettings } from './gate/gated-page.ts';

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
  readonly #settings: PageSettings;
  /** Opened while the last is in use, as that takes as long as a walk. */
  #spare: Promise<GatedPage> | undefined;

  static async launch(settings: PageSettings, notify = (_line: string) => {}): Promise<Chromium> {
    // With no GPU, compositing through a software one costs a third of a walk.
    const switches = ['--disable-gpu-compositing', `--disable-features=${NEEDLESS_FEATURES}`];
    // The context's own setting does not reach a service worker's script.
    switches.push('--ignore-certificate-errors');
    const browser = await startChromium(
      switches,
      (chromium, options) => chromium.launch(options),
      notify,
    );
    return new Chromium(browser, settings);
  }

  private constructor(browser: Browser, settings: PageSettings) {
    this.#browser = browser;
    this.#settings = settings;
  }

  readonly newPage = (): Promise<GatedPage> => {
    const page = this.#spare ?? this.#open();
    this.#spare = page.then(() => this.#open());
    // The last spare is never asked for, and may be cut short by `close`.
    this.#spare.catch(() => {});
    return page;
  };

  close(): Promise<void> {
    return this.#browser.close();
  }

  #open(): Promise<GatedPage> {
    return GatedPage.open(this.#browser, this.#settings);
  }
}
