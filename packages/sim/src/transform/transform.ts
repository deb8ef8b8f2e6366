import type { Trace, Transform } from '@wayfield/trace-format';
import { type Loading, withMap } from '@wayfield/world';
import type { Setup } from '../simulation/scene.ts';
import { moved, type Site } from './move.ts';
import { repeated, reversed } from './reorder.ts';
import { retimed } from './retime.ts';
import { unsavedName } from './step.ts';
import { unsteered } from './unsteer.ts';

export interface ScenarioTransform extends Omit<Transform, 'moveTo'> {
  moveTo?: Site;
}

export interface Transformed {
  /** Its scenario still names the files and the world of the old one. */
  setup: Setup;
  /** The tracks that have changed, by the device that follows each. */
  traces: Map<string, Trace>;
  notices: string[];
}

/** What `transformTrace` does to events, done to the scenario that makes them. */
export async function transformScenario(
  original: Setup,
  { reverse, moveTo, repeat = 1, durationMs, start }: ScenarioTransform,
  loading?: Loading,
): Promise<Transformed> {
  const notices: string[] = [];
  let setup = original;
  const apply = async (change: () => Setup) => (setup = await withMap(change, loading));

  if (reverse || moveTo || repeat > 1 || durationMs) await apply(() => unsteered(setup, notices));
  if (reverse) await apply(() => reversed(setup, notices));
  if (moveTo) setup = await moved(setup, moveTo, notices, loading);
  if (repeat > 1) await apply(() => repeated(setup, repeat, notices));
  if (durationMs) await apply(() => retimed(setup, durationMs, notices));
  if (start) setup = { ...setup, scenario: { ...setup.scenario, start } };

  const traces = setup.scenario.devices
    .filter(({ id, track }) => track === unsavedName(id))
    .map(({ id, track }) => [id, setup.tracks![track!]!.trace!] as const);
  // A step that lacked a tile was taken again, and has said its things twice.
  return { setup, traces: new Map(traces), notices: [...new Set(notices)] };
}
