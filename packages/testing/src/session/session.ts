import { setTimeout as delay } from 'node:timers/promises';
import {
  type Batch,
  type Clock,
  type Geofence,
  Player,
  realClock,
  Simulation,
  type Stop,
  timeOfStop,
  timeOfStopAhead,
  type Whereto,
} from '@wayfield/sim';
import { type Fix, InputError, type TraceEvent, type Truth } from '@wayfield/trace-format';
import type { Playable } from '@wayfield/workspace';
import { type Mode, withMap } from '@wayfield/world';
import { type AppEvent, readAppEvents } from '../oracles/app-events.ts';
import { Odometer } from './odometer.ts';
import type { Walk } from './open-run.ts';
import { type PermissionChoice, withPermission } from './permission.ts';

/** Takes a session's batches. It gets the next only once it has finished with the last. */
export interface Receiver {
  receive(batch: Batch): void | Promise<void>;
  close?(): Promise<void>;
  /** On the simulated clock, no receiver gets further ahead of this one. */
  mostLagMs?: number;
}

export interface SessionSettings {
  /** The device that stops and `fix` are about. The run's first, if absent. */
  device?: string;
  /** Simulated seconds per real second. If absent, time passes as fast as it is taken. */
  speed?: number;
}

const STILL_CLOCK: Clock = { nowMs: () => 0, after: () => () => {} };
const LONGEST_BATCH_MS = 60_000;
/** On the wall clock, so that a `goTo` ends the wait. */
const LONGEST_OVERTIME_MS = 1000;

export function requireDevice({ header: { devices = [] } }: Playable, device: string): void {
  if (devices.includes(device)) return;
  const some = devices.slice(0, 20).join(', ');
  throw new InputError(`This run has no device "${device}"`, `Choose from ${some}`);
}

/** A run under a test's control. Each call resolves once all that it played has been received. */
export class Session {
  readonly geofences: Geofence[];
  readonly device: string;
  readonly speed: number | undefined;
  readonly startUnixMs: number;
  readonly #player: Player;
  #run: Playable;
  readonly #receivers: Receiver[] = [];
  #events: TraceEvent[] = [];
  readonly #odometer: Odometer;
  #appEvents: AppEvent[] = [];
  #received: Promise<void> = Promise.resolve();
  /** Time that has passed after the run's end. */
  #overtimeMs = 0;
  #sentMs = 0;
  #onStop = () => {};

  constructor({ run, geofences }: Walk, { device, speed }: SessionSettings = {}) {
    const { devices = [], start } = run.header;
    if (device !== undefined) requireDevice(run, device);
    if (speed !== undefined && !(speed > 0)) {
      throw new InputError(`The speed is ${speed}`, 'Give one above 0, or none');
    }
    this.#run = run;
    this.geofences = geofences;
    this.device = device ?? devices[0] ?? '';
    this.#odometer = new Odometer(this.device);
    this.speed = speed;
    this.startUnixMs = Date.parse(start);
    this.#player = new Player(run, {
      clock: speed === undefined ? STILL_CLOCK : realClock,
      speed,
      onBatch: (batch) => this.#send(batch),
      onChange: ({ status }) => status === 'playing' || this.#onStop(),
    });
    this.#player.seek(0);
  }

  get run(): Playable {
    return this.#run;
  }

  get timeMs(): number {
    return this.#player.state.timeMs + this.#overtimeMs;
  }

  /** What has been played, in order. */
  get events(): readonly TraceEvent[] {
    return this.#events;
  }

  /** What the app has told, through `record`. */
  get appEvents(): readonly AppEvent[] {
    return this.#appEvents;
  }

  /** The device's present fix, unless it has none. */
  get fix(): Fix | undefined {
    const { events } = this.#player.snapshot();
    return events
      .filter((event) => event.type === 'fix')
      .find(({ device, provider }) => device === this.device && provider === 'fused');
  }

  /** Where the device really is. A recording that has only fixes does not know. */
  get truth(): Truth | undefined {
    return this.#player.snapshot().events.find(this.#isOwnTruth);
  }

  /** How far the device has really gone: through its fixes, where a recording has no truth. */
  get distanceM(): number {
    return this.#odometer.distanceM;
  }

  readonly #isOwnTruth = (event: TraceEvent): event is Truth =>
    event.type === 'truth' && event.device === this.device;

  /** The receiver is given the present at once. */
  async attach(receiver: Receiver): Promise<void> {
    this.#receivers.push(receiver);
    await receiver.receive({ ...this.#player.snapshot(), timeMs: this.timeMs });
  }

  /** Plays to the end. */
  play(): Promise<void> {
    return this.#playTo(() => Math.max(this.timeMs, this.run.durationMs));
  }

  async playUntil(stop: Stop): Promise<void> {
    let stopMs = Infinity;
    await this.#playTo(() => {
      if (this.timeMs < stopMs) stopMs = timeOfStopAhead(this.run, this.#own(stop), this.timeMs);
      return Math.max(this.timeMs, stopMs);
    });
  }

  /** Time goes on past the end of the run, with no more fixes. */
  async playFor(seconds: number): Promise<void> {
    if (!(seconds >= 0 && seconds < Infinity)) {
      throw new InputError(`Cannot play for ${seconds} s`, 'Give a number from 0 up');
    }
    const untilMs = this.timeMs + Math.round(seconds * 1000);
    await this.#playTo(() => untilMs);
  }

  /** Plays up to the next fix, or the next second of an outage. */
  async step(): Promise<void> {
    this.#player.step();
    await this.#received;
  }

  /** Jumps, with nothing in between. A geofence's stop is its first in the whole run. */
  async seek(stop: Stop): Promise<void> {
    const timeMs = timeOfStop(this.run, this.#own(stop));
    this.#events.length = this.#events.findLastIndex((event) => event.timeMs <= timeMs) + 1;
    this.#odometer.forgetAfter(timeMs);
    this.#appEvents = this.#appEvents.filter((event) => event.timeMs <= timeMs);
    this.#overtimeMs = 0;
    this.#player.seek(timeMs);
    await this.#received;
  }

  /**
   * Sends a device to a name or a position, by street, from where it is and instead of the rest of
   * its way. No time passes: `playUntil('arrival')` takes it there.
   */
  goTo(place: Whereto, options: { device?: string; mode?: Mode } = {}): Promise<void> {
    const { device = this.device, mode } = options;
    const to = mode ? { ...(typeof place === 'string' ? { place } : place), mode } : place;
    // It does not wait for the receivers, since one of them may be what calls it.
    return withMap(() => {
      const [run, player] = [this.#run, this.#player];
      if (!(run instanceof Simulation)) {
        throw new InputError('A recording cannot be sent on', 'Play it with "as": "path"');
      }
      const playedMs = player.halt();
      const nowMs = playedMs + this.#overtimeMs;
      try {
        const { timeZone } = this.#run;
        this.#run = Object.assign(run.goTo(device, nowMs, to), { timeZone });
      } finally {
        player.branch(this.#run === run ? undefined : this.#run);
      }
      if (nowMs > playedMs) {
        // The run now includes the wait, but an app's clock cannot go back for its fixes.
        this.#note(this.#run.cursorAt(playedMs + 1).advanceTo(nowMs));
        this.#overtimeMs = 0;
        player.seek(nowMs);
      }
      this.#onStop();
    });
  }

  /** Opens the location prompt, answers it, or changes the answer. No time passes. */
  async setPermission(choice: PermissionChoice, { device = this.device } = {}): Promise<void> {
    if (device !== this.device) requireDevice(this.#run, device);
    const { timeMs } = this.#player.state;
    this.#run = withPermission(this.#run, device, Math.floor(timeMs / 1000), choice);
    this.#player.replace(this.#run);
    for (const event of this.#player.snapshot().events) {
      const isTold = event.type === 'status' && event.device === device;
      if (isTold) this.#events.push({ ...event, timeMs });
    }
    await this.#received;
  }

  /** Notes an event of the app's own, by default at the present time; or JSON lines of them. */
  record(event: string | { type: string; timeMs?: number; [field: string]: unknown }): void {
    const lines =
      typeof event === 'string' ? event : JSON.stringify({ timeMs: this.timeMs, ...event });
    // On the wall clock, Unix times are told from the present, since the run may have paused.
    const { speed, timeMs } = this;
    const startUnixMs = speed === undefined ? this.startUnixMs : Date.now() - timeMs / speed;
    for (const each of readAppEvents(lines, startUnixMs, speed)) this.#appEvents.push(each);
  }

  /** Restores the targets. A call that is still playing resolves. */
  async close(): Promise<void> {
    this.#player.close();
    this.#onStop();
    await Promise.all(this.#receivers.splice(0).map((receiver) => receiver.close?.()));
  }

  #own(stop: Stop): Stop {
    if (stop === 'arrival') return { arrival: true, device: this.device };
    return typeof stop === 'object' && !('timeMs' in stop)
      ? { device: this.device, ...stop }
      : stop;
  }

  /** The target is asked for again when the run has changed, as a `goTo` meanwhile does. */
  async #playTo(targetOfMs: () => number): Promise<void> {
    for (let run; run !== this.#run;) {
      run = this.#run;
      const targetMs = targetOfMs();
      await this.#playWithin(run, Math.min(targetMs, run.durationMs));
      // On the wall clock the receivers lag, and the last fix may yet bring a `goTo`.
      if (run === this.#run) await this.#received;
      await this.#waitBeyond(run, targetMs);
    }
    await this.#tellTime();
  }

  get #mostLagMs(): number {
    return Math.min(...this.#receivers.map(({ mostLagMs = Infinity }) => mostLagMs));
  }

  /** Receivers keep time by batches, and a stretch with no events has had none. */
  async #tellTime(): Promise<void> {
    if (this.#sentMs < this.timeMs) {
      this.#send({ ...this.#player.snapshot(), kind: 'live', timeMs: this.timeMs, events: [] });
    }
    await this.#received;
  }

  async #playWithin(run: Playable, untilMs: number): Promise<void> {
    const player = this.#player;
    if (this.speed === undefined) {
      while (run === this.#run && player.state.timeMs < untilMs) {
        const batchMs = Math.min(LONGEST_BATCH_MS, this.#mostLagMs);
        player.advanceTo(Math.min(untilMs, player.state.timeMs + batchMs));
        await this.#received;
      }
    } else if (player.state.timeMs < untilMs) {
      await new Promise<void>((resolve) => {
        this.#onStop = resolve;
        player.play(untilMs);
      });
    } else player.pause();
  }

  async #waitBeyond(run: Playable, targetMs: number): Promise<void> {
    while (run === this.#run && this.#overtimeMs < targetMs - run.durationMs) {
      let waitMs = targetMs - run.durationMs - this.#overtimeMs;
      if (this.speed !== undefined) {
        waitMs = Math.min(waitMs, LONGEST_OVERTIME_MS * this.speed);
        await delay(waitMs / this.speed);
      } else waitMs = Math.min(waitMs, this.#mostLagMs);
      if (run === this.#run) this.#overtimeMs += waitMs;
      await this.#tellTime();
    }
  }

  #note(events: TraceEvent[]): void {
    for (const event of events) {
      this.#events.push(event);
      this.#odometer.add(event);
    }
  }

  #send(sent: Batch): void {
    // The player's time stops at the end of the run.
    const batch =
      sent.kind === 'state' ? { ...sent, timeMs: sent.timeMs + this.#overtimeMs } : sent;
    const isNews = batch.kind === 'live' || (batch.kind === 'state' && batch.epoch === 1);
    if (isNews) this.#note(batch.events);
    this.#sentMs = batch.timeMs;
    const receivers = [...this.#receivers];
    this.#received = this.#received.then(async () => {
      await Promise.all(receivers.map((receiver) => receiver.receive(batch)));
    });
    // A failure waits for the call that is playing, or for the next.
    this.#received.catch(() => this.#onStop());
  }
}
