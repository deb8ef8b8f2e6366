import { EventEmitter } from 'node:events';
import type { commandSchema, RunBatch, RunProgress, RunState } from '@wayfield/protocol';
import type { Clock } from '@wayfield/sim';
import { formatClockTime, InputError } from '@wayfield/trace-format';
import { progressOf, ThreadedRun } from '@wayfield/workspace';
import type { Mode } from '@wayfield/world';
import type { z } from 'zod';
import type { Receivers } from './receivers.ts';
import { Run } from './run.ts';
import type { RunRequest, Sources } from './sources.ts';
import { Turns } from './turns.ts';

type Command = z.output<typeof commandSchema>;

const STATE_EVERY_MS = { playing: 250, steering: 100 };
const PROGRESS_EVERY_MS = 250;

/** The bridge's one run, and the commands that act on it. */
export class Playback extends EventEmitter<{
  state: [state: RunState | null];
  batch: [batch: RunBatch];
  progress: [progress: RunProgress | null];
  stop: [];
  /** The run could not be computed any further, and has been stopped. */
  failure: [cause: unknown];
}> {
  readonly receivers: Receivers;
  readonly #sources: Sources;
  readonly #clock: Clock;
  readonly #turns = new Turns();
  #run: Run | undefined;
  #started = false;
  #loading: RunProgress | undefined;
  #progress: RunProgress | null = null;
  #isWatchingProgress = false;
  #cancelNextState = () => {};

  constructor(sources: Sources, receivers: Receivers, clock: Clock) {
    super();
    this.receivers = receivers;
    this.#sources = sources;
    this.#clock = clock;
    receivers.on('change', () => {
      this.#run?.senseWhatIsReceived();
      this.#watchProgress();
    });
  }

  get state(): RunState | null {
    return this.#run?.state ?? null;
  }

  /** Of work that is taking long. */
  get progress(): RunProgress | null {
    return this.#progress;
  }

  /** Whether the run has sent anything to the targets. */
  get started(): boolean {
    return this.#started;
  }

  get run(): Run {
    if (this.#run) return this.#run;
    throw new InputError('No run is loaded', 'Load a scenario, trace or track first');
  }

  /** What one who joins now must know, once the run has started. */
  snapshot(): RunBatch | undefined {
    return this.#started ? { ...this.run.player.snapshot(), run: this.run.id } : undefined;
  }

  /** The start of a run that is only loaded. Nothing if it starts or ends while that is computed. */
  async preview(): Promise<RunBatch | undefined> {
    const run = this.#run;
    if (!run || this.#started) return undefined;
    const events = await run.thread.presentAt(0).catch(() => undefined);
    if (!events || run !== this.#run || this.#started) return undefined;
    return { ...run.player.snapshot(), run: run.id, events };
  }

  /** Resolves once every device that is received has been sent its present. */
  async caughtUp(): Promise<void> {
    await this.#run?.until(({ catchingUp }) => catchingUp === undefined);
  }

  /** A command that fails changes nothing. */
  execute(command: Command): Promise<RunState | null> {
    const answer = this.#turns.take(command.type, async (signal) => {
      const wasBusy = this.#run?.player.isBusy;
      await this.#apply(command, signal);
      const run = this.#run;
      if (run?.isSteered) await run.refreshSteering();
      // A pause, say, need not wait for an earlier command's seek.
      const waits = !wasBusy || command.type === 'seek' || command.type === 'edit';
      return async () => {
        if (waits) await run?.until(({ isBusy }) => !isBusy, signal);
        this.#announce();
        return this.state;
      };
    });
    this.#watchProgress();
    return answer;
  }

  /** Stops the run, without waiting for any other command. */
  async close(): Promise<void> {
    const stopped = this.execute({ type: 'stop' });
    this.#turns.cancelOutdated();
    await stopped;
  }

  async #apply(command: Command, signal: AbortSignal): Promise<void> {
    switch (command.type) {
      case 'load': {
        const request = this.#sources.toLoad(command);
        return this.#begin(request.path, await this.#load(request, signal));
      }
      case 'edit': {
        const { run } = this;
        const { take } = run.state;
        if (command.keeper && take && take.keeper !== command.keeper) {
          throw new InputError('Another program has steered this run', 'Keep that, or discard it');
        }
        const helm = run.isSteered ? await run.thread.work.helm() : undefined;
        const thread = await this.#load({ ...command, path: run.path }, signal, { helm });
        return run === this.#run ? run.edit(thread) : thread.close();
      }
      case 'play':
        return this.run.play(command, signal);
      case 'pause':
        return this.run.player.pause();
      case 'seek':
        return this.run.seek(command.timeMs);
      case 'step':
        this.run.player.step();
        return this.run.until(({ isBusy }) => !isBusy, signal);
      case 'speed':
        return this.run.player.setSpeed(command.speed);
      case 'loop':
        return this.run.player.setLoop(command.loop);
      case 'stop':
        // Whoever saves the steering gets its last moments too.
        if (this.#run?.isSteered) await this.#announceSteering(this.#run);
        return this.#stop();
      case 'steer':
        return this.run.steer(command);
      case 'teleport':
        return this.run.teleport(command);
      case 'goTo': {
        const { place, near, lat, lon, level, mode } = command;
        const where = typeof place === 'object' ? place : { place, near, lat, lon, level };
        // The run checks the mode, with the place.
        return this.run.goTo({ ...where, mode: mode as Mode }, command, signal);
      }
      case 'settle':
        return this.run.settle(command.keeper);
      case 'release':
        return this.run.release();
    }
  }

  async #load(request: RunRequest, signal: AbortSignal, more = {}): Promise<ThreadedRun> {
    const { path, options, locate } = this.#sources.resolve(request);
    this.#loading = { message: `Loading ${path}`, share: 0 };
    const onProgress = (progress: RunProgress) => (this.#loading &&= progress);
    return ThreadedRun.load(path, options, { locate, signal, onProgress, ...more }).finally(
      () => (this.#loading = undefined),
    );
  }

  #begin(path: string, thread: ThreadedRun): void {
    this.#stop();
    this.#run = new Run(path, thread, this.#clock, this.receivers)
      .on('change', () => this.#announce())
      .on('batch', (batch) => {
        this.#started = true;
        this.emit('batch', batch);
      })
      .on('failure', (cause) => {
        this.#stop();
        this.emit('failure', cause);
      });
  }

  #stop(): void {
    const run = this.#run;
    this.#run = undefined;
    run?.close();
    if (this.#started) this.emit('stop');
    this.#started = false;
  }

  #announce(): void {
    this.emit('state', this.state);
    this.#announceLater();
  }

  #announceLater(): void {
    const run = this.#run;
    this.#cancelNextState();
    if (run?.player.state.status !== 'playing') return;
    const delayMs = STATE_EVERY_MS[run.isSteered ? 'steering' : 'playing'];
    this.#cancelNextState = this.#clock.after(delayMs, () => {
      this.#announceLater();
      if (run.isSteered) void this.#announceSteering(run);
      else this.emit('state', this.state);
    });
  }

  async #announceSteering(run: Run): Promise<void> {
    // It fails only if the run ends meanwhile, which is then the news.
    await run.refreshSteering().catch(() => {});
    this.emit('state', this.state);
  }

  /** On the real clock, since it is about this machine's work and not about the run's time. */
  #watchProgress(): void {
    if (this.#isWatchingProgress) return;
    this.#isWatchingProgress = true;
    setTimeout(() => {
      this.#isWatchingProgress = false;
      const turns = this.#turns;
      if (turns.isTakingLong) turns.cancelOutdated();
      const progress = this.#loading ?? this.#searching() ?? this.#catchingUp();
      const shown = progress && (turns.isEmpty || turns.isTakingLong) ? progress : null;
      if (shown ?? this.#progress) this.emit('progress', (this.#progress = shown));
      if (progress || !turns.isEmpty) this.#watchProgress();
    }, PROGRESS_EVERY_MS).unref();
  }

  #searching(): RunProgress | undefined {
    const share = this.#run?.thread.searchedShare;
    return share === undefined ? undefined : progressOf('Looking for the stop', share);
  }

  #catchingUp(): RunProgress | undefined {
    const { catchingUp, state } = this.#run?.player ?? {};
    if (catchingUp === undefined || !state) return undefined;
    return progressOf(`Computing the run up to ${formatClockTime(state.timeMs)}`, catchingUp);
  }
}
