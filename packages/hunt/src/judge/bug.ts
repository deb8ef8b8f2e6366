import { type Failure, gistOf, shortHash } from '../failure.ts';

export type BugKind =
  | 'uncaught-error'
  | 'dialog'
  | 'hang'
  | 'bad-value'
  | 'watch-gone'
  | 'stops-following'
  | 'error-stays'
  | 'never-follows'
  | 'pile-up'
  | 'retry-loop'
  | 'silent-refusal'
  | 'dead-start'
  | 'endless-wait'
  | 'wrong-value'
  | 'wrong-unit'
  | 'wrong-position'
  | 'wrong-total'
  | 'false-record'
  | 'swings-north'
  | 'stale-as-live'
  | 'false-arrival'
  | 'old-position';

/** Something that a page does, which its author would call a bug. */
export interface Bug extends Failure {
  kind: BugKind;
  /** The element that shows it, as `Line.place` names it. */
  place?: string;
  chart?: Chart;
  /** The moment that the message speaks of. */
  timeMs?: number;
  /** The reference walk that shows it, if the one that was judged does not. */
  on?: 'survey' | 'switched' | 'mirrored' | 'pressed';
}

/** A value on the page against the true one, over the walk. Both are in the `unit`. */
export interface Chart {
  unit: string;
  points: { timeMs: number; shown: number; truth: number }[];
}

type Details = Partial<Pick<Bug, 'output' | 'site' | 'place' | 'chart' | 'timeMs'>> & {
  about?: string;
};

const LONGEST_QUOTE = 160;

/** Bugs of a kind are alike if they are `about` the same, numbers aside. */
export function bug(
  kind: BugKind,
  message: string,
  { about = '', output = '', site = '', ...shown }: Details = {},
): Bug {
  return {
    kind,
    message,
    signature: shortHash(`${kind} ${gistOf(about)}`),
    output,
    site,
    ...shown,
  };
}

export function quoted(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}
