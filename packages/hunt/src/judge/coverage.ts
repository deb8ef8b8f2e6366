// What a hunt has put to the test, so that "no failure" is never taken for more than it is.

import { counted } from '@wayfield/trace-format';
import { BUG_KINDS, type Verdicts } from './judge.ts';

export interface Tried {
  verdicts: Verdicts;
  hasDelivered: boolean;
}

export interface Coverage {
  /** Sentences, for the summary. */
  lines: string[];
  /** Why the variants show nothing, if they do not. */
  untested?: string;
}

export function coverageOf(clean: Verdicts, variants: Tried[]): Coverage {
  const delivered = variants.filter(({ hasDelivered }) => hasDelivered).length;
  const checks = BUG_KINDS.map((kind) => {
    const onVariants = variants.flatMap(({ verdicts }) => verdicts[kind] ?? []);
    const verdicts = onVariants.length > 0 ? onVariants : [clean[kind] ?? []].flat();
    const whys = verdicts.flatMap((verdict) => ('why' in verdict ? verdict.why : []));
    const told = verdicts.length - whys.length;
    const name = told > 0 && whys.length > 0 ? `${kind} (on ${told} of ${verdicts.length})` : kind;
    return { name, told, why: commonest(whys) ?? 'no variant was tried' };
  });
  const ran = checks.filter(({ told }) => told > 0).map(({ name }) => name);
  const untold = checks.filter(({ told }) => told === 0).map(({ name, why }) => `${name} (${why})`);
  const lines = [
    `${delivered} of ${counted(variants.length, 'variant')} delivered a position`,
    `Checked: ${ran.join(', ') || 'nothing'}`,
    ...(untold.length > 0 ? [`Could not tell: ${untold.join('; ')}`] : []),
  ];
  const isUntested = variants.length > 0 && delivered === 0;
  return { lines, ...(isUntested && { untested: 'No variant delivered a position to the page' }) };
}

function commonest(texts: string[]): string | undefined {
  const countOf = (text: string) => texts.filter((each) => each === text).length;
  return [...new Set(texts)].sort((a, b) => countOf(b) - countOf(a))[0];
}
