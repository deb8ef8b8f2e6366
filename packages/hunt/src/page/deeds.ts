import { gistOf } from '../failure.ts';

/** Like things, told once. */
export interface Tally {
  text: string;
  count: number;
}

/** What a hunt has done to an app, over all its walks. */
export class Deeds {
  readonly #presses = new Map<string, Tally>();
  readonly #withheld = new Map<string, Tally>();
  /** Whether any made-up answer stood in for one that a page cannot do without. */
  hasIrreplaceable = false;

  get presses(): Tally[] {
    return [...this.#presses.values()];
  }

  /** Those that differ only in numbers count as the first of them. */
  get withheld(): Tally[] {
    return [...this.#withheld.values()];
  }

  notePress(text: string): void {
    count(this.#presses, text, text);
  }

  noteWithheld(text: string, isIrreplaceable = false): void {
    count(this.#withheld, gistOf(text), text);
    this.hasIrreplaceable ||= isIrreplaceable;
  }
}

function count(tallies: Map<string, Tally>, key: string, text: string): void {
  const tally = tallies.get(key) ?? { text, count: 0 };
  tallies.set(key, { ...tally, count: tally.count + 1 });
}

export const describeTally = ({ text, count }: Tally) =>
  count > 1 ? `${text}, ${count} times` : text;
