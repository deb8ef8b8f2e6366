import { readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@wayfield/trace-format';
import type { Original } from './vary/original.ts';
import { RouteProfile } from './vary/route-profile.ts';
import { scenarioOf, type Variant } from './vary/variant.ts';
import { runCommand } from './command.ts';
import { type Failure, failureCalled, failureOf } from './failure.ts';
import type { Subject } from './hunt.ts';
import { SHORTEST_RUN_S } from './shrink.ts';

/** Unless told otherwise, a run may take so many times as long as the first did. */
const PATIENCE = { firstMs: 3_600_000, times: 10, leastMs: 30_000 };

/** The test fails with nothing changed, so its failures on variants would mean nothing. */
export class UnchangedFailure extends InputError {
  readonly output: string;

  constructor({ message, output }: Failure) {
    super(`The test fails on the unchanged scenario (${message})`, 'Make it pass, then hunt');
    this.output = output;
  }
}

/** A test command as the subject of a hunt. Its variants are written to `folder`. */
export class CommandSubject implements Subject {
  readonly original: Original;
  readonly shrinksUnchanged = true;
  readonly draw: Subject['draw'];
  hasVariants = true;
  readonly #command: string[];
  readonly #folder: string;
  readonly #signal: AbortSignal | undefined;
  readonly #scrub: (text: string) => string;
  #limitMs: number | undefined;
  #hasOpened: boolean | undefined;

  constructor(
    command: string[],
    original: Original,
    folder: string,
    options: Pick<Subject, 'draw'> & {
      signal?: AbortSignal;
      timeoutMs?: number;
      scrub?(text: string): string;
    },
  ) {
    this.original = original;
    this.#command = command;
    this.draw = options.draw;
    this.#folder = folder;
    this.#signal = options.signal;
    this.#scrub = options.scrub ?? String;
    this.#limitMs = options.timeoutMs;
  }

  async testUnchanged(): Promise<Failure[]> {
    const [failure] = await this.test({ changes: [] }, 0);
    if (!failure) return [];
    if (!this.original.isRecorded || (await this.#failsAnywhere(failure))) {
      throw new UnchangedFailure(failure);
    }
    this.hasVariants = false;
    return [failure];
  }

  /** A test that the first and the last seconds of a recording both fail is not failed by a stretch. */
  async #failsAnywhere({ signature }: Failure): Promise<boolean> {
    const lessS = Math.max(0, new RouteProfile(this.original).durationS - SHORTEST_RUN_S);
    for (const cut of [
      { headS: 0, tailS: lessS },
      { headS: lessS, tailS: 0 },
    ]) {
      const [failure] = await this.test({ changes: [], cut }, 0);
      if (failure?.signature !== signature) return false;
    }
    return true;
  }

  async test(variant: Variant, job: number): Promise<Failure[]> {
    const file = join(this.#folder, `${job}.scenario.json`);
    const scenario = scenarioOf(this.original, variant);
    await writeUnread(file, this.original.textOf(scenario, this.#folder));
    const env = { WAYFIELD_SCENARIO: file, WAYFIELD_JOB: String(job) };
    const timeoutMs = this.#limitMs ?? PATIENCE.firstMs;
    const startMs = performance.now();
    const ending = await runCommand(this.#command, { env, timeoutMs, signal: this.#signal });
    this.#limitMs ??= Math.max(PATIENCE.leastMs, PATIENCE.times * (performance.now() - startMs));
    if (!this.#hasOpened) this.#hasOpened = await wasRead(file);

    const { status, isTimedOut } = ending;
    const output = this.#scrub(ending.output);
    if (isTimedOut) {
      return [failureCalled(`Still running after ${Math.ceil(timeoutMs / 1000)} s`, output)];
    }
    if (status === 0) return [];
    return [failureOf(output.replaceAll(file, '$WAYFIELD_SCENARIO'), `Ended with ${status}`)];
  }

  /** False also on a file system that keeps no time of access, where we cannot tell. */
  async hasIgnoredVariants(): Promise<boolean> {
    if (this.#hasOpened !== false) return false;
    const probe = join(this.#folder, 'probe');
    await writeUnread(probe, 'probe');
    await readFile(probe);
    return wasRead(probe);
  }
}

/** The time of access tells of a reader in any language. */
async function writeUnread(file: string, text: string): Promise<void> {
  await writeFile(file, text);
  await utimes(file, 1, new Date());
}

async function wasRead(file: string): Promise<boolean> {
  const { atimeMs } = await stat(file).catch(() => ({ atimeMs: Infinity }));
  return atimeMs > 86_400_000;
}
