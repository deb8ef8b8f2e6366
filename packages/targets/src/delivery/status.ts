import type { Capabilities, TargetStatus } from '@wayfield/protocol';
import { distanceM } from '@wayfield/trace-format';
import type { ResolvedSpec } from '../spec.ts';
import type { Joining, Progress, Receipt, Update } from '../target.ts';

export interface StatusListeners {
  onStatus?(status: TargetStatus): void;
  /** Told in one line when delivery stops, resumes or leaves a gap. */
  notify?(line: string): void;
  /** Each update that the target accepted, with what it read back. */
  onReceipt?(update: Update, receipt: Receipt): void;
}

/** Keeps a target's status true, and tells the user of each change once. */
export class StatusKeeper {
  status: TargetStatus;
  readonly #scrub: ResolvedSpec['scrub'];
  #listeners: StatusListeners;
  #unheard: string | undefined;
  #fixesInGap = 0;
  #isClosed = false;

  constructor({ spec, label, capabilities, scrub }: ResolvedSpec, listeners: StatusListeners) {
    this.#listeners = listeners;
    this.#scrub = scrub;
    this.status = { spec: spec.text, label, capabilities, state: 'opening', sent: 0, dropped: 0 };
    listeners.onStatus?.(this.status);
  }

  notify(line: string): void {
    this.#listeners.notify?.(`${this.status.label}: ${this.#scrub(line)}`);
  }

  setUnheard(reason: string | undefined): void {
    this.#unheard = reason;
    if (this.status.state !== 'opening') this.ready();
  }

  fail(reason: string): void {
    if (this.status.state !== 'failed') this.notify(reason);
    this.#set({ state: 'failed', detail: reason, arrived: undefined });
  }

  setCapabilities(change: Partial<Capabilities>): void {
    const before = this.status.capabilities;
    const capabilities = { ...before, ...change };
    const lost = before.carries.filter((field) => !capabilities.carries.includes(field));
    if (lost.length > 0) this.notify(`This device also drops ${lost.join(', ')}.`);
    const { caveat } = capabilities;
    if (caveat && caveat !== before.caveat && this.status.state !== 'opening') this.notify(caveat);
    this.#set({ capabilities });
  }

  rename(label: string): void {
    this.#set({ label });
  }

  opened(): void {
    const { caveat } = this.status.capabilities;
    if (caveat) this.notify(caveat);
    this.ready();
  }

  ready(detail = this.#unheard): void {
    this.#set({ state: 'ready', detail, arrived: undefined });
  }

  report(progress: Progress | Joining): void {
    this.#set(progress);
  }

  accepted(update: Update, receipt: Receipt): void {
    const { fix, outage, unixMs } = update;
    const { arrived, detail } = receipt;
    if (!this.#unheard) this.#listeners.onReceipt?.(update, receipt);
    if (receipt.isQueued) return;
    if (this.status.state === 'retrying') this.notify('Delivery has resumed.');
    const fixes = fix ? 1 : 0;
    if (this.#unheard) {
      const dropped = this.status.dropped + (update.isRepeat ? 0 : fixes);
      this.#set({ state: 'ready', detail: this.#unheard, dropped });
    } else if (fix || outage !== undefined) {
      this.#set({
        state: 'delivering',
        unheard: receipt.isUnheard || undefined,
        detail: fix || receipt.isUnheard ? detail : `No fix: ${outage}`,
        sent: this.status.sent + fixes,
        arrived: arrived && {
          lat: arrived.lat,
          lon: arrived.lon,
          offsetM: distanceM(fix ?? arrived, arrived),
          delayMs: Date.now() - unixMs,
        },
      });
    } else if (this.status.state === 'retrying') {
      this.ready();
    }
  }

  refused(reason: string): void {
    if (!['retrying', 'failed'].includes(this.status.state)) this.notify(`Retrying. ${reason}`);
    this.#set({ state: 'retrying', detail: reason, arrived: undefined });
  }

  notRestored(reason: string, isRecorded: boolean): void {
    const remedy = isRecorded ? ' Run "wayfield reset" once it is back.' : '';
    const detail = `Its own position could not be restored. ${reason}${remedy}`;
    if (isRecorded || this.status.state !== 'failed') this.notify(detail);
    this.ready(detail);
  }

  skipped(): void {
    if (this.status.capabilities.wants === 'every' && this.#fixesInGap++ === 0) {
      this.notify('Too far behind, so the oldest fixes are being left out.');
    }
    this.#set({ dropped: this.status.dropped + 1 });
  }

  /** Nothing is left waiting, which ends a gap. */
  caughtUp(): void {
    if (this.#fixesInGap > 0) this.notify(`Caught up. Fixes left out: ${this.#fixesInGap}.`);
    this.#fixesInGap = 0;
  }

  /** From here on the target's going away is our own doing, and no news. */
  close(): void {
    this.#listeners = {};
    this.#isClosed = true;
  }

  #set(change: Partial<TargetStatus>): void {
    if (this.#isClosed || this.status.state === 'failed') return;
    this.status = { ...this.status, ...change };
    if (change.detail) this.status.detail = this.#scrub(change.detail);
    this.#listeners.onStatus?.(this.status);
  }
}
