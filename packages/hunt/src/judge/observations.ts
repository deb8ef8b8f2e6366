// What is suspicious and may still be meant. It goes into the report, and fails nothing.

import { counted } from '@wayfield/trace-format';
import { type Change, describeChange } from '../vary/variant.ts';
import { type Bug, quoted } from './bug.ts';
import { badValuesIn } from './checks/bad-value.ts';
import { dialogsIn } from './checks/dialog.ts';
import { errorsIn } from './checks/uncaught-error.ts';
import { tickingIn } from './following.ts';
import type { Look, References, WalkLog } from './log.ts';
import { readingsOf } from './readings.ts';

/** A total rises in at least this many stretches, and falls in none. */
const FEWEST_RISES = 3;
/** A total is far from the clean walk's beyond this factor, either way. */
const FAR_FACTOR = 1.5;
const CHANGES_THE_WAY = ['detour', 'graze', 'speed', 'toggle', 'restart'];

export const symptomsIn = (look: Look) =>
  [errorsIn, dialogsIn, badValuesIn].flatMap((seenIn) => seenIn(look));

/** What the clean walk shows besides its `bugs`. */
export function unrelatedIn(clean: WalkLog, bugs: Bug[]): string[] {
  const byGist = new Map(clean.looks.flatMap(symptomsIn).map((each) => [each.gist, each.message]));
  return [...byGist]
    .filter(([gist]) => !bugs.some((each) => 'gist' in each && each.gist === gist))
    .map(([, message]) => `${message}, also when nothing goes wrong with the position`);
}

export const hasTotals = ({ clean, still }: References) => totalsIn(clean, still).size > 0;

/** A real receiver wanders while it stands, and a careless total adds that up. */
export function growthIn(wandering: WalkLog, { clean, still }: References): string[] {
  const totals = totalsIn(clean, still);
  const minutes = counted(Math.round((wandering.looks.at(-1)?.timeMs ?? 0) / 60_000), 'minute');
  return [...totalsIn(wandering, still)]
    .filter(([key]) => totals.has(key))
    .map(
      ([, { text }]) =>
        `A number grows to ${text} while standing still for ${minutes} with a real receiver's noise`,
    );
}

/** For each total, the variant that ended farthest from the clean walk. */
export function strayTotalsIn(
  endings: { changes: Change[]; last: Look }[],
  { clean, still }: References,
): string[] {
  const comparable = endings
    .filter(({ changes }) => !changes.some(({ kind }) => CHANGES_THE_WAY.includes(kind)))
    .map(({ changes, last }) => ({ changes, numbers: numbersIn(last) }));
  return [...totalsIn(clean, still)].flatMap(([key, usual]) => {
    const strays = comparable.flatMap(({ changes, numbers }) => {
      const ended = numbers.get(key);
      const factor = ended ? Math.max(ended.value / usual.value, usual.value / ended.value) : 0;
      if (!ended || !(factor >= FAR_FACTOR)) return [];
      // One that has stopped, as with a refusal, says less than one that has counted too much.
      return { ended, changes, weight: ended.value < usual.value ? FAR_FACTOR : factor };
    });
    const [farthest] = strays.sort((a, b) => b.weight - a.weight);
    if (!farthest) return [];
    return `A number ends at ${farthest.ended.text}, against ${usual.text} on the clean walk, with ${farthest.changes.map(describeChange).join('; ')}`;
  });
}

function numbersIn(look: Look) {
  const numbers = [...readingsOf(look)].flatMap(([key, { kind, text, values }]) => {
    const value = Number([...values][0]?.replace(/,(?=\d{3}\b)/g, '').replace(',', '.') || NaN);
    const isOne = kind === 'text' && values.size === 1 && Number.isFinite(value);
    return isOne ? [[key, { value, text: quoted(text) }] as const] : [];
  });
  return new Map(numbers);
}

/** The numbers that add up from little as the device goes, as a distance does, with their last values. */
function totalsIn({ looks }: WalkLog, still: WalkLog) {
  const ticking = tickingIn(still);
  const all = looks.map(numbersIn);
  const isTotal = (key: string) => {
    const values = all.map((numbers) => numbers.get(key)?.value ?? NaN);
    const rises = values.slice(1).map((value, index) => value - values[index]!);
    const hasGrown = values[0]! >= 0 && values.at(-1)! >= 2 * values[0]!;
    const isRising = rises.filter((rise) => rise > 0).length >= FEWEST_RISES;
    return hasGrown && isRising && rises.every((rise) => rise >= 0);
  };
  return new Map([...(all.at(-1) ?? [])].filter(([key]) => !ticking.has(key) && isTotal(key)));
}
