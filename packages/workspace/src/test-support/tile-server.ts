// A double of a tile server, with a TileJSON, a template and a PMTiles archive behind HTTP ranges.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { type TileId, tileKey, type TileSet } from '@wayfield/world';
import { PbfWriter } from 'pbf';
import { zxyToTileId } from 'pmtiles';
import { json, serve } from './service-doubles.ts';

export { country } from '../../../world/src/test-support/country.ts';
export * from '../../../world/src/test-support/vector-tiles.ts';
export { FAULTS } from './service-doubles.ts';

const WHOLE_MAP = { west: -180, south: -85.05113, east: 180, north: 85.05113 };
const LAYERS = ['building', 'place', 'transportation', 'transportation_name', 'water'];

/**
 * `url` is the TileJSON's, and `asked` lists the tiles asked for. `tileFaults` holds the faults for
 * the next requests of a tile, by its `z/x/y`. Set `tiles` to publish another version.
 */
export async function tileServer(tiles: TileSet, { key = undefined } = {}) {
  const state = { tiles, asked: [] as string[], tileFaults: {}, mostOpen: 0 };
  const query = key ? `?key=${key}` : '';
  const server = await serve(`/planet${query}`, async ({ pathname, search }, _, response) => {
    const { version, credit, minZoom, maxZoom, bounds = WHOLE_MAP } = state.tiles;
    state.mostOpen = Math.max(state.mostOpen, server.open);
    if (search !== query) return response.writeHead(403).end();
    if (pathname === '/planet') {
      return json(response, {
        tilejson: '3.0.0',
        tiles: [templateOf(version)],
        attribution: `<a href="/copyright">${credit.replaceAll('©', '&copy;')}</a>`,
        minzoom: minZoom,
        maxzoom: maxZoom,
        bounds: [bounds.west, bounds.south, bounds.east, bounds.north],
        vector_layers: LAYERS.map((id) => ({ id, fields: {} })),
      });
    }
    const [, of, ...numbers] = /^\/planet\/(.+)\/(\d+)\/(\d+)\/(\d+)\.pbf$/.exec(pathname) ?? [];
    const [z, x, y] = numbers.map(Number);
    const isOnGrid = z >= minZoom && z <= maxZoom && x < 2 ** z && y < 2 ** z;
    if (of !== version || !isOnGrid) return response.writeHead(404).end();
    state.asked.push(tileKey({ z, x, y }));
    const fault = state.tileFaults[tileKey({ z, x, y })]?.shift();
    if (fault) return fault(response);
    const bytes = await state.tiles.tile({ z, x, y });
    if (bytes.length === 0) return response.writeHead(204).end();
    response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(bytes));
  });
  const templateOf = (version: string) =>
    `${new URL(server.url).origin}/planet/${version}/{z}/{x}/{y}.pbf${query}`;
  const template = templateOf(tiles.version);
  const { url, close, faults, requests } = server;
  return Object.assign(state, { url, template, close, faults, requests });
}

/** Serves ranges of a file, as a bucket does. Set `bytes` to replace the file. */
export async function archiveServer(bytes: Uint8Array) {
  const server = await serve('/map.pmtiles', ({ pathname }, _, response) => {
    if (pathname !== '/map.pmtiles') return response.writeHead(404).end();
    const { length } = state.bytes;
    const range = /^bytes=(\d+)-(\d+)$/.exec(response.req.headers.range ?? '');
    if (!range) return response.end(state.bytes);
    const [first, last] = [Number(range[1]), Math.min(Number(range[2]), length - 1)];
    if (first >= length) return response.writeHead(416).end();
    const ETag = `"${createHash('md5').update(state.bytes).digest('hex')}"`;
    response
      .writeHead(206, { ETag, 'Content-Range': `bytes ${first}-${last}/${length}` })
      .end(state.bytes.subarray(first, last + 1));
  });
  const state = Object.assign(server, { bytes });
  return state;
}

/** A PMTiles archive of some of a set's tiles, by version 3 of the specification. */
export async function archiveOf(tiles: TileSet, ids: TileId[], metadata = {}): Promise<Buffer> {
  const all = await Promise.all(
    ids.map(async (id) => ({ at: zxyToTileId(id.z, id.x, id.y), bytes: await tiles.tile(id) })),
  );
  const entries = all.filter(({ bytes }) => bytes.length > 0).sort((a, b) => a.at - b.at);
  const packed = entries.map(({ bytes }) => gzipSync(bytes));
  const directory = new PbfWriter();
  const numbers = [
    entries.length,
    ...entries.map(({ at }, i) => at - (entries[i - 1]?.at ?? 0)),
    ...entries.map(() => 1),
    ...packed.map(({ length }) => length),
    ...entries.map((_, i) => (i === 0 ? 1 : 0)),
  ];
  for (const number of numbers) directory.writeVarint(number);
  const parts = [
    gzipSync(directory.finish()),
    gzipSync(JSON.stringify({ attribution: tiles.credit, ...metadata })),
    Buffer.alloc(0),
    Buffer.concat(packed),
  ];
  const header = Buffer.alloc(127);
  header.write('PMTiles\x03');
  let offset = header.length;
  for (const [i, { length }] of parts.entries()) {
    header.writeBigUInt64LE(BigInt(offset), 8 + 16 * i);
    header.writeBigUInt64LE(BigInt(length), 16 + 16 * i);
    offset += length;
  }
  header.set([1, 2, 2, 1, tiles.minZoom, tiles.maxZoom], 96);
  const { west, south, east, north } = tiles.bounds ?? WHOLE_MAP;
  for (const [i, degrees] of [west, south, east, north].entries()) {
    header.writeInt32LE(Math.round(degrees * 1e7), 102 + 4 * i);
  }
  return Buffer.concat([header, ...parts]);
}
