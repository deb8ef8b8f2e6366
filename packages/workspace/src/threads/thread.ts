import { MessageChannel, type MessagePort, SHARE_ENV } from 'node:worker_threads';
import { InputError } from '@wayfield/trace-format';
import type { BirpcReturn } from 'birpc';
import type { Piscina } from 'piscina';
import { errorCode } from '../errors.ts';
import { rereadable } from '../input.ts';
import { anywhere } from '../setup.ts';
import { connect } from './channel.ts';
import type { Caller, Work } from './work.ts';

/** A thread that has not come back to the pool by then is still computing, and is ended. */
const GRACE_MS = 500;
/** An idle thread keeps its compiled code and its worlds, which makes the next edit quick. */
const IDLE_MS = 300_000;
export const MOST_THREADS = 32;

export interface ThreadOptions extends Partial<Caller> {
  /** Closes the thread. Calls that wait are rejected with its reason. */
  signal?: AbortSignal;
}

let pool: Promise<Piscina> | undefined;

async function createPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: new URL('./worker.js', import.meta.url).href,
    // A thread outlives its run, and must not keep the settings that it was started with.
    env: SHARE_ENV,
    minThreads: 0,
    maxThreads: 2 * MOST_THREADS,
    idleTimeout: IDLE_MS,
    atomics: 'disabled',
    recordTiming: false,
  });
}

/** One thread of the pool, held until `close`. */
export class Thread {
  readonly work: BirpcReturn<Work, Caller>;
  /** Aborts when the thread is closed or has died, with the reason. */
  readonly ended: AbortSignal;
  readonly #ending = new AbortController();

  constructor({ locate = anywhere, onProgress = () => {}, signal }: ThreadOptions = {}) {
    signal?.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    // Only the main thread has standard input.
    this.work = connect(port1, { locate: (path) => locate(path).then(rereadable), onProgress });
    this.ended = this.#ending.signal;
    const cancel = () => this.close(signal?.reason);
    signal?.addEventListener('abort', cancel);
    this.ended.addEventListener('abort', () => {
      signal?.removeEventListener('abort', cancel);
      this.work.$close(this.ended.reason);
      port1.close();
    });
    this.#serve(port2).catch((error: unknown) => this.close(explainDeath(error)));
  }

  close(reason?: unknown): void {
    this.#ending.abort(reason);
  }

  async #serve(port: MessagePort): Promise<void> {
    const overdue = new AbortController();
    this.ended.addEventListener('abort', () => setTimeout(() => overdue.abort(), GRACE_MS).unref());
    await (
      await (pool ??= createPool())
    ).run(port, { transferList: [port], signal: overdue.signal });
  }
}

/** Does one piece of work on a thread. */
export async function onThread<Result>(
  act: (work: Thread['work']) => Promise<Result>,
  options?: ThreadOptions,
): Promise<Result> {
  const thread = new Thread(options);
  return act(thread.work).finally(() => thread.close());
}

function explainDeath(error: unknown): unknown {
  if (errorCode(error) !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return new InputError(
    'The run needs more memory than Node allows',
    'Split it with --shard, or set NODE_OPTIONS=--max-old-space-size=8192',
  );
}
