import type { Dice } from './vary/dice.ts';
import type { Palette } from './vary/palette.ts';
import type { Change } from './vary/variant.ts';

/** Mixes come most often, as they can differ in the most ways. */
const FAMILIES = ['mix', 'mix', 'mix', 'mix', 'burst', 'providers'] as const;

/**
 * A variant drawn at random: perhaps another signal, perhaps another route, and some faults.
 * Choosing by what was tried before finds bugs no sooner; docs/figures.md has the comparison.
 */
export function drawChanges(palette: Palette, dice: Dice): Change[] {
  const hasFaults = palette.faultKinds.length > 0;
  const ways = (['detour', 'graze'] as const).filter((kind) => palette.has(kind));
  const backdrops = [false, ...(palette.has('seed') ? [true] : [])]
    .flatMap((isSeeded) => [undefined, ...ways].map((way) => ({ isSeeded, way })))
    .filter(({ isSeeded, way }) => isSeeded || way || hasFaults);
  const { isSeeded, way } = dice.pick(backdrops) ?? {};
  const { changes, profile } = way ? palette.route(dice, way) : { ...palette, changes: [] };
  const drawn = dice.pick(FAMILIES);
  const family = drawn === 'providers' && !palette.hasProviders ? 'mix' : drawn;
  return [
    ...(isSeeded ? [palette.seed(dice)] : []),
    ...changes,
    ...(hasFaults ? palette[family](dice, profile) : []),
  ];
}
