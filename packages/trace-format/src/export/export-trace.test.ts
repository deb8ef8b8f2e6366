import { once } from 'node:events';
import { createServer } from 'node:net';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readByGpsbabel } from '../../../../test-support/gpsbabel.ts';
import { startGpsd } from '../../../../test-support/gpsd.ts';
import { requireProgram } from '../../../../test-support/programs.ts';
import { nmeaSentences } from '../nmea/sentences.ts';
import { fix, HEADER, noFix, START_MS, trackIn } from '../test-support/samples.ts';
import { exportTrace } from './export-trace.ts';

const written = (events, format, options) =>
  [...exportTrace(HEADER, events, format, options)].join('');

const fixes = [
  [0, 60.1699123, 24.9384321],
  [1000, -33.8567844, 151.2152967],
  [1500, 0.0000001, -0.0000002],
  [9000, 64.9999999, -179.9999999],
].map(([timeMs, lat, lon], index) =>
  fix(timeMs, {
    lat,
    lon,
    altitudeM: 12.5 - 7 * index,
    speedMps: 1.25 + index,
    bearingDeg: 359.9 - index,
    accuracyM: 4.2,
  }),
);
const run = [
  fix(0, { provider: 'network', lat: 1 }),
  fixes[0],
  fix(0, { device: 'other', lat: 2 }),
  fixes[1],
  fixes[2],
  noFix(2000),
  fixes[3],
];

const near = (fields) => (wanted) => ({
  lat: expect.closeTo(wanted.lat, 5.9),
  lon: expect.closeTo(wanted.lon, 5.9),
  ...Object.fromEntries(
    fields.map((field) => [
      field,
      field === 'unixMs' ? START_MS + wanted.timeMs : expect.closeTo(wanted[field], 1),
    ]),
  ),
});
const BASICS = ['unixMs', 'altitudeM'];
const MOVEMENT = [...BASICS, 'speedMps', 'bearingDeg'];

test.for([
  ['gpx', BASICS],
  ['xcode-gpx', BASICS],
  ['kml', BASICS],
  ['geojson', []],
  ['csv', MOVEMENT],
  ['nmea', MOVEMENT],
])('GPSBabel reads %s back', ([format, fields], context) => {
  const points = readByGpsbabel(requireProgram(context, 'gpsbabel'), format, written(run, format));
  expect(points).toMatchObject(fixes.map(near(fields)));
});

test.each(['gpx', 'kml', 'geojson', 'csv', 'nmea'])(
  'we read %s back, with every field',
  async (format) => {
    expect((await trackIn(written(run, format))).points).toMatchObject(
      fixes.map(near([...MOVEMENT, 'accuracyM'])),
    );
    const [{ lat, altitudeM, speedMps, accuracyM }] = (await trackIn(written([fix(0)], format)))
      .points;
    expect([lat, altitudeM, speedMps, accuracyM]).toEqual([
      expect.closeTo(60.17),
      undefined,
      undefined,
      undefined,
    ]);
  },
);

describe('gpsd', () => {
  async function serve(context, text) {
    const program = requireProgram(context, 'gpsd');
    const feed = createServer((socket) => socket.on('error', () => {}).write(text)).listen(
      0,
      '127.0.0.1',
    );
    await once(feed, 'listening');
    const gpsd = await startGpsd(program, feed.address().port);
    context.onTestFinished(() => gpsd.stop().then(() => void feed.close()));
    return gpsd;
  }

  test('reads NMEA back, outage included', async (context) => {
    // gpsd passes over the first void epoch that it ever sees.
    const sky = { type: 'sky', device: 'phone', timeMs: 3000, satellites: [] };
    const gpsd = await serve(
      context,
      written([...run.toSpliced(-1, 0, sky), noFix(10_000)], 'nmea'),
    );
    const points = () =>
      gpsd.fixes().map(({ lat, lon, time, altMSL, speed, track }) => ({
        lat,
        lon,
        unixMs: Date.parse(time),
        altitudeM: altMSL,
        speedMps: speed,
        bearingDeg: track,
      }));
    await expect.poll(points, { timeout: 10_000 }).toMatchObject(fixes.map(near(MOVEMENT)));
    const modes = gpsd.reports.flatMap(({ mode }) => mode ?? []).join('');
    expect(modes).toMatch(/^3+1+3+1*$/);
  });

  test('sees the satellites of four systems', async (context) => {
    const satellites = [...'GREC'].flatMap((letter) =>
      [1, 2, 3, 4, 5, 6].map((number) => ({
        id: `${letter}0${number}`,
        azimuthDeg: number * 50,
        elevationDeg: 40,
        cn0DbHz: 40,
        used: number < 5,
        path: 'direct',
      })),
    );
    const epochs = [0, 1, 2, 3].map((second) =>
      nmeaSentences(START_MS + second * 1000, fixes[0], satellites),
    );
    const gpsd = await serve(context, epochs.join(''));
    const counts = () => {
      const seen = gpsd.reports.findLast((report) => report.satellites)?.satellites ?? [];
      return [seen.length, seen.filter(({ used }) => used).length];
    };
    await expect.poll(counts, { timeout: 10_000 }).toEqual([24, 16]);
  });
});

test('an outage ends a segment', () => {
  expect(written(run, 'gpx').match(/<trkseg>/g)).toHaveLength(2);
  expect(written(run, 'kml').match(/<gx:Track>/g)).toHaveLength(2);
});

test('a late fix keeps its own time, unless that would take the track back', () => {
  const events = [fix(5000, { measuredMs: 2000 }), fix(6000, { measuredMs: 1000 })];
  expect(written(events, 'csv').match(/\d\dZ/g)).toEqual(['02Z', '06Z']);
});

test('a device can be chosen', () => {
  expect(written(run, 'csv', { device: 'other' })).toMatch(
    /device\n[^\n]*Z,2,24.94,[^\n]*other\n$/,
  );
  expect(written(run, 'trace', { device: 'other' })).not.toMatch('phone');
  expect(() => written(run, 'gpx', { device: 'nobody' })).toThrow('Choose from phone, other');
});

test("a device's name stays text", async () => {
  const device = '=1+1,"</name>&';
  for (const format of ['gpx', 'kml', 'geojson']) {
    expect((await trackIn(written([fix(0, { device }), fix(1, { device })], format))).name).toBe(
      device,
    );
  }
  expect(Papa.parse(written([fix(0, { device })], 'csv')).data[1].at(-1)).toBe(`'${device}`);
});

test('WiGLE has a row for each sighting while there is a fix', () => {
  const accessPoints = [
    { bssid: '02:00:00:00:00:01', ssid: '=cmd,1', frequencyMhz: 5180, rssiDbm: -60.4 },
  ];
  const cells = [
    { radio: 'umts', mcc: '001', mnc: '01', area: 7, cellId: 99, signalDbm: -90, serving: true },
  ];
  const scan = (timeMs) => ({ type: 'wifi', device: 'phone', timeMs, accessPoints });
  const events = [
    scan(0),
    fix(0, { altitudeM: 5, accuracyM: 4 }),
    { type: 'cell', device: 'phone', timeMs: 500, cells },
    noFix(1000),
    scan(2000),
  ];
  expect(written(events, 'wigle').split('\n').slice(2)).toEqual([
    `02:00:00:00:00:01,"'=cmd,1",[ESS],2025-06-01 12:00:00,36,5180,-60,60.17,24.94,5,4,,,WIFI`,
    '00101_7_99,,WCDMA;00101,2025-06-01 12:00:00,,,-90,60.17,24.94,5,4,,,WCDMA',
    '',
  ]);
});

test('a clock that is set back shows in the times', () => {
  const skew = (timeMs, active) => ({
    type: 'fault',
    device: 'phone',
    timeMs,
    index: 0,
    kind: 'clock-skew',
    active,
  });
  const events = [
    fix(0),
    skew(1000, true),
    fix(1000, { measuredMs: 1000 - 3_600_000 }),
    skew(2000, false),
    fix(2000),
  ];
  expect(written(events, 'csv').match(/[\d:]+Z/g)).toEqual(['12:00:00Z', '11:00:01Z', '12:00:02Z']);
  expect(written(events, 'nmea')).toContain('RMC,110001');
});

test.each(['gpx', 'xcode-gpx', 'kml', 'geojson', 'csv', 'nmea'])(
  '%s keeps the heights',
  async (format) => {
    const climb = [300, 0, -12.5].map((altitudeM, at) => fix(1000 * at, { altitudeM }));
    const { points } = await trackIn(written(climb, format));
    expect(points.map(({ altitudeM }) => altitudeM)).toEqual([300, 0, -12.5]);
  },
);

test('KML lifts a track that has heights off the ground, and no other', () => {
  const text = written([fix(0), fix(1000, { altitudeM: 900 }), noFix(2000), fix(3000)], 'kml');
  const [first, second] = text.split('<gx:Track>').slice(1);
  expect(first).toMatch(/^\s*<altitudeMode>absolute</);
  expect(first.match(/ 900</g)).toHaveLength(2);
  expect(second).not.toContain('altitudeMode');
});
