import { InputError, MS_PER_DAY } from '@wayfield/trace-format';
import {
  type Bounds,
  checkTile,
  tileBounds,
  type TileId,
  tileKey,
  type TileSet,
} from '@wayfield/world';
import { NONE, servicesFrom } from '../places/services.ts';
import type { WorkContext } from '../places/work-context.ts';
import { TileCache } from './cache.ts';
import { politely, SharedWork } from './requests.ts';
import { templateOrigin, tileJsonOrigin } from './server.ts';
import { type About, digestOf, type Origin, type Source, sourceOf } from './source.ts';
import { unpackTile } from './unpack.ts';

const UNDATED_LIFE_MS = 7 * MS_PER_DAY;
const ROUNDING_DEG = 1e-6;
/** The cache's note of the server that was used last, whose tiles answer when downloads are off. */
const LATEST = 'latest';

/** A version of one server's map, and the cache's folder for it. */
interface Shelf {
  about: About;
  folder: string;
}

const loading = new SharedWork<Uint8Array>();

/** The tiles that `WAYFIELD_TILES` names. With no network, those of them that the cache holds. */
export async function openTiles(
  context: WorkContext = { services: servicesFrom() },
): Promise<TileSet> {
  const source = sourceOf(context.services.tiles);
  if (source.kind === 'file') {
    const origin = await connect(source);
    return tileSetOf(origin.about, (id, signal) => readChecked(origin, id, signal));
  }
  const cache = new TileCache(context);
  const name = source.kind === 'none' ? LATEST : digestOf(source.address, 16);
  const kept = await cache.read(name).then((note) => note && shelfIn(note.bytes));
  const reach = (signal?: AbortSignal) => connect(source, signal);
  let origin = await (kept || source.kind === 'none'
    ? reach(context.signal).catch((error: unknown) => {
        if (!kept || !(error instanceof InputError)) throw error;
      })
    : politely(() => reach(context.signal), context.signal));
  const shelf = origin
    ? { about: origin.about, folder: `${name}-${digestOf(origin.about.version, 8)}` }
    : kept!;
  if (origin) {
    const note = Buffer.from(JSON.stringify(shelf));
    await Promise.all([name, LATEST].map((key) => cache.write(key, note)));
  }

  async function download(id: TileId, signal: AbortSignal): Promise<Uint8Array> {
    origin ||= await reach(signal);
    if (origin.about.version === shelf.about.version) return readChecked(origin, id, signal);
    throw new InputError(`The map has changed to version ${origin.about.version}`, 'Load again');
  }

  async function load(key: string, id: TileId, signal: AbortSignal): Promise<Uint8Array> {
    const old = await cache.read(key);
    if (old && !(shelf.about.isUndated && old.ageMs > UNDATED_LIFE_MS)) return old.bytes;
    try {
      const ask = () => download(id, signal);
      const bytes = await (old || source.kind === 'none' ? ask() : politely(ask, signal));
      await cache.write(key, bytes);
      return bytes;
    } catch (error) {
      if (old && error instanceof InputError) return old.bytes;
      throw error;
    }
  }

  return tileSetOf(shelf.about, (id, signal) => {
    const key = `${shelf.folder}/${id.z}-${id.x}-${id.y}`;
    return loading.join(cache.fileOf(key), (shared) => load(key, id, shared), signal);
  });
}

function shelfIn(note: Uint8Array): Shelf {
  return JSON.parse(new TextDecoder().decode(note)) as Shelf;
}

async function connect(source: Source, signal?: AbortSignal): Promise<Origin> {
  switch (source.kind) {
    case 'tilejson':
      return tileJsonOrigin(source.address, signal);
    case 'template':
      return templateOrigin(source.address);
    case 'archive':
      return (await import('./archive.ts')).rangesOrigin(source.address, signal);
    case 'file':
      return (await import('./archive.ts')).fileOrigin(source.path);
    case 'none':
      throw new InputError(
        `The map is not on this machine, and WAYFIELD_TILES is "${NONE}"`,
        'Name a source of tiles there, or run "wayfield pin" on the scenario where there is one',
      );
  }
}

async function readChecked(origin: Origin, id: TileId, signal?: AbortSignal): Promise<Uint8Array> {
  const bytes = await unpackTile(await origin.read(id, signal));
  checkTile(id, bytes);
  return bytes;
}

function tileSetOf(about: About, read: TileSet['tile']): TileSet {
  const { version, credit, minZoom, maxZoom, bounds } = about;
  return {
    version,
    credit,
    minZoom,
    maxZoom,
    ...(bounds && { bounds }),
    async tile(id, signal) {
      if (id.z < minZoom || id.z > maxZoom) {
        throw new InputError(
          `The tiles have zooms ${minZoom} to ${maxZoom}, and not ${id.z}`,
          'Name tiles with zooms 0 to 14 in WAYFIELD_TILES',
        );
      }
      if (bounds && !touches(id, bounds)) return new Uint8Array();
      return read(id, signal).catch((error: unknown) => {
        const isUnnamed = error instanceof InputError && !error.problem.includes(tileKey(id));
        throw isUnnamed ? error.within(`Tile ${tileKey(id)}`) : error;
      });
    },
  };
}

/** A tile that shares only an edge with the box, as rounded in an archive, lies outside it. */
function touches(id: TileId, { west, south, east, north }: Bounds): boolean {
  const tile = tileBounds(id);
  const [isEastOfWest, isWestOfEast] = [
    tile.east > west + ROUNDING_DEG,
    tile.west < east - ROUNDING_DEG,
  ];
  const inColumns = west <= east ? isEastOfWest && isWestOfEast : isEastOfWest || isWestOfEast;
  return inColumns && tile.north > south + ROUNDING_DEG && tile.south < north - ROUNDING_DEG;
}
