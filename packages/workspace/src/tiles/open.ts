import { InputError, MS_PER_DAY } from '@wayfield/trace-format';
import { checkTile, overlaps, type TileId, tileKey, type TileSet } from '@wayfield/world';
import { NONE, servicesFrom } from '../places/services.ts';
import { downloadHeights, TERRAIN_CREDIT } from '../places/terrarium.ts';
import type { WorkContext } from '../places/work-context.ts';
import { TileCache } from './cache.ts';
import { politely, SharedWork } from './requests.ts';
import { templateOrigin, tileJsonOrigin } from './server.ts';
import { type About, digestOf, type Origin, type Source, sourceOf } from './source.ts';
import { unpackTile } from './unpack.ts';

const UNDATED_LIFE_MS = 7 * MS_PER_DAY;
/** The cache's note of the server that was used last, whose tiles answer when downloads are off. */
const LATEST = 'latest';
const NO_HILLS = `Try again, or do without hills: set WAYFIELD_TERRARIUM to "${NONE}"`;

type Read = TileSet['tile'];

/** A version of one server's map, and the cache's folders for it and for its hills. */
interface Shelf {
  about: About;
  folder: string;
  hillsFolder: string | undefined;
}

const loading = new SharedWork<Uint8Array>();

/** The tiles that `WAYFIELD_TILES` names. With no network, those of them that the cache holds. */
export async function openTiles(
  context: WorkContext = { services: servicesFrom() },
): Promise<TileSet> {
  const { services, signal: opening } = context;
  const source = sourceOf(services.tiles);
  const cache = new TileCache(context);
  const hillsFolder = services.hills === NONE ? undefined : `hills-${digestOf(services.hills, 16)}`;
  const askForHills: Read = (id, signal) => downloadHeights(services.hills, id, NO_HILLS, signal);
  if (source.kind === 'file') {
    const origin = await connect(source);
    const hills = hillsFolder && through(cache, hillsFolder, askForHills);
    return tileSetOf(origin.about, (id, signal) => readChecked(origin, id, signal), hills);
  }

  const name = source.kind === 'none' ? LATEST : digestOf(source.address, 16);
  const note = await cache.read(name);
  const kept = note && (JSON.parse(new TextDecoder().decode(note.bytes)) as Shelf);
  if (source.kind === 'none') {
    if (!kept) throw switchedOff();
    const keptIn =
      (folder: string): Read =>
      async (id) =>
        (await cache.read(keyOf(folder, id)))?.bytes ?? Promise.reject(switchedOff());
    return tileSetOf(kept.about, keptIn(kept.folder), kept.hillsFolder && keptIn(kept.hillsFolder));
  }

  const reached = politely(() => connect(source, opening), opening, { once: kept !== undefined });
  let origin = await reached.catch((error: unknown) => {
    if (!kept || !(error instanceof InputError)) throw error;
  });
  const about = origin?.about ?? kept!.about;
  const shelf: Shelf = { about, folder: `${name}-${digestOf(about.version, 8)}`, hillsFolder };
  await Promise.all(
    [name, LATEST].map((key) => cache.write(key, Buffer.from(JSON.stringify(shelf)))),
  );

  const ask: Read = async (id, signal) => {
    origin ||= await connect(source, signal);
    if (origin.about.version === about.version) return readChecked(origin, id, signal);
    throw new InputError(`The map has changed to version ${origin.about.version}`, 'Load again');
  };
  return tileSetOf(
    about,
    through(cache, shelf.folder, ask, about.isUndated ? UNDATED_LIFE_MS : Infinity),
    hillsFolder && through(cache, hillsFolder, askForHills),
  );
}

function keyOf(folder: string, { z, x, y }: TileId): string {
  return `${folder}/${z}-${x}-${y}`;
}

/** Asks for what the cache lacks. What it has kept past `lifeMs` serves only if asking fails. */
function through(cache: TileCache, folder: string, ask: Read, lifeMs = Infinity): Read {
  async function load(id: TileId, signal: AbortSignal): Promise<Uint8Array> {
    const old = await cache.read(keyOf(folder, id));
    if (old && old.ageMs <= lifeMs) return old.bytes;
    try {
      const bytes = await politely(() => ask(id, signal), signal, { once: old !== undefined });
      await cache.write(keyOf(folder, id), bytes);
      return bytes;
    } catch (error) {
      if (old && error instanceof InputError) return old.bytes;
      throw error;
    }
  }
  return (id, signal) =>
    loading.join(cache.fileOf(keyOf(folder, id)), (shared) => load(id, shared), signal);
}

function switchedOff(): InputError {
  return new InputError(
    `The map is not on this machine, and WAYFIELD_TILES is "${NONE}"`,
    'Name a source of tiles there, or run "wayfield pin" on the scenario where there is one',
  );
}

async function connect(
  source: Exclude<Source, { kind: 'none' }>,
  signal?: AbortSignal,
): Promise<Origin> {
  switch (source.kind) {
    case 'tilejson':
      return tileJsonOrigin(source.address, signal);
    case 'template':
      return templateOrigin(source.address);
    case 'archive':
      return (await import('./archive.ts')).rangesOrigin(source.address, signal);
    case 'file':
      return (await import('./archive.ts')).fileOrigin(source.path);
  }
}

async function readChecked(origin: Origin, id: TileId, signal?: AbortSignal): Promise<Uint8Array> {
  const bytes = await unpackTile(await origin.read(id, signal));
  checkTile(id, bytes);
  return bytes;
}

function tileSetOf(about: About, read: Read, readHills: Read | '' | undefined): TileSet {
  const { version, credit, minZoom, maxZoom, bounds } = about;
  return {
    version,
    credit,
    minZoom,
    maxZoom,
    ...(bounds && { bounds }),
    ...(readHills && { heights: { credit: TERRAIN_CREDIT, tile: readHills } }),
    async tile(id, signal) {
      if (id.z < minZoom || id.z > maxZoom) {
        throw new InputError(
          `The tiles have zooms ${minZoom} to ${maxZoom}, and not ${id.z}`,
          'Name tiles with zooms 0 to 14 in WAYFIELD_TILES',
        );
      }
      if (bounds && !overlaps(id, bounds)) return new Uint8Array();
      return read(id, signal).catch((error: unknown) => {
        const isUnnamed = error instanceof InputError && !error.problem.includes(tileKey(id));
        throw isUnnamed ? error.within(`Tile ${tileKey(id)}`) : error;
      });
    },
  };
}
