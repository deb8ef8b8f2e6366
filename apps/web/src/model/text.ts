import { readScenario, type Scenario, scenarioSchema, type WrittenScenario } from '@wayfield/sim';
import { castOf } from './devices.ts';
import { pinned, unpinned } from './named.ts';

export { scenarioText } from '@wayfield/sim';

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
