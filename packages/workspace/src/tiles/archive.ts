// A PMTiles archive, on disk or behind HTTP ranges.
import { open } from 'node:fs/promises';
import { InputError } from '@wayfield/trace-format';
import { MAX_TILE_BYTES } from '@wayfield/world';
import { Compression, PMTiles, ResolvedValueCache, TileType } from 'pmtiles';
import { explainFileError } from '../errors.ts';
import { serviceAt } from '../places/download.ts';
import {
  boundsOf,
  checkLayers,
  creditOf,
  dayOf,
  metadataSchema,
  OTHER_SCHEMA,
} from './metadata.ts';
import { askServer, digestOf, type Origin, SERVICE } from './source.ts';
import { unpackTile } from './unpack.ts';

/** The header and the root directory lie within these, by the specification. */
const HEAD_BYTES = 16_384;
const KEPT_DIRECTORIES = 100;

/** `stamp` changes when the archive is replaced. */
type ReadRange = (
  offset: number,
  length: number,
  signal?: AbortSignal,
) => Promise<{ bytes: Uint8Array; stamp: string }>;

export function fileOrigin(path: string): Promise<Origin> {
  return archiveOrigin(path, async (offset, length) => {
    let file;
    try {
      file = await open(path);
      const { size, mtimeMs } = await file.stat();
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset);
      return { bytes: buffer.subarray(0, bytesRead), stamp: `${size} ${mtimeMs}` };
    } catch (error) {
      throw explainFileError(error, `${path}, which WAYFIELD_TILES names`, 'read');
    } finally {
      await file?.close();
    }
  });
}

export function rangesOrigin(address: string, opening?: AbortSignal): Promise<Origin> {
  const readRange: ReadRange = async (offset, length, signal) => {
    let stamp = '';
    const bytes = await askServer(address, {
      signal,
      headers: { Range: `bytes=${offset}-${offset + length - 1}` },
      onHead({ statusCode, headers }) {
        if (statusCode !== 206) {
          throw new InputError(
            `${serviceAt(SERVICE, address)} does not answer requests for a range of bytes`,
            'Download the PMTiles file, and name that in WAYFIELD_TILES',
          );
        }
        stamp = `${String(headers['content-range']).split('/')[1]} ${headers.etag}`;
      },
    });
    return { bytes, stamp };
  };
  return archiveOrigin(serviceAt('The archive', address), readRange, opening);
}

async function archiveOrigin(
  name: string,
  read: ReadRange,
  opening?: AbortSignal,
): Promise<Origin> {
  const head = await read(0, HEAD_BYTES, opening);
  if (!Buffer.from(head.bytes).subarray(0, 8).equals(Buffer.from('PMTiles\x03'))) {
    throw new InputError(
      `${name} is no PMTiles archive of version 3`,
      'Make one with Planetiler, or from MBTiles with "pmtiles convert"',
    );
  }
  const damaged = (cause?: unknown) =>
    cause instanceof InputError
      ? cause
      : new InputError(`${name} is cut off or damaged`, 'Copy or make it again', { cause });

  async function getBytes(offset: number, length: number, signal?: AbortSignal) {
    if (offset === 0) return { data: new Uint8Array(head.bytes).buffer };
    if (length > MAX_TILE_BYTES) {
      throw new InputError(
        `${name} has a part of over ${MAX_TILE_BYTES / 2 ** 20} MB`,
        OTHER_SCHEMA,
      );
    }
    const { bytes, stamp } = await read(offset, length, signal);
    if (stamp !== head.stamp)
      throw new InputError(`${name} was replaced while in use`, 'Load again');
    if (bytes.length !== length) throw damaged();
    return { data: new Uint8Array(bytes).buffer };
  }

  async function decompress(data: ArrayBuffer, compression: Compression): Promise<ArrayBuffer> {
    if (compression > Compression.Gzip) {
      throw new InputError(`${name} is not packed with gzip`, 'Make it again with gzip');
    }
    return new Uint8Array(await unpackTile(new Uint8Array(data))).buffer;
  }

  // The library's default cache would remember a failure for good.
  const directories = new ResolvedValueCache(KEPT_DIRECTORIES, undefined, decompress);
  const archive = new PMTiles({ getKey: () => name, getBytes }, directories, decompress);
  try {
    const header = await archive.getHeader();
    if (header.tileType !== TileType.Mvt) {
      throw new InputError(`${name} holds no Mapbox vector tiles`, OTHER_SCHEMA);
    }
    const metadata = metadataSchema.parse(await archive.getMetadata());
    checkLayers(metadata, name);
    const { minZoom, maxZoom, minLon: west, minLat: south, maxLon: east, maxLat: north } = header;
    return {
      about: {
        version: `${dayOf(metadata) ?? 'pmtiles'}-${digestOf(head.bytes, 8)}`,
        credit: creditOf(metadata),
        minZoom,
        maxZoom,
        bounds: boundsOf({ west, south, east, north }),
      },
      // An archive leaves out its empty tiles, so a gap is no fault.
      read: ({ z, x, y }, signal) =>
        archive.getZxy(z, x, y, signal).then(
          (tile) => new Uint8Array(tile?.data ?? new ArrayBuffer(0)),
          (error: unknown) => Promise.reject(signal?.reason ?? damaged(error)),
        ),
    };
  } catch (error) {
    throw opening?.reason ?? damaged(error);
  }
}
