import { round2 } from '@wayfield/trace-format';
import type { Place } from '@wayfield/world';
import {
  type Destination,
  type Steered,
  type SteeringInput,
  writtenPlace,
} from '../scenario/steering.ts';
import { wholeSecondsMs } from './pose.ts';
import { type Controls, type Hand, tickAtMs, tickOfMs } from './steered.ts';

type PlannedMsAt = (timeMs: number) => number;

/** The first tick of the inputs' clock that changes nothing up to `timeMs` of the run's. */
export function dueMs(timeMs: number, plannedMsAt?: PlannedMsAt): number {
  // A speed fault may hold the plan's clock still. Just after it, an input comes after that stop.
  return tickAtMs(plannedMsAt ? plannedMsAt(timeMs) + 1 : timeMs);
}

/** The inputs that stay if another is given at `tickMs`. */
function inputsBefore(inputs: SteeringInput[], tickMs: number): SteeringInput[] {
  const kept = inputs.filter((input) => tickOfMs(input) < tickMs);
  const last = inputs.at(-1);
  if (!last || 'release' in last || 'goTo' in last) return kept;
  // A file need not end with a release, and its device has stood since all the same.
  const endMs = wholeSecondsMs(tickOfMs(last));
  return endMs < tickMs ? [...kept, { atS: endMs / 1000, release: true }] : kept;
}

/** With a trip that begins at `tickMs`. What was steered after that is dropped. */
export function sentOn(inputs: SteeringInput[], tickMs: number, to: Destination): SteeringInput[] {
  return [...inputsBefore(inputs, tickMs), { atS: tickMs / 1000, goTo: to }];
}

/**
 * Writes a device's steering while the run plays. Each input takes effect within a tick of its
 * time, and never changes a pose already given out.
 */
export class Steering implements Hand {
  readonly device: string;
  /** Shared with the scenario that is being played. */
  readonly inputs: SteeringInput[];
  isHeld = true;
  decidedMs: number;
  /** From the run's clock to that of the inputs, which speed faults leave alone. */
  plannedMsAt?: PlannedMsAt;

  /** Takes over at `plannedMs` with the controls at rest. What was steered after that is dropped. */
  constructor({ device, inputs }: Steered, plannedMs: number) {
    this.device = device;
    this.decidedMs = tickAtMs(plannedMs);
    this.inputs = inputsBefore(inputs, this.decidedMs);
    this.inputs.push({ atS: this.decidedMs / 1000, throttle: 0, turn: 0 });
  }

  control(timeMs: number, controls: Controls): void {
    const [throttle, turn] = [round2(controls.throttle), round2(controls.turn)];
    const last = this.inputs.findLast((input) => 'throttle' in input)!;
    if (last.throttle === throttle && last.turn === turn) return;
    const atS = this.#stampS(timeMs);
    // A stick moves many times within a tick.
    if (last.atS === atS && last === this.inputs.at(-1)) this.inputs.pop();
    this.inputs.push({ atS, throttle, turn });
  }

  teleport(timeMs: number, place: Place): void {
    this.inputs.push({ atS: this.#stampS(timeMs), ...writtenPlace(place) });
  }

  /** What letting go for a trip would leave. */
  sentOn(timeMs: number, to: Destination): SteeringInput[] {
    return [...this.inputs, { atS: this.#stampS(timeMs), goTo: to }];
  }

  /** Ends the motion, which from then on replays like any other. */
  release(timeMs: number): void {
    this.inputs.push(this.#releaseAt(timeMs));
    this.isHeld = false;
  }

  /** What a release at `timeMs` would leave, so that it can be saved at any moment. */
  steeredUntil(timeMs: number): Steered {
    return { device: this.device, inputs: [...this.inputs, this.#releaseAt(timeMs)] };
  }

  #releaseAt(timeMs: number): SteeringInput {
    return { atS: this.#stampS(timeMs), release: true };
  }

  #stampS(timeMs: number): number {
    const lastMs = tickOfMs(this.inputs.at(-1)!);
    return Math.max(dueMs(timeMs, this.plannedMsAt), this.decidedMs, lastMs) / 1000;
  }
}
