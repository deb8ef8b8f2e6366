// Terrarium tiles: Web Mercator PNGs whose colours are metres above sea level.
import { EQUATOR_RADIUS_M, InputError, RAD_PER_DEG } from '@wayfield/trace-format';
import {
  decodeHeights,
  type ElevationModel,
  gridPoint,
  type TileId,
  tileKey,
} from '@wayfield/world';
import { cached } from './cache.ts';
import { download, fillTemplate, serviceAt } from './download.ts';
import type { WorkContext } from './work-context.ts';
import { blend } from './raster.ts';

const TILE_PIXELS = 256;
const MAX_LAT = 85.05;
const REMEDY = 'Name other tiles with WAYFIELD_TERRARIUM, or do without hills: --terrain none';
export const TERRAIN_CREDIT =
  'terrain from Mapzen, USGS, NOAA and others (github.com/tilezen/joerd/blob/master/docs/attribution.md)';

export function terrariumModel(context: WorkContext): ElevationModel {
  return {
    name: 'Terrarium, which ends at 85° of latitude,',
    credit: TERRAIN_CREDIT,
    async heightsM(places, spacingM) {
      const zoom = zoomFor(places[0]?.lat ?? 0, spacingM);
      const side = 2 ** zoom;
      const lastRow = side * TILE_PIXELS - 1;
      const tileOf = (column: number, row: number) =>
        Math.floor(row / TILE_PIXELS) * side + ((Math.floor(column / TILE_PIXELS) + side) % side);
      const sampleAll = (pixelM: (tile: number, offset: number) => number) =>
        places.map((place) => {
          if (Math.abs(place.lat) > MAX_LAT) return Number.NaN;
          const [x, y] = gridPoint(place, zoom);
          return blend(x * TILE_PIXELS, y * TILE_PIXELS, (column, unboundedRow) => {
            const row = Math.max(0, Math.min(lastRow, unboundedRow));
            const offset =
              (row % TILE_PIXELS) * TILE_PIXELS + ((column + TILE_PIXELS) % TILE_PIXELS);
            return pixelM(tileOf(column, row), offset);
          });
        });

      // A dry run tells which tiles are needed.
      const needed = new Set<number>();
      sampleAll((tile) => needed.add(tile).size);
      const tiles = new Map<number, Float32Array>();
      for (const tile of needed) {
        const message = `Downloading terrain, tile ${tiles.size + 1} of ${needed.size}`;
        context.onProgress?.({ message, share: tiles.size / needed.size });
        const id = { z: zoom, x: tile % side, y: Math.floor(tile / side) };
        const ask = () => downloadHeights(context.services.terrarium, id, REMEDY, context.signal);
        tiles.set(
          tile,
          decodeHeights((await cached(context, 'terrarium', tileKey(id), ask)).bytes),
        );
      }
      return sampleAll((tile, offset) => tiles.get(tile)![offset]!);
    },
  };
}

/** The zoom whose pixels are nearest in size to `spacingM`. */
function zoomFor(lat: number, spacingM: number): number {
  const parallelM = 2 * Math.PI * EQUATOR_RADIUS_M * Math.cos(lat * RAD_PER_DEG);
  return Math.max(0, Math.round(Math.log2(parallelM / TILE_PIXELS / spacingM)));
}

/** A PNG that is known to decode. */
export async function downloadHeights(
  template: string,
  id: TileId,
  remedy: string,
  signal: AbortSignal | undefined,
): Promise<Buffer> {
  const address = fillTemplate(template, id);
  const limits = { maxBytes: 2 ** 20, patienceMs: 10_000, limitMs: 60_000 };
  const png = await download(address, { service: 'Terrarium', remedy, signal, ...limits });
  try {
    decodeHeights(png);
    return png;
  } catch (cause) {
    const subject = serviceAt('Terrarium', address);
    throw new InputError(`${subject} sent no tile of 256 by 256 colours`, remedy, { cause });
  }
}
