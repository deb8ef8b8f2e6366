// Finding what a run needs of the planet: it is planned on tiles that note what they are asked for.
import type { Setup } from '@wayfield/sim';
import {
  type Layer,
  type Loading,
  nameInPin,
  type Pin,
  type TileSet,
  writePin,
} from '@wayfield/world';
import { runWithRoom } from './room.ts';

/** Tiles that remember what they gave. What `old` holds, they take from there. */
export class Pinning {
  readonly tiles: TileSet;
  readonly #files = new Map<string, Uint8Array>();
  readonly #old: Pin | undefined;

  constructor(source: TileSet, old?: Pin) {
    const noting =
      (layer: Layer, from: Pick<TileSet, 'tile'>): TileSet['tile'] =>
      async (id, signal) => {
        const name = nameInPin(layer, id);
        const bytes = await (old?.files.get(name)?.read() ?? from.tile(id, signal));
        this.#files.set(name, bytes);
        return bytes;
      };
    const heights = source.heights && {
      ...source.heights,
      tile: noting('heights', source.heights),
    };
    this.tiles = { ...source, tile: noting('tiles', source), heights };
    this.#old = old;
  }

  /** Of a setup that was resolved on these tiles. Nothing that the old pin held is lost. */
  async pin(setup: Setup, loading?: Loading) {
    const run = await runWithRoom(setup, loading);
    for (const [name, { read }] of this.#old?.files ?? []) {
      if (!this.#files.has(name)) this.#files.set(name, await read());
    }
    return { bytes: await writePin(this.tiles, this.#files), tiles: this.#files.size, run };
  }
}
