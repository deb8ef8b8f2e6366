import {
  partsOf,
  specOf,
  type RunBatch,
  type ScreenInput,
  shownSpec,
  type TargetStatus,
} from '@wayfield/protocol';
import { errorLine } from '@wayfield/targets';
import { InputError, MASK } from '@wayfield/trace-format';
import { Runs } from './runs.ts';
import { Subscription, type SubscriptionOptions } from './subscription.ts';

const MOST_REMEMBERED = 1000;

/** The targets that an agent or `play` holds, by name, and the runs that they follow. */
export class OpenTargets {
  readonly runs = new Runs();
  readonly #targets = new Map<string, Subscription>();
  readonly #closed: TargetStatus[] = [];
  readonly #options: SubscriptionOptions;

  constructor(options: SubscriptionOptions) {
    this.#options = options;
  }

  get statuses(): TargetStatus[] {
    return [...this.#targets.values()].flatMap(({ status }) => status ?? []);
  }

  /** With the latest of those that were closed, as they stood before. */
  get history(): TargetStatus[] {
    return [...this.#closed, ...this.statuses];
  }

  /** Opening an open target changes nothing; opening a failed one starts it afresh. */
  async openTarget(given: string): Promise<void> {
    const known = this.#find(given);
    if (known?.status?.state === 'failed') await this.closeTarget(given);
    const spec = known?.spec ?? specOf(partsOf(given));
    const target = this.#find(spec) ?? new Subscription(spec, this.#freeName(spec), this.#options);
    this.#targets.set(target.name, target);
    try {
      await target.opened;
    } catch (error) {
      this.#remove(target);
      throw error;
    }
    target.follow(this.runs.all);
  }

  async assignTarget(spec: string, device?: string): Promise<void> {
    const target = this.#find(spec);
    if (!target?.delivery)
      throw new InputError(`${shownSpec(spec)} is not open`, 'Connect it first');
    target.assign(device);
    target.follow(this.runs.all);
  }

  async flushTarget(spec: string): Promise<void> {
    await this.#find(spec)?.flush();
  }

  async flushAll(): Promise<void> {
    await Promise.all([...this.#targets.values()].map((target) => target.flush()));
  }

  /** Waits a bounded time for the first client of each target that others connect to. */
  async waitForReceivers(): Promise<void> {
    const deliveries = [...this.#targets.values()].flatMap(({ delivery }) => delivery ?? []);
    await Promise.all(deliveries.map((delivery) => delivery.waitForReceiver()));
  }

  async watchScreen(spec: string, isWatching: boolean): Promise<void> {
    const screen = this.#find(spec)?.delivery?.screen;
    if (!isWatching) return screen?.watch(undefined);
    if (!screen)
      throw new InputError(`${shownSpec(spec)} has no screen to show`, 'Choose an open browser');
    await screen.watch((frame) => this.#options.onFrame?.(spec, frame), this.#options.onChange);
  }

  screenInput(spec: string, input: ScreenInput): void {
    void this.#find(spec)?.delivery?.screen?.input(input);
  }

  stopScreens(): void {
    for (const { delivery } of this.#targets.values()) void delivery?.screen?.watch(undefined);
  }

  hear(batch: RunBatch): void {
    if (this.runs.accept(batch)) this.follow(batch);
  }

  /** Gives each target what is new in its runs, and restores those that have none left. */
  follow(batch?: RunBatch): void {
    const runs = this.runs.all;
    for (const target of this.#targets.values()) target.follow(runs, batch);
  }

  /** The run has ended. */
  forget(run: string): void {
    this.runs.forget(run);
    for (const target of this.#targets.values()) target.forget(run);
    this.follow();
  }

  async closeTarget(spec: string): Promise<void> {
    const target = this.#find(spec);
    if (!target) return;
    await target.opened.catch(() => {});
    if (target.status && this.#closed.push(target.status) > MOST_REMEMBERED) this.#closed.shift();
    await target.delivery
      ?.close()
      .catch((error) => this.#options.notify(`${target.name}: ${errorLine(error)}`));
    this.#remove(target);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#targets.keys()].map((spec) => this.closeTarget(spec)));
  }

  /** By its name, or by its whole spec. */
  #find(spec: string): Subscription | undefined {
    const written = specOf(partsOf(spec));
    return (
      this.#targets.get(written) ??
      [...this.#targets.values()].find((each) => each.spec === written)
    );
  }

  /** Specs that differ in their secrets alone are told apart by a number after the mask. */
  #freeName(spec: string, number = 1): string {
    const shown = shownSpec(spec);
    const name = number === 1 ? shown : shown.replace(MASK, MASK + number);
    return this.#targets.has(name) && shown.includes(MASK)
      ? this.#freeName(spec, number + 1)
      : name;
  }

  #remove(target: Subscription): void {
    if (this.#targets.get(target.name) === target) this.#targets.delete(target.name);
    this.#options.onChange();
  }
}
