// Whether feedback beats chance on bugs that need several things in order. Both searches draw the
// same changes. The guided one keeps the walks that reach new code or new text, and varies those.

import { Address } from '@wayfield/trace-format';
import { Simulation } from '@wayfield/sim';
import { gistOf } from '../../packages/testing/src/hunt/failure.ts';
import { PageDraw } from '../../packages/testing/src/hunt/page/draw.ts';
import { explore } from '../../packages/testing/src/hunt/page/explore.ts';
import { stepsOf } from '../../packages/testing/src/hunt/page/subject.ts';
import { Visitor } from '../../packages/testing/src/hunt/page/visitor.ts';
import { walkThrough } from '../../packages/testing/src/hunt/page/walk-through.ts';
import { Dice } from '../../packages/testing/src/vary/dice.ts';
import { isTimed, scenarioOf } from '../../packages/testing/src/vary/variant.ts';
import type { Row } from '../harness.ts';
import { buildPage, PACKAGES } from './packages/index.ts';
import { isWanted, mean, RUNS, SEEDS, serveFolder, usualWalk, withChromium } from './rig.ts';

const VARIED_SHARE = 0.7;
const MOST_KEPT_CHANGES = 5;
/** The lead at which the guided search would be worth its code. */
const WORTHWHILE = 1.5;

const walkOf = (changes) => ({
  run: new Simulation(usualWalk.setupOf(scenarioOf(usualWalk, { changes }))),
  geofences: [],
});

/** The offsets at which a block begins or ends that has run. V8 lists inner ranges after outer ones. */
function* reachedIn({ url, source, functions }) {
  const hasRun = new Uint8Array(source.length + 1);
  const ranges = functions.flatMap((each) => each.ranges);
  for (const { startOffset, endOffset, count } of ranges) {
    hasRun.fill(Math.min(1, count), startOffset, endOffset);
  }
  for (let at = 0; at < source.length; at += 8)
    if (hasRun[at]) yield `${url} ${source.length} ${at}`;
}

/** The variant in which each bug was first thrown. */
async function search({ visit, draw, bugCount }, seed: number, isGuided: boolean) {
  const [firsts, kept] = [new Map(), []];
  const seen = new Set((await visit([])).reached);
  for (let index = 0; index < RUNS && firsts.size < bugCount; index++) {
    const dice = new Dice(seed, index);
    let changes = draw(dice);
    if (isGuided && kept.length > 0 && dice.share() < VARIED_SHARE) {
      const parent = dice.shuffled(dice.pick(kept)).slice(0, MOST_KEPT_CHANGES);
      changes = [...parent, ...dice.shuffled(changes.filter(isTimed)).slice(0, dice.whole(1, 3))];
    }
    const { reached, thrown } = await visit(changes);
    if (reached.some((each) => !seen.has(each))) kept.push(changes);
    for (const each of reached) seen.add(each);
    for (const bug of thrown) if (!firsts.has(bug)) firsts.set(bug, index + 1);
  }
  console.error(isGuided ? 'guided' : 'random', `seed ${seed}:`, JSON.stringify([...firsts]));
  // A miss counts as the whole budget.
  return [...firsts.values(), ...Array(bugCount - firsts.size).fill(RUNS)];
}

function compare(url: string, bugCount: number) {
  return withChromium(async ({ newPage }) => {
    const { app } = await explore(new Visitor(newPage), { url: new Address(url) }, walkOf([]));
    const draw = new PageDraw(usualWalk, {}).forSteps(['drag', 'zoom', 'toggle']);
    const visitor = new Visitor(async () => {
      const gated = await newPage();
      await gated.page.coverage.startJSCoverage({ resetOnNavigation: false });
      return gated;
    });
    const visit = (changes) =>
      visitor.visit(app, walkOf(changes), async (tab) => {
        const { looks } = await walkThrough(tab, { app, steps: stepsOf({ changes }), askMs: 1500 });
        const scripts = await tab.page.coverage.stopJSCoverage();
        const texts = looks.flatMap((look) => [...look.lines, ...look.troubleNotices]);
        return {
          reached: [
            ...scripts.flatMap((each) => [...reachedIn(each)]),
            ...texts.map(({ text }) => gistOf(text)),
          ],
          thrown: looks.flatMap(({ errors }) => errors.map(({ message }) => message)),
        };
      });
    const runs = { random: [], guided: [] };
    for (const seed of SEEDS) {
      runs.random.push(...(await search({ visit, draw, bugCount }, seed, false)));
      runs.guided.push(...(await search({ visit, draw, bugCount }, seed, true)));
    }
    return runs;
  });
}

export async function feedback(): Promise<Row[]> {
  const maplibre = PACKAGES.find(({ name }) => name === 'maplibre-gl-5.7.3');
  const server = await serveFolder(await buildPage(maplibre));
  const pages = [
    ['six planted bugs', new URL('ordered.html', import.meta.url).href, 6],
    [maplibre.name, server.url, 1],
  ];
  const rows = [];
  for (const [name, url, bugCount] of pages.filter(([each]) => isWanted(each))) {
    const runs = await compare(url, bugCount);
    const [random, guided] = [mean(runs.random), mean(runs.guided)];
    rows.push({
      check: `Variants to find ${name}, random over guided`,
      measured: `${(random / guided).toFixed(2)}x (${random.toFixed(1)} and ${guided.toFixed(1)}; worth having from ${WORTHWHILE}x)`,
    });
  }
  server.close();
  return rows;
}
