import { PAGE_MEANS } from '@wayfield/protocol';
import { type Address, InputError } from '@wayfield/trace-format';
import { pageOffer, parsePageSettings } from '../browser/address.ts';
import type { Driver, TargetSpec } from '../target.ts';
import { parseUrl } from '../url.ts';
import { attachBrowser, launchBrowser, type LaunchSettings } from './browser.ts';
import { findChromium, INSTALL_CHROMIUM } from './find.ts';
import { ChromiumTarget } from './target.ts';

const DEFAULT_DEBUG_ADDRESS = 'http://localhost:9222';

export const chromiumDriver: Driver = {
  kind: 'chromium',
  options: ['headless', 'phone', 'attach', 'link'],

  describe(spec) {
    const settings = parseSettings(spec);
    const launched = spec.options.has('headless') ? 'Headless Chromium' : 'Chromium';
    const link = spec.options.has('link') ? (['link'] as const) : [];
    return {
      label: 'debugUrl' in settings ? 'Running Chromium' : launched,
      clock: 'wall',
      capabilities: {
        ...PAGE_MEANS,
        carries: [...PAGE_MEANS.carries, ...link, 'motion'],
        wants: 'latest',
        screencast: true,
      },
    };
  },

  async offers(context) {
    return [
      pageOffer('chromium', context),
      { spec: `chromium+attach:${DEFAULT_DEBUG_ADDRESS}`, addressLabel: 'Debugging address' },
    ];
  },

  async checks() {
    const path = await findChromium();
    const missing = { finding: 'Not found.', remedy: `${INSTALL_CHROMIUM}.` };
    return [{ subject: 'Chromium', ...(path ? { finding: path } : missing) }];
  },

  async open(spec, host) {
    const settings = parseSettings(spec);
    const browser = await ('debugUrl' in settings
      ? attachBrowser(settings.debugUrl)
      : launchBrowser(settings, (line) => host.notify(line)));
    try {
      return await ChromiumTarget.open(browser, host);
    } catch (error) {
      await browser.close();
      throw error;
    }
  },
};

function parseSettings(spec: TargetSpec): LaunchSettings | { debugUrl: Address } {
  const { options, address = DEFAULT_DEBUG_ADDRESS } = spec;
  if (!options.has('attach')) return { ...parsePageSettings(spec), isPhone: options.has('phone') };
  if (options.has('headless') || options.has('phone')) {
    throw new InputError(
      '+attach joins a browser as it is, so +headless and +phone cannot apply',
      'Leave them out, or leave out +attach',
    );
  }
  return { debugUrl: parseUrl(address, DEFAULT_DEBUG_ADDRESS) };
}
