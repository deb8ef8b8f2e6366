// Time in a unit test: the runner's fake timers if it has any, else timers of our own.

import { turn, turnSoon } from './turns.ts';

/** What Jest and Vitest hang on each function that they fake. Both use @sinonjs/fake-timers. */
interface FakeClock {
  now: number;
  setSystemTime(unixMs: number): void;
  setTimeout(task: () => void, delayMs: number): unknown;
  clearTimeout(timer: unknown): void;
  next(): void;
  tick(ms: number): void;
}

export interface Time {
  nowUnixMs(): number;
  after(delayMs: number, task: () => void): () => void;
  /** In a task of its own, even while time stands still. */
  soon(task: () => void): void;
  /** Fires no timer. */
  set(unixMs: number): void;
  /** Fires each timer as it falls due, and lets the promises that it settles run. */
  advanceTo(unixMs: number): Promise<void>;
}

function afterTimeout(delayMs: number, task: () => void): () => void {
  const timer = setTimeout(task, delayMs);
  return () => clearTimeout(timer);
}

export const WALL_TIME: Time = {
  nowUnixMs: () => Date.now(),
  after: afterTimeout,
  soon: turnSoon,
  set: () => {},
  advanceTo: async () => {},
};

const clockOf = (faked: object) => (faked as { clock?: FakeClock }).clock;
const fakeClock = () => clockOf(setTimeout) ?? clockOf(Date);

/** Looks for fake timers at each use, since a test may switch them on after it has the mock. */
export class SimulatedTime implements Time {
  readonly #timers = new Set<{ dueUnixMs: number; task(): void }>();
  #unixMs = 0;
  /** The fake clock that was last set to the scenario's time. */
  #clock: FakeClock | undefined;

  nowUnixMs(): number {
    return clockOf(Date)?.now ?? this.#unixMs;
  }

  after(delayMs: number, task: () => void): () => void {
    if (clockOf(setTimeout)) return afterTimeout(delayMs, task);
    const timer = { dueUnixMs: this.#unixMs + delayMs, task };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Also as a fake timer, so that a test which advances those itself is not ahead of the task. */
  soon(task: () => void): void {
    if (fakeClock() !== this.#clock) this.set(this.#unixMs);
    const clock = clockOf(setTimeout);
    let isDone = false;
    const once = () => {
      if (isDone) return;
      isDone = true;
      clock?.clearTimeout(timer);
      task();
    };
    const timer = clock?.setTimeout(once, 0);
    turnSoon(once);
  }

  set(unixMs: number): void {
    this.#unixMs = unixMs;
    this.#clock = fakeClock();
    this.#clock?.setSystemTime(unixMs);
  }

  async advanceTo(unixMs: number): Promise<void> {
    const clock = clockOf(setTimeout);
    if (clock && unixMs > this.#unixMs) {
      clock.setSystemTime(this.#unixMs);
      await advanceFake(clock, unixMs - this.#unixMs);
    }
    for (let timer; (timer = this.#firstDue(unixMs));) {
      this.#timers.delete(timer);
      this.#unixMs = Math.max(this.#unixMs, timer.dueUnixMs);
      await turn(timer.task);
    }
    this.set(unixMs);
  }

  #firstDue(unixMs: number) {
    const due = [...this.#timers].filter(({ dueUnixMs }) => dueUnixMs <= unixMs);
    return due.sort((a, b) => a.dueUnixMs - b.dueUnixMs)[0];
  }
}

/** The clock's own `tickAsync` sleeps for real at each timer, and an hour would take seconds. */
async function advanceFake(clock: FakeClock, ms: number): Promise<void> {
  const stretch = { isOver: false };
  clock.setTimeout(() => (stretch.isOver = true), ms);
  while (!stretch.isOver) await turn(() => (clock.next(), stretch.isOver && clock.tick(0)));
}
