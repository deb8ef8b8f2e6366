import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import { checkTileCount } from './loading.ts';
import { gridPoint, type TileId, tileAt, tileKey, tileSideM } from './tile.ts';

/** A path is followed in steps of this share of a tile. */
const STEP = 0.125;

/** Some tiles of one zoom. Margins count in tiles. */
export class Selection {
  readonly z: number;
  readonly #byKey = new Map<string, TileId>();

  constructor(z: number, ids: TileId[] = []) {
    this.z = z;
    this.include(ids);
  }

  include(ids: TileId[]): void {
    for (const id of ids) this.#byKey.set(tileKey(id), id);
  }

  get ids(): TileId[] {
    return [...this.#byKey.values()];
  }

  has(id: TileId): boolean {
    return this.#byKey.has(tileKey(id));
  }

  /** Adds every tile that comes within `margin` of a path, to the east, west, north or south. */
  along(path: LatLon[], margin: number): this {
    let last = '';
    path.forEach((to, index) => {
      const from = path[index - 1] ?? to;
      const stepM = STEP * Math.min(...[from, to].map((end) => tileSideM(tileAt(end, this.z))));
      const steps = Math.max(1, Math.ceil(distanceM(from, to) / stepM));
      for (let step = 0; step < steps; step++) {
        const ends = [step, step + 1].map((at) => interpolate(from, to, at / steps));
        const range = this.#rangeAround(ends[0]!, ends[1]!, margin);
        if (last !== (last = range.join())) this.#add(range);
      }
    });
    return this;
  }

  #rangeAround(from: LatLon, to: LatLon, margin: number) {
    const count = 2 ** this.z;
    const [[fromX, fromY], [x, toY]] = [gridPoint(from, this.z), gridPoint(to, this.z)];
    const toX = x - count * Math.round((x - fromX) / count);
    const row = (y: number) => Math.max(0, Math.min(count - 1, Math.floor(y)));
    return [
      Math.floor(Math.min(fromX, toX) - margin),
      Math.floor(Math.max(fromX, toX) + margin),
      row(Math.min(fromY, toY) - margin),
      row(Math.max(fromY, toY) + margin),
    ] as const;
  }

  #add([west, east, north, south]: readonly [number, number, number, number]): void {
    const { z } = this;
    for (let y = north; y <= south; y++) {
      for (let column = west; column <= east; column++) {
        const id = { z, x: (column + 2 ** z) % 2 ** z, y };
        this.#byKey.set(tileKey(id), id);
      }
      checkTileCount(this.#byKey.size);
    }
  }
}

/** The `side` by `side` tiles round the corner of tiles that is nearest to a place. */
export function blockAround(place: LatLon, z: number, side = 2): TileId[] {
  const count = 2 ** z;
  const [x, y] = gridPoint(place, z).map((at) => Math.round(Math.max(0, Math.min(count, at))));
  const ids = Array.from({ length: side * side }, (_, i) => ({
    z,
    x: (((x! - side / 2 + (i % side)) % count) + count) % count,
    y: y! - side / 2 + Math.floor(i / side),
  }));
  return new Selection(
    z,
    ids.filter((id) => id.y >= 0 && id.y < count),
  ).ids;
}
