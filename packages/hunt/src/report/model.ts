import type { Simulation } from '@wayfield/sim';
import type { Original } from '../vary/original.ts';
import type { Failure } from '../failure.ts';
import type { Finding, Trial } from '../findings.ts';
import type { Bug } from '../judge/bug.ts';
import type { Coverage } from '../judge/coverage.ts';
import type { Tally } from '../page/deeds.ts';
import type { Evidence } from '../page/evidence.ts';
import type { Script } from '../page/replay.ts';

/** A finding with what it takes to show and to repeat it. */
export interface Case extends Finding {
  failure: Failure & Partial<Bug>;
  /** Its scenario's path and text. */
  file: string;
  text: string;
  /** What it takes, in words. */
  changes: string[];
  /** A line for the user's shell. */
  replay: string;
  run: Simulation;
  /** Only a hunt in a page has these. */
  evidence?: Evidence;
  test?: { file: string; text: string };
  script?: Script;
}

/** What a hunt knows beside its trials. Only one in a page has what may be absent. */
export interface Account {
  original: Original;
  /** The command line, or the page's address. */
  subject: string;
  cases: Case[];
  coverage?: Coverage;
  /** What the page's numbers were taken for. */
  numbers?: string[];
  /** How the page was started and stopped. */
  controls?: string[];
  /** What may be meant, and fails nothing. */
  remarks?: string[];
  /** What the user should know of how it ran. */
  warnings?: string[];
  /** What it pressed, and what it kept from the network. */
  presses?: Tally[];
  withheld?: Tally[];
}

/** Sentences under one title, without their full stops. */
export interface Section {
  topic: 'warnings' | 'remarks' | 'coverage' | 'deeds';
  title: string;
  lines: string[];
  /** What they mean to the reader. */
  hint?: string;
}

/** What the terminal, the JUnit file, the page and the editor all tell of a hunt. */
export interface Report extends Pick<Account, 'original' | 'subject' | 'cases' | 'coverage'> {
  /** Only a hunt that ran to its end can pass. */
  outcome: 'passed' | 'failed' | 'unfinished';
  headline: string;
  facts: string[];
  /** Why it did not test what it set out to. */
  shortfall?: string;
  trials: Trial[];
  sections: Section[];
}

export function casesIn(trial: Trial, { cases }: Pick<Report, 'cases'>): Case[] {
  return cases.filter(({ trials }) => trials.includes(trial));
}

export type TrialVerdict = 'passed' | 'untested' | 'accepted' | 'failed' | 'flaky' | 'unconfirmed';

/** A failure that is no finding was flaky, or the hunt ended before it was run again. */
export function verdictOf(
  trial: Trial,
  report: Pick<Report, 'cases' | 'trials' | 'coverage'>,
): TrialVerdict {
  if (trial.failures.length === 0) {
    const { isJudged = true } = report.coverage?.variants[report.trials.indexOf(trial)] ?? {};
    return isJudged ? 'passed' : 'untested';
  }
  const cases = casesIn(trial, report);
  if (cases.length > 0) return cases.every(({ isAccepted }) => isAccepted) ? 'accepted' : 'failed';
  return trial.isFlaky ? 'flaky' : 'unconfirmed';
}
