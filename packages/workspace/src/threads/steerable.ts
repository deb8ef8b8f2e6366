import {
  inputsOf,
  type Pose,
  Simulation,
  type Steered,
  Steering,
  type Whereto,
  withSteered,
} from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import type { Place } from '@wayfield/world';
import type { Playable } from '../playable.ts';

export interface SteeringState {
  /** Whether it was steered since the scenario was loaded or edited. */
  forked: boolean;
  /** Present if `forked`. As the scenario's `steering`, it gives this run up to now. */
  steered?: Steered[];
  /** Present while steering. */
  steering?: { device: string; pose: Pose };
}

/** What another thread needs to go on steering. */
export type Helm = Pick<Steering, 'device' | 'inputs' | 'decidedMs'>;

/** A run through its steering. Taking a device over, releasing it or sending it on replaces `playable`. */
export class Steerable {
  playable: Playable;
  readonly #loaded: Playable;

  /**
   * A device that is being steered goes on if an edited scenario steers it too. The helm's inputs
   * then count, since the scenario's are a moment old.
   */
  constructor(playable: Playable, helm?: Helm) {
    const goesOn =
      helm &&
      playable instanceof Simulation &&
      playable.header.devices?.includes(helm.device) &&
      inputsOf(playable.setup.scenario, helm.device).length > 0;
    this.#loaded = playable;
    this.playable = goesOn ? playable.under(Object.assign(new Steering(helm, 0), helm)) : playable;
  }

  get helm(): Helm | undefined {
    const { helm } = this.#held ?? {};
    return helm && { device: helm.device, inputs: helm.inputs, decidedMs: helm.decidedMs };
  }

  stateAt(timeMs: number): SteeringState {
    const simulation = this.playable;
    if (!(simulation instanceof Simulation) || simulation === this.#loaded)
      return { forked: false };
    const { scenario, helm } = simulation.setup;
    if (!helm?.isHeld) return { forked: true, steered: scenario.steering };
    return {
      forked: true,
      steered: withSteered(scenario.steering, helm.steeredUntil(timeMs)),
      steering: { device: helm.device, pose: simulation.poseAt(helm.device, timeMs) },
    };
  }

  takeOver(device: string, timeMs: number, act: (helm: Steering) => void): void {
    const held = this.#held;
    if (held?.helm.device === device) return act(held.helm);
    // A trial, so that a device which cannot be steered does not end another's steering.
    if (held) this.#simulationOf(device).steer(device, timeMs);
    this.release(timeMs);
    const { simulation, steering } = this.#simulationOf(device).steer(device, timeMs);
    act(steering);
    this.playable = simulation;
  }

  teleport(device: string, timeMs: number, place: Place): void {
    this.#simulationOf(device).setup.world?.cover([place]);
    this.takeOver(device, timeMs, (helm) => helm.teleport(timeMs, place));
  }

  goTo(device: string, timeMs: number, place: Whereto): void {
    this.playable = this.#simulationOf(device).goTo(device, timeMs, place);
  }

  release(timeMs: number): void {
    const held = this.#held;
    if (!held) return;
    held.helm.release(timeMs);
    this.playable = held.simulation.under(held.helm, timeMs);
  }

  /** Present while a device is being steered. */
  get #held(): { simulation: Simulation; helm: Steering } | undefined {
    const simulation = this.playable;
    if (!(simulation instanceof Simulation)) return undefined;
    const { helm } = simulation.setup;
    return helm?.isHeld ? { simulation, helm } : undefined;
  }

  #simulationOf(device: string): Simulation {
    const { playable } = this;
    if (!(playable instanceof Simulation)) {
      throw new InputError('A recording cannot be steered', 'Load a scenario');
    }
    const { devices = [] } = playable.header;
    if (devices.includes(device)) return playable;
    throw new InputError(`This run has no device "${device}"`, `Choose from ${devices.join(', ')}`);
  }
}
