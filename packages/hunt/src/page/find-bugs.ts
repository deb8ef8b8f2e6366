// The judgement of the hunt, for one walk, in a Playwright test.

import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { Simulation } from '@wayfield/sim';
import type { Walk } from '@wayfield/testing';
import { Address } from '@wayfield/trace-format';
import { loadPlayable } from '@wayfield/workspace';
import type { Step } from '../vary/variant.ts';
import type { App } from './app.ts';
import type { BugKind } from './bug.ts';
import { Examiner } from './examiner.ts';
import { GatedPage } from './gate/gated-page.ts';
import { loginIn } from './given.ts';
import { HANG } from './judge.ts';
import { Hang, Visitor } from './visitor.ts';

export interface FindBugsOptions extends Omit<App, 'url' | 'answers'> {
  /** Lets what follows `start`, `toggle` and `steps` reach the server. */
  allowWrites?: boolean;
  steps?: Step[];
  /** The scenario to compare with. By default, the test's own without its faults. */
  cleanWalk?: string;
  /** A login that Playwright has saved. */
  storageState?: string;
}

/** A `url` that begins with `./`, and the paths among the options, are relative to the test. */
export type FindBugs = (
  url: string,
  options?: FindBugsOptions,
) => Promise<{ kind: BugKind; message: string }[]>;

export function bugFinder(
  browser: Browser,
  walk: Walk,
  testFile: string,
  { device, baseUrl }: { device?: string; baseUrl?: string },
): FindBugs {
  const beside = (path: string) => resolve(dirname(testFile), path);
  return async (address, { steps = [], cleanWalk, storageState, allowWrites, ...how } = {}) => {
    const base = address.startsWith('./') ? pathToFileURL(testFile).href : baseUrl;
    const url = new Address(URL.canParse(address, base) ? new URL(address, base).href : address);
    const settings = {
      allowWrites,
      ...loginIn(url),
      ...(storageState && { storageState: beside(storageState) }),
    };
    const newPage = () => GatedPage.open(browser, settings);
    const run = cleanWalk ? await loadPlayable(beside(cleanWalk)) : withoutFaults(walk);
    const visitor = new Visitor(newPage, { device });
    try {
      const examiner = await Examiner.learn(visitor, { ...how, url }, { ...walk, run });
      const { bugs } = await examiner.judge(walk, steps);
      return [...examiner.bugs, ...bugs].map(({ kind, message }) => ({ kind, message }));
    } catch (error) {
      if (error instanceof Hang) return [{ kind: HANG.kind, message: HANG.message }];
      throw error;
    }
  };
}

function withoutFaults({ run }: Walk): Walk['run'] {
  if (!(run instanceof Simulation)) return run;
  return new Simulation({ ...run.setup, scenario: { ...run.setup.scenario, faults: [] } });
}
