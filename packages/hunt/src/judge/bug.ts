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
  | 'pile-up';

/** Something that a page does, which its author would call a bug. */
export interface Bug extends Failure {
  kind: BugKind;
}

const LONGEST_QUOTE = 160;

/** Bugs of a kind are alike if they are `about` the same, numbers aside. */
export function bug(
  kind: BugKind,
  message: string,
  { about = '', output = '', site = '' } = {},
): Bug {
  return { kind, message, signature: shortHash(`${kind} ${gistOf(about)}`), output, site };
}

export function quoted(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}
