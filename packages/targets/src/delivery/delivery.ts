import type { Batch, RunBatch, TargetStatus } from '@wayfield/protocol';
import { InputError, type TraceEvent, platformOf, type TraceHeader } from '@wayfield/trace-format';
import { errorLine } from '../error-line.ts';
import { labelFor, resolveSpec, type ResolvedSpec, scrubbed } from '../spec.ts';
import type { Driver, Screen, Target, Update } from '../target.ts';
import { answered } from '../waiting.ts';
import { Backlog } from './backlog.ts';
import { JournalEntry } from './journal.ts';
import { Retry } from './retry.ts';
import { StatusKeeper, type StatusListeners } from './status.ts';
import { UpdateMaker } from './updates.ts';

export interface DeliveryOptions extends StatusListeners {
  /** The run's devices, if they are known: the first is the default, and a misspelt one is refused. */
  devices?: readonly string[];
  /** Of the first run, if that is known. */
  header?: TraceHeader;
  drivers?: readonly Driver[];
}

interface Parts {
  resolved: ResolvedSpec;
  target: Target;
  keeper: StatusKeeper;
  journal: JournalEntry;
  device?: string;
}

/** Carries a player's batches to one target, at the pace which that target can take. */
export class Delivery {
  readonly #resolved: ResolvedSpec;
  readonly #target: Target;
  readonly #keeper: StatusKeeper;
  readonly #journal: JournalEntry;
  readonly #backlog: Backlog;
  #namedDevice: string | undefined;
  #takesAll: boolean;
  #device: string | undefined;
  #epoch: { number: number; makers: Map<string, UpdateMaker>; isDrainDue?: boolean } | undefined;
  /** The last of the calls to the target, which take turns. Never rejects. */
  #turn: Promise<void> = Promise.resolve();
  readonly #retry = new Retry();
  #flushes = 0;
  #closing: Promise<void> | undefined;

  static async open(text: string, options: DeliveryOptions = {}): Promise<Delivery> {
    const resolved = resolveSpec(text, options.drivers);
    const device = chooseDevice(resolved.spec.device, options.devices);
    const keeper = new StatusKeeper(resolved, options);
    const journal = new JournalEntry(resolved.spec.text);
    const opening = resolved.driver.open(resolved.spec, {
      platform: options.header && platformOf(options.header, device),
      notify: (line) => keeper.notify(line),
      setUnheard: (reason) => keeper.setUnheard(reason),
      fail: (reason) => keeper.fail(reason),
      setCapabilities: (change) => keeper.setCapabilities(change),
      report: (progress) => keeper.report(progress),
      show: (joining) => keeper.report(joining),
      recordChange: (note) => journal.record(note),
    });
    const target = await opening.catch((error) => Promise.reject(scrubbed(error, resolved.scrub)));
    keeper.opened();
    return new Delivery({ resolved, target, keeper, journal, device });
  }

  private constructor({ resolved, target, keeper, journal, device }: Parts) {
    this.#journal = journal;
    this.#resolved = resolved;
    this.#target = target;
    this.#keeper = keeper;
    this.#namedDevice = this.#device = device;
    this.#takesAll = Boolean(resolved.capabilities.everyDevice) && !resolved.spec.device;
    this.#backlog = new Backlog(resolved.capabilities, () => keeper.skipped());
  }

  get status(): TargetStatus {
    return this.#keeper.status;
  }

  get screen(): Screen | undefined {
    return this.#target.screen;
  }

  /** Call before an unattended run, or a feed's first fixes are over before its client is there. */
  async waitForReceiver(): Promise<void> {
    await this.#target.waitForReceiver?.();
  }

  /** Follows another device from the next `state` batch on, with the target left open. */
  assign(device: string | undefined): void {
    const { spec, driver, capabilities, scrub } = this.#resolved;
    this.#namedDevice = this.#device = device;
    this.#takesAll = Boolean(capabilities.everyDevice) && !device;
    this.#keeper.rename(labelFor(scrub(driver.describe(spec).label), device));
  }

  /** Returns at once, so that one target never delays another. */
  push(batch: Batch & Pick<RunBatch, 'lossless'>): void {
    if (this.#closing || this.status.state === 'failed') return;
    // A target that needs over a second for each would never be done with them.
    if (batch.kind === 'hold' && this.#flushes > 0) return;
    if (batch.kind === 'state' || batch.epoch !== this.#epoch?.number) {
      this.#backlog.clear();
      this.#epoch = { number: batch.epoch, makers: new Map() };
    }
    const { makers } = this.#epoch;
    const target = { ...this.#resolved, capabilities: this.status.capabilities };
    const nowUnixMs = Date.now();
    for (const [device, events] of this.#followed(batch)) {
      const maker = makers.get(device) ?? new UpdateMaker(target, device);
      makers.set(device, maker);
      for (const update of maker.make({ ...batch, events }, nowUnixMs)) {
        this.#backlog.add(update, batch.lossless);
      }
    }
    if (!this.#retry.isPausing) this.#drainSoon();
  }

  /** Resolves when all that was pushed is sent, or a try has failed: `status` tells which. */
  async flush(): Promise<void> {
    this.#flushes++;
    this.#drainSoon();
    await this.#turn;
    await this.#target.flush?.();
    this.#flushes--;
  }

  /** Drops what is queued and gives the device its own position back, until the next `push`. */
  restore(): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#epoch = undefined;
    this.#backlog.clear();
    return this.#inTurn(async () => {
      this.#retry.cancel();
      try {
        await this.#answered(this.#target.restore());
        await this.#journal.remove();
        this.#keeper.ready();
      } catch (error) {
        this.#keeper.notRestored(errorLine(error), await this.#journal.abandon());
      }
    });
  }

  close(): Promise<void> {
    this.#closing ??= this.restore().then(() => {
      this.#keeper.close();
      return this.#answered(this.#target.close());
    });
    return this.#closing;
  }

  /** The devices that the target follows, each with its events. */
  #followed(batch: Batch): Map<string, TraceEvent[]> {
    const takesAll = this.#takesAll;
    if (!takesAll && (batch.kind !== 'live' || this.#device === undefined)) this.#findDevice(batch);
    const followed = new Map<string, TraceEvent[]>();
    if (!takesAll && this.#device !== undefined) followed.set(this.#device, []);
    for (const event of batch.events) {
      if (takesAll && !followed.has(event.device)) followed.set(event.device, []);
      followed.get(event.device)?.push(event);
    }
    return followed;
  }

  #findDevice({ events }: Batch): void {
    const devices = [...new Set(events.map((event) => event.device))];
    if (devices.length === 0 || devices.some((device) => device === this.#device)) return;
    if (this.#namedDevice === undefined) this.#device = devices[0];
    else
      this.#keeper.ready(`Nothing comes from "${this.#device}", only from ${devices.join(', ')}.`);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#turn = this.#turn.then(work);
    return this.#turn;
  }

  #drainSoon(): void {
    // A drain ends with its epoch, so that a restore between two epochs happens between them.
    const epoch = this.#epoch;
    if (!epoch || epoch.isDrainDue) return;
    epoch.isDrainDue = true;
    void this.#inTurn(async () => {
      epoch.isDrainDue = false;
      this.#retry.cancel();
      while (epoch === this.#epoch && this.status.state !== 'failed') {
        const update = this.#backlog.take();
        if (!update) return this.#keeper.caughtUp();
        if (await this.#send(update)) continue;
        if (epoch === this.#epoch) this.#backlog.putBack(update);
        return;
      }
    });
  }

  async #send(update: Update): Promise<boolean> {
    try {
      this.#keeper.accepted(update, await this.#answered(this.#target.send(update)));
      this.#retry.answered();
      return true;
    } catch (error) {
      this.#keeper.refused(errorLine(error));
      this.#retry.failed(() => this.#drainSoon());
      return false;
    }
  }

  #answered<Result>(call: Promise<Result>): Promise<Result> {
    return answered(call, this.#resolved.driver.answerLimitMs);
  }
}

export function chooseDevice(named?: string, devices?: readonly string[]): string | undefined {
  if (named === undefined || !devices || devices.includes(named)) return named ?? devices?.[0];
  throw new InputError(`This run has no device "${named}"`, `Choose from ${devices.join(', ')}`);
}
