import {
  deviceSchema,
  readScenario,
  type Scenario,
  scenarioSchema,
  type WrittenScenario,
} from '@wayfield/sim';
import stringify from 'json-stringify-pretty-compact';
import { castOf, crowdSchema } from './devices.ts';
import { pinned, unpinned } from './named.ts';

export function blankScenario(world?: string): Scenario {
  return pinned(
    scenarioSchema.parse({
      format: 'wayfield-scenario',
      version: 1,
      world,
      devices: [{ id: 'phone', naturalPace: true }],
    }),
  );
}

function withoutDefaults<Value extends object>(value: Value, defaults: Value, keep: string[]) {
  const defaultOf = new Map(Object.entries(defaults));
  const isDefault = (key: string, own: unknown) =>
    !keep.includes(key) && JSON.stringify(own) === JSON.stringify(defaultOf.get(key));
  return Object.fromEntries(Object.entries(value).filter(([key, own]) => !isDefault(key, own)));
}

/**
 * As a person would write it, for the sake of diffs: no defaults, and a waypoint to a line. The
 * `signal` is always named, or a test would play a perfect one where the editor showed noise.
 */
export function scenarioText(scenario: WrittenScenario): string {
  const blank = blankScenario();
  const devices = scenario.devices.map((device) =>
    withoutDefaults(device, deviceSchema.parse({ id: device.id }), ['id', 'mode']),
  );
  const crowds = scenario.crowds.map((crowd) =>
    withoutDefaults(crowd, crowdSchema.parse({ id: crowd.id, count: 1 }), ['id', 'count']),
  );
  const keep = ['format', 'version', 'seed', 'signal', 'devices'];
  const brief = withoutDefaults<object>({ ...scenario, devices, crowds }, blank, keep);
  return `${stringify(brief, { maxLength: 100 })}\n`;
}

/** Unlike the simulator, the editor takes a scenario whose route is yet to be drawn. */
export function readDraft(text: string): WrittenScenario {
  try {
    const draft = pinned(scenarioSchema.parse(JSON.parse(text)));
    const isPlaced = draft.devices.every(({ route = [] }) =>
      route.every((to) => 'lat' in to && 'lon' in to),
    );
    if (isPlaced && castOf(draft).length > 0) return unpinned(draft);
  } catch {
    // The simulator's reader words the error.
  }
  return readScenario(text);
}
