import {
  createLocator,
  type Locator,
  type Moment,
  NO_FIX_YET,
  Phone,
  type Position,
  type Stretch,
} from '@wayfield/location';
import type { Batch } from '@wayfield/sim';
import { InputError, PLATFORM_NAMES, type PlatformName } from '@wayfield/trace-format';
import type { Receiver, Session } from '../session/session.ts';
import { stretchOf } from '../session/stretch.ts';
import { SimulatedTime, type Time, WALL_TIME } from './time.ts';
import { turn } from './turns.ts';

export interface MockOptions {
  /**
   * Whose ways the stand-ins for Expo and React Native have. If absent: the device's platform, else
   * React Native's `Platform.OS`, else Android's.
   */
  platform?: PlatformName;
  /** Whether a user who allows the location also allows it in the background. They do by default. */
  allowsBackground?: boolean;
}

/** A runner may load each stand-in anew, or in another module format, so they meet here. */
const SLOT = Symbol.for('wayfield.mock');
export const slot = {
  get: (): MockDevice | undefined => Reflect.get(globalThis, SLOT),
  set: (device: MockDevice | undefined) => void Reflect.set(globalThis, SLOT, device),
};

export function mockedDevice(): MockDevice {
  const device = slot.get();
  if (device) return device;
  throw new InputError(
    'No session is mocked',
    "Call mockLocation(session) of 'wayfield/mock' first",
  );
}

/** A session's device, in the test's own process. */
export class MockDevice implements Receiver {
  readonly platform: PlatformName;
  readonly allowsBackground: boolean;
  readonly time: Time;
  readonly locator: Locator;
  situation = NO_FIX_YET;
  /** The phone's, whichever app asked for it. */
  lastKnown: Position | undefined;
  readonly #session: Session;
  readonly #listeners = new Set<() => void>();
  readonly #phone = new Phone();
  #hasBegun = false;
  #isClosed = false;
  /** While playing: what the app's callbacks have thrown. */
  #thrown: unknown[] | undefined;

  constructor(session: Session, { platform = 'android', allowsBackground = true }: MockOptions) {
    if (!PLATFORM_NAMES.includes(platform)) {
      throw new InputError(`There is no platform "${platform}"`, 'Choose android or ios');
    }
    this.platform = platform;
    this.allowsBackground = allowsBackground;
    this.#session = session;
    this.time = session.speed === undefined ? new SimulatedTime() : WALL_TIME;
    this.locator = createLocator({
      nowUnixMs: () => this.time.nowUnixMs(),
      after: (delayMs, task) => this.time.after(delayMs, task),
      soon: (task) => this.time.soon(task),
      report: (error) => this.report(error),
    });
  }

  /** Calls the listener after each change of the situation. Returns a function that ends that. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves once the user has no prompt before them. */
  async promptAnswered(): Promise<void> {
    while (this.situation.permission === 'prompt') {
      await new Promise<void>((resolve) => {
        const stop = this.onChange(() => resolve(stop()));
      });
    }
  }

  /** Fails the call that is playing, or else the test, with what a callback threw. */
  report(error: unknown): void {
    if (this.#thrown) this.#thrown.push(error);
    else void Promise.reject(error);
  }

  /** It follows the session no further. */
  async close(): Promise<void> {
    this.#isClosed = true;
  }

  /** A state is shown at once, so that `mockLocation` need not be awaited. */
  async receive(batch: Batch): Promise<void> {
    if (this.#isClosed) return;
    const thrown: unknown[] = (this.#thrown = []);
    const stretch = stretchOf(this.#session, batch);
    try {
      if (!stretch.isJump) await this.#play(stretch);
      else if (this.#hasBegun) await turn(() => this.#jump(stretch));
      else this.#jump(stretch);
    } finally {
      if (this.#thrown === thrown) this.#thrown = undefined;
    }
    if (thrown.length > 0) throw thrown[0];
  }

  #jump(stretch: Stretch): void {
    this.#hasBegun = true;
    this.time.set(stretch.endUnixMs);
    this.lastKnown = undefined;
    this.#phone.live(stretch).forEach(this.#show, this);
  }

  async #play(stretch: Stretch): Promise<void> {
    // What the app has only just asked for is answered before time moves.
    await turn();
    for (const moment of this.#phone.live(stretch)) {
      await this.time.advanceTo(moment.unixMs);
      await turn(() => this.#show(moment));
    }
    await this.time.advanceTo(stretch.endUnixMs);
  }

  #show({ situation }: Moment): void {
    this.situation = situation;
    if (typeof situation.reading === 'object') this.lastKnown = situation.reading;
    this.locator.show(situation);
    for (const listener of Array.from(this.#listeners)) listener();
  }
}
