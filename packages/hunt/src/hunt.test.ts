import { FAULT_KINDS } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { originalOf } from './test-support/originals.ts';
import { Dice } from './vary/dice.ts';
import { Draw } from './vary/draw.ts';
import { scenarioOf } from './vary/variant.ts';
import { ddmin } from './ddmin.ts';
import { failureCalled } from './failure.ts';
import { hunt } from './hunt.ts';

const original = originalOf();
const usualDraw = new Draw(original).schedule();
const options = { seed: 1, runs: 50, shrinkRuns: 60 };

/** A subject that fails with whatever message `complain` gives. */
function subjectOf(complain, draw = usualDraw) {
  async function test(variant) {
    const message = complain(scenarioOf(original, variant));
    return message ? [failureCalled(message, '')] : [];
  }
  return {
    original,
    draw: (dice) => ({ changes: draw(dice) }),
    test,
    testUnchanged: () => test({ changes: [] }),
  };
}
const durationS = (scenario) => original.motionIn(scenario).durationMs / 1000;
const faultOf = (scenario, kind) => scenario.faults?.find((fault) => fault.kind === kind);

test('delta debugging finds exactly the items that fail together', async () => {
  const items = Array.from({ length: 12 }, (_, index) => index);
  const property = fc.asyncProperty(fc.subarray(items, { minLength: 1 }), async (needed) => {
    const fails = async (part) => needed.every((item) => part.includes(item));
    expect(await ddmin(items, fails)).toEqual(needed);
  });
  await fc.assert(property, { seed: 1 });
});

test('the usual number of variants gets round to every kind of change', () => {
  const variants = Array.from({ length: 50 }, (_, at) => usualDraw(new Dice(1, at)));
  const kinds = new Set(variants.flat().map(({ kind }) => kind));
  expect(FAULT_KINDS.filter((kind) => !kinds.has(kind))).toEqual(['transmitter-down', 'locked']);
  expect([...kinds]).toEqual(expect.arrayContaining(['seed', 'detour', 'graze']));
});

describe('a hunt', () => {
  test('keeps what it has found when its subject breaks down, and else rejects', async () => {
    const breaking = (complaint) => {
      let runs = 0;
      return subjectOf(({ faults }) => {
        if (++runs > 6) throw new InputError('The app has gone', 'Start it');
        return faults?.length > 0 && complaint;
      });
    };
    const settings = { ...options, shrinkRuns: 0 };
    expect(await hunt(breaking('Lost'), settings)).toMatchObject({
      findings: [{ failure: { message: 'Lost' } }],
      breakdown: 'The app has gone',
    });
    await expect(hunt(breaking(''), settings)).rejects.toThrow('The app has gone');
  });

  test('breaks off with its trials, when a run fails in a way that nobody foresaw', async () => {
    let runs = 0;
    const subject = subjectOf(() => {
      if (++runs > 3) throw new Error('Protocol error\n  at somewhere');
    });
    const { trials, breakdown } = await hunt(subject, options);
    expect([trials.length, breakdown]).toEqual([2, 'Error: Protocol error']);
  });

  test('blames no variant for what a fresh clean walk shows too', async () => {
    const subject = {
      ...subjectOf(({ faults }) => faults?.length > 0 && 'Status 500'),
      testControl: async () => [failureCalled('Status 500', '')],
    };
    const { findings, trials } = await hunt(subject, { ...options, runs: 1 });
    expect([findings, trials[0].isFlaky]).toEqual([[], true]);
  });

  test('groups like failures, and shrinks each to its fault and a short run', async () => {
    const complain = (scenario) =>
      (faultOf(scenario, 'late') && `Late at ${faultOf(scenario, 'late').fromS} s`) ||
      (faultOf(scenario, 'frozen') && 'Frozen');
    const sameWay = new Draw(original, { skip: ['detour', 'graze', 'speed'] }).schedule();
    const { findings, trials } = await hunt(subjectOf(complain, sameWay), options);

    expect(trials).toHaveLength(50);
    expect(findings.flatMap((each) => each.trials).length).toBeGreaterThan(4);
    const shrunk = findings.map(({ variant }) => scenarioOf(original, variant));
    expect(shrunk.flatMap(({ faults }) => faults.map(({ kind }) => kind)).sort()).toEqual([
      'frozen',
      'late',
    ]);
    for (const scenario of shrunk) expect(durationS(scenario)).toBeLessThan(20);
  });

  test('keeps as much of the route as the test needs to pass without the fault', async () => {
    const complain = (scenario) =>
      (faultOf(scenario, 'jump') || scenario.devices[0].route.at(-1).lat < 10.0026) && 'No arrival';
    const { findings } = await hunt(subjectOf(complain), { ...options, bail: true });
    const shrunk = scenarioOf(original, findings[0].variant);
    expect(shrunk.faults).toMatchObject([{ kind: 'jump' }]);
    expect(complain({ ...shrunk, faults: [] })).toBe(false);
  });

  test('spends no run on cutting finer than its subject cares for', async () => {
    const subject = subjectOf(({ faults }) => faults?.length > 0 && 'Lost');
    const settings = { ...options, bail: true };
    const fine = await hunt(subject, settings);
    const coarse = await hunt({ ...subject, shrinking: { grainS: 45 } }, settings);
    const lengthS = ({ findings }) => durationS(scenarioOf(original, findings[0].variant));
    expect(coarse.testRuns).toBeLessThan(0.7 * fine.testRuns);
    expect(lengthS(coarse)).toBeLessThanOrEqual(lengthS(fine) + 90);
  });

  test('shrinks a variant that was drawn short from there, and tries no cut that loses its fault', async () => {
    const changes = [{ kind: 'jump', distanceM: 50, fromS: 10, forS: 5 }];
    const tried = [];
    const subject = {
      ...subjectOf((scenario) => (tried.push(scenario), faultOf(scenario, 'jump') && 'Lost')),
      draw: () => ({ changes, cut: { headS: 0, tailS: 100 } }),
      shrinking: { trustsCuts: true },
    };
    const { findings } = await hunt(subject, { ...options, runs: 1 });
    const [whole, ...variants] = tried;
    expect(variants.filter((scenario) => !faultOf(scenario, 'jump'))).toEqual([]);
    expect(Math.max(...variants.map(durationS))).toBeLessThan(durationS(whole) - 95);
    expect(durationS(scenarioOf(original, findings[0].variant))).toBeLessThan(10);
  });

  test('stays within its budget, and says when shrinking gave out', async () => {
    const complain = (scenario) => scenario.faults?.length > 1 && 'Broken';
    const result = await hunt(subjectOf(complain), { ...options, runs: 4, shrinkRuns: 1 });
    expect(result).toMatchObject({ testRuns: 1 + 4 + 2 + 1, findings: [{ isFullyShrunk: false }] });
  });

  test('does not count a failure that will not repeat', async () => {
    let calls = 0;
    const flaky = subjectOf(() => ++calls === 3 && 'By chance');
    const { findings, trials } = await hunt(flaky, { ...options, runs: 3 });
    expect(findings).toEqual([]);
    expect(trials.map(({ isFlaky }) => isFlaky)).toEqual([undefined, true, undefined]);
  });

  test('gives each cause of one failure its own finding, also where they come together', async () => {
    const complain = (scenario) =>
      (faultOf(scenario, 'jump') || (faultOf(scenario, 'late') && faultOf(scenario, 'noise'))) &&
      'Too far';
    const changes = ['jump', 'rotation', 'late', 'noise'].map((kind) => ({
      kind,
      fromS: 9,
      forS: 1,
    }));
    const subject = subjectOf(complain, () => changes);
    const { findings } = await hunt(subject, { ...options, runs: 2 });
    expect(findings.map(({ id }) => id.slice(7))).toEqual(['jump', 'late-noise']);
    expect(findings.map(({ trials }) => trials.length)).toEqual([2, 2]);
  });

  test('takes failures at one spot in the app for one bug, whatever leads there', async () => {
    const sites = { jump: 'line 1', late: 'line 1', noise: 'line 2' };
    const kinds = Object.keys(sites);
    const subject = {
      ...subjectOf(() => false),
      draw: () => ({ changes: [{ kind: kinds.shift(), fromS: 9, forS: 1 }] }),
      test: async ({ changes }) =>
        changes.map(({ kind }) => ({ ...failureCalled('Null', ''), site: sites[kind] })),
    };
    const { findings } = await hunt(subject, { ...options, runs: 3 });
    expect(findings.map(({ failure }) => failure.site)).toEqual(['line 1', 'line 2']);
  });

  test('goes on past an accepted finding to a new one', async () => {
    const subject = subjectOf(
      (scenario) => (faultOf(scenario, 'jump') ?? faultOf(scenario, 'late')) && 'Off',
    );
    const first = await hunt(subject, { ...options, bail: true });
    const accepted = first.findings.map(({ id }) => id);
    const { findings } = await hunt(subject, { ...options, bail: true, accepted });
    expect(findings.map(({ isAccepted }) => isAccepted)).toEqual([true, false]);
  });

  test('tries the same variants in shards and in parallel as alone', async () => {
    const tried = async (more) =>
      (
        await hunt(
          subjectOf(() => false),
          { ...options, runs: 7, ...more },
        )
      ).trials;
    const shards = [1, 2].map((index) => tried({ shard: { index, count: 2 }, jobs: 3 }));
    const together = (await Promise.all(shards)).flat().sort((a, b) => a.number - b.number);
    expect(together).toEqual(await tried({}));
  });

  test('keeps what it has when it is interrupted while shrinking', async () => {
    const controller = new AbortController();
    let failures = 0;
    const complain = (scenario) => {
      if (scenario.faults && ++failures === 4) controller.abort();
      return scenario.faults && 'Broken';
    };
    const bag = await hunt(subjectOf(complain), { ...options, signal: controller.signal });
    expect(bag).toMatchObject({ trials: [{ number: 1 }], findings: [{ isFullyShrunk: false }] });
  });
});
