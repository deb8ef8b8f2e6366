import type { BrowserContext, Frame, Page } from 'playwright-core';
import { ignore, within } from '../waiting.ts';

/** A page may be busy, or stopped at a dialog or a breakpoint. */
export const PAGE_LIMIT_MS = 2000;
/** A page with one slow image is still worth playing to. */
export const LOAD_LIMIT_MS = 10_000;

/** A frame that has not begun to load, such as a lazy one, has no document to answer. */
export function framesOf(pages: Page[]): Frame[] {
  return pages.flatMap((page) => page.frames()).filter((frame) => frame.url() !== '');
}

/** Whether any of them says so. A frame that is going away, or is stuck, gives no answer. */
export async function askFrames(frames: Frame[], expression: string): Promise<boolean> {
  const ask = (frame: Frame) =>
    within(PAGE_LIMIT_MS, frame.evaluate(expression).catch(ignore), ignore);
  return (await Promise.all(frames.map(ask))).includes(true);
}

export function onEachDocument(context: BrowserContext, greet: (frame: Frame) => unknown): void {
  const follow = (page: Page) => framesOf([page.on('framenavigated', greet)]).forEach(greet);
  context.on('page', follow).pages().forEach(follow);
}
