import type { Delivery } from '@wayfield/targets';
import type { TraceEvent } from '@wayfield/trace-format';
import { openWalk, type RunOptions, type ScenarioOrFile, type Walk } from './open-run.ts';
import { type Receiver, Session, type SessionSettings } from './session.ts';

export interface SessionOptions extends RunOptions, SessionSettings {
  /** Gets every event, and is awaited. A seek gives it the newest event of each kind. */
  onEvent?: (event: TraceEvent) => unknown;
  /** Targets, as after `--to`. They live on the wall clock, so `speed` is then 1 by default. */
  to?: string[];
}

/** Opens a run at 00:00, with its first events delivered. Close it when done. */
export async function openSession(
  source?: ScenarioOrFile,
  options: SessionOptions = {},
): Promise<Session> {
  return startSession(await openWalk(source, options), options);
}

export async function startSession(walk: Walk, options: SessionOptions): Promise<Session> {
  const { onEvent, to = [], device, speed = to.length > 0 ? 1 : undefined } = options;
  const session = new Session(walk, { device, speed });
  const devices = [...new Set([session.device, ...(walk.run.header.devices ?? [])])];
  try {
    if (onEvent) await session.attach(listener(onEvent));
    for (const spec of to) {
      // oxlint-disable-next-line no-restricted-imports -- Only now, so that a unit test loads no driver.
      const targets = await import('@wayfield/targets');
      await session.attach(
        target(await targets.Delivery.open(spec, { devices, header: walk.run.header })),
      );
    }
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

function listener(onEvent: (event: TraceEvent) => unknown): Receiver {
  return {
    async receive({ kind, events }) {
      if (kind !== 'hold') for (const event of events) await onEvent(event);
    },
  };
}

function target(delivery: Delivery): Receiver {
  let heard: Promise<void> | undefined;
  return {
    async receive(batch) {
      await (heard ??= delivery.waitForReceiver());
      delivery.push(batch);
      await delivery.flush();
      const { spec, state, detail } = delivery.status;
      if (state === 'failed') throw new Error(`The run did not reach ${spec}. ${detail}`);
    },
    close: () => delivery.close(),
  };
}
