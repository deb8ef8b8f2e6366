import { bug } from '../bug.ts';
import { type Check, found, PASS } from '../check.ts';
import type { WalkLog } from '../log.ts';

export const HANGS = {
  silence: bug('hang', 'The page hangs'),
  reloads: bug('hang', 'The page reloads itself without end', { about: 'reloads' }),
};

const onVariant = (walk: WalkLog) => (walk.hang ? found(HANGS[walk.hang]) : PASS);

export const hang: Check = { onVariant, onClean: ({ clean }) => onVariant(clean) };
