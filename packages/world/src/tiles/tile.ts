// The grid of web maps: at zoom z, the Mercator square is cut into 2^z columns and rows.
import { type LatLon, metresPerDegree, wrap180 } from '@wayfield/trace-format';
import type { Bounds } from '../model.ts';

/** The zoom at which OpenMapTiles has every street and building. */
export const DETAIL_ZOOM = 14;

/** Unpacked. The heaviest real tiles, in the middle of Paris, have about 1 MB. */
export const MAX_TILE_BYTES = 16 * 2 ** 20;

export interface TileId {
  z: number;
  x: number;
  y: number;
}

/** Where tiles come from. All that it answers for one version stays the same. */
export interface TileSet {
  version: string;
  credit: string;
  minZoom: number;
  maxZoom: number;
  /** If not the whole planet. Tiles beyond are empty, so a place there must be refused. */
  bounds?: Bounds;
  /** Decompressed. It is empty where the source says that nothing is there. */
  tile(id: TileId, signal?: AbortSignal): Promise<Uint8Array>;
  /** Without them, the ground is level and at sea level. */
  heights?: HeightTiles;
}

/** Terrarium PNGs. */
export type HeightTiles = Pick<TileSet, 'credit' | 'tile'>;

export function tileKey({ z, x, y }: TileId): string {
  return `${z}/${x}/${y}`;
}

/** A place in tiles from the north-west corner of the map, with fractions. */
export function gridPoint({ lat, lon }: LatLon, z: number): [x: number, y: number] {
  const down = 0.5 - Math.atanh(Math.sin((lat * Math.PI) / 180)) / (2 * Math.PI);
  return [(lon / 360 + 0.5) * 2 ** z, down * 2 ** z];
}

export function gridPlace(x: number, y: number, z: number): LatLon {
  const lat = (Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / 2 ** z))) * 180) / Math.PI;
  return { lat, lon: wrap180((x / 2 ** z - 0.5) * 360) };
}

/** Beyond 85° there are no tiles, and this is the nearest. */
export function tileAt(place: LatLon, z: number): TileId {
  const [x, y] = gridPoint(place, z);
  return { z, x: Math.floor(x) % 2 ** z, y: Math.max(0, Math.min(2 ** z - 1, Math.floor(y))) };
}

export function tileBounds({ z, x, y }: TileId): Bounds {
  const lonOf = (column: number) => (column / 2 ** z - 0.5) * 360;
  const latOf = (row: number) => gridPlace(0, row, z).lat;
  return { west: lonOf(x), south: latOf(y + 1), east: lonOf(x + 1), north: latOf(y) };
}

/** Row by row from the north-west. */
export function tilesOver({ west, south, east, north }: Bounds, z: number): TileId[] {
  const first = tileAt({ lat: north, lon: west }, z);
  const last = tileAt({ lat: south, lon: east }, z);
  const count = 2 ** z;
  const spansAll = last.x === first.x && (east < west || east - west > 360 / count);
  const columns = spansAll ? count : ((last.x - first.x + count) % count) + 1;
  return Array.from({ length: columns * (last.y - first.y + 1) }, (_, i) => ({
    z,
    x: (first.x + (i % columns)) % count,
    y: first.y + Math.floor(i / columns),
  }));
}

/** Across its middle. */
export function tileSideM({ z, x, y }: TileId): number {
  return (360 * metresPerDegree(gridPlace(x, y + 0.5, z).lat).eastM) / 2 ** z;
}

/** A box that only touches a tile, to within rounding, does not overlap it. */
export function overlaps(id: TileId, bounds: Bounds): boolean {
  const { west, south, east, north } = tileBounds(id);
  const [afterWest, beforeEast] = [east > bounds.west + 1e-6, west < bounds.east - 1e-6];
  const across = bounds.west <= bounds.east ? afterWest && beforeEast : afterWest || beforeEast;
  return across && north > bounds.south + 1e-6 && south < bounds.north - 1e-6;
}
