import type { LatLon } from '@wayfield/trace-format';
import { Plane } from '../geometry/plane.ts';
import { SpatialIndex } from '../geometry/spatial-index.ts';
import { BLOCK_SIDE, type TerrainBlock, type TerrainData } from '../model.ts';

const LAST = BLOCK_SIDE - 1;

export const blockKey = (column: number, row: number) => row * 2 ** 20 + column;

/** The height of the ground, above sea level. */
export interface Relief {
  readonly spacingM: number;
  /** No sample is higher. */
  readonly topM: number;
  heightM(place: LatLon): number;
  /** Nothing beyond the samples. */
  knownHeightM(place: LatLon): number | undefined;
}

/** The ground of a world file, between and beyond its samples. */
export class Terrain implements Relief {
  readonly spacingM: number;
  readonly topM: number;
  readonly #plane: Plane;
  readonly #blocks: Map<number, TerrainBlock>;
  readonly #middles: SpatialIndex<TerrainBlock>;

  constructor({ origin, spacingM, blocks }: TerrainData) {
    this.spacingM = spacingM;
    this.topM = blocks.reduce((top, { heightsM }) => Math.max(top, ...heightsM), -Infinity);
    this.#plane = new Plane(origin);
    this.#blocks = new Map(blocks.map((block) => [blockKey(block.column, block.row), block]));
    const sideM = BLOCK_SIDE * spacingM;
    this.#middles = new SpatialIndex(blocks, ({ column, row }) => [
      this.#plane.place([(column + 0.5) * sideM, (row + 0.5) * sideM]),
    ]);
  }

  /** Above sea level. Beyond the samples, the height at the edge of the nearest block. */
  heightM(place: LatLon): number {
    const knownM = this.knownHeightM(place);
    if (knownM !== undefined) return knownM;
    const [x, y] = this.#plane.point(place);
    const [nearest] = this.#middles.near(place, Infinity, 1);
    return nearest ? this.#blend(nearest, x / this.spacingM, y / this.spacingM) : 0;
  }

  knownHeightM(place: LatLon): number | undefined {
    const point = this.#plane.point(place);
    const x = point[0] / this.spacingM;
    const y = point[1] / this.spacingM;
    const block = this.#blockAt(x, y);
    return block && this.#blend(block, x, y);
  }

  #blockAt(x: number, y: number): TerrainBlock | undefined {
    return this.#blocks.get(blockKey(Math.floor(x / BLOCK_SIDE), Math.floor(y / BLOCK_SIDE)));
  }

  /** Bilinear; `x` and `y` count samples from the origin. */
  #blend(block: TerrainBlock, x: number, y: number): number {
    const west = Math.floor(x);
    const south = Math.floor(y);
    const across = x - west;
    const southM =
      this.#sample(block, west, south) * (1 - across) +
      this.#sample(block, west + 1, south) * across;
    const northM =
      this.#sample(block, west, south + 1) * (1 - across) +
      this.#sample(block, west + 1, south + 1) * across;
    return southM + (northM - southM) * (y - south);
  }

  /** Where there is no block, the edge of `near` stands in. */
  #sample(near: TerrainBlock, x: number, y: number): number {
    const across = x - near.column * BLOCK_SIDE;
    const up = y - near.row * BLOCK_SIDE;
    const inside = across >= 0 && across <= LAST && up >= 0 && up <= LAST;
    const other = inside ? undefined : this.#blockAt(x, y);
    if (other) return this.#sample(other, x, y);
    return near.heightsM[withinBlock(up) * BLOCK_SIDE + withinBlock(across)]!;
  }
}

function withinBlock(index: number): number {
  return Math.max(0, Math.min(LAST, index));
}
