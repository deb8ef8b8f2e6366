import type { WrittenScenario } from '@wayfield/sim';
import { passKeys } from './keys.ts';

const MAX_STEPS = 200;

/** Versions share whatever an edit left alone, so a step costs only what it changed. */
export interface History {
  scenario: WrittenScenario;
  past: WrittenScenario[];
  future: WrittenScenario[];
  /** During a drag: the scenario as it was when the drag began. */
  mark: WrittenScenario | undefined;
}

export function historyOf(scenario: WrittenScenario): History {
  return { scenario, past: [], future: [], mark: undefined };
}

/** The file as someone else has left it. Undo would take back their work, so it starts anew. */
export function reload({ scenario: before, mark }: History, scenario: WrittenScenario): History {
  passKeys(mark ?? before, scenario, 'file');
  return historyOf(scenario);
}

/** Shows an edit without keeping it. Each preview of a drag starts again from the mark. */
export function preview(
  history: History,
  edit: (scenario: WrittenScenario) => WrittenScenario,
): History {
  const mark = history.mark ?? history.scenario;
  const scenario = edit(mark);
  passKeys(mark, scenario, 'edit');
  return { ...history, mark, scenario };
}

export function commit(history: History): History {
  const { scenario, past, mark } = history;
  if (!mark || mark === scenario) return rollBack(history);
  return { scenario, past: [...past, mark].slice(-MAX_STEPS), future: [], mark: undefined };
}

/** One undo step, which gives up a drag that is going on. */
export const advance = (history: History, scenario: WrittenScenario): History =>
  commit(preview(history, () => scenario));

/** Changes the last step. */
export const amend = (history: History, scenario: WrittenScenario): History => ({
  ...history,
  scenario,
  mark: undefined,
});

export function rollBack(history: History): History {
  return { ...history, scenario: history.mark ?? history.scenario, mark: undefined };
}

export function undo(history: History): History {
  const { scenario, past, future, mark } = history;
  const previous = past.at(-1);
  if (mark || !previous) return history;
  return { scenario: previous, past: past.slice(0, -1), future: [scenario, ...future], mark };
}

export function redo(history: History): History {
  const { scenario, past, future, mark } = history;
  const [next, ...later] = future;
  if (mark || !next) return history;
  return { scenario: next, past: [...past, scenario], future: later, mark };
}
