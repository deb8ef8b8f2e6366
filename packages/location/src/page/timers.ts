// No browser lets a driver throttle or freeze a page while its time goes on, so the page's timers
// pass through a gate. It works alike on the real clock and on a simulated one.

import type { Situation } from '../situation.ts';

/** Holds a page's timers as under that lock. With none, each that fell due fires once. */
export type HoldTimers = (locked: Situation['locked']) => void;

/** Runs in the page, so it can use nothing else of this file. */
export function gateTimers(): HoldTimers {
  const THROTTLED_EVERY_MS = 1000;
  const { setInterval, clearInterval } = globalThis;
  /** By id. Frames are numbered apart from timers. */
  const [timers, frames] = [new Map<unknown, () => void>(), new Map<unknown, () => void>()];
  let shown: Situation['locked'];
  let waker: ReturnType<typeof setInterval> | undefined;

  function gate(startName: string, stopName: string, due: typeof timers): void {
    const [start, stop] = [startName, stopName].map((name) => Reflect.get(globalThis, name));
    Reflect.set(globalThis, stopName, (id: unknown) => (due.delete(id), stop(id)));
    Reflect.set(globalThis, startName, (task: unknown, ...rest: unknown[]) => {
      if (typeof task !== 'function') return start(task, ...rest);
      const id: unknown = start(
        (...values: unknown[]) => {
          if (!shown) return task.apply(globalThis, values);
          due.set(id, () => task.apply(globalThis, due === frames ? [performance.now()] : values));
        },
        ...rest,
      );
      return id;
    });
  }
  gate('setTimeout', 'clearTimeout', timers);
  gate('setInterval', 'clearInterval', timers);
  gate('requestAnimationFrame', 'cancelAnimationFrame', frames);

  function release(due: typeof timers): void {
    for (const [id, task] of Array.from(due)) {
      try {
        if (due.delete(id)) task();
      } catch (error) {
        reportError(error);
      }
    }
  }

  return (locked) => {
    if (locked === shown) return;
    shown = locked;
    clearInterval(waker);
    if (locked === 'throttled') waker = setInterval(() => release(timers), THROTTLED_EVERY_MS);
    if (!locked) [timers, frames].forEach(release);
  };
}
