/** `Latitude (°)`, `LATITUDE` and `latitude_` all give `latitude`. */
export function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** A table's header. Columns are found by key, so case, spaces and punctuation do not matter. */
export class Columns {
  readonly names: string[];
  readonly keys: string[];

  constructor(names: string[]) {
    this.names = names.map((name) => name.trim());
    this.keys = names.map(keyOf);
  }

  /** The column of the first of these names, or patterns for keys, that the table has. */
  find(...wanted: (string | RegExp)[]): number | undefined {
    for (const name of wanted) {
      const index =
        typeof name === 'string'
          ? this.keys.indexOf(keyOf(name))
          : this.keys.findIndex((key) => name.test(key));
      if (index >= 0) return index;
    }
    return undefined;
  }

  /** Columns may share a name. */
  findAll(key: RegExp): number[] {
    return [...this.keys.keys()].filter((at) => key.test(this.keys[at]!));
  }

  /** The next column, if it has such a key: a `Unit` belongs to the column before it. */
  after(column: number | undefined, key: RegExp): number | undefined {
    return column !== undefined && key.test(this.keys[column + 1] ?? '') ? column + 1 : undefined;
  }

  has(...wanted: (string | RegExp)[]): boolean {
    return this.find(...wanted) !== undefined;
  }
}
