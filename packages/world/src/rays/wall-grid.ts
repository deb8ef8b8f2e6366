import { findCeilingsM } from './ceilings.ts';
import type { Box, Footprint } from './footprint.ts';

export const SQUARE_M = 13;

/** Where each number stands in a wall's record. */
export const WALL = {
  x: 0,
  y: 1,
  runX: 2,
  runY: 3,
  bottom: 4,
  top: 5,
  footprint: 6,
  id: 7,
} as const;
export const WALL_SIZE = 8;

/**
 * Walls sorted into squares. Each square holds its own copy of the walls that touch it, tallest
 * first, so a ray reads memory in order and leaves a square at the first wall that it clears.
 */
export class WallGrid {
  readonly footprints: Footprint[];
  readonly west: number;
  readonly south: number;
  readonly columns: number;
  readonly rows: number;
  /** The walls of square `s` are the records from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: Int32Array;
  readonly records: Float32Array;
  /** The highest wall or overhang of each square. */
  readonly topsM: Float32Array;
  /** The highest underside of an overhang. */
  readonly undersidesM: Float32Array;
  readonly ceilingsM: Int16Array;
  /** The footprints whose boxes reach each square. */
  readonly covering: (Footprint[] | undefined)[];
  /** By wall, the number of the last search that met it. */
  readonly #metBy: Float64Array;
  #searches = 0;

  constructor(footprints: Footprint[], box: Box) {
    this.footprints = footprints.toSorted((a, b) => b.topM - a.topM);
    this.west = box.minX;
    this.south = box.minY;
    this.columns = Math.ceil((box.maxX - box.minX) / SQUARE_M);
    this.rows = Math.ceil((box.maxY - box.minY) / SQUARE_M);
    const length = this.columns * this.rows;
    this.topsM = new Float32Array(length).fill(-Infinity);
    this.undersidesM = this.topsM.slice();
    this.covering = Array.from({ length });
    for (const footprint of this.footprints) this.#addCover(footprint);

    this.starts = new Int32Array(length + 1);
    this.#eachWall((square) => (this.starts[square + 1]! += WALL_SIZE));
    for (let square = 0; square < length; square++)
      this.starts[square + 1]! += this.starts[square]!;
    this.records = new Float32Array(this.starts[length]!);
    const ends = this.starts.slice();
    this.#eachWall((square, record) => {
      this.records.set(record, ends[square]);
      ends[square]! += WALL_SIZE;
      this.topsM[square] = Math.max(this.topsM[square]!, record[WALL.top]!);
    });
    this.ceilingsM = findCeilingsM(this, SQUARE_M);
    this.#metBy = new Float64Array(
      footprints.reduce((sum, { walls }) => sum + walls.length / 4, 0),
    );
  }

  /** The solid that holds a point. */
  footprintAt(x: number, y: number, altitudeM: number): Footprint | undefined {
    const square = this.#row(y) * this.columns + this.#column(x);
    return this.covering[square]?.find(
      (each) => each.bottomM <= altitudeM && altitudeM < each.topM && each.covers(x, y),
    );
  }

  /** Where one record starts of each wall in the squares that a box reaches, if it is wide enough. */
  wallsIn(box: Box, narrowestM: number): number[] {
    const { starts, records, columns } = this;
    const metBy = this.#metBy;
    const search = ++this.#searches;
    const walls: number[] = [];
    const [first, last] = [this.#column(box.minX), this.#column(box.maxX)];
    for (let row = this.#row(box.minY), lastRow = this.#row(box.maxY); row <= lastRow; row++) {
      const end = starts[row * columns + last + 1]!;
      for (let at = starts[row * columns + first]!; at < end; at += WALL_SIZE) {
        const runX = records[at + WALL.runX]!;
        const runY = records[at + WALL.runY]!;
        const id = records[at + WALL.id]! | 0;
        if (runX * runX + runY * runY < narrowestM * narrowestM || metBy[id] === search) continue;
        metBy[id] = search;
        walls.push(at);
      }
    }
    return walls;
  }

  #eachSquare(box: Box, visit: (square: number, column: number, row: number) => void): void {
    const [lastColumn, lastRow] = [this.#column(box.maxX), this.#row(box.maxY)];
    for (let row = this.#row(box.minY); row <= lastRow; row++) {
      for (let column = this.#column(box.minX); column <= lastColumn; column++) {
        visit(row * this.columns + column, column, row);
      }
    }
  }

  /** The outermost squares stay empty, so their ceilings end every ray. */
  #column(x: number): number {
    return Math.max(1, Math.min(this.columns - 2, Math.floor((x - this.west) / SQUARE_M)));
  }

  #row(y: number): number {
    return Math.max(1, Math.min(this.rows - 2, Math.floor((y - this.south) / SQUARE_M)));
  }

  #addCover(footprint: Footprint): void {
    this.#eachSquare(footprint, (square) => {
      (this.covering[square] ??= []).push(footprint);
      if (!footprint.overhangs) return;
      this.undersidesM[square] = Math.max(this.undersidesM[square]!, footprint.bottomM);
      this.topsM[square] = Math.max(this.topsM[square]!, footprint.topM);
    });
  }

  /** Visits each wall once for every square that it touches. */
  #eachWall(visit: (square: number, record: number[]) => void): void {
    let id = 0;
    this.footprints.forEach(({ walls, cuts, bottomM, topM }, footprint) => {
      for (let i = 0; i < walls.length; i += 4) {
        if (cuts?.includes(i)) continue;
        const [x, y, endX, endY] = [walls[i]!, walls[i + 1]!, walls[i + 2]!, walls[i + 3]!];
        const [runX, runY] = [endX - x, endY - y];
        const record = [x, y, runX, runY, bottomM, topM, footprint, id++];
        const box = {
          minX: Math.min(x, endX),
          minY: Math.min(y, endY),
          maxX: Math.max(x, endX),
          maxY: Math.max(y, endY),
        };
        // A slanting wall misses most squares of its box: keep those with corners on both sides.
        const reach = (Math.abs(runX) + Math.abs(runY)) * SQUARE_M * 0.5001;
        this.#eachSquare(box, (square, column, row) => {
          const centreX = this.west + (column + 0.5) * SQUARE_M - x;
          const centreY = this.south + (row + 0.5) * SQUARE_M - y;
          if (Math.abs(runX * centreY - runY * centreX) <= reach) visit(square, record);
        });
      }
    });
  }
}
