// A pin is some tiles of one version of the planet, in a zip. Each tile is packed alone, in a fixed
// order and with no date, so git stores little for a pin that has gained a few.
import {
  decodeText,
  InputError,
  latSchema,
  lonSchema,
  zip,
  zipEntries,
  type ZipEntry,
} from '@wayfield/trace-format';
import { z } from 'zod';
import { gridPlace, MAX_TILE_BYTES, type TileId, tileKey, type TileSet } from './tile.ts';

export const PIN_SUFFIX = '.pin.zip';

const FORMAT = 'wayfield-pin';
const VERSION = 1;
const LABEL = 'map.json';
const REPIN = 'Restore it, or make it again with "wayfield pin --refresh"';

const labelSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  map: z.object({
    version: z.string(),
    credit: z.string(),
    minZoom: z.int(),
    maxZoom: z.int(),
    bounds: z
      .object({ west: lonSchema, south: latSchema, east: lonSchema, north: latSchema })
      .optional(),
  }),
  heightsCredit: z.string().optional(),
});

export type Layer = 'tiles' | 'heights';

export interface Pin extends TileSet {
  /** By the names that `nameInPin` gives. */
  files: ReadonlyMap<string, Pick<ZipEntry, 'read'>>;
}

export class BeyondPin extends InputError {}

export function isPin(tiles: TileSet): tiles is Pin {
  return 'files' in tiles;
}

export function nameInPin(layer: Layer, id: TileId): string {
  return `${layer}/${tileKey(id)}.${layer === 'tiles' ? 'mvt' : 'png'}`;
}

/** The pin that a file has if it names none. */
export function pinBeside(path: string): string {
  return path.replace(/(\.scenario)?\.\w+(\.gz)?$/i, '') + PIN_SUFFIX;
}

export function writePin(map: TileSet, files: Map<string, Uint8Array>): Promise<Uint8Array> {
  const label = { format: FORMAT, version: VERSION, map, heightsCredit: map.heights?.credit };
  async function* entries(): AsyncGenerator<[string, Blob]> {
    yield [LABEL, new Blob([`${JSON.stringify(labelSchema.parse(label), null, 2)}\n`])];
    for (const name of [...files.keys()].sort()) {
      yield [name, new Blob([new Uint8Array(files.get(name)!)])];
    }
  }
  return zip(entries());
}

/** Errors call it `name`. */
export async function readPin(bytes: Uint8Array, name: string): Promise<Pin> {
  const damaged = (cause?: unknown): never => {
    throw new InputError(`${name} is damaged, or is no pin that this Wayfield reads`, REPIN, {
      cause,
    });
  };
  const files = new Map<string, Pick<ZipEntry, 'read'>>();
  async function readLabel() {
    for await (const { name: file, sizeBytes, read } of zipEntries(bytes)) {
      if (sizeBytes > MAX_TILE_BYTES) damaged();
      files.set(file, { read: () => read().catch(damaged) });
    }
    return labelSchema.parse(JSON.parse(decodeText(await files.get(LABEL)!.read())));
  }
  const { map, heightsCredit: credit } = await readLabel().catch(damaged);
  files.delete(LABEL);

  const from = (layer: Layer) => async (id: TileId) => {
    const file = files.get(nameInPin(layer, id));
    if (file) return file.read();
    const { lat, lon } = gridPlace(id.x + 0.5, id.y + 0.5, id.z);
    throw new BeyondPin(
      `The run needs the map round ${lat.toFixed(3)},${lon.toFixed(3)}, which its pin ${name} lacks`,
      'Run "wayfield pin" on the scenario again, or delete the pin',
    );
  };
  const heights = credit === undefined ? undefined : { credit, tile: from('heights') };
  return { ...map, files, tile: from('tiles'), heights };
}
