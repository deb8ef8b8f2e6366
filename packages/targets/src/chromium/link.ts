import type { EventOf } from '@wayfield/trace-format';
import type { BrowserContext, CDPSession, Frame } from 'playwright-core';
import { framesOf, onEachDocument } from '../browser/frames.ts';
import { ignore } from '../waiting.ts';

const UNLIMITED = -1;
const BYTES_PER_KILOBIT = 125;

/** A context's network conditions. A frame of another site has a process, and conditions, of its own. */
export class Throttle {
  readonly #context: BrowserContext;
  readonly #sessions = new WeakMap<Frame, CDPSession>();
  #link: EventOf<'link'> | undefined;

  constructor(context: BrowserContext) {
    this.#context = context;
    onEachDocument(context, (frame) => this.#link && this.#applyTo(frame).catch(ignore));
  }

  /** A frame that shares its parent's process refuses, and needs none. So does a page that closes. */
  async follow(link: EventOf<'link'> | undefined): Promise<void> {
    this.#link = link;
    const frames = framesOf(this.#context.pages());
    await Promise.all(frames.map((frame) => this.#applyTo(frame).catch(ignore)));
  }

  async #applyTo(frame: Frame): Promise<void> {
    const opened = this.#sessions.get(frame) ?? (await this.#context.newCDPSession(frame));
    // Another call may have opened one meanwhile, and two would undo each other's conditions.
    const session = this.#sessions.get(frame) ?? opened;
    this.#sessions.set(frame, session);
    const { online = true, via, delayMs = 0, downKbps, upKbps } = this.#link ?? {};
    await session.send('Network.enable');
    await session.send('Network.emulateNetworkConditions', {
      offline: !online,
      latency: delayMs,
      downloadThroughput: downKbps ? downKbps * BYTES_PER_KILOBIT : UNLIMITED,
      uploadThroughput: upKbps ? upKbps * BYTES_PER_KILOBIT : UNLIMITED,
      connectionType: via && (via === 'cell' ? 'cellular4g' : 'wifi'),
    });
  }
}
