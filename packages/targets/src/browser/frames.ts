import {
  type Moment,
  NO_FIX_YET,
  realTimeScript,
  type Situation,
  tellPage,
} from '@wayfield/location';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { ignore, within } from '../waiting.ts';

/** A page may be busy, or stopped at a dialog or a breakpoint. */
export const PAGE_LIMIT_MS = 2000;
/** A page with one slow image is still worth playing to. */
export const LOAD_LIMIT_MS = 10_000;

/** Every frame of a browser context, kept at one moment of one kind of clock. */
export interface Frames {
  readonly isClockSimulated?: boolean;
  install(): Promise<void>;
  play(moments: Moment[]): Promise<boolean>;
  /** The documents to come are told this, and the present ones nothing. */
  expect(moment: Moment): void;
}

/** A frame that has not begun to load, such as a lazy one, has no document to answer. */
export function framesOf(pages: Page[]): Frame[] {
  return pages.flatMap((page) => page.frames()).filter((frame) => frame.url() !== '');
}

/** A frame that is going away, or is stuck, gives no answer. */
export function askFrames(frames: Frame[], expression: string): Promise<unknown[]> {
  const ask = (frame: Frame) => frame.evaluate(expression).catch(ignore);
  return Promise.all(frames.map((frame) => within(PAGE_LIMIT_MS, ask(frame), ignore)));
}

export class RealTimeFrames implements Frames {
  readonly #context: BrowserContext;
  readonly #settings: { leaseMs?: number; needsSecureOrigin?: boolean };
  /** What a new document is told. With `null`, it has the browser's own API. */
  present: Situation | null = NO_FIX_YET;

  constructor(
    context: BrowserContext,
    settings: { leaseMs?: number; needsSecureOrigin?: boolean },
  ) {
    this.#context = context;
    this.#settings = settings;
  }

  async install(): Promise<void> {
    await this.#context.addInitScript(realTimeScript(this.#settings));
    const greet = (page: Page) => {
      page.on('framenavigated', (frame) => void this.tell(undefined, [frame]));
      void this.tell(undefined, framesOf([page]));
    };
    this.#context.on('page', greet).pages().forEach(greet);
  }

  play(moments: Moment[]): Promise<boolean> {
    return this.tell(moments.map(({ situation }) => situation));
  }

  expect({ situation }: Moment): void {
    this.present = situation;
  }

  async tell(
    situations = [this.present],
    frames = framesOf(this.#context.pages()),
  ): Promise<boolean> {
    this.present = situations.at(-1) ?? null;
    return (await askFrames(frames, tellPage(situations, this.#settings.leaseMs))).includes(true);
  }
}
