import type { Platform } from '../platforms.ts';
import type { disguise } from './switches.ts';

/** A browser that was given one of our user agents says the rest to match. Runs in the page. */
export function matchUserAgent(platforms: Platform[], override: typeof disguise): void {
  const phone = platforms.find((each) => each.navigator?.userAgent === navigator.userAgent);
  if (!phone?.navigator) return;
  for (const [name, value] of Object.entries(phone.navigator)) {
    override(navigator, name, () => value);
  }
  if (/Chrome/.test(navigator.userAgent)) return;
  // Pages tell Chrome by these.
  Reflect.deleteProperty(Navigator.prototype, 'userAgentData');
  for (const name of ['onfreeze', 'onresume', 'wasDiscarded']) {
    Reflect.deleteProperty(Document.prototype, name);
  }
}
