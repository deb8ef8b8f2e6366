import type { MapPiece } from '../model.ts';
import { once } from '../once.ts';
import { areasOf } from './areas.ts';
import { buildingsOf } from './buildings.ts';
import { Layers } from './layers.ts';
import { namesOf } from './names.ts';
import { streetsOf } from './streets.ts';
import type { TileId } from './tile.ts';

/** An OpenMapTiles tile of any zoom, on level ground. Each list is decoded when it is first read. */
export function readTile(id: TileId, bytes: Uint8Array): MapPiece {
  const layers = new Layers(id, bytes);
  const buildings = once(() => buildingsOf(layers));
  const streets = once(() => streetsOf(layers).streets);
  const areas = once(() => areasOf(layers));
  const names = once(() => namesOf(layers));
  return {
    get buildings() {
      return buildings();
    },
    get streets() {
      return streets();
    },
    get areas() {
      return areas();
    },
    get landmarks() {
      return names().venues;
    },
    get streetNames() {
      return names().streetNames;
    },
    get otherNames() {
      return names().otherNames;
    },
  };
}
