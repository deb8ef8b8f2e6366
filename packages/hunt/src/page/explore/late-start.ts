// A page that polls makes its first request a whole interval after it is started.

import type { Action, App } from '../app.ts';
import type { Tab } from '../tab.ts';
import { perform, type Visitor } from '../visitor.ts';
import type { PageWalk } from '../walks.ts';
import { controlsIn } from './promise.ts';

/** In simulated time. A slower page would ask too seldom on a walk to be judged. */
const LONGEST_INTERVAL_S = 30;
const STEP_S = 5;
const MOST_CONTROLS = 3;

/** Waits with no press, and then after each of the most promising controls alone. */
export async function lateStart(visitor: Visitor, app: App, walk: PageWalk) {
  const { start, controls } = await visitor.visit(app, walk, async (tab) => ({
    controls: await controlsIn(tab),
    start: await withWait(tab, []),
  }));
  if (start) return start;
  for (const { selector } of controls.slice(0, MOST_CONTROLS)) {
    const pressed = await visitor.visit(app, walk, (tab) => withWait(tab, [selector]));
    if (pressed) return pressed;
  }
  return undefined;
}

/** The presses and the wait after which the page has asked, if it does. */
async function withWait(tab: Tab, presses: string[]): Promise<Action[] | undefined> {
  if (await perform(tab, presses)) return undefined;
  for (let waitedS = STEP_S; waitedS <= LONGEST_INTERVAL_S; waitedS += STEP_S) {
    await tab.session.playFor(STEP_S);
    if ((await tab.usage()).calls > 0) return [...presses, waitedS];
  }
  return undefined;
}
