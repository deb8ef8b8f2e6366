import { expect, test } from 'vitest';
import { walk } from '../test-support/journeys.ts';
import { trackIn, tracksIn } from '../test-support/samples.ts';

const device = '/dev/ttyUSB0';
const tpvs = (fields = {}) =>
  walk(6).map(({ iso, lat, lon }) => ({
    class: 'TPV',
    device,
    mode: 3,
    time: iso,
    lat,
    lon,
    ...fields,
  }));
const log = (reports) =>
  [{ class: 'VERSION', release: '3.25' }, ...reports]
    .map((each) => JSON.stringify(each))
    .join('\r\n');

test.each([
  [
    { eph: 6.5, epx: 3, epy: 4, track: 77, magtrack: 70, speed: 5.4 },
    { accuracyM: 6.5, bearingDeg: 77, speedMps: 5.4 },
  ],
  [{ epx: 3, epy: 4, epv: 20, eps: 9 }, { accuracyM: 5 }],
  [{ altHAE: 58, altMSL: 40, alt: 58 }, { altitudeM: 40 }],
  [{ altHAE: 58 }, { altitudeM: expect.closeTo(40, 0) }],
  [{ alt: 40 }, { altitudeM: 40 }],
  [{ alt: 40, mode: 2 }, { altitudeM: undefined }],
])('%j', async (fields, expected) => {
  const { points, notices } = await trackIn(log(tpvs(fields)));
  expect({ altitudeM: undefined, ...points[2] }).toMatchObject(expected);
  expect([points.length, notices]).toEqual([6, []]);
});

test('no other class is a fix, and a moment that is reported twice is one', async () => {
  const reports = tpvs().flatMap((tpv) => [
    tpv,
    { class: 'GST', device, time: tpv.time, lat: 1.6, lon: 1.2, alt: 2.5 },
    { class: 'AIS', device, mmsi: 230_000_000, lat: 60, lon: 25 },
    { class: 'SKY', device, satellites: [{ PRN: 5, el: 40, az: 100 }] },
    { ...tpv, track: 12 },
  ]);
  const tracks = await tracksIn(log(reports));
  expect(
    tracks.map(({ points }) => points.map(({ lat, bearingDeg }) => [lat, bearingDeg])),
  ).toEqual([walk(6).map(({ lat }) => [lat, 12])]);
});

test('a report with no fix is an outage, although it repeats a position', async () => {
  const { points } = await trackIn(
    log(tpvs().map((tpv, at) => (at === 3 ? { ...tpv, mode: 1 } : tpv))),
  );
  expect(points.map(({ afterOutage }) => Number(afterOutage ?? 0))).toEqual([0, 0, 0, 1, 0]);
  await expect(trackIn(log(tpvs({ mode: 1 })))).rejects.toThrow('no TPV report with a fix');
});

test('answers to a poll are read', async () => {
  const { points } = await trackIn(
    log(tpvs({ eph: 4 }).map((tpv) => ({ class: 'POLL', tpv: [tpv] }))),
  );
  expect(points.map(({ accuracyM }) => accuracyM)).toEqual(Array(6).fill(4));
});
