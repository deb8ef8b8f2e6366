// Cesium cuts the globe into cells that are square in degrees, smaller where they are nearer.

import type { LatLon } from '@wayfield/trace-format';
import type { Bounds } from '@wayfield/world';
import { LRUCache } from 'lru-cache';

/** Cesium chooses levels for cells of 256 px. Twice that is sharp with a quarter as many. */
export const CELL_PX = 512;

export interface Cell {
  level: number;
  x: number;
  y: number;
}

const sideDeg = (level: number) => 180 / 2 ** level;
const keyOf = ({ level, x, y }: Cell) => `${level}/${x}/${y}`;

export const pixelMOf = ({ level }: Cell) => (sideDeg(level) * 111_320) / CELL_PX;

export function boundsOf({ level, x, y }: Cell): Bounds {
  const side = sideDeg(level);
  const [west, north] = [x * side - 180, 90 - y * side];
  return { west, south: north - side, east: west + side, north };
}

export function cellAt({ lat, lon }: LatLon, level: number): Cell {
  const side = sideDeg(level);
  return { level, x: Math.floor((lon + 180) / side), y: Math.floor((90 - lat) / side) };
}

/** The cells of a level that a cell is made of, or the one that it is in. */
export function cellsOf({ level, x, y }: Cell, wanted: number): Cell[] {
  const scale = 2 ** (wanted - level);
  const side = Math.ceil(scale);
  return Array.from({ length: side * side }, (_, index) => ({
    level: wanted,
    x: Math.floor(x * scale) + (index % side),
    y: Math.floor(y * scale) + Math.floor(index / side),
  }));
}

interface Making<Value> {
  make(cell: Cell): Promise<Value>;
  onMade(): void;
  keeping: LRUCache.Options<string, Value, unknown>;
}

/** A slow server must not be left with requests for what has long left the screen. */
const AT_ONCE = 6;

/** Something for each cell, made a few at a time while it is wanted, and kept for a while after. */
export class PerCell<Value extends object> {
  readonly #making: Making<Value>;
  readonly #kept: LRUCache<string, Value>;
  readonly #coming = new Set<string>();
  #stale = new Set<string>();
  #wanted: Cell[] = [];
  #isClosed = false;

  constructor(making: Making<Value>) {
    this.#making = making;
    this.#kept = new LRUCache(making.keeping);
  }

  get isBusy(): boolean {
    return this.#coming.size > 0;
  }

  /** What there is of them so far. The first are made first. */
  want(cells: Cell[]): Value[] {
    this.#wanted = cells;
    return [...new Map(cells.map((cell) => [keyOf(cell), cell]))].flatMap(([key, cell]) => {
      const value = this.#kept.get(key);
      const isWanted = (!value || this.#stale.has(key)) && !this.#coming.has(key);
      if (isWanted && this.#coming.size < AT_ONCE) void this.#make(key, cell);
      return value ?? [];
    });
  }

  /** Each is shown until it has been made anew. */
  refresh(): void {
    this.#stale = new Set([...this.#kept.keys(), ...this.#coming]);
  }

  close(): void {
    this.#isClosed = true;
    this.#kept.clear();
  }

  async #make(key: string, cell: Cell): Promise<void> {
    this.#coming.add(key);
    this.#stale.delete(key);
    const value = await this.#making.make(cell);
    this.#coming.delete(key);
    if (this.#isClosed) return;
    this.#kept.set(key, value);
    this.want(this.#wanted);
    this.#making.onMade();
  }
}
