import type { Simulation } from '@wayfield/sim';
import type { Original } from '../vary/original.ts';
import type { Finding, Trial } from '../findings.ts';
import type { Coverage } from '../judge/coverage.ts';
import type { Tally } from '../page/deeds.ts';
import type { Evidence } from '../page/evidence.ts';

/** A finding with what it takes to show and to repeat it. */
export interface Case extends Finding {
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
}

/** What the terminal, the JUnit file and the page all tell of a hunt. */
export interface Report {
  original: Original;
  headline: string;
  facts: string[];
  /** The command line, or the page's address. */
  subject: string;
  trials: Trial[];
  cases: Case[];
  coverage: Coverage;
  /** What is suspicious, and fails nothing. */
  observations: string[];
  /** What the user should know of how it ran. */
  warnings: string[];
  /** Only a hunt in a page has these: what it pressed, and what it kept from the network. */
  presses: Tally[];
  withheld: Tally[];
  /** Where the HTML is. */
  page: string;
}

export function casesIn(trial: Trial, { cases }: Report): Case[] {
  return cases.filter(({ trials }) => trials.includes(trial));
}

/** A failure that is no finding was flaky, or the hunt ended before it was run again. */
export function verdictOf(trial: Trial, report: Report) {
  if (trial.failures.length === 0) return 'passed';
  const cases = casesIn(trial, report);
  if (cases.length > 0) return cases.every(({ isAccepted }) => isAccepted) ? 'accepted' : 'failed';
  return trial.isFlaky ? 'flaky' : 'unconfirmed';
}
