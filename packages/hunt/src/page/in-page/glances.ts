import type { Glance } from '../../judge/log.ts';
import type { Screen } from './screen.ts';

/** Notes the screen every few seconds, with no trip to the host. Runs in the page. */
export function watchGlances(screen: Screen, onGlance: (glance: Glance) => void) {
  const EVERY_MS = 3000;
  /** The timer waits this long for an answer that is due. */
  const GRACE_MS = 500;
  let [lastMs, timer] = [-Infinity, 0];

  function putOff(): void {
    clearTimeout(timer);
    timer = window.setTimeout(glance, EVERY_MS + GRACE_MS);
  }

  /** Best called just before an answer, when the page has had all its time to show the one before. */
  function glance(): void {
    const timeMs = Date.now();
    if (!Reflect.get(globalThis, '__wayfieldGlances') || timeMs - lastMs < EVERY_MS) return;
    lastMs = timeMs;
    putOff();
    if (document.hidden) return;
    screen.catchUp();
    onGlance({ timeMs, ...screen.glance() });
  }

  // What a press has set back may show only until the next answer.
  addEventListener('click', () => (lastMs = -Infinity), true);
  // The page's only answer may have come before the glances were asked for.
  addEventListener('wayfield-glances', putOff);
  return glance;
}
