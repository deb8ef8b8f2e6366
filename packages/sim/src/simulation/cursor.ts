import { inTimeOrder, type TraceEvent } from '@wayfield/trace-format';
import type { Cursor } from '../playback/timeline.ts';
import { copyOf, type Phone, type PhoneState } from './phone.ts';

/** Every device's state before the events of `timeMs`. One that was not sensed lags behind. */
export interface Checkpoint {
  timeMs: number;
  states: PhoneState[];
}

interface CursorOptions {
  phones: Pick<Phone, 'step'>[];
  /** The indexes of the phones to step, in order. All if absent. */
  sensed?: number[];
  /** Asked anew each time, because steering decides it later. */
  endMs(): number;
  /** Offered the states before each moment, to copy if it wants a checkpoint there. */
  onMoment?(timeMs: number, states: PhoneState[]): void;
}

/** Steps devices on one clock. Events of one moment come in the devices' order. */
export class SimulationCursor implements Cursor {
  readonly states: PhoneState[];
  readonly #options: CursorOptions;
  readonly #sensed: number[];
  #nextMs: number;
  /** How many devices have passed the moment `nextMs`. */
  #passed = 0;
  /** No device has passed a later moment than this. */
  #lastMs: number;

  constructor(from: Checkpoint, options: CursorOptions) {
    this.states = [...from.states];
    this.#lastMs = from.timeMs - 1;
    this.#options = options;
    this.#sensed = options.sensed ?? [...this.states.keys()];
    for (const index of this.#sensed) this.states[index] = copyOf(this.states[index]!);
    this.#nextMs = this.#earliestMs();
  }

  get nextMs(): number {
    return this.#nextMs <= this.#options.endMs() ? this.#nextMs : Infinity;
  }

  advanceTo(timeMs: number): TraceEvent[] {
    const events: TraceEvent[] = [];
    while (this.nextMs <= Math.min(timeMs, Number.MAX_VALUE)) this.#passDevice(events);
    return events;
  }

  advanceSome(): TraceEvent[] {
    const events: TraceEvent[] = [];
    this.#passDevice(events);
    return events;
  }

  /** Like `advanceTo`, without holding on to what may be hours of events. */
  skipTo(timeMs: number): void {
    while (this.nextMs <= Math.min(timeMs, Number.MAX_VALUE)) this.#passDevice([]);
  }

  present(): TraceEvent[] {
    return inTimeOrder(this.#sensed.flatMap((index) => [...this.states[index]!.newest.values()]));
  }

  /** Its states as those just after `timeMs`, if that is where it stands. */
  checkpointAfter(timeMs: number): Checkpoint | undefined {
    const isThere = this.#passed === 0 && this.#lastMs <= timeMs && timeMs < this.#nextMs;
    return isThere ? { timeMs: timeMs + 1, states: this.states.map(copyOf) } : undefined;
  }

  #passDevice(events: TraceEvent[]): void {
    if (this.#passed === 0) this.#options.onMoment?.(this.#nextMs, this.states);
    const index = this.#sensed[this.#passed++]!;
    const state = this.states[index];
    if (state?.nextMs === this.#nextMs) this.#options.phones[index]!.step(state, events);
    if (this.#passed < this.#sensed.length) return;
    this.#passed = 0;
    this.#lastMs = Math.max(this.#lastMs, this.#nextMs);
    this.#nextMs = this.#earliestMs();
  }

  #earliestMs(): number {
    return this.#sensed.reduce((ms, index) => Math.min(ms, this.states[index]!.nextMs), Infinity);
  }
}
