// No browser lets a driver hide a page, and few let it turn the screen. So the page is shown these
// through its own APIs, alike in all browsers.

import type { Situation } from '../situation.ts';

type Switches = Pick<Situation, 'platform' | 'foreground' | 'locked' | 'orientation'>;

/** Shows a page the state of its device. With nothing, the page sees the browser's own again. */
export type ShowSwitches = (switches?: Switches) => void;

/** Overrides a getter of one object, for as long as `value` gives something. Runs in the page. */
export function disguise(owner: object, name: string, value: () => unknown): void {
  const get = () => value() ?? Reflect.get(Object.getPrototypeOf(owner), name, owner);
  const set = (own: unknown) => Object.defineProperty(owner, name, { value: own, writable: true });
  Object.defineProperty(owner, name, { get, set, configurable: true });
}

/** Runs in the page, so it can use nothing else of this file. */
export function createSwitches(override: typeof disguise): ShowSwitches {
  let shown: Switches | undefined;
  const isHidden = () => shown?.foreground === false;
  const isFrozen = () => shown?.locked === 'frozen' || shown?.locked === 'discarded';
  const isTurned = () => shown?.orientation === 'landscape';

  override(document, 'hidden', () => isHidden() || undefined);
  override(document, 'visibilityState', () => (isHidden() ? 'hidden' : undefined));
  override(document, 'hasFocus', () => (isHidden() ? () => false : undefined));
  // A unit test's DOM has none.
  const orientation = globalThis.screen?.orientation ?? new EventTarget();
  override(orientation, 'type', () => (isTurned() ? 'landscape-primary' : undefined));
  override(orientation, 'angle', () => (isTurned() ? 90 : undefined));

  return (switches) => {
    const [wasHidden, wasFrozen, wasTurned] = [isHidden(), isFrozen(), isTurned()];
    const hasLifecycle = (switches ?? shown)?.platform.hasLifecycle;
    const tell = (type: string) => document.dispatchEvent(new Event(type));
    // A page resumes while it is still hidden.
    shown &&= { ...shown, locked: switches?.locked };
    if (hasLifecycle && wasFrozen && !isFrozen()) tell('resume');
    shown = switches;
    if (wasHidden !== isHidden()) {
      document.defaultView?.dispatchEvent(new Event(isHidden() ? 'blur' : 'focus'));
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }
    if (hasLifecycle && !wasFrozen && isFrozen()) tell('freeze');
    if (wasTurned !== isTurned()) {
      orientation.dispatchEvent(new Event('change'));
      document.defaultView?.dispatchEvent(new Event('orientationchange'));
    }
  };
}
