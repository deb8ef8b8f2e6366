import { formatClockTime, InputError } from '@wayfield/trace-format';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { SteeringInput } from '../scenario/steering.ts';
import { ownPaceMps, PACE_MPS } from './modes.ts';
import { type Motion, type Pose, wholeSecondsMs } from './pose.ts';
import { type Hand, SteeredMotion, TICK_MS, tickOfMs } from './steered.ts';
import { planTrip, type Traveller } from './trip.ts';

/** The plan, one trip, or the inputs by hand between two trips. It lasts until the next begins. */
interface Stretch {
  /** The last moment of the stretch before. */
  timeMs: number;
  /** On the course's clock. */
  motion: Motion;
  /** It depends on the first so many inputs; on all if more may be added to it. */
  inputCount: number;
  /** Of a trip: when the course would have ended without it. */
  replacedEndMs?: number;
}

/** A device's motion under its steering: as planned until the first input, then as the inputs say. */
export class Course implements Motion {
  readonly plan: Motion;
  readonly fromMs: number;
  readonly #inputs: SteeringInput[];
  readonly #stretches: Stretch[];

  /** An `earlier` course lends the stretches that are the same, so that a trip is planned once. */
  constructor(
    plan: Motion,
    inputs: SteeringInput[],
    traveller: Traveller,
    { hand, earlier }: { hand?: Hand; earlier?: Course },
  ) {
    this.plan = plan;
    this.fromMs = tickOfMs(inputs[0]!);
    this.#inputs = [...inputs];
    this.#stretches =
      earlier?.plan === plan
        ? earlier.#stretchesUnder(inputs)
        : [{ timeMs: -Infinity, motion: plan, inputCount: 0 }];
    for (let at = this.#nextInput(); at < inputs.length; at = this.#nextInput()) {
      const stretch = this.#trip(at, traveller) ?? this.#byHand(inputs, at, traveller, hand);
      this.#stretches.push(stretch);
    }
  }

  get durationMs(): number {
    return this.#stretches.at(-1)!.motion.durationMs;
  }

  poseAt(timeMs: number): Pose {
    return this.#stretches[this.#indexAt(timeMs)]!.motion.poseAt(timeMs);
  }

  /** When it ends as far as is known at `timeMs`, before any later trip has been asked for. */
  endAsOfMs(timeMs: number): number {
    return this.#stretches[this.#indexAt(timeMs) + 1]?.replacedEndMs ?? this.durationMs;
  }

  #indexAt(timeMs: number): number {
    let index = lastAtOrBefore(this.#stretches, timeMs);
    while (this.#stretches[index]!.timeMs === timeMs) index--;
    return index;
  }

  #stretchesUnder(inputs: SteeringInput[]): Stretch[] {
    let same = 0;
    while (same < inputs.length && inputs[same] === this.#inputs[same]) same++;
    return this.#stretches.filter(({ inputCount }) => inputCount <= same);
  }

  /** A stretch by hand also depends on the trip that ends it. */
  #nextInput(): number {
    const { motion, inputCount } = this.#stretches.at(-1)!;
    return motion instanceof SteeredMotion ? inputCount - 1 : inputCount;
  }

  #trip(at: number, traveller: Traveller): Stretch | undefined {
    const [input, last] = [this.#inputs[at]!, this.#inputs[at - 1]];
    if (!('goTo' in input)) return undefined;
    const { motion: before, timeMs: sinceMs } = this.#stretches.at(-1)!;
    // A teleport takes a tick.
    const landsMs = last && 'lat' in last ? tickOfMs(last) + TICK_MS : 0;
    const timeMs = Math.max(tickOfMs(input), landsMs, sinceMs);
    const isByHand = before instanceof SteeredMotion;
    // Nobody knows where a hand would have gone on to.
    const ahead = (atMs: number) =>
      isByHand ? { ...before.poseAt(timeMs), speedMps: 0 } : before.poseAt(atMs);
    const soFar: Motion = {
      durationMs: before.durationMs,
      poseAt: (atMs) => (atMs > timeMs ? ahead(atMs) : this.poseAt(atMs)),
    };
    try {
      const motion = planTrip(soFar, timeMs, input.goTo, traveller);
      const handEndMs = last && 'release' in last ? wholeSecondsMs(tickOfMs(last)) : Infinity;
      const replacedEndMs = isByHand ? handEndMs : before.durationMs;
      return { timeMs, motion, inputCount: at + 1, replacedEndMs };
    } catch (error) {
      throw error instanceof InputError
        ? error.within(`goTo at ${formatClockTime(timeMs)}`)
        : error;
    }
  }

  #byHand(inputs: SteeringInput[], first: number, traveller: Traveller, hand?: Hand): Stretch {
    const { device, world } = traveller;
    const before = this.#stretches.at(-1)!.motion;
    const { mode = device.mode, aloftM, speedMps } = before.poseAt(tickOfMs(inputs[first]!));
    // What flies may be a drone or a jet.
    const usualMps = aloftM ? Math.max(speedMps, PACE_MPS.bike) : PACE_MPS[mode];
    const driver = { mode, paceMps: ownPaceMps(device, mode) ?? usualMps, world };
    const end = inputs.findIndex((input, at) => at > first && 'goTo' in input);
    const motion =
      end < 0
        ? new SteeredMotion(before, inputs, first, driver, hand)
        : new SteeredMotion(before, inputs.slice(first, end + 1), 0, driver);
    // Going its way once covers the map that it needs.
    motion.poseAt(motion.durationMs === Infinity ? hand!.decidedMs : motion.durationMs);
    return { timeMs: motion.fromMs, motion, inputCount: end < 0 ? Infinity : end + 1 };
  }
}
