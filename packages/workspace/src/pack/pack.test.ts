import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { exportPlayable } from '../export.ts';
import { loadPlayable } from '../load.ts';
import { summarizeFile } from '../summary.ts';
import { folderWith, GPX, OSM, scenarioText } from '../test-support/files.ts';
import { buildWorldFile } from '../places/index.ts';
import { MAX_ENTRIES, MAX_UNPACKED_BYTES } from './archive.ts';
import { createPack } from './create.ts';
import { unpack } from './unpack.ts';

const traceOf = async (path, options?) =>
  [...exportPlayable(await loadPlayable(path, options), 'trace')]
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const inEmptyFolder = (bytes, name = 'bug.wayfield.zip') =>
  join(folderWith({ [name]: bytes }), name);

const smallPack = async () => (await createPack(inEmptyFolder(GPX, 'walk.gpx'))).bytes;

async function packedRun() {
  const devices = [{ id: 'phone', track: '../walk.gpx' }];
  const text = scenarioText({ world: '../lane.world.json', signal: 'realistic', devices });
  const folder = folderWith({ 'lane.osm': OSM, 'walk.gpx': GPX, 'runs/a.scenario.json': text });
  await buildWorldFile(join(folder, 'lane.osm'), { output: join(folder, 'lane.world.json') });
  const source = join(folder, 'runs/a.scenario.json');
  return { source, bytes: (await createPack(source)).bytes, trace: await traceOf(source) };
}

test('a pack alone plays, simulates and unpacks to the run that was packed', async () => {
  const { bytes, trace } = await packedRun();
  const pack = inEmptyFolder(bytes);
  expect(await traceOf(pack)).toEqual(trace);
  expect(await traceOf(pack, { as: 'path' })).toEqual(trace);
  expect(await traceOf(pack, { as: 'path', seed: 2 })).not.toEqual(trace);
  expect(await traceOf(await unpack(pack))).toEqual(trace);
  expect(await summarizeFile(pack)).toMatchObject({
    kind: 'pack',
    world: 'lane',
    files: ['run.scenario.json', 'run.trace.jsonl', 'track-1.trace.jsonl', 'run.world.json'],
  });
});

test('the same run gives the same bytes, which are known under any name', async () => {
  const { source, bytes, trace } = await packedRun();
  expect(Buffer.from((await createPack(source)).bytes).equals(bytes)).toBe(true);
  expect(await traceOf(inEmptyFolder(bytes, 'download (1)'))).toEqual(trace);
});

test('a packed track gives the fixes that playing it gives', async () => {
  const track = inEmptyFolder(GPX, 'walk.txt');
  const { bytes } = await createPack(track);
  const played = async (path) => (await loadPlayable(path)).cursorAt(0).advanceTo(1e6);
  expect(await played(inEmptyFolder(bytes))).toEqual(await played(track));
  expect((await played(track)).length).toBeGreaterThan(60);
});

test('a pack zipped again inside a folder unpacks flat, without what is not ours', async () => {
  const files = unzipSync(await smallPack());
  const extra = { '.DS_Store': strToU8('x'), 'notes.sh': strToU8('x') };
  const pack = inEmptyFolder(zipSync({ bug: { ...files, ...extra } }));
  await unpack(pack);
  expect(readdirSync(join(pack, '../bug')).sort()).toEqual(Object.keys(files).sort());
});

test('unpacking never touches a folder that exists', async () => {
  const pack = inEmptyFolder(await smallPack());
  const scenario = await unpack(pack);
  writeFileSync(scenario, 'edited');
  await expect(unpack(pack)).rejects.toThrow('bug already exists');
  expect(readFileSync(scenario, 'utf8')).toBe('edited');
});

describe('a pack is refused, and nothing is written, if it', () => {
  const withFiles = (bytes, files) => zipSync({ ...unzipSync(bytes), ...files }, { level: 0 });

  function withStatedSize(bytes, sizeBytes) {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(sizeBytes, copy.lastIndexOf('PK\x01\x02') + 24);
    return copy;
  }

  function withWrongDigit(bytes) {
    const stored = Buffer.from(withFiles(bytes, {}));
    stored.write('"seed": 2', stored.indexOf('"seed": 1'));
    return stored;
  }

  const many = Array.from({ length: MAX_ENTRIES }, (_, index) => [`${index}.gpx`, strToU8('')]);
  const outward = { 'run.scenario.json': strToU8(scenarioText({ world: '../lane.world.json' })) };

  test.each([
    ['is cut short', (bytes) => bytes.subarray(0, -100), 'truncated or damaged'],
    ['has one wrong digit', withWrongDigit, 'truncated or damaged'],
    ['understates a size', (bytes) => withStatedSize(bytes, 10), 'truncated or damaged'],
    ['is too large', (bytes) => withStatedSize(bytes, MAX_UNPACKED_BYTES), '256 MiB'],
    ['has too many files', (bytes) => withFiles(bytes, Object.fromEntries(many)), '1000 files'],
    ['names a file outside itself', (bytes) => withFiles(bytes, outward), 'holds no ../lane'],
    ['is some other zip', () => zipSync({ 'a.gpx': strToU8(GPX) }), 'holds no run.scenario.json'],
  ])('%s', async (_, spoil, cause) => {
    const pack = inEmptyFolder(spoil(await smallPack()));
    await expect(loadPlayable(pack, { as: 'path' })).rejects.toThrow(cause);
    await expect(unpack(pack)).rejects.toThrow(cause);
    expect(readdirSync(join(pack, '..'))).toEqual(['bug.wayfield.zip']);
  });
});
