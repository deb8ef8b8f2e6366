export * from './faults.ts';
export type { Batch } from '@wayfield/sim';
export * from './files.ts';
export * from './hunt.ts';
export type * from './places.ts';
export * from './run.ts';
export * from './sockets.ts';
export * from './targets.ts';
export type * from './tiles.ts';
