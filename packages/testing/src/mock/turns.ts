// How the app is called in a unit test: a task at a time, with React's work done after each.

import { MessageChannel } from 'node:worker_threads';
import { appAct, appReact } from './app-modules.ts';

/** Testing Library sets it, and React then warns of each update outside `act`. */
const scope = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean };

const actIfWanted = () => (scope.IS_REACT_ACT_ENVIRONMENT ? appAct() : undefined);

type Work = (didTimeOut: boolean) => Work | null;

/**
 * Runs each in a task of its own, by a way that no runner fakes. Only promises run between them,
 * since a port takes all its messages in one go.
 */
function inTasks(...tasks: (() => void)[]): void {
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (at: number) => {
    if (at === tasks.length - 1) port1.close();
    tasks[at]!();
  });
  tasks.forEach((_, at) => port2.postMessage(at));
}

/** A turn of the event loop. */
export const nextTask = () => new Promise<void>((resolve) => inTasks(resolve));

/** Runs the task at once. Resolves when the promises that it settles have run, and React has drawn. */
export async function turn(task: () => void = () => {}): Promise<void> {
  const step = () => (task(), nextTask());
  const act = actIfWanted();
  if (!act) return step();
  await act(step);
  drawInOuterAct();
}

/**
 * For a task that nobody awaits, where an open `act` would overlap the test's own. What its
 * promises then update, React draws by itself, as it does in Testing Library's `waitFor`.
 */
export function turnSoon(task: () => void): void {
  let isActing = false;
  inTasks(
    () => {
      const act = actIfWanted();
      if (!act || openActQueue()) return task();
      act(() => void task());
      isActing = true;
      scope.IS_REACT_ACT_ENVIRONMENT = false;
    },
    () => isActing && (scope.IS_REACT_ACT_ENVIRONMENT = true),
  );
}

/** Inside a test's own `act`, React would draw only the last fix, when that ends. */
function drawInOuterAct(): void {
  const queue = openActQueue() ?? [];
  while (queue.length > 0) {
    const rest = queue.shift()!(false);
    // A tree that has suspended waits for the end of the test's `act`.
    if (rest) return void queue.unshift(rest);
  }
}

/** The work that React keeps while an `act` is open. No public call tells of it, or does it sooner. */
function openActQueue(): Work[] | null | undefined {
  const react = appReact();
  return (
    Reflect.get(react, '__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE')
      ?.actQueue ??
    Reflect.get(react, '__SECRET_INTERNALS_DO_NOT_USE_OR_YOU_WILL_BE_FIRED')?.ReactCurrentActQueue
      ?.current
  );
}
