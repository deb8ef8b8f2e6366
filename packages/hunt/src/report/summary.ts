// The words for how a hunt went. They are chosen once, for the terminal, the report and the editor.

import { counted } from '@wayfield/trace-format';
import type { HuntOptions, HuntResult, Progress } from '../hunt.ts';
import type { Coverage } from '../judge/coverage.ts';
import { describeTally } from '../page/deeds.ts';
import { type Account, type Report, type Section, type TrialVerdict, verdictOf } from './model.ts';

export function reportOf(
  result: HuntResult,
  account: Account,
  { seed, shard, signal }: Pick<HuntOptions, 'seed' | 'shard' | 'signal'>,
): Report {
  const { trials, testRuns } = result;
  const { original, subject, cases, coverage } = account;
  const accepted = cases.filter(({ isAccepted }) => isAccepted).length;
  const fresh = cases.length - accepted;
  const noun = accepted > 0 ? 'new failure' : 'failure';
  const tried = trials.length > 0 ? counted(trials.length, 'variant') : 'the unchanged walk';
  const found = `${fresh > 0 ? counted(fresh, noun) : `No ${noun}`} in ${tried}`;
  const short = shortfallOf(result, coverage, signal);
  return {
    original,
    subject,
    cases,
    coverage,
    trials,
    outcome: fresh > 0 ? 'failed' : short ? 'unfinished' : 'passed',
    headline: !short ? found : fresh > 0 ? found + short.afterFindings : short.headline,
    shortfall: short?.why,
    facts: [
      ...(accepted > 0 ? [`${accepted} accepted`] : []),
      `seed ${seed}`,
      ...(shard ? [`shard ${shard.index} of ${shard.count}`] : []),
      `${counted(testRuns, 'run')} in all`,
    ],
    sections: sectionsOf(result, account, short?.why).filter(({ lines }) => lines.length > 0),
  };
}

function shortfallOf({ trials, breakdown }: HuntResult, coverage?: Coverage, signal?: AbortSignal) {
  const variants = counted(trials.length, 'variant');
  const when = trials.length > 0 ? `after ${variants}` : 'before any variant';
  if (signal?.aborted) {
    return {
      headline: `No verdict: interrupted ${when}`,
      afterFindings: ', then interrupted',
      why: 'The hunt was interrupted, so the rest is untested',
    };
  }
  if (breakdown) {
    return {
      headline: `No verdict: broke off ${when}`,
      afterFindings: ', then broke off',
      why: `The hunt broke off: ${breakdown}`,
    };
  }
  if (!coverage?.variants.length || coverage.variants.some(({ hasDelivered }) => hasDelivered))
    return undefined;
  return {
    headline: `Nothing was tested in ${variants}`,
    afterFindings: '',
    why: 'No variant delivered a position to the page',
  };
}

function sectionsOf({ trials }: HuntResult, account: Account, shortfall?: string): Section[] {
  const { coverage, numbers = [], controls = [], remarks = [], warnings = [] } = account;
  const some = (verdict: TrialVerdict, fate: string) => {
    const { length } = trials.filter((each) => verdictOf(each, { ...account, trials }) === verdict);
    return length > 0 ? [`${counted(length, 'variant')} failed, ${fate}`] : [];
  };
  return [
    {
      topic: 'warnings',
      title: 'Warning',
      lines: [
        ...(shortfall ? [shortfall] : []),
        ...some('unconfirmed', 'and the hunt ended before it could confirm that'),
        ...some('flaky', 'but not again, or not for its changes: that is flaky, and no finding'),
        ...warnings,
      ],
    },
    {
      topic: 'remarks',
      title: 'Remarks',
      lines: remarks,
      hint: 'These may be meant, so they fail nothing',
    },
    ...(coverage ? coverageIn(coverage) : []),
    { topic: 'coverage', title: 'Numbers', lines: numbers },
    { topic: 'deeds', title: 'Tracking', lines: controls },
    ...deedsIn(account),
  ];
}

export function deedsIn({
  presses = [],
  withheld = [],
}: Pick<Account, 'presses' | 'withheld'>): Section[] {
  return [
    { topic: 'deeds', title: 'Pressed', lines: presses.map(describeTally) },
    {
      topic: 'deeds',
      title: 'Withheld',
      lines: withheld.map(describeTally),
      hint: 'These followed a guessed press and may write, so the hunt answered them itself. --allow-writes lets them through',
    },
  ];
}

function coverageIn({ variants, checks }: Coverage): Section[] {
  const delivered = variants.filter(({ hasDelivered }) => hasDelivered).length;
  const ran = checks.filter(({ told }) => told > 0);
  const untold = checks.filter(({ told }) => told === 0);
  const walks = ({ told, asked }: (typeof checks)[0]) =>
    told < asked ? `On ${told} of ${asked} walks` : 'In full';
  const kindsBy = (some: typeof checks, keyOf: typeof walks) =>
    [...new Set(some.map(keyOf))].map((key) => {
      const alike = some.filter((check) => keyOf(check) === key);
      return { key, kinds: alike.map(({ kind }) => kind).join(', ') };
    });
  const fullestFirst = ran.toSorted((a, b) => b.told / b.asked - a.told / a.asked);
  return [
    {
      topic: 'coverage',
      title: 'Checked',
      lines: [
        ...(variants.length > 0
          ? [`${delivered} of ${counted(variants.length, 'variant')} delivered a position`]
          : []),
        ...kindsBy(fullestFirst, walks).map(({ key, kinds }) => `${key}: ${kinds}`),
      ],
    },
    {
      topic: 'coverage',
      title: 'Could not tell',
      lines: kindsBy(untold, ({ why }) => why).map(({ key, kinds }) => `${kinds}: ${key}`),
      hint: 'These checks neither passed nor failed',
    },
  ];
}

export function describeProgress(progress: Progress, runs: number, isOfPage: boolean): string {
  if (progress.stage === 'unchanged') {
    return isOfPage
      ? 'Learning the page on a clean walk'
      : 'Running the test on the unchanged scenario';
  }
  const { stage, number, found } = progress;
  if (number === 0) return `The recording fails the test: ${stage}`;
  return `Variant ${number} of ${runs}: ${stage}, ${counted(found, 'failure')} so far`;
}
