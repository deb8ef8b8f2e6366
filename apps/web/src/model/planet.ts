import type { TilesStatus } from '@wayfield/protocol';
import type { Layer, TileId } from '@wayfield/world';

/** What is known of a version of the planet's map, beside its tiles. */
export type PlanetMap = NonNullable<TilesStatus['map']>;

/** Workers get their tiles from the page, which is also where loading is cancelled. */
export type FetchTile = (layer: Layer, id: TileId) => Promise<Uint8Array>;
