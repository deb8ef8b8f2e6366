import type { Notice, Told } from '../../judge/log.ts';
import type { Screen } from './screen.ts';

/** Notes what comes up on the screen from an error or a silence until the next fix or press. Runs in the page. */
export function watchNotices(screen: Screen, onNotices: (notices: Notice[]) => void) {
  /** By then a page has shown its last fix, and no watchdog has barked. */
  const SHOWN_MS = 2000;
  const SILENCE_MS = 5000;
  let since: (() => Notice[]) | undefined;
  let [timer, fixMs, hasFailed] = [0, Infinity, false];

  function begin(): void {
    if (since) return;
    screen.catchUp();
    since = screen.mark();
  }
  function end(): void {
    if (since && (hasFailed || Date.now() - fixMs >= SILENCE_MS)) {
      screen.catchUp();
      onNotices(since());
    }
    [since, hasFailed] = [undefined, false];
    clearTimeout(timer);
  }

  // What a press brings up is the press's doing.
  addEventListener('click', end, true);
  return (told: Told): void => {
    if ('fix' in told) {
      end();
      [fixMs, timer] = [told.timeMs, window.setTimeout(begin, SHOWN_MS)];
    } else {
      begin();
      hasFailed = true;
    }
  };
}
