import { distanceM, wrap180 } from '@wayfield/trace-format';
import { encodeWorld, SurveyReader, readWorld, transmitterSchema } from '@wayfield/world';
import { expect, test } from 'vitest';
import { smallTown } from '../../../world/src/test-support/maps.ts';
import { antennaAt } from '../antenna.ts';
import { CellSites } from '../radio/cell-sites.ts';
import { levelDbm, ShortRange } from '../radio/short-range.ts';
import { eventsOf, mean, only } from '../test-support/runs.ts';
import { withFindings } from './fit.ts';

const map = smallTown();
const town = await map.world();
const MAC = 'a4:00:00:00:00:01';
const CELL = { kind: 'cell', radio: 'lte', mcc: '262', mnc: '01', area: 7, cellId: 257 };
const STREETS = [-150, -50, 50, 150].flatMap((fixed) =>
  Array.from({ length: 31 }, (_, i) => [
    map.at(fixed, 10 * i - 150),
    map.at(10 * i - 150, fixed),
  ]).flat(),
);

const wifiTable = (heard) =>
  [
    'bssid,ssid,lat,lon,rssi',
    ...heard.map(([{ lat, lon }, dbm]) => [MAC, 'Café', lat, lon, dbm]),
  ].join('\n');
const cellTable = (heard) =>
  [
    'radio,mcc,mnc,tac,cellid,lat,lon,rsrp',
    ...heard.map(([{ lat, lon }, dbm]) => ['lte,262,1,7,257', lat, lon, dbm]),
  ].join('\n');

/** By way of its file, as a user gets it. */
async function surveyed(table, { world = town, ...options } = {}) {
  const reader = new SurveyReader(world.data);
  await reader.read([Buffer.from(table)]);
  const { data, notices } = await withFindings(world, reader.finish(), options);
  const result = readWorld(Buffer.from(encodeWorld(data)));
  return { world: result, notices, source: result.data.transmitters.at(-1) };
}

const wifiDbm = (source, place, world) =>
  levelDbm(new ShortRange([source], world).emitterOf(source), antennaAt(place, world), -92);
const cellDbm = (cell, place, world) =>
  new CellSites([cell], world).levels(antennaAt(place, world))[0].dbm;

test('an access point is found in its building, not in the street where it was heard', async () => {
  const { lat, lon } = map.at(36, 10);
  const real = transmitterSchema.parse({
    kind: 'wifi',
    bssid: MAC,
    ssid: '',
    lat,
    lon,
    powerDbm: 23,
  });
  const heard = STREETS.map((place) => [place, wifiDbm(real, place, town)]);
  const { source } = await surveyed(wifiTable(heard.filter(([, dbm]) => dbm > -92)));
  expect(distanceM(source, real)).toBeLessThan(10);
  expect(town.viewFrom(source, 2).indoors).toBeDefined();
  expect(Math.abs(source.powerDbm - 23)).toBeLessThan(5);
});

test("a cell's mast and direction are found from its signal", async () => {
  const { lat, lon } = map.at(-100, -100);
  const real = transmitterSchema.parse({
    ...CELL,
    lat,
    lon,
    heightM: 28,
    azimuthDeg: 40,
    powerDbm: 35,
  });
  const { source } = await surveyed(
    cellTable(STREETS.map((place) => [place, cellDbm(real, place, town)])),
  );
  expect(distanceM(source, real)).toBeLessThan(40);
  expect(Math.abs(wrap180(source.azimuthDeg - 40))).toBeLessThanOrEqual(20);
});

test.each([
  ['WiFi', wifiTable, wifiDbm, [-45, -85, -55], map.at(50, 100)],
  ['a cell', cellTable, cellDbm, [-70, -110, -80], map.at(50, 900)],
])(
  '%s is replayed where it was measured, and modelled far away',
  async (_, tableOf, dbmAt, levels, far) => {
    const heard = levels.map((dbm, i) => [map.at(50, 40 * i - 80), dbm]);
    const { world, source } = await surveyed(tableOf(heard));
    for (const [place, dbm] of heard)
      expect(Math.abs(dbmAt(source, place, world) - dbm)).toBeLessThan(2);
    expect(dbmAt(source, far, world)).toBe(dbmAt({ ...source }, far, world));
    const tunnel = { ...heard[0][0], level: -1 };
    expect(dbmAt(source, tunnel, world)).toBe(dbmAt({ ...source }, tunnel, world));
  },
);

test('a phone hears what the survey heard, also where the model says that it cannot', async () => {
  const behindBlocks = map.at(-150, 150);
  const heard = [
    [map.at(150, -150), -40],
    [map.at(150, -140), -42],
    [behindBlocks, -75],
  ];
  const { world, source } = await surveyed(wifiTable(heard));
  expect(wifiDbm({ ...source }, behindBlocks, world)).toBe(-Infinity);
  const route = [{ ...behindBlocks, dwellS: 200 }];
  const scans = only(
    eventsOf({ route, followStreets: false, emit: { fix: false, sky: false } }, { world }),
    'wifi',
  );
  const levels = scans.flatMap(({ accessPoints }) => accessPoints.map(({ rssiDbm }) => rssiDbm));
  expect(Math.abs(mean(levels) + 75)).toBeLessThan(2);
});

test('measured transmitters replace the invented ones of their kind only, unless those are kept', async () => {
  const table = wifiTable([[map.at(50, 0), -60]]);
  const countOf = ({ data }, wanted) =>
    data.transmitters.filter(({ kind }) => kind === wanted).length;
  const [replaced, kept] = [await surveyed(table), await surveyed(table, { keepInvented: true })];
  expect([countOf(replaced.world, 'wifi'), countOf(replaced.world, 'cell')]).toEqual([
    1,
    countOf(town, 'cell'),
  ]);
  expect(countOf(kept.world, 'wifi')).toBe(countOf(town, 'wifi') + 1);
});

test('a second survey joins the first', async () => {
  const first = await surveyed(wifiTable([[map.at(50, 0), -60]]));
  const { world } = await surveyed(wifiTable([[map.at(50, 30), -70]]), { world: first.world });
  expect(world.data.measurements[MAC].map(({ signalDbm }) => signalDbm)).toEqual([-60, -70]);
});

test('a hotspot that travelled with the surveyor is left out', async () => {
  const { notices } = await surveyed(
    wifiTable([
      [map.at(-400, -400), -50],
      [map.at(400, 400), -55],
    ]),
  );
  expect(notices).toEqual(['Left out 1 transmitter that moved, as hotspots do']);
});
