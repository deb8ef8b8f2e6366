import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportPlayable } from './export.ts';
import { loadPlayable } from './load.ts';
import { createPack } from './pack/create.ts';
import { Pack } from './pack/pack.ts';
import { playedEvents } from './playable.ts';
import { summarizeFile } from './summary.ts';
import { buildWorldFile } from './places/index.ts';
import { folderWith, GPX, OSM, scenario, scenarioText } from './test-support/files.ts';
import { Workspace } from './workspace.ts';
import { loadWorld } from './worlds.ts';

const typesIn = (playable) => new Set([...playable.events()].map(({ type }) => type));

async function folderWithWorld(files = {}) {
  const folder = folderWith({ 'lane.osm': OSM, ...files });
  await buildWorldFile(join(folder, 'lane.osm'), { output: join(folder, 'lane.world.json.gz') });
  return folder;
}

test('finds the world and the track relative to the scenario, whatever that is called', async () => {
  const devices = [{ id: 'phone', track: 'walk.gpx' }];
  const folder = await folderWithWorld({
    'walks/a.json': `\uFEFF${scenarioText({ world: '../lane.world.json.gz', devices })}`,
    'walks/walk.gpx': GPX,
  });
  const playable = await loadPlayable(join(folder, 'walks/a.json'));
  expect(playable.header.world?.name).toBe('lane');
  expect([...playable.events()].find(({ type }) => type === 'truth')).toMatchObject({ lat: 10 });
});

test('a bundled world is found in any letter case', async () => {
  const folder = await folderWithWorld({ 'a.scenario.json': scenarioText({ world: 'Helsinki' }) });
  const playable = await loadPlayable(join(folder, 'a.scenario.json'));
  expect(playable.header.world?.name).toBe('helsinki');
});

test("options replace the scenario's own settings", async () => {
  const folder = await folderWithWorld({ 'a.scenario.json': scenarioText({ world: 'missing' }) });
  const path = join(folder, 'a.scenario.json');
  await expect(loadPlayable(path)).rejects.toThrow(
    'no world called "missing". Use earth, helsinki',
  );

  const world = join(folder, 'lane.world.json.gz');
  const walk = await loadPlayable(path, { world, seed: 7, signal: 'realistic' });
  expect(walk.header).toMatchObject({ seed: 7, signal: 'realistic', world: { name: 'lane' } });
  const ride = await loadPlayable(path, { world, mode: 'bike' });
  expect(ride.durationMs).toBeLessThan(walk.durationMs / 2);
});

test('a track is played as recorded, unless it is to be a path', async () => {
  const path = join(folderWith({ 'walk.gpx': GPX }), 'walk.gpx');
  const recorded = await loadPlayable(path, { seed: 2 });
  expect(typesIn(recorded)).toEqual(new Set(['fix']));
  expect(recorded.notices.join()).toContain('--seed does not change a recording');
  expect(typesIn(await loadPlayable(path, { as: 'path' }))).toContain('sky');
});

test('a trace as a path is followed where the device truly was', async () => {
  const noisy = await loadPlayable('a.scenario.json', {
    scenario: scenario({ signal: 'realistic' }),
  });
  const folder = folderWith({ run: gzipSync([...exportPlayable(noisy, 'trace')].join('')) });
  const again = await loadPlayable(join(folder, 'run'), { as: 'path', signal: 'perfect' });
  const fixes = [...again.events()].filter((event) => event.type === 'fix');
  expect(new Set(fixes.map(({ lon }) => lon))).toEqual(new Set([20]));
});

test.each([
  ['world', { world: '../lane.world.json.gz' }],
  ['track', { devices: [{ id: 'phone', track: '../walk.gpx' }] }],
  ['orbits', { orbits: '../gps.tle' }],
])("a scenario's %s stays inside the workspace", async (_, changes) => {
  const files = { 'walk.gpx': GPX, 'gps.tle': '', 'in/a.scenario.json': scenarioText(changes) };
  const workspace = await Workspace.open(join(await folderWithWorld(files), 'in'));
  const loading = loadPlayable('a.scenario.json', {}, (path) => workspace.locate(path));
  await expect(loading).rejects.toThrow('leads outside the workspace');
});

test('a world is read once, and again when its file changes', async () => {
  const folder = await folderWithWorld();
  const output = join(folder, 'lane.world.json.gz');
  const first = await loadWorld(output, 'lane');
  expect(await loadWorld(output, 'lane')).toBe(first);
  await buildWorldFile(join(folder, 'lane.osm'), { output, seed: 9 });
  expect((await loadWorld(output, 'lane')).data.seed).toBe(9);
});

test('sums up each kind of file', async () => {
  const run = await loadPlayable('a.scenario.json', { scenario: scenario() });
  const folder = await folderWithWorld({
    'walk.gpx': GPX,
    'a.scenario.json': scenarioText(),
    'a.trace.jsonl': [...exportPlayable(run, 'trace')].join(''),
  });
  const summary = (name) => summarizeFile(join(folder, name));
  const walk = { start: { lat: 10, lon: 20 }, lengthM: 111 };
  const points = Math.floor(run.durationMs / 1000) + 1;

  expect(await summary('walk.gpx')).toMatchObject({ kind: 'track', points: 2, ...walk });
  expect(await summary('a.trace.jsonl')).toMatchObject({ kind: 'trace', points, ...walk });
  expect(await summary('a.scenario.json')).toMatchObject({ kind: 'scenario', waypoints: 2 });
  expect(await summary('lane.world.json.gz')).toMatchObject({
    kind: 'world',
    buildings: 1,
    streets: 1,
  });
});

test('`as` decides how the devices of a scenario follow their tracks', async () => {
  const following = (as) => scenarioText({ devices: [{ id: 'phone', track: 'walk.gpx', as }] });
  const folder = folderWith({
    'path.json': following(),
    'own.json': following('recorded'),
    'route.json': scenarioText(),
    'walk.gpx': GPX,
  });
  const load = (name, options?) => loadPlayable(join(folder, name), options);
  const eventsOf = async (name, options?) => [...(await load(name, options)).events()];
  const own = [...playedEvents(await load('walk.gpx'))];
  expect(await eventsOf('path.json', { as: 'recorded' })).toEqual(own);
  expect(await eventsOf('own.json', { simulate: true })).toEqual(own);
  expect(await eventsOf('own.json', { as: 'path' })).toEqual(await eventsOf('path.json'));
  expect((await load('route.json', { as: 'recorded' })).notices.join()).toMatch('changes nothing');
});

test.each([
  [`// mine\n${scenarioText()}`, 'Line 1 has a comment'],
  [Buffer.from(scenarioText(), 'utf16le'), /not UTF-8.*UTF-16/],
  [Buffer.from(`\ufeff${scenarioText()}`, 'utf16le'), /not UTF-8.*UTF-16/],
])('a scenario that is no plain JSON is told why: %#', async (contents, cause) => {
  const folder = folderWith({ 'a.scenario.json': contents });
  await expect(loadPlayable(join(folder, 'a.scenario.json'))).rejects.toThrow(cause);
});

test('what a span leaves out of a track stays out of its pack', async () => {
  const rows = [1, 2].flatMap((day) =>
    [0, 1].map((s) => `2025-06-0${day}T10:00:0${s}Z,${day}3.7,20`),
  );
  const path = join(folderWith({ 'log.csv': `time,lat,lon\n${rows.join('\n')}` }), 'log.csv');
  const { files } = await Pack.open(
    (await createPack(path, { since: '2025-06-02' })).bytes,
    'pack',
  );
  const text = String(Buffer.concat([...files.values()]));
  expect([text.includes('13.7'), text.includes('23.7')]).toEqual([false, true]);
});
