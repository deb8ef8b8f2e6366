export type { Direction, Obstruction } from './casting.ts';
export type { Reflection } from './facades.ts';
export { directionOf, type Viewpoint } from './viewpoint.ts';
