// Asking as a map does: a few tiles at a time, each once however many want it, and again if it fails.
import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@wayfield/trace-format';
import pLimit from 'p-limit';
import { StatusError } from '../places/download.ts';

export const MOST_REQUESTS = 6;
const PAUSES_MS = [200, 1000];
const LONGEST_PAUSE_MS = 10_000;
const REFUSALS = [400, 401, 403];

const inTurn = pLimit(MOST_REQUESTS);

/** Tells how many of this thread's requests are waiting or under way, as each begins or ends. */
export const tileTraffic = new EventEmitter<{ change: [open: number, ended: number] }>();
let [open, ended] = [0, 0];

/** The turn is held through the pauses, so that a struggling server is asked less. */
export function politely<Result>(
  ask: () => Promise<Result>,
  signal?: AbortSignal,
  { once = false } = {},
): Promise<Result> {
  tileTraffic.emit('change', ++open, ended);
  return inTurn(async () => {
    for (const pauseMs of once ? [] : PAUSES_MS) {
      try {
        return await ask();
      } catch (error) {
        const { status = 0, retryAfterS = 0 } = error instanceof StatusError ? error : {};
        const waitMs = Math.max(pauseMs, 1000 * retryAfterS);
        const isFinal = REFUSALS.includes(status) || waitMs > LONGEST_PAUSE_MS;
        if (!(error instanceof InputError) || isFinal) throw error;
        await sleep(waitMs, undefined, { signal });
      }
    }
    return ask();
  }).finally(() => tileTraffic.emit('change', --open, ++ended));
}

/** Work that callers with the same key share. It is cancelled when the last of them leaves. */
export class SharedWork<Result> {
  readonly #running = new Map<
    string,
    { result: Promise<Result>; controller: AbortController; callers: number }
  >();

  async join(
    key: string,
    start: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    let work = this.#running.get(key);
    if (!work) {
      const controller = new AbortController();
      this.#running.set(key, (work = { result: start(controller.signal), controller, callers: 0 }));
    }
    work.callers++;
    let leave = () => {};
    const left = new Promise<never>((_, reject) => (leave = () => reject(signal?.reason)));
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', leave);
    try {
      return await Promise.race([work.result, left]);
    } finally {
      signal?.removeEventListener('abort', leave);
      if (--work.callers === 0) {
        this.#running.delete(key);
        if (signal?.aborted) work.controller.abort();
      }
    }
  }
}
