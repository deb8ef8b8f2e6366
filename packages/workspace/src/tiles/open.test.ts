import { readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '@wayfield/trace-format';
import { boundsAround, tileAt, tileKey, tilesOver } from '@wayfield/world';
import { describe, expect, test } from 'vitest';
import { servicesFrom } from '../places/services.ts';
import { folderWith } from '../test-support/files.ts';
import { forTest } from '../test-support/services.ts';
import {
  archiveOf,
  archiveServer,
  country,
  FAULTS,
  tileServer,
  writeTile,
} from '../test-support/tile-server.ts';
import { diagnoseTiles } from './diagnose.ts';
import { openTiles } from './open.ts';
import { MOST_REQUESTS } from './requests.ts';

const { tiles: planet, townAt } = country({ columns: 1, rows: 1 });
const { centre } = townAt(0, 0);
const ID = tileAt(centre, 14);
const TILE = Buffer.from(await planet.tile(ID));
const bounds = boundsAround([centre], 4000);
const AROUND = tilesOver(bounds, 14);
const ARCHIVE = await archiveOf({ ...planet, bounds }, AROUND);

async function setUp(options = {}, settings = {}) {
  const server = forTest(await tileServer(planet, options));
  const cache = folderWith();
  const open = (tiles = server.url) =>
    openTiles({ services: servicesFrom({ tiles, cache, ...settings }) });
  const files = () =>
    readdirSync(cache, { recursive: true })
      .filter((name) => /-\d+\.gz$/.test(name))
      .map((name) => join(cache, name));
  return { server, open, files };
}

const isTheTile = async (tiles) => TILE.equals(await tiles.tile(ID));
const answer = (bytes, headers?) => (response) => response.writeHead(200, headers).end(bytes);
const archiveFile = (bytes = ARCHIVE) => join(folderWith({ 'a.pmtiles': bytes }), 'a.pmtiles');

test('every kind of source gives the same tiles, and an archive one version', async () => {
  const { server, open } = await setUp();
  const bucket = forTest(await archiveServer(ARCHIVE));
  const settings = [server.url, server.template, bucket.url, archiveFile()];
  const sets = await Promise.all(settings.map(open));
  for (const tiles of sets) {
    expect(await isTheTile(tiles)).toBe(true);
    expect(await tiles.tile(AROUND[0])).toHaveLength(0);
    expect(tiles.credit).toBe('© OpenMapTiles © OpenStreetMap contributors');
    await expect(tiles.tile({ ...ID, z: 15 })).rejects.toThrow(/zooms 0 to 14, and not 15/);
  }
  const versions = sets.map(({ version }) => version);
  expect(versions).toEqual([planet.version, planet.version, versions[3], versions[2]]);
  expect(sets.map((tiles) => tiles.bounds?.north)).toEqual([
    undefined,
    undefined,
    bounds.north,
    bounds.north,
  ]);
});

test('beyond its bounds a source is not asked', async () => {
  const { server, open } = await setUp();
  server.tiles = { ...planet, bounds };
  expect(await (await open()).tile({ ...ID, x: ID.x + 9 })).toHaveLength(0);
  expect(server.asked).toEqual([]);
});

test('tiles are asked for a few at a time, each once', async () => {
  const { server, open } = await setUp();
  const sets = [await open(), await open()];
  await Promise.all(sets.flatMap((tiles) => AROUND.map((id) => tiles.tile(id))));
  await (await open()).tile(ID);
  expect(server.asked.sort()).toEqual(AROUND.map(tileKey).sort());
  expect(server.mostOpen).toBeLessThanOrEqual(MOST_REQUESTS);
  expect(new Set(server.requests.map(({ socket }) => socket)).size).toBeLessThan(AROUND.length);
});

test('a request ends when the last who wants it leaves', async () => {
  const { server, open } = await setUp();
  const tiles = await open();
  let held;
  server.tileFaults[tileKey(ID)] = [(response) => (held = response)];
  const controllers = [new AbortController(), new AbortController()];
  const [first, second] = controllers.map(({ signal }) => tiles.tile(ID, signal));
  await expect.poll(() => held).toBeDefined();
  controllers[0].abort('first');
  await expect(first).rejects.toBe('first');
  expect(held.closed).toBe(false);
  controllers[1].abort('second');
  await expect(second).rejects.toBe('second');
  await expect.poll(() => held.closed).toBe(true);
  expect(await isTheTile(tiles)).toBe(true);
});

describe('the cache', () => {
  test('answers with no network and with downloads off, and says what it lacks', async () => {
    const { server, open } = await setUp();
    await expect(open('none')).rejects.toThrow(/WAYFIELD_TILES is "none".*wayfield pin/);
    await (await open()).tile(ID);
    server.close();
    for (const setting of [server.url, 'none']) {
      const tiles = await open(setting);
      expect([tiles.version, await isTheTile(tiles)]).toEqual([planet.version, true]);
      await expect(tiles.tile(AROUND[0])).rejects.toThrow(/^Tile 14.*(cannot be reached|"none")/);
    }
  });

  test('never mixes versions', async () => {
    const { server, open } = await setUp();
    await (await open()).tile(ID);
    server.faults.push(FAULTS.status(503));
    const old = await open();
    server.tiles = { ...planet, version: '20260119_001001_pt', tile: async () => new Uint8Array() };
    expect(await (await open()).tile(ID)).toHaveLength(0);
    expect(await isTheTile(old)).toBe(true);
    await expect(old.tile(AROUND[0])).rejects.toThrow(/changed to version 20260119/);
  });

  test('asks again for a damaged tile, and after a week for an undated one', async () => {
    const { server, open, files } = await setUp();
    server.tiles = { ...planet, version: 'v' };
    const tiles = await open();
    await tiles.tile(ID);
    truncateSync(files()[0], 100);
    expect(await isTheTile(tiles)).toBe(true);
    utimesSync(files()[0], 0, 0);
    server.faults.push(FAULTS.status(500));
    for (let i = 0; i < 3; i++) expect(await isTheTile(tiles)).toBe(true);
    expect(server.asked).toHaveLength(3);
  });

  test('stays within its size, and keeps what is used', async () => {
    const { server, open, files } = await setUp({}, { tileCacheMb: 0.1 });
    const tiles = await open();
    for (let x = 0; x < 60; x++) {
      await tiles.tile(ID);
      await tiles.tile({ ...ID, x });
      const bytes = files().map((file) => 4096 * Math.ceil(statSync(file).size / 4096));
      expect(bytes.reduce((a, b) => a + b)).toBeLessThanOrEqual(0.1 * 2 ** 20);
    }
    expect(server.asked).toHaveLength(61);
  });

  test('may be unwritable', async () => {
    const { server } = await setUp();
    const notices = [];
    const services = servicesFrom({ tiles: server.url, cache: archiveFile() });
    const tiles = await openTiles({ services, onNotice: (notice) => notices.push(notice) });
    expect(await isTheTile(tiles)).toBe(true);
    expect(notices).toEqual([expect.stringMatching(/cannot be written/)]);
  });
});

test('a bad tile is tried three times, explained and not kept', async () => {
  const { server, open, files } = await setUp({ key: 'hush1234' });
  const bomb = gzipSync(Buffer.alloc(17 * 2 ** 20));
  const gzip = { 'Content-Encoding': 'gzip' };
  const foreign = writeTile([{ layer: 'roads', tags: {}, point: centre }], ID);
  const cases = [
    [FAULTS.status(404), /404 Not Found.*204 for an empty tile/],
    [FAULTS.status(503), /503/],
    [FAULTS.breakOff, /broke off/],
    [answer(gzipSync(TILE).subarray(0, 11), gzip), /broke off/],
    [answer(gzipSync(TILE).subarray(0, -4)), /cut off/],
    [answer(TILE.subarray(0, -100)), /cut off/],
    [answer(bomb, gzip), /sent over 16 MB/],
    [answer(bomb), /unpacks to over 16 MB/],
    [answer('<html>Log in to use this network</html>'), /tile/i],
    [answer(foreign), /OpenMapTiles/],
  ] as const;
  const tiles = await open();
  const ids = cases.map((_, i) => ({ ...ID, x: ID.x + i }));
  const errors = await Promise.all(
    cases.map(([fault], i) => {
      server.tileFaults[tileKey(ids[i])] = [fault, fault, fault];
      return tiles.tile(ids[i]).catch((error) => error);
    }),
  );
  for (const [i, error] of errors.entries()) {
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(cases[i][1]);
    expect(error.message).toContain(tileKey(ids[i]));
    expect(error.message).not.toContain('hush');
  }
  expect([server.asked.length, files()]).toEqual([3 * cases.length, []]);
  server.tileFaults[tileKey(ID)] = [FAULTS.breakOff];
  expect(await isTheTile(tiles)).toBe(true);
});

test('a source that is wrong is named for what it is', async () => {
  const { server, open } = await setUp();
  const refusal = (setting: string) => expect(open(setting)).rejects;
  await refusal('https://maps.invalid/{z}/{x}.pbf?key=hush').toThrow(/^WAYFIELD_TILES names no/);
  await refusal('/nowhere/a.pmtiles').toThrow(/WAYFIELD_TILES names: there is no such file/);
  await refusal(archiveFile(Buffer.from('SQLite format 3'))).toThrow(/pmtiles convert/);
  await refusal(archiveFile(ARCHIVE.subarray(0, 60))).toThrow(/cut off/);
  const layers = { vector_layers: [{ id: 'roads' }] };
  await refusal(archiveFile(await archiveOf(planet, [ID], layers))).toThrow(/another schema/);
  await refusal(`${server.url}?key=wrong`).toThrow(/answered 403/);
  expect(server.requests).toHaveLength(1);
  server.faults.push(...Array(3).fill(answer('{"version":8,"layers":[]}')));
  await refusal(server.url).toThrow(/no TileJSON.*not of a style/);
});

test('an archive that is cut off or replaced gives no wrong tile', async () => {
  const { open } = await setUp();
  const whole = await archiveOf(planet, [ID]);
  await expect((await open(archiveFile(whole.subarray(0, -1)))).tile(ID)).rejects.toThrow(
    /cut off/,
  );
  const [file, bucket] = [archiveFile(), forTest(await archiveServer(ARCHIVE))];
  const sets = [await open(file), await open(bucket.url)];
  writeFileSync(file, (bucket.bytes = Buffer.concat([whole, ARCHIVE])));
  for (const tiles of sets) await expect(tiles.tile(ID)).rejects.toThrow(/replaced/);
});

test('the doctor names the source without its key, and asks no server', async () => {
  const { server } = await setUp({ key: 'hush1234' });
  const said = async (tiles) => Object.values((await diagnoseTiles({ tiles }))[0]).join('; ');
  expect(await said(server.url)).toMatch(/^tiles; from 127.0.0.1:\d+, with up to 500 MB/);
  expect(await said(archiveFile())).toMatch(/version pmtiles-\w+, zooms 0 to 14, covering 1\.9/);
  expect(await said('/nowhere.pmtiles')).toMatch(/no such file; Check the path$/);
  expect(server.requests).toEqual([]);
});
