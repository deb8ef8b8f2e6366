import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readWorld } from '@wayfield/world';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createPack } from '../pack/create.ts';
import { trimWorld } from '../pack/trim-world.ts';
import { servicesFrom } from '../places/services.ts';
import { buildWorldFile } from '../places/world-files.ts';
import { summarizeFile } from '../summary.ts';
import { folderWith, OSM, scenarioText } from '../test-support/files.ts';
import { surveyWorldFile } from './world-file.ts';

const WORLD = 'town.world.json';
const SCANS = `bssid,ssid,lat,lon,rssi
a4:00:00:00:00:01,Smith family,10.0005,20,-50
a4:00:00:00:00:01,Smith family,10.0009,20,-70`;
const UNPLACED = `timestamp,device_id,bssid,ssid,security,frequency,rssi,label
1700000005000,phone,a4:00:00:00:00:02,Lab,[ESS],2412,-60,`;

async function setUp(files, options = {}) {
  const folder = folderWith({ 'town.osm': OSM, 'scans.csv': SCANS, ...files });
  const at = (name) => join(folder, name);
  const survey = options.survey?.map(at);
  const notices = await buildWorldFile(at('town.osm'), { ...options, survey, output: at(WORLD) });
  const add = (names, more = {}) =>
    surveyWorldFile(
      at(WORLD),
      names.map(at),
      { ...more, output: at(WORLD) },
      { services: servicesFrom() },
    );
  return { at, folder, notices, add, world: () => readWorld(readFileSync(at(WORLD))) };
}

test('a survey gives the same world at the build as when it is added later', async () => {
  const [built, later] = [await setUp({}, { survey: ['scans.csv'] }), await setUp({})];
  expect(await later.add(['scans.csv'])).toEqual([expect.stringMatching(/^Added 1 access point/)]);
  expect(later.world().hash).toBe(built.world().hash);
  expect(built.world().data.measurements['a4:00:00:00:00:01']).toHaveLength(2);
});

test.each([
  [
    'a track',
    'walk.gpx',
    `<gpx><trk><trkseg><trkpt lat="10" lon="20"><time>2023-11-14T22:13:20Z</time></trkpt>
    <trkpt lat="10.0002" lon="20"><time>2023-11-14T22:13:30Z</time></trkpt></trkseg></trk></gpx>`,
  ],
  [
    "AWARE's locations",
    'locations.csv',
    `timestamp,device_id,double_latitude,double_longitude,label
    1700000000000,phone,10,20,\n1700000004000,other,10.001,20,\n1700000010000,phone,10.0002,20,`,
  ],
])('scans with only a time are placed by %s', async (_, name, text) => {
  const { add, world } = await setUp({ 'wifi.csv': UNPLACED, [name]: text });
  await add(['wifi.csv', name]);
  expect(world().data.measurements).toEqual({
    'a4:00:00:00:00:02': [{ lat: 10.0001, lon: 20, level: 0, signalDbm: -60 }],
  });
});

test.each([
  [['scans.csv', 'missing.csv'], /missing.csv: there is no such file/],
  [['scans.csv', 'cut.csv.gz'], /cut.csv.gz: The gzip data is cut off/],
  [['scans.csv', 'notes.txt'], /notes.txt: .* Nor is it a survey/],
  [['notes.txt'], /A survey needs a bssid or mac column/],
  [['wifi.csv'], /no position: give a track of the same time/],
  [['far.csv'], /far.csv: No transmitter was taken: the survey lies outside the world "town"/],
])('%j is refused, and the folder stays as it was', async (names, cause) => {
  const { add, world, folder } = await setUp({
    'cut.csv.gz': gzipSync(SCANS).subarray(0, -6),
    'notes.txt': 'Buy milk, and bread',
    'wifi.csv': UNPLACED,
    'far.csv': SCANS.replaceAll(',20,', ',21,'),
  });
  const before = [world().hash, readdirSync(folder)];
  await expect(add(names)).rejects.toThrow(cause);
  expect([world().hash, readdirSync(folder)]).toEqual(before);
});

test('a pack warns of real names until the world is anonymized', async () => {
  const files = { 'walk.scenario.json': scenarioText({ world: WORLD }) };
  const { add, at, world } = await setUp(files, { survey: ['scans.csv'] });
  const warns = async () =>
    /--anonymize/.test((await createPack(at('walk.scenario.json'))).notices.join());
  expect(await warns()).toBe(true);
  await add([], { anonymize: true });
  expect(readFileSync(at(WORLD), 'utf8')).not.toMatch(/Smith|a4:00/);
  expect(world().data.transmitters).toContainEqual(expect.objectContaining({ ssid: 'Network 1' }));
  expect(world().data.measurements).toBeUndefined();
  expect(await warns()).toBe(false);
});

test('a pack leaves out what was surveyed far from its run', async () => {
  const devices = [{ id: 'phone', followStreets: false, route: [{ lat: 10.02, lon: 20 }] }];
  const files = { 'far.scenario.json': scenarioText({ world: WORLD, devices }) };
  const { at } = await setUp(files, { survey: ['scans.csv'] });
  const packed = unzipSync((await createPack(at('far.scenario.json'))).bytes);
  expect(readFileSync(at(WORLD), 'utf8')).toContain('Smith');
  expect(strFromU8(packed['run.world.json'])).not.toMatch(/Smith|a4:00/);
});

test('a trimmed world keeps only the measurements along the kept part', async () => {
  const far = '\na4:00:00:00:00:01,Smith family,10.0032,20,-91';
  const { world } = await setUp({ 'scans.csv': SCANS + far }, { survey: ['scans.csv'] });
  const countIn = ({ data }) => data.measurements['a4:00:00:00:00:01'].length;
  expect([world(), trimWorld(world(), [{ lat: 10.0002, lon: 20 }])].map(countIn)).toEqual([3, 2]);
});

test("inspect tells a survey from a track that notes its logger's address", async () => {
  const log =
    'time,lat,lon,mac\n1700000000,10,20,a4:00:00:00:00:09\n1700000001,10,20,a4:00:00:00:00:09';
  const folder = folderWith({ 'scans.csv.gz': gzipSync(SCANS), 'log.csv': log });
  expect(await summarizeFile(join(folder, 'scans.csv.gz'))).toMatchObject({
    kind: 'survey',
    rows: 2,
    transmitters: 1,
  });
  expect(await summarizeFile(join(folder, 'log.csv'))).toMatchObject({ kind: 'track', points: 2 });
});
