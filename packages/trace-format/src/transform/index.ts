export { Mover } from './mover.ts';
export { GOES_BACK, goesRound, isLoop } from './repeat.ts';
export * from './transform.ts';
export { stretchedEvents } from './retime.ts';
