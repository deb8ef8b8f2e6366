import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Checkpoint } from './cursor.ts';
import { copyOf, type PhoneState } from './phone.ts';

const SHORTEST_GAP_MS = 30_000;
/** Counted in devices' states, each of some 20 kB. */
const MOST_KEPT_STATES = 1000;

/** The states that a seek can start from. When there are too many, every other one goes. */
export class Checkpoints {
  /** In order of time. */
  #kept: Checkpoint[];
  #gapMs = SHORTEST_GAP_MS;
  /** Where the run was when it was last steered. With many devices, the others are far apart. */
  readonly #fork: Checkpoint | undefined;

  constructor(kept: Checkpoint[], fork?: Checkpoint) {
    this.#kept = kept;
    this.#fork = fork;
  }

  atOrBefore(timeMs: number): Checkpoint {
    const kept = this.#kept[Math.max(0, lastAtOrBefore(this.#kept, timeMs))]!;
    const fork = this.#fork;
    return fork && kept.timeMs < fork.timeMs && fork.timeMs <= timeMs ? fork : kept;
  }

  /** For a run that is the same until then. */
  until(untilMs: number, fork?: Checkpoint): Checkpoints {
    return new Checkpoints(
      this.#kept.filter(({ timeMs }) => timeMs <= untilMs),
      fork,
    );
  }

  /** Called with a cursor's states before each moment. */
  offer(timeMs: number, states: PhoneState[]): void {
    const index = lastAtOrBefore(this.#kept, timeMs);
    const before = this.#kept[index]!;
    if (before.timeMs === timeMs) {
      // Devices that were not sensed the first time have now caught up.
      const caughtUp = before.states.map((old, at) =>
        old.nextMs < timeMs && states[at]!.nextMs === timeMs ? copyOf(states[at]!) : old,
      );
      this.#kept[index] = { timeMs, states: caughtUp };
    } else if (index === this.#kept.length - 1 && timeMs >= before.timeMs + this.#gapMs) {
      const copies = states.map((state) => (state.nextMs < timeMs ? state : copyOf(state)));
      this.#kept.push({ timeMs, states: copies });
      this.#thinOut();
    }
  }

  #thinOut(): void {
    const count = this.#kept
      .slice(1)
      .flatMap(({ timeMs, states }) => states.filter(({ nextMs }) => nextMs >= timeMs)).length;
    if (count <= MOST_KEPT_STATES) return;
    this.#kept = this.#kept.filter((_, index) => index % 2 === 0);
    this.#gapMs *= 2;
  }
}
