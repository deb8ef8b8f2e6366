// What `import ... from 'wayfield'` gives. Every name here is a promise to users: add with care.

import type { play as playing } from './play.ts';

export type { TargetStatus } from '@wayfield/protocol';
export type { FaultInput as Fault, ScenarioInput as Scenario, Stop } from '@wayfield/sim';
export * from '@wayfield/testing/library';
export {
  type ExportFormat,
  type Fix,
  InputError,
  type TraceEvent,
  type TraceHeader,
} from '@wayfield/trace-format';
export {
  createPack as pack,
  exportPlayable as exportRun,
  type FileSummary,
  type LoadOptions,
  loadPlayable as load,
  type PackOptions,
  type Playable as Run,
  summarizeFile as inspect,
} from '@wayfield/workspace';
export type { PlayOptions, PlayResult } from './play.ts';

/** The drivers are loaded only now, since a unit test needs none. */
export const play: typeof playing = async (...given) => (await import('./play.ts')).play(...given);
