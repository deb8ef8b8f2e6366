import type { Shard } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import { Dice } from './vary/dice.ts';
import type { Original } from './vary/original.ts';
import type { Change, Variant } from './vary/variant.ts';
import type { Failure } from './failure.ts';
import { type Finding, Findings, type Trial } from './findings.ts';
import { inOrder } from './in-order.ts';
import type { Shrinking } from './shrink.ts';

/** What is hunted: a command or a page. */
export interface Subject {
  original: Original;
  draw(dice: Dice): Variant;
  /** Tries one variant. Tests that run at the same time have different `job`s, from 0. */
  test(variant: Variant, job: number): Promise<Failure[]>;
  /** Comes first. It gives the failures that need no change, or refuses to go on. */
  testUnchanged(): Promise<Failure[]>;
  /** Tries it afresh with nothing wrong. A failure that shows here too is not a variant's doing. */
  testControl?(): Promise<Failure[]>;
  /** False if the unchanged scenario has shown that there is nothing to judge variants by. */
  readonly hasVariants?: boolean;
  /** Whether a failure that needs no change is cut down to the stretch that shows it. */
  readonly shrinksUnchanged?: boolean;
  readonly shrinking?: Shrinking;
  /** One name for changes that the subject cannot tell apart. By default, their kind. */
  causeOf?(change: Change): string;
}

export interface HuntOptions {
  seed: number;
  /** Variants to try, in all shards together. */
  runs: number;
  /** Further runs that shrinking one failure may take. */
  shrinkRuns: number;
  jobs?: number;
  shard?: Shard;
  /** Whether to stop at the first finding that is not accepted. */
  bail?: boolean;
  /** The ids of known findings, which fail nothing. */
  accepted?: string[];
  /** Ends the hunt with what it has. The test must then reject. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Hears of each finding once it is shrunk. The hunt waits for it. */
  onFinding?(finding: Finding): Promise<void>;
}

export type Progress =
  | { stage: 'unchanged' }
  | { stage: 'trying' | 'confirming' | 'shrinking'; number: number; found: number };

export interface HuntResult {
  trials: Trial[];
  findings: Finding[];
  /** Every run of the test, reruns and shrinking included. */
  testRuns: number;
  /** What ended the hunt early, after it had tried or found something. */
  breakdown?: string;
}

/** Tries variants of a subject, and sorts their failures into findings. */
export async function hunt(subject: Subject, options: HuntOptions): Promise<HuntResult> {
  const { signal, onProgress } = options;
  const trials: Trial[] = [];
  let testRuns = 0;

  async function counted(run: () => Promise<Failure[]>): Promise<Failure[]> {
    signal?.throwIfAborted();
    const failures = await run();
    testRuns++;
    return failures;
  }
  const attempt = (variant: Variant, job = 0) => counted(() => subject.test(variant, job));
  const tell = (stage: 'trying' | 'confirming' | 'shrinking', number: number) =>
    onProgress?.({ stage, number, found: findings.all.length });
  const findings: Findings = new Findings(subject, { ...options, attempt, tell });

  async function tryOne(number: number, job: number): Promise<Trial> {
    tell('trying', number);
    const variant = subject.draw(new Dice(options.seed, number - 1));
    return { number, ...variant, failures: await attempt(variant, job) };
  }

  async function search(): Promise<void> {
    onProgress?.({ stage: 'unchanged' });
    await findings.examineUnchanged(await counted(() => subject.testUnchanged()));
    if (findings.isEnough || subject.hasVariants === false) return;
    for await (const trial of inOrder(numbersOf(options), options.jobs ?? 1, tryOne)) {
      trials.push(trial);
      await findings.examine(trial);
      if (findings.isEnough) return;
    }
  }

  let breakdown: string | undefined;
  await search().catch((error: unknown) => {
    if (signal?.aborted) return;
    const isRefusal = error instanceof InputError || trials.length === 0;
    if (isRefusal && findings.all.length === 0) throw error;
    breakdown = error instanceof InputError ? error.problem : String(error).split('\n')[0];
  });
  return { trials, findings: findings.all, testRuns, breakdown };
}

/** This shard's variants. */
function numbersOf({ runs, shard = { index: 1, count: 1 } }: HuntOptions): number[] {
  const length = Math.floor((runs - shard.index) / shard.count) + 1;
  return Array.from({ length }, (_, turn) => shard.index + turn * shard.count);
}
