import { once } from 'node:events';
import express from 'express';
import { Address } from '@wayfield/trace-format';
import { hunt } from '../../packages/hunt/src/hunt.ts';
import { PAGE_JOBS } from '../../packages/hunt/src/hunt-page.ts';
import { Chromium, PHONE_VIEWPORT } from '../../packages/hunt/src/page/chromium.ts';
import { PageSubject } from '../../packages/hunt/src/page/subject.ts';
import { Visitor } from '../../packages/hunt/src/page/visitor.ts';
import { usualScenario } from '../../packages/hunt/src/page/walks.ts';
import { Original } from '../../packages/hunt/src/vary/original.ts';

export const SEEDS = (process.env.HUNT_SEEDS ?? '1,2,3,4,5').split(',').map(Number);
/** The default of `wayfield hunt`. */
export const RUNS = 50;
export const isWanted = (name: string) => new RegExp(process.env.HUNT_ONLY ?? '').test(name);
export const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

export const usualWalk = await Original.of(usualScenario());

/** Serves a folder, which `show` may swap for another at the same address. */
export async function serveFolder(folder: string) {
  const show = (other: string) => (folder = other);
  const server = express()
    .use((...request) => express.static(folder, { etag: false })(...request))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, show, close };
}

export async function withChromium(act) {
  const chromium = await Chromium.launch({ viewport: PHONE_VIEWPORT });
  try {
    return await act(chromium);
  } finally {
    await chromium.close();
  }
}

/**
 * For each seed, the first finding that is `wanted` and its variant: 0 for the clean walk.
 * The page is learnt once, and nothing is shrunk, which decides no finding.
 */
export function firstFindings(
  name: string,
  url: string,
  { isSought = (_failure) => true, walk = usualWalk } = {},
) {
  return withChromium(async ({ newPage }) => {
    const visitor = new Visitor(newPage, undefined, PAGE_JOBS);
    const subject = await PageSubject.of(walk, visitor, { url: new Address(url) }, {});
    const unchanged = (await subject.testUnchanged()).filter(isSought);
    const sought = {
      original: subject.original,
      hasVariants: subject.hasVariants,
      draw: (dice) => subject.draw(dice),
      test: async (variant) => (await subject.test(variant)).filter(isSought),
      testUnchanged: async () => unchanged,
    };
    const firsts = [];
    for (const seed of SEEDS) {
      const options = { seed, runs: RUNS, jobs: PAGE_JOBS, shrinkRuns: 0, bail: true };
      const { findings } = await hunt(sought, options);
      const [found] = findings;
      firsts.push(found && { number: found.trials[0]?.number ?? 0, said: found.failure.message });
      const changes = JSON.stringify(found?.variant.changes);
      console.error(
        name,
        `seed ${seed}:`,
        found ? `${JSON.stringify(firsts.at(-1))} ${changes}` : 'none',
      );
    }
    return firsts;
  });
}

export function describeFirsts(firsts): string {
  const found = firsts.filter(Boolean);
  if (found.length === 0) return 'no finding';
  const variants = found.map(({ number }) => number).join(', ');
  return `${found.length} of ${firsts.length} seeds (variant ${variants}): ${found[0].said}`;
}
