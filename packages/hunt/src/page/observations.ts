// What is suspicious and may still be meant. It goes into the report, and fails nothing.

import { counted } from '@wayfield/trace-format';
import { type Change, describeChange } from '../vary/variant.ts';
import type { Baseline } from './baseline.ts';
import { quoted } from './bug.ts';
import { readingsOf } from './readings.ts';
import type { Look } from './tab.ts';

const STAND_S = 180;
/** A total rises in at least this many stretches, and falls in none. */
const FEWEST_RISES = 3;
/** A total is far from the clean walk's beyond this factor, either way. */
const FAR_FACTOR = 1.5;
const CHANGES_THE_WAY = ['detour', 'graze', 'speed', 'toggle', 'restart'];

export class Observations {
  readonly #baseline: Baseline;
  readonly #cleanTotals: ReturnType<typeof totalsIn>;
  readonly #sentences: string[];
  /** For each total, the variant that ended farthest above the clean walk. */
  readonly #farthest = new Map<string, { factor: number; sentence: string }>();

  constructor(baseline: Baseline) {
    this.#baseline = baseline;
    this.#cleanTotals = totalsIn(baseline.looks, baseline);
    this.#sentences = baseline.unrelated.map(
      ({ message }) => `${message}, also when nothing goes wrong with the position`,
    );
  }

  get all(): string[] {
    return [...this.#sentences, ...[...this.#farthest.values()].map(({ sentence }) => sentence)];
  }

  /** A real receiver wanders while it stands, and a careless total adds that up. */
  async standStill(): Promise<void> {
    if (this.#cleanTotals.size === 0) return;
    const looks = await this.#baseline.stand(STAND_S, { signal: 'realistic' });
    for (const [key, { text }] of totalsIn(looks, this.#baseline)) {
      const stood = `standing still for ${counted(STAND_S / 60, 'minute')} with a real receiver's noise`;
      if (this.#cleanTotals.has(key))
        this.#sentences.push(`A number grows to ${text} while ${stood}`);
    }
  }

  compare(changes: Change[], looks: Look[]): void {
    const last = looks.at(-1);
    if (!last || changes.some(({ kind }) => CHANGES_THE_WAY.includes(kind))) return;
    const numbers = numbersIn(last);
    for (const [key, clean] of this.#cleanTotals) {
      const ended = numbers.get(key);
      const factor = ended ? Math.max(ended.value / clean.value, clean.value / ended.value) : 0;
      // One that has stopped, as with a refusal, says less than one that has counted too much.
      const weight = ended && ended.value < clean.value ? Math.min(factor, FAR_FACTOR) : factor;
      if (factor < FAR_FACTOR || weight <= (this.#farthest.get(key)?.factor ?? 0)) continue;
      const sentence = `A number ends at ${ended!.text}, against ${clean.text} on the clean walk, with ${changes.map(describeChange).join('; ')}`;
      this.#farthest.set(key, { factor: weight, sentence });
    }
  }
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
function totalsIn(looks: Look[], { following }: Baseline) {
  const all = looks.map(numbersIn);
  const isTotal = (key: string) => {
    const values = all.map((numbers) => numbers.get(key)?.value ?? NaN);
    const rises = values.slice(1).map((value, index) => value - values[index]!);
    const hasGrown = values[0]! >= 0 && values.at(-1)! >= 2 * values[0]!;
    const isRising = rises.filter((rise) => rise > 0).length >= FEWEST_RISES;
    return hasGrown && isRising && rises.every((rise) => rise >= 0);
  };
  return new Map(
    [...(all.at(-1) ?? [])].filter(([key]) => !following.ticking.has(key) && isTotal(key)),
  );
}
