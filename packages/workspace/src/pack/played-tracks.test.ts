import { join } from 'node:path';
import { readWorld } from '@wayfield/world';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadPlayable } from '../load.ts';
import { buildWorldFile } from '../places/index.ts';
import { folderWith, scenarioText } from '../test-support/files.ts';
import { createPack } from './create.ts';

// Ten minutes due north, of which the fifth is played. All that is called "secret" is not.
const SECONDS = [...Array(600).keys()].filter((second) => second < 270 || second > 280);
const latAt = (second) => +(10 + second / 11_000).toFixed(9);
const timeAt = (second) =>
  new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString().replace('Z', '+03:00');
const MINUTE = { fromS: 240, toS: 300 };
const VAN = { track: 'fleet.csv', reading: { device: 'secret-van' } };

const gpxPoint = (second) =>
  `<trkpt lat="${latAt(second)}" lon="20.00003"><ele>5</ele><time>${timeAt(second)}</time><hdop>3</hdop><cmt>secret</cmt></trkpt>`;
const traceLine = (device, lon, second) =>
  JSON.stringify({
    type: 'fix',
    device,
    timeMs: second * 1000,
    provider: 'fused',
    lat: latAt(second),
    lon,
  });
const street = (id, name, from, to) =>
  `<node id="${id}1" lat="${latAt(from)}" lon="20"/><node id="${id}2" lat="${latAt(to)}" lon="20"/>
  <way id="${id}"><nd ref="${id}1"/><nd ref="${id}2"/><tag k="highway" v="residential"/><tag k="name" v="${name}"/></way>`;

const FILES = {
  'secret.gpx': `<gpx version="1.1"><metadata><name>secret</name></metadata><wpt lat="10" lon="20"/>
    <trk><trkseg>${SECONDS.map(gpxPoint).join('')}</trkseg></trk></gpx>`,
  'fleet.csv': [
    'time,device,lat,lon,driver',
    ...SECONDS.flatMap((second) => [
      `${timeAt(second)},secret-van,${latAt(second)},20,secret`,
      `${timeAt(second)},secret-car,${latAt(second) + 1},20,secret`,
    ]),
  ].join('\n'),
  'two.trace.jsonl': [
    '{"format":"wayfield-trace","version":1,"start":"2026-01-01T00:00:00Z","world":{"name":"secret","hash":"0"}}',
    ...SECONDS.flatMap((second) => [traceLine('a', 20, second), traceLine('secret', 21, second)]),
  ].join('\n'),
  'plan.csv': ['lat,lon', ...SECONDS.map((second) => `${latAt(second)},20`)].join('\n'),
  'secret.osm': `<osm version="0.6">${street(1, 'secret', 0, 20)}${street(2, 'High Street', 200, 340)}</osm>`,
};

async function packed(device, more = {}) {
  const devices = [{ id: 'phone', mode: 'bike', ...device }];
  const text = scenarioText({ signal: 'realistic', devices, ...more });
  const folder = folderWith({ ...FILES, 'a.scenario.json': text });
  await buildWorldFile(join(folder, 'secret.osm'), { output: join(folder, 'secret.world.json') });
  const source = join(folder, 'a.scenario.json');
  const { bytes, notices } = await createPack(source);
  const files = unzipSync(bytes);
  const pack = join(folderWith({ 'a.wayfield.zip': bytes }), 'a.wayfield.zip');
  const all = Object.entries(files).reduce((sum, [name, file]) => sum + name + strFromU8(file), '');
  return { source, pack, files, notices, all };
}

async function runOf(path, options?) {
  const run = await loadPlayable(path, options);
  const events = JSON.parse(JSON.stringify([...run.events()]));
  return { startMs: Date.parse(run.header.start), events };
}

test.each([
  ['a stretch of a path', { track: 'secret.gpx', ...MINUTE }],
  ['a stretch as it was recorded', { track: 'secret.gpx', as: 'recorded', ...MINUTE }],
  ['a span of time', { track: 'secret.gpx', reading: { since: '00:04:00', until: '00:05:00' } }],
  ['one device of a table', { ...VAN, ...MINUTE }],
  ['one device of a trace', { track: 'two.trace.jsonl', as: 'recorded', ...MINUTE }],
  ['a plan', { track: 'plan.csv', speedMps: 10, ...MINUTE }],
  [
    'a path that is left by steering',
    { track: 'secret.gpx', fromS: 240 },
    { steering: [{ device: 'phone', inputs: [{ atS: 50.5, release: true }] }] },
  ],
])('of %s nothing else is packed, and the pack gives the same run', async (_, device, more?) => {
  const { source, pack, all } = await packed(device, more);
  expect(all).not.toContain('secret');
  const latitudes = [...all.matchAll(/"lat": ?([\d.]+)/g)].map(([, lat]) => +lat);
  expect(Math.min(...latitudes)).toBeGreaterThan(latAt(235));
  expect(Math.max(...latitudes)).toBeLessThan(latAt(305));
  const run = await runOf(source);
  expect(await runOf(pack)).toEqual(run);
  expect(await runOf(pack, { simulate: true })).toEqual(run);
});

test('a world that reaches the rest of the recording is cut, and the trace stays', async () => {
  const world = 'secret.world.json';
  const { source, pack, all, files, notices } = await packed({ ...VAN, ...MINUTE }, { world });
  expect(all).not.toContain('secret');
  expect(all).toContain('High Street');
  expect(notices.join()).toContain('The world is cut');
  expect((await loadPlayable(pack)).header.world.hash).toBe(
    readWorld(files['run.world.json']).hash,
  );
  expect(await runOf(pack)).toEqual(await runOf(source));
});

test('a recording that is played whole keeps its world, and snaps as it did', async () => {
  const device = { track: 'secret.gpx', snap: true };
  const { source, pack } = await packed(device, { world: 'secret.world.json', signal: 'perfect' });
  expect(await runOf(pack, { simulate: true })).toEqual(await runOf(source));
});
