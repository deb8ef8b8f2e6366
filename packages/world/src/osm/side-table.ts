const LONGEST_RUN = 256;
/** A run is one number: its first id, then 8 bits for its length and 4 for its value. */
const PER_LENGTH = 16;
const PER_ID = PER_LENGTH * LONGEST_RUN;
const LARGEST_ID = Number.MAX_SAFE_INTEGER / PER_ID;

/**
 * Four bits for each of very many ids. What is drawn together is numbered in a row, so runs of ids
 * with one value take about a byte an id.
 */
export class SideTable {
  #runs = new Float64Array(1024);
  #count = 0;
  /** How many runs are sorted, and so can be found. */
  #indexed = 0;
  #last = { id: Number.NaN, length: 0, value: 0 };

  add(id: number, value: number): void {
    if (!(Math.abs(id) < LARGEST_ID)) return;
    const last = this.#last;
    if (id === last.id + last.length && value === last.value && last.length < LONGEST_RUN) {
      last.length++;
      this.#runs[this.#count - 1]! += PER_LENGTH;
      return;
    }
    if (this.#count === this.#runs.length) {
      const runs = new Float64Array(2 * this.#count);
      runs.set(this.#runs);
      this.#runs = runs;
    }
    this.#runs[this.#count++] = id * PER_ID + value;
    this.#last = { id, length: 1, value };
  }

  /** Lets `get` see what was added so far. */
  index(): void {
    if (this.#indexed === this.#count) return;
    this.#runs.subarray(0, this.#count).sort();
    this.#indexed = this.#count;
    this.#last.id = Number.NaN;
  }

  /** 0 for an id that was never added. */
  get(id: number): number {
    let [low, high] = [0, this.#indexed];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#runs[middle]! < (id + 1) * PER_ID) low = middle + 1;
      else high = middle;
    }
    // An id that was added twice may be covered by an earlier run than the nearest.
    for (let at = low - 1; at >= 0; at--) {
      const first = Math.floor(this.#runs[at]! / PER_ID);
      if (id - first >= LONGEST_RUN) break;
      const rest = this.#runs[at]! - first * PER_ID;
      if (id - first <= Math.floor(rest / PER_LENGTH)) return rest % PER_LENGTH;
    }
    return 0;
  }
}
