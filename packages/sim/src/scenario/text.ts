import stringify from 'json-stringify-pretty-compact';
import { deviceSchema, scenarioSchema, type WrittenScenario } from './schema.ts';

function withoutDefaults(value: object, defaults: object, keep: string[]) {
  const defaultOf = new Map(Object.entries(defaults));
  const isDefault = (key: string, own: unknown) =>
    !keep.includes(key) && JSON.stringify(own) === JSON.stringify(defaultOf.get(key));
  return Object.fromEntries(Object.entries(value).filter(([key, own]) => !isDefault(key, own)));
}

/**
 * As a person would write it, for the sake of diffs: no defaults, and a waypoint to a line. Unless
 * told otherwise it names its `signal`, or a test would play a perfect one where the editor showed noise.
 */
export function scenarioText(scenario: WrittenScenario, { namesSignal = true } = {}): string {
  const { format, version } = scenario;
  const usual = {
    device: deviceSchema.parse({ id: 'any' }),
    crowd: scenarioSchema.shape.crowds.unwrap().element.parse({ id: 'any', count: 1 }),
    scenario: scenarioSchema.parse({ format, version }),
  };
  const devices = scenario.devices.map((each) =>
    withoutDefaults(each, usual.device, ['id', 'mode']),
  );
  const crowds = scenario.crowds.map((each) => withoutDefaults(each, usual.crowd, ['id', 'count']));
  const keep = ['format', 'version', 'seed', 'devices', ...(namesSignal ? ['signal'] : [])];
  const brief = withoutDefaults({ ...scenario, devices, crowds }, usual.scenario, keep);
  return `${stringify(brief, { maxLength: 100 })}\n`;
}
