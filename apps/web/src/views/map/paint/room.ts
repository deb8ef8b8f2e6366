import type { Pixel } from './projection.ts';

const CELL_PX = 14;

/** Which parts of the screen are spoken for, in coarse cells. */
export class Room {
  readonly #taken = new Set<number>();
  readonly #barred: DOMRect[];

  /** No line may touch the `barred` boxes. */
  constructor(barred: DOMRect[] = []) {
    this.#barred = barred;
  }

  /** Takes the cells along a line and their neighbours, if the line's own are all free. */
  claim({ x, y }: Pixel, lengthPx: number, turnRad = 0): boolean {
    const touches = ({ left, right, top, bottom }: DOMRect) =>
      x + lengthPx / 2 > left &&
      x - lengthPx / 2 < right &&
      y + CELL_PX > top &&
      y - CELL_PX < bottom;
    if (this.#barred.some(touches)) return false;
    const cells: number[] = [];
    for (let along = -lengthPx / 2; along <= lengthPx / 2; along += CELL_PX / 2) {
      const column = Math.round((x + along * Math.cos(turnRad)) / CELL_PX);
      const cell = Math.round((y + along * Math.sin(turnRad)) / CELL_PX) * 1024 + column;
      if (this.#taken.has(cell)) return false;
      cells.push(cell);
    }
    for (const cell of cells) {
      for (const step of [0, -1, 1, -1024, 1024]) this.#taken.add(cell + step);
    }
    return true;
  }
}
