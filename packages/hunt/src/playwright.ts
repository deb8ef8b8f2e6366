// What `import ... from 'wayfield/playwright'` gives. Every name here is a promise to users.

import {
  test as base,
  type WayfieldFixtures as Base,
  required,
} from '@wayfield/testing/playwright';
import { bugFinder, type FindBugs } from './page/find-bugs.ts';

export { expect, type WayfieldOptions } from '@wayfield/testing/playwright';

export interface WayfieldFixtures extends Base {
  /** Walks a page in contexts of its own, and judges it as `wayfield hunt --url` does. */
  findBugs: FindBugs;
}

export const test = base.extend<Pick<WayfieldFixtures, 'findBugs'>>({
  findBugs: ({ browser, baseURL, _walk: walk, playback }, provide, info) => {
    // It takes several walks.
    info.slow();
    return provide(
      bugFinder(browser, required(walk), info.file, { device: playback.device, baseUrl: baseURL }),
    );
  },
});
