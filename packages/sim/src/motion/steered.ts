import { interpolate, moveAlong, RAD_PER_DEG, wrap180, wrap360 } from '@wayfield/trace-format';
import type { Mode, Place, World } from '@wayfield/world';
import type { SteeringInput } from '../scenario/steering.ts';
import { HANDLING } from './modes.ts';
import { floorAltitudeM, mapUnder, type Motion, type Pose, wholeSecondsMs } from './pose.ts';

export const TICK_MS = 100;
const TICK_S = TICK_MS / 1000;
/** Kept between the device and a wall. */
const ELBOW_ROOM_M = 0.4;

export interface Controls {
  /** Share of the pace; negative reverses. */
  throttle: number;
  /** -1 is hard left, 1 hard right. */
  turn: number;
}

const AT_REST: Controls = { throttle: 0, turn: 0 };

/** Whoever may still add to the inputs. */
export interface Hand {
  /** While it holds, the motion has no end. */
  isHeld: boolean;
  /** How far poses have been worked out. An earlier input would come too late. */
  decidedMs: number;
}

/** The first tick that is not earlier. The slack is for seconds that floating point blurs. */
export const tickAtMs = (timeMs: number) =>
  Math.max(0, Math.ceil(timeMs / TICK_MS - 1e-6)) * TICK_MS;
export const tickOfMs = ({ atS }: SteeringInput) => tickAtMs(atS * 1000);

interface Driver {
  mode: Mode;
  paceMps: number;
  world?: World;
}

/** Takes over from `before` at the input `first`, and writes down a pose at every tick. */
export class SteeredMotion implements Motion {
  readonly fromMs: number;
  readonly #before: Motion;
  readonly #inputs: SteeringInput[];
  readonly #driver: Driver;
  readonly #hand: Hand | undefined;
  readonly #log: Pose[];
  /** How many inputs have been obeyed. */
  #obeyed: number;
  #controls = AT_REST;
  /** Where the traveller faces, and its speed that way. Reversing or a wall bends the course. */
  #headingDeg: number;
  #forwardMps: number;

  constructor(before: Motion, inputs: SteeringInput[], first: number, driver: Driver, hand?: Hand) {
    this.fromMs = tickOfMs(inputs[first]!);
    const pose = before.poseAt(this.fromMs);
    this.#before = before;
    this.#inputs = inputs;
    this.#obeyed = first;
    this.#driver = driver;
    this.#hand = hand;
    this.#log = [pose];
    this.#headingDeg = pose.bearingDeg;
    this.#forwardMps = pose.speedMps;
  }

  get durationMs(): number {
    if (this.#hand?.isHeld) return Infinity;
    const lastMs = tickOfMs(this.#inputs.at(-1)!);
    // A teleport takes a tick, and one at the very end must still be seen.
    const stop = this.#inputs.findLast((input) => 'lat' in input || tickOfMs(input) < lastMs);
    return wholeSecondsMs(stop && tickOfMs(stop) === lastMs ? lastMs + TICK_MS : lastMs);
  }

  poseAt(timeMs: number): Pose {
    const { durationMs } = this;
    if (timeMs > durationMs) return { ...this.poseAt(durationMs), speedMps: 0 };
    if (timeMs <= this.fromMs) return this.#before.poseAt(timeMs);
    const ticks = (timeMs - this.fromMs) / TICK_MS;
    while (this.#log.length - 1 < ticks) this.#log.push(this.#next());
    const [from, to] = [this.#log[Math.floor(ticks)]!, this.#log[Math.ceil(ticks)]!];
    return to.teleports === from.teleports ? { ...to, ...interpolate(from, to, ticks % 1) } : from;
  }

  #next(): Pose {
    const last = this.#log.at(-1)!;
    const nowMs = this.fromMs + (this.#log.length - 1) * TICK_MS;
    this.#coverTick(last, nowMs);
    if (this.#hand) this.#hand.decidedMs = Math.max(this.#hand.decidedMs, nowMs + TICK_MS);
    let target: Place | undefined;
    for (
      let input;
      (input = this.#inputs[this.#obeyed]) && tickOfMs(input) <= nowMs;
      this.#obeyed++
    ) {
      if ('throttle' in input) this.#controls = input;
      else if (!('goTo' in input)) this.#forwardMps = 0;
      if ('release' in input) this.#controls = AT_REST;
      if ('lat' in input) target = { ...input, level: input.level ?? 0 };
    }
    if (target) {
      return { ...this.#poseOf(target, 0, this.#headingDeg), teleports: (last.teleports ?? 0) + 1 };
    }
    const { throttle, turn } = this.#controls;
    return throttle || turn || this.#forwardMps || last.speedMps ? this.#tick(last) : last;
  }

  /** Before anything changes, so that a tick which lacks a part of the map can be taken again. */
  #coverTick(last: Pose, nowMs: number): void {
    const { world } = this.#driver;
    mapUnder(last, world)?.cover([last]);
    for (
      let at = this.#obeyed, input;
      (input = this.#inputs[at]) && tickOfMs(input) <= nowMs;
      at++
    ) {
      if ('lat' in input) world?.cover([input]);
    }
  }

  #tick(last: Pose): Pose {
    const { accelerationMps2, brakingMps2, turnDegPerS } = HANDLING[this.#driver.mode];
    const { throttle, turn } = this.#controls;
    const shortMps = throttle * this.#driver.paceMps - this.#forwardMps;
    // Hands on a keyboard expect a prompter answer than a passenger would like.
    const rateMps2 = 2 * (shortMps * this.#forwardMps < 0 ? brakingMps2 : accelerationMps2);
    this.#forwardMps += Math.sign(shortMps) * Math.min(Math.abs(shortMps), rateMps2 * TICK_S);
    this.#headingDeg = wrap360(this.#headingDeg + turn * turnDegPerS * TICK_S);

    const wantedDeg = this.#headingDeg + (this.#forwardMps < 0 ? 180 : 0);
    const courseDeg = this.#openCourseDeg(last, wantedDeg);
    if (courseDeg === undefined) {
      this.#forwardMps = 0;
      return this.#poseOf(last, 0, this.#headingDeg);
    }
    const speedMps = Math.abs(this.#forwardMps) * Math.cos((courseDeg - wantedDeg) * RAD_PER_DEG);
    const place = { ...last, ...moveAlong(last, courseDeg, speedMps * TICK_S) };
    return this.#poseOf(place, speedMps, courseDeg);
  }

  /** The wanted course, or else the one along the wall in the way. Undefined in a corner. */
  #openCourseDeg(pose: Pose, wantedDeg: number): number | undefined {
    const view = mapUnder(pose, this.#driver.world)?.viewFrom(pose, pose.altitudeM + 1);
    // Whoever is in a passage or a hall must be able to leave it, and tunnels have no walls here.
    if (!view || pose.level < 0 || (view.indoors && pose.level === 0)) return wantedDeg;
    const reachM = Math.abs(this.#forwardMps) * TICK_S + ELBOW_ROOM_M;
    const wallDeg = view.wallAheadDeg(wantedDeg, reachM);
    if (wallDeg === undefined) return wantedDeg;
    const alongDeg = Math.abs(wrap180(wallDeg - wantedDeg)) < 90 ? wallDeg : wallDeg + 180;
    return view.wallAheadDeg(alongDeg, reachM) === undefined ? alongDeg : undefined;
  }

  /** What is in the air holds its altitude. */
  #poseOf(place: Place & Partial<Pose>, speedMps: number, courseDeg: number): Pose {
    const { lat, lon, level, aloftM } = place;
    const { mode, world } = this.#driver;
    const altitudeM = aloftM ? place.altitudeM! : floorAltitudeM({ lat, lon, level }, world);
    const { teleports } = this.#log.at(-1)!;
    const bearingDeg = wrap360(courseDeg);
    return { lat, lon, level, altitudeM, speedMps, bearingDeg, mode, aloftM, teleports };
  }
}
