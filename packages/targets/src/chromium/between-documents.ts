import { setTimeout as sleep } from 'node:timers/promises';

const REFUSAL = 'Not attached to an active page';
const LIMIT_MS = 15_000;
const AGAIN_AFTER_MS = 20;

/** Chromium refuses commands to a page while one document takes another's place. This waits that out. */
export async function onceAttached<Result>(command: () => Promise<Result>): Promise<Result> {
  const endMs = performance.now() + LIMIT_MS;
  for (;;) {
    try {
      return await command();
    } catch (error) {
      if (!String(error).includes(REFUSAL) || performance.now() > endMs) throw error;
      await sleep(AGAIN_AFTER_MS);
    }
  }
}
