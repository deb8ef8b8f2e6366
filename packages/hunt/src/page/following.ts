import { changesIn, type Reading } from './readings.ts';
import type { Look } from './tab.ts';

/** A page has stopped following after this far and this long, and thrice its usual, with no change. */
const QUIET = { leastM: 40, leastMs: 40_000, timesUsual: 3 };

/** How a page shows that it follows the position, learnt from a walk and from a standstill. */
export class Following {
  /** The keys of the readings that change at a standstill too. */
  readonly ticking: Set<string>;
  readonly #clean: Look[];

  constructor(clean: Look[], still: Look[]) {
    this.ticking = new Set(changesIn(still).flatMap((changes) => [...changes.keys()]));
    this.#clean = clean;
  }

  get isSeen(): boolean {
    return this.#movesIn(this.#clean).some((moves) => moves.length > 0);
  }

  /**
   * How far the device went at the end of `looks` while the page stood still, if that is too far.
   * A map that the user has moved need not move on, so then only texts count.
   */
  lostM(looks: Look[], hasMovedMap: boolean): number | undefined {
    const counts = ({ kind }: Reading) => !hasMovedMap || kind === 'text';
    const usual = this.#movesIn(this.#clean).map((moves) => moves.filter(counts));
    const places = new Set(usual.flat().map(({ place }) => place));
    const usualSpans = quietSpans(this.#clean, (index) => usual[index]!.length > 0);
    if (places.size === 0) return undefined;

    // A page that has changed to another view may follow in any part of that.
    const shown = looks.at(-1)?.lines.map(({ place }) => place) ?? [];
    const isSameView = shown.some((place) => places.has(place));
    const moves = this.#movesIn(looks);
    const follows = (index: number) =>
      moves[index]!.some(({ place }) => !isSameView || places.has(place));
    const { lengthM, lengthMs } = quietSpans(looks, follows).at(-1)!;
    const usualM = Math.max(...usualSpans.map((span) => span.lengthM));
    const isTooFar = lengthM >= Math.max(QUIET.leastM, QUIET.timesUsual * usualM);
    return isTooFar && lengthMs >= QUIET.leastMs ? lengthM : undefined;
  }

  #movesIn(looks: Look[]): Reading[][] {
    return changesIn(looks).map((changes) =>
      [...changes].filter(([key]) => !this.ticking.has(key)).map(([, reading]) => reading),
    );
  }
}

/** The runs of stretches with no change. The last, which may be empty, reaches the end. */
function quietSpans(looks: Look[], hasChange: (stretch: number) => boolean) {
  const spans = [{ lengthM: 0, lengthMs: 0 }];
  for (const [index, after] of looks.slice(1).entries()) {
    const span = spans.at(-1)!;
    if (hasChange(index)) {
      spans.push({ lengthM: 0, lengthMs: 0 });
    } else {
      span.lengthM += after.distanceM - looks[index]!.distanceM;
      span.lengthMs += after.timeMs - looks[index]!.timeMs;
    }
  }
  return spans;
}
