import { describe, expect, test } from 'vitest';
import { north, START_MS, trackIn } from '../test-support/samples.ts';

/** Due north at 400 knots, or 205.8 m/s, with a row every two minutes. */
const flight = (header, rowOf, speedMps = 205.8) =>
  [
    header,
    ...[0, 1, 2, 3, 4, 5].map((at) => {
      const { lat, lon, unixMs } = north(120 * at * speedMps, 120 * at);
      return rowOf(`${lat.toFixed(6)},${lon}`, unixMs / 1000, new Date(unixMs).toISOString());
    }),
  ].join('\n');

describe('a flight at 10,000 ft and 400 knots', () => {
  test.each([
    [
      'Flightradar24',
      flight(
        'Timestamp,UTC,Callsign,Position,Altitude,Speed,Direction',
        (at, s, iso) => `${s},${iso},AB1,"${at}","10,000",400,7`,
      ),
    ],
    [
      'ForeFlight',
      flight(
        'Pilot,Tail Number\nA,N1\nTimestamp,Latitude,Longitude,Altitude,Course,Speed,Bank,Pitch',
        (at, s) => `${s},${at},10000,7,400,0,0`,
      ),
    ],
    [
      'FlightAware',
      flight(
        'Time,Latitude,Longitude,Course,kts,mph,feet',
        (at, s) => `${s},${at},7,400,460,"10,000"`,
      ),
    ],
    [
      'a Garmin flight deck',
      flight(
        '#airframe_info, log_version="1.00"\n#yyy-mm-dd, hh:mm:ss, hh:mm, degrees, degrees, ft msl, kt, deg, deg\n Lcl Date, Lcl Time, UTCOfst, Latitude, Longitude, AltMSL, GndSpd, HDG, TRK',
        (at, _, iso) =>
          `${iso.slice(0, 10)}, ${+iso.slice(11, 13) - 5}${iso.slice(13, 19)}, -05:00, ${at}, 10000, 400, 2, 7`,
      ),
    ],
    [
      'readsb',
      flight('time,hex,lat,lon,alt_baro,gs,track', (at, s) => `${s},4ca1,${at},10000,400,7`),
    ],
    [
      'a table of ADS-B',
      flight(
        'timestamp,icao24,latitude,longitude,altitude,groundspeed,track',
        (at, s) => `${s},4ca1,${at},10000,400,7`,
      ),
    ],
    [
      'OpenSky, in metres',
      flight(
        'time,icao24,lat,lon,velocity,heading,callsign,geoaltitude',
        (at, s) => `${s},4ca1,${at},205.8,7,AB1,3048`,
      ),
    ],
  ])('from %s', async (_, text) => {
    expect((await trackIn(text)).points[0]).toMatchObject({
      unixMs: START_MS,
      altitudeM: expect.closeTo(3048),
      speedMps: expect.closeTo(205.8, 1),
      bearingDeg: 7,
    });
  });
});

test.each([
  ['above any airliner', 36_000, 205, {}, 10_972.8, 'give --altitude-unit m'],
  ['that may be in either unit', 9000, 205, {}, 9000, 'give --altitude-unit ft'],
  ['that is said to be in metres', 36_000, 205, { altitudeUnit: 'm' }, 36_000, undefined],
  ['of a balloon', 30_000, 20, {}, 30_000, undefined],
  ['of a fast train', 400, 80, {}, 400, undefined],
])('an altitude %s', async (_, altitude, speedMps, reading, altitudeM, notice) => {
  const text = flight('time,lat,lon,alt', (at, s) => `${s},${at},${altitude}`, speedMps);
  const { points, notices } = await trackIn(text, 'a.csv', reading);
  expect(points[0].altitudeM).toBeCloseTo(altitudeM);
  expect(notices).toEqual(notice ? [expect.stringContaining(notice)] : []);
});

describe('columns that share a name', () => {
  test.each([
    ['Latitude,Hemisphere,Longitude,Hemisphere', '33.5,S,24.25,W'],
    ['Latitude,Hemisphere,Longitude,Hemisphere.1', '33.5,S,24.25,W'],
    ['Hemisphere,Longitude,Hemisphere,Latitude', 'W,24.25,S,33.5'],
    ['Latitude,Longitude,Hemisphere,Hemisphere', '33.5,24.25,South,West'],
    ['Latitude,Hemisphere,Longitude,Hemisphere', '33.5,Sur,24.25,Oeste'],
    ['Lat,Dir,Lon,Dir', '33.5,S,24.25,W'],
    ['Lat,Direction,Lon,Direction,Direction', '33.5,S,24.25,W,90'],
    ['Lat,Sign,Lon,Sign', '33.5,-,24.25,-'],
    ['Lat,Min,Sec,Ref,Lon,Min,Sec,Ref', '33,30,0,S,24,15,0,W'],
  ])('%s with %s', async (header, row) => {
    expect((await trackIn(`${header}\n${row}\n`)).points).toMatchObject([
      { lat: -33.5, lon: -24.25 },
    ]);
  });

  test('each unit belongs to the column before it', async () => {
    const { points } = await trackIn('lat,lon,Altitude,Unit,Speed,Unit\n1.5,2.5,100,ft,36,km/h\n');
    expect(points).toMatchObject([
      { altitudeM: expect.closeTo(30.48), speedMps: expect.closeTo(10) },
    ]);
  });

  test('an O is refused, since it may be east or west', () =>
    expect(trackIn('Lat,Hemisphere,Lon,Hemisphere\n33.5,S,24.25,O\n')).rejects.toThrow(
      'ambiguous',
    ));
});
