import { PAGE_MEANS } from '@wayfield/protocol';
import { pageOffer, parsePageSettings } from '../browser/address.ts';
import { run } from '../programs/run.ts';
import type { Driver } from '../target.ts';
import { findFirefox, INSTALL_FIREFOX, launchFirefox } from './browser.ts';
import { FirefoxTarget } from './target.ts';

/** The oldest long-term release that the driver is written for. */
const OLDEST_VERSION = 140;

export const firefoxDriver: Driver = {
  kind: 'firefox',
  options: ['headless'],

  describe: (spec) => ({
    label: parsePageSettings(spec).isHeadless ? 'Headless Firefox' : 'Firefox',
    clock: 'wall',
    capabilities: { ...PAGE_MEANS, wants: 'latest' },
  }),

  offers: async (context) => ((await findFirefox()) ? [pageOffer('firefox', context)] : []),

  async checks() {
    const path = await findFirefox();
    const name = path && (await run(path, ['--version'])).trim();
    const isUsable = Number(name?.match(/\d+/)) >= OLDEST_VERSION;
    const finding = path ? `${path}, ${name}` : 'Not found.';
    return [{ subject: 'Firefox', finding, remedy: isUsable ? undefined : `${INSTALL_FIREFOX}.` }];
  },

  async open(spec, host) {
    const settings = parsePageSettings(spec);
    const target = new FirefoxTarget(await launchFirefox(settings), host);
    try {
      await target.start(settings.pageUrl);
      return target;
    } catch (error) {
      await target.close();
      throw error;
    }
  },
};
