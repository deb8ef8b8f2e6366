// Background tasks. The stand-ins for two packages share them, so they are kept outside either.

import { InputError } from '@wayfield/trace-format';
import { type MockDevice, mockedDevice } from '../device.ts';

export interface TaskError {
  code: string | number;
  message: string;
}

export type TaskExecutor<Data> = (body: {
  data: Data;
  error: TaskError | null;
  executionInfo: { appState: 'active' | 'background'; eventId: string; taskName: string };
}) => unknown;

interface StartedTask {
  taskType: 'location' | 'geofencing';
  options: object;
  stop(): void;
}

interface Tasks {
  /** An app defines its tasks as it loads, before there is a session. */
  defined: Map<string, TaskExecutor<unknown>>;
  started: WeakMap<MockDevice, Map<string, StartedTask>>;
  events: number;
}

const tasks = ((globalThis as Record<symbol, Tasks | undefined>)[Symbol.for('wayfield.tasks')] ??= {
  defined: new Map(),
  started: new WeakMap(),
  events: 0,
});

export const definedTasks = (): Tasks['defined'] => tasks.defined;

export function startedTasks(): Map<string, StartedTask> {
  const device = mockedDevice();
  const started = tasks.started.get(device) ?? new Map();
  tasks.started.set(device, started);
  return started;
}

/** `start` is given what runs the task. A task that is started again has its options replaced. */
export function startTask(
  taskName: string,
  task: Omit<StartedTask, 'stop'>,
  start: (run: (data: object | null, error?: TaskError) => void) => StartedTask['stop'],
): void {
  const device = mockedDevice();
  if (!tasks.defined.has(taskName)) {
    throw new InputError(
      `The task "${taskName}" is not defined`,
      "Define it, with 'wayfield/mock/expo-task-manager' standing in for 'expo-task-manager'",
    );
  }
  async function run(data: object | null, error: TaskError | null): Promise<void> {
    const appState = device.situation.foreground ? 'active' : 'background';
    const executionInfo = { appState, eventId: String(++tasks.events), taskName } as const;
    await tasks.defined.get(taskName)?.({ data, error, executionInfo });
  }
  startedTasks().get(taskName)?.stop();
  const stop = start(
    (data, error) => void run(data, error ?? null).catch((thrown) => device.report(thrown)),
  );
  startedTasks().set(taskName, { ...task, stop });
}

export function stopTask(taskName: string): void {
  const task = startedTasks().get(taskName);
  if (!task) throw new Error(`Task '${taskName}' not found`);
  task.stop();
  startedTasks().delete(taskName);
}
