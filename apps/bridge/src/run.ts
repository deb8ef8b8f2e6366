import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { RunBatch, RunState } from '@wayfield/protocol';
import {
  BEHIND_NOTICE,
  type Clock,
  clockMsAt,
  type Feed,
  Player,
  type Stop,
  type Whereto,
} from '@wayfield/sim';
import type { Outline, SteeringState, ThreadedRun } from '@wayfield/workspace';
import type { Place } from '@wayfield/world';
import type { Receivers } from './receivers.ts';

/** So few are always sensed, so that a target which is opened later need not wait for its device. */
const FEW_DEVICES = 8;

/** Whom a command steers, and who writes that into the scenario. */
interface Order {
  device: string;
  keeper?: string;
}

/** One loaded file on the clock, through its edits and its steering. A thread computes it. */
export class Run extends EventEmitter<{
  batch: [batch: RunBatch];
  change: [];
  failure: [cause: unknown];
}> {
  readonly id = randomUUID();
  readonly path: string;
  readonly player: Player;
  readonly #clock: Clock;
  readonly #receivers: Receivers;
  #thread: ThreadedRun;
  /** As the thread last told it. */
  #steering: SteeringState = { forked: false };
  #take: RunState['take'];
  /** Where playing was last asked to pause. A `goTo` may move that. */
  #until: Stop | undefined;
  /** Present if the run leaves out the devices that nobody receives. */
  #sensed: Set<string> | undefined;
  #isLossless = false;
  #isClosed = false;

  constructor(path: string, thread: ThreadedRun, clock: Clock, receivers: Receivers) {
    super();
    this.setMaxListeners(0);
    this.path = path;
    this.#clock = clock;
    this.#receivers = receivers;
    this.#thread = this.#watched(thread);
    this.player = new Player(this.#feed(), {
      clock,
      onChange: () => this.emit('change'),
      onBatch: (batch) => {
        const lossless = this.#isLossless && batch.kind !== 'hold';
        this.emit('batch', { ...batch, run: this.id, ...(lossless && { lossless }) });
      },
    });
  }

  get thread(): ThreadedRun {
    return this.#thread;
  }

  get state(): RunState {
    const { state } = this.player;
    const { header, notices } = this.#thread.outline;
    return {
      ...state,
      run: this.id,
      path: this.path,
      start: header.start,
      devices: header.devices ?? [],
      notices: state.behind ? [...notices, BEHIND_NOTICE] : [...notices],
      ...this.#steering,
      ...(this.#take && { take: this.#take }),
    };
  }

  get isSteered(): boolean {
    return this.#steering.steering !== undefined;
  }

  /** Brings the state's pose and inputs up to the present. */
  async refreshSteering(): Promise<void> {
    const [thread, { timeMs }] = [this.#thread, this.player.state];
    const steering = await thread.work.steeringAt(timeMs);
    if (thread === this.#thread) this.#steering = steering;
  }

  /** Resolves once `isDone`, or when the run is closed. */
  async until(isDone: (player: Player) => boolean, signal?: AbortSignal): Promise<void> {
    while (!this.#isClosed && !isDone(this.player)) await once(this, 'change', { signal });
  }

  async edit(thread: ThreadedRun): Promise<void> {
    this.#thread.close();
    this.#thread = this.#watched(thread);
    await this.refreshSteering();
    if (!this.isSteered) this.#take = undefined;
    this.player.replace(this.#feed());
  }

  /** Steering that goes on, or that someone else has added to, is not settled yet. */
  settle(keeper: string | undefined): void {
    if (!this.isSteered && this.#take?.keeper === keeper) this.#take = undefined;
  }

  async play(order: { until?: Stop; at?: string; lossless?: boolean }, signal: AbortSignal) {
    const { until, at, lossless = false } = order;
    const { player } = this;
    const startMs =
      at === undefined ? undefined : clockMsAt(this.#clock, Date.parse(at), Date.now());
    const { timeMs } = player.state;
    const untilMs =
      until === undefined ? Infinity : await this.#thread.timeOfStopAhead(until, timeMs, signal);
    this.#isLossless = lossless;
    this.#until = until;
    // At the end, playing would start again.
    if (untilMs <= player.state.timeMs) player.pause();
    else if (startMs === undefined) player.play(untilMs);
    else player.playAt(startMs, untilMs);
  }

  async seek(timeMs: number): Promise<void> {
    await this.release();
    this.#until = undefined;
    this.player.seek(timeMs);
  }

  steer({ device, throttle, turn, keeper }: Order & { throttle: number; turn: number }) {
    const { timeMs } = this.player.state;
    return this.#takeOver(this.#thread.work.steer(device, timeMs, { throttle, turn }), keeper);
  }

  teleport({ device, lat, lon, level, keeper }: Order & Place) {
    const { timeMs } = this.player.state;
    return this.#takeOver(this.#thread.work.teleport(device, timeMs, { lat, lon, level }), keeper);
  }

  /** Time waits for the way, so that nothing of the old one is sent after the new one has begun. */
  async goTo(place: Whereto, order: Partial<Order>, signal: AbortSignal): Promise<void> {
    const [thread, player] = [this.#thread, this.player];
    const { device = thread.outline.header.devices?.[0] ?? '', keeper } = order;
    const timeMs = player.halt();
    try {
      thread.outline = await thread.work.goTo(device, timeMs, place);
      await this.refreshSteering();
    } catch (error) {
      player.branch();
      throw error;
    }
    this.#take = { keeper };
    const until = player.state.status === 'playing' ? this.#until : undefined;
    // A stop that is no longer ahead ends the playing here.
    const untilMs = until && (await thread.timeOfStopAhead(until, timeMs, signal).catch(() => 0));
    player.branch(this.#feed());
    if (typeof untilMs !== 'number') return;
    if (untilMs > timeMs) player.play(untilMs);
    else player.pause();
  }

  async release(): Promise<void> {
    if (this.isSteered) await this.#follow(this.#thread.work.release(this.player.state.timeMs));
  }

  /** Call when someone new receives the run. Their devices then catch up with it. */
  senseWhatIsReceived(): void {
    const sensed = this.#sensed;
    if (!sensed) return;
    if (!this.#receivers.devices?.every((device) => sensed.has(device))) this.player.widen();
  }

  close(): void {
    this.#isClosed = true;
    this.player.close();
    this.#thread.close();
    this.emit('change');
  }

  /** Steering needs time to pass, so it also plays. */
  async #takeOver(change: Promise<Outline | undefined>, keeper?: string): Promise<void> {
    await this.#follow(change, { keeper });
    this.#isLossless = false;
    if (this.player.state.status === 'playing') return;
    this.#until = undefined;
    this.player.play();
  }

  async #follow(change: Promise<Outline | undefined>, take = this.#take): Promise<void> {
    const outline = await change;
    if (outline) await this.refreshSteering();
    this.#take = take;
    if (!outline) return;
    this.#thread.outline = outline;
    this.player.replace(this.#feed());
  }

  /** From the start all devices are sensed, since there is nothing to catch up with. */
  #feed(): Feed {
    const { devices = [] } = this.#thread.outline.header;
    const canLeaveOut = this.#thread.outline.scenario && devices.length > FEW_DEVICES;
    return this.#thread.feed((timeMs) => {
      const named = canLeaveOut && timeMs > 0 ? this.#receivers.devices : undefined;
      this.#sensed = named && new Set([devices[0]!, ...named]);
      return this.#sensed && [...this.#sensed];
    });
  }

  #watched(thread: ThreadedRun): ThreadedRun {
    void thread.failure.then((cause) => thread === this.#thread && this.emit('failure', cause));
    return thread;
  }
}
