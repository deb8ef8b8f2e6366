// What a page loses when it is hidden or discarded. Each function runs in the page, so it can use
// nothing else of this file.

import type { disguise } from './switches.ts';

/** A browser does this itself, but only for a page that it knows to be hidden. */
export function dropWakeLocks(): void {
  // Only a secure origin has them.
  if (!globalThis.WakeLock) return;
  const { request } = WakeLock.prototype;
  const held = new Set<WakeLockSentinel>();
  function dropIfHidden(): void {
    if (!document.hidden) return;
    for (const lock of held) void lock.release();
    held.clear();
  }
  WakeLock.prototype.request = async function (...values) {
    if (document.hidden) {
      throw new DOMException('The requesting page is not visible', 'NotAllowedError');
    }
    const lock = await request.apply(this, values);
    held.add(lock);
    dropIfHidden();
    return lock;
  };
  addEventListener('visibilitychange', dropIfHidden, true);
}

/**
 * Returns a function that makes the next reload a discard: this document hears nothing of its end,
 * and, if that `isTold`, the next has `wasDiscarded` before its first script.
 */
export function createDiscard(override: typeof disguise): (isTold: boolean) => void {
  const MARK = 'wayfield.discarded';
  let isGone = false;
  const muffle = (event: Event) => isGone && event.stopImmediatePropagation();
  for (const type of ['beforeunload', 'pagehide', 'visibilitychange']) {
    addEventListener(type, muffle, true);
  }
  /** A tab's storage outlasts a discard. A sandboxed document has none. */
  function withStorage(act: (storage: Storage) => void): void {
    try {
      if (window === top) act(sessionStorage);
    } catch {}
  }
  withStorage((storage) => {
    if (storage.getItem(MARK)) override(document, 'wasDiscarded', () => true);
    storage.removeItem(MARK);
  });
  return (isTold) => {
    isGone = true;
    // Only now, since a listener for it keeps a page out of the back-forward cache.
    addEventListener('unload', muffle, true);
    if (isTold) withStorage((storage) => storage.setItem(MARK, 'true'));
  };
}
