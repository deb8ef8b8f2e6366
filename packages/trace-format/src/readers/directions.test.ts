import { expect, test } from 'vitest';
import { encodePolyline } from '../test-support/journeys.ts';
import { trackIn } from '../test-support/samples.ts';

// So near 0, 0 that five decimals and six both fit on Earth.
const LINE = [
  [5.6, -0.19, 31],
  [5.601, -0.19, 32],
  [5.601, -0.189, 35],
  [5.602, -0.189, 33],
];
const [distance, duration] = [332, 40];
const [head, tail, ends] = [LINE.slice(0, 2), LINE.slice(1), [LINE[0], LINE[3]]];
const five = (line = LINE) => encodePolyline(line, [1e5, 1e5]);
const six = (line = LINE) => encodePolyline(line, [1e6, 1e6]);
const geoJson = { type: 'LineString', coordinates: LINE.map(([lat, lon]) => [lon, lat]) };
const osrm = (route, waypoints = []) => ({
  code: 'Ok',
  routes: [{ legs: [], duration, ...route }],
  waypoints,
});
const time = duration * 1000;

test.each([
  ['OSRM', osrm({ geometry: five(), distance })],
  ['OSRM with polyline6', osrm({ geometry: six(), distance })],
  ['Mapbox with polyline6', osrm({ geometry: six() }, [{ location: [-0.19, 5.6] }])],
  ['OSRM with GeoJSON', osrm({ geometry: geoJson })],
  [
    'OSRM with steps',
    osrm({
      geometry: five(ends),
      distance,
      legs: [{ steps: [{ geometry: five(head) }, { geometry: five(tail) }] }],
    }),
  ],
  ["an app's wrapper", { status: 200, data: osrm({ geometry: six(), distance }) }],
  ['a route alone', { legs: [], geometry: six(), distance, duration }],
  [
    "a client's list of routes",
    [{ legs: [{ duration: { value: duration } }], overview_polyline: { points: five() } }],
  ],
  [
    'a match in stretches',
    {
      matchings: [head, LINE.slice(2)].map((line) => ({
        geometry: five(line),
        distance: 111,
        duration: duration / 2,
      })),
    },
  ],
  [
    "Valhalla's trip alone, with polyline5",
    {
      locations: [{ lat: 5.6, lon: -0.19 }],
      legs: [{ shape: five() }],
      summary: { time: duration },
    },
  ],
  [
    "Google's JavaScript API",
    {
      routes: [
        {
          overview_polyline: five(ends),
          legs: [{ duration: { value: duration }, steps: [{ encoded_lat_lngs: five() }] }],
        },
      ],
    },
  ],
  [
    'openrouteservice with heights',
    {
      routes: [
        {
          segments: [],
          summary: { distance, duration },
          geometry: encodePolyline(LINE, [1e5, 1e5, 100]),
        },
      ],
    },
  ],
  ["OSRM's match", { code: 'Ok', matchings: [{ geometry: five(), distance, duration }] }],
  [
    'Valhalla',
    {
      trip: {
        locations: [{ lat: 5.6, lon: -0.19 }],
        legs: [{ shape: six(head) }, { shape: six(tail) }],
        summary: { time: duration },
      },
    },
  ],
  ['GraphHopper', { paths: [{ distance, time, points_encoded: true, points: five() }] }],
  [
    'GraphHopper with heights',
    {
      paths: [
        {
          distance,
          time,
          points_encoded_multiplier: 1e6,
          points: encodePolyline(LINE, [1e6, 1e6, 100]),
        },
      ],
    },
  ],
  ['GraphHopper unencoded', { paths: [{ time, points_encoded: false, points: geoJson }] }],
  [
    "Google's Directions",
    {
      routes: [
        {
          overview_polyline: { points: five(ends) },
          legs: [
            {
              duration: { value: duration },
              steps: [head, tail].map((part) => ({ polyline: { points: five(part) } })),
            },
          ],
        },
      ],
      status: 'OK',
    },
  ],
  ["Google's Routes", { routes: [{ duration: '40s', polyline: { encodedPolyline: five() } }] }],
  [
    "Google's Routes with GeoJSON",
    { routes: [{ duration: '40s', polyline: { geoJsonLinestring: geoJson } }] },
  ],
])('%s', async (_, reply) => {
  const { points, isPlan, notices } = await trackIn(JSON.stringify(reply));
  expect(points.map(({ lat, lon }) => [lat, lon])).toEqual(LINE.map(([lat, lon]) => [lat, lon]));
  expect([isPlan, points[3].unixMs, notices]).toEqual([true, time, []]);
});

test.each([
  [{ code: 'NoRoute', message: 'Impossible route' }, 'no route: "Impossible route"'],
  [{ routes: [], status: 'ZERO_RESULTS' }, 'no route: "ZERO_RESULTS"'],
  [osrm({}), "lacks the route's geometry"],
])('refusal %#', (reply, message) =>
  expect(trackIn(JSON.stringify(reply))).rejects.toThrow(message),
);

test('a bare polyline says what was assumed, until it is told', async () => {
  expect((await trackIn(six())).notices).toEqual([
    expect.stringMatching(/five decimals.*--decimals 6/),
  ]);
  for (const track of [
    await trackIn(six(), 'a', { decimals: 6 }),
    await trackIn(six(), 'a.polyline6'),
  ]) {
    expect([track.points[0], track.notices]).toEqual([{ lat: 5.6, lon: -0.19 }, []]);
  }
});

const positionsOf = async (reply) =>
  (await trackIn(JSON.stringify(reply))).points.map(({ lat, lon, altitudeM }) => [
    lat,
    lon,
    altitudeM,
  ]);

test.each([
  ['its box', { bbox: [-0.19, 5.6, 31, -0.189, 5.602, 35] }, {}],
  ['its length', { summary: { distance } }, {}],
  ['its length in miles', { summary: { distance: 0.206 } }, { query: { units: 'mi' } }],
  ['its start and ascent', { summary: { ascent: 4 } }, { query: { coordinates: [[-0.19, 5.6]] } }],
])('a line with heights is told by %s', async (_, route, metadata) => {
  for (const scale of [1e5, 1e6]) {
    const geometry = encodePolyline(LINE, [scale, scale, 100]);
    expect(
      await positionsOf({ routes: [{ ...route, geometry, way_points: [0, 3] }], metadata }),
    ).toEqual(LINE);
  }
});

test('a line that leaves the stated box is refused', () =>
  expect(positionsOf({ routes: [{ bbox: [1, 1, 2, 2], geometry: five() }] })).rejects.toThrow(
    'outside the box',
  ));

test.each([
  ['kilometers', 1],
  ['miles', 0.3048],
])("Valhalla's heights are laid along its legs, in %s", async (units, metres) => {
  const leg = {
    shape: six(),
    elevation_interval: 200 / metres,
    elevation: [10, 30, 8].map((m) => m / metres),
  };
  const heightsM = (await positionsOf({ trip: { units, legs: [leg] } })).map((point) =>
    Math.round(point[2]),
  );
  expect(heightsM).toEqual([10, 21, 26, 8]);
});

test("HERE's sections are joined, with their heights and times", async () => {
  const flexible = (line) =>
    // Version 1; six decimals, and elevations with one. The steps are as in Google's encoding.
    'B2F' +
    encodePolyline(line, [1e6, 1e6, 10]).replace(
      /./g,
      (mark) =>
        'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'[mark.charCodeAt(0) - 63],
    );
  const [departure, arrival] = ['00', '20'].map((s) => ({ time: `2025-06-01T12:00:${s}+02:00` }));
  const sections = [
    { polyline: flexible(head), summary: { duration: 20 } },
    { polyline: flexible(tail), departure, arrival },
  ];
  expect(await positionsOf({ routes: [{ sections }] })).toEqual(LINE);
  expect((await trackIn(JSON.stringify({ routes: [{ sections }] }))).points[3].unixMs).toBe(time);
});
