// Questions about a world never wait. One that needs tiles throws, and is asked again once they are in.
import { InputError } from '@wayfield/trace-format';
import { type TileId, tileKey, type TileSet } from './tile.ts';

const AT_ONCE = 8;
/** A drive of some 3,000 km. */
const MOST_TILES = 6000;

export interface Loading {
  signal?: AbortSignal;
  onProgress?: (loaded: number, wanted: number) => void;
}

/** It reaches a user only by a bug: whoever plans a run does so `withMap`. */
export class MapNeeded extends Error {
  readonly #wanted: [TileStore, TileId][];

  constructor(wanted: [TileStore, TileId][]) {
    super(`Tile ${tileKey(wanted[0]![1])} of the map was needed before it was loaded`);
    this.#wanted = wanted;
  }

  /** The first tile that fails ends the rest. */
  async load({ signal, onProgress }: Loading = {}): Promise<void> {
    const failure = new AbortController();
    const either = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
    const queue = this.#wanted.values();
    let loaded = 0;
    const work = async () => {
      for (const [store, id] of queue) {
        either.throwIfAborted();
        await store.load(id, either);
        onProgress?.(++loaded, this.#wanted.length);
      }
    };
    onProgress?.(0, this.#wanted.length);
    await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => failure.abort());
  }
}

/** Does `work`, and again after loading whatever it finds that it needs of a map. */
export async function withMap<Result>(
  work: () => Result | Promise<Result>,
  loading?: Loading,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof MapNeeded)) throw error;
      await error.load(loading);
    }
  }
}

/** The tiles that are loaded. They are kept undecoded, and for good, so that a run never lacks one. */
export class TileStore {
  sizeBytes = 0;
  readonly #source: Pick<TileSet, 'tile'>;
  readonly #loaded = new Map<string, Uint8Array>();

  constructor(source: Pick<TileSet, 'tile'>) {
    this.#source = source;
  }

  bytesOf(id: TileId): Uint8Array {
    requireTiles([this, [id]]);
    return this.#loaded.get(tileKey(id))!;
  }

  has(id: TileId): boolean {
    return this.#loaded.has(tileKey(id));
  }

  async load(id: TileId, signal: AbortSignal): Promise<void> {
    if (this.has(id)) return;
    const bytes = await this.#source.tile(id, signal);
    this.#loaded.set(tileKey(id), bytes);
    this.sizeBytes += bytes.length;
  }
}

/** Throws for all that are missing at once, so that they load side by side. */
export function requireTiles(...lists: [TileStore, TileId[]][]): void {
  const missing = lists.flatMap(([store, ids]) =>
    ids.filter((id) => !store.has(id)).map((id): [TileStore, TileId] => [store, id]),
  );
  if (missing.length > 0) throw new MapNeeded(missing);
}

export function checkTileCount(count: number): void {
  if (count <= MOST_TILES) return;
  throw new InputError(
    `That way crosses more than ${MOST_TILES} tiles of the map, which is some 3,000 km`,
    'Play a part of it, teleport over the long stretches, or play it with no world',
  );
}
