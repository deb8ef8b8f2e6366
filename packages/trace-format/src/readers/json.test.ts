import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../input-error.ts';
import { walk } from '../test-support/journeys.ts';
import { trackIn, tracksIn } from '../test-support/samples.ts';

const steps = walk(4);
const wanted = steps.map(({ lat, lon, unixMs }) => ({ lat, lon, unixMs }));
const flat = steps.map(({ lat, lon, iso }) => ({ time: iso, lat, lng: lon }));
const w3c = steps.map(({ lat, lon, unixMs }) => ({
  coords: {
    latitude: lat,
    longitude: lon,
    accuracy: 7,
    altitudeAccuracy: 99,
    altitude: null,
    speed: -1,
    heading: -1,
  },
  timestamp: unixMs + 0.2,
}));
const ownTracks = steps.map(({ lat, lon, unixMs }) => ({
  _type: 'location',
  created_at: 1_750_000_000,
  t: 'u',
  tid: 'me',
  tst: unixMs / 1000,
  lat,
  lon,
  vel: 18,
  acc: 7,
}));
const lines = (records, prefix = '') =>
  records.map((each) => `${prefix}${JSON.stringify(each)}\r\n`).join('');
const pretty = (value) => JSON.stringify(value, null, 2);

test.each([
  ['a list', pretty(flat)],
  ['lines', lines(flat)],
  ['objects one after another', flat.map(pretty).join('\n')],
  ['a batch to a line', lines([flat.slice(0, 2), flat.slice(2)])],
  ['lines with text after them', lines(flat, 'INFO ').replaceAll('}', '} (3 ms)')],
  [
    'lines that start with their time',
    steps.map(({ iso, lat, lon }) => `${iso} {"lat":${lat},"lon":${lon}}\n`).join(''),
  ],
  ['JSON as a message', lines(flat.map((each) => ({ message: JSON.stringify(each) })))],
  ['times for keys', pretty(Object.fromEntries(flat.map(({ time, ...place }) => [time, place])))],
  ['a time around each list', pretty(flat.map(({ time, ...place }) => ({ time, seen: [place] })))],
  [
    'a list for each column',
    pretty({
      log: {
        time: flat.map(({ time }) => time),
        lat: flat.map(({ lat }) => lat),
        lon: flat.map(({ lng }) => lng),
      },
    }),
  ],
  ['rows under names', pretty({ columns: Object.keys(flat[0]), data: flat.map(Object.values) })],
  ['trips with legs', pretty({ trips: [{ legs: [{ points: flat }] }] })],
  ['a list with an item to a line', `[${flat.map((each) => JSON.stringify(each)).join(',\n')}]`],
  ['W3C positions', pretty(w3c)],
  [
    "Expo's background batches",
    lines([
      { data: { locations: w3c.slice(0, 3) }, error: null },
      { data: { locations: w3c.slice(3) } },
    ]),
  ],
  ['a log that starts with text', `Started\n${lines(flat, 'fix: ')}`],
  ['a console log', `[INFO] 12:00 ${lines(w3c, ' LOG  ')}Bundling done\n`],
  [
    'a log with other lines',
    lines([
      { msg: 'started' },
      ...w3c.map((location) => ({ timestamp: 5, event: 'fix', location })),
    ]),
  ],
  [
    'a wrapped list',
    pretty({ start: { lat: 1, lon: 2 }, trip: { points: flat }, fences: [{ lat: 3, lon: 4 }] }),
  ],
  ['a list for each day', pretty({ monday: flat.slice(0, 2), tuesday: flat.slice(2) })],
  [
    'a keyed list',
    pretty({ fixes: Object.fromEntries(flat.map((each, at) => [`-Nx${at}`, each])) }),
  ],
  [
    'a destination beside the position',
    pretty(flat.map(({ time, ...position }) => ({ time, to: { lat: 1, lng: 2 }, position }))),
  ],
  [
    'a destination before a position of any name',
    lines(flat.map(({ time, ...now }) => ({ time, destination: { lat: 1, lng: 2 }, now }))),
  ],
  [
    "a pickup before a driver's location",
    lines(
      flat.map(({ time, ...location }) => ({
        time,
        pickup: { location: { lat: 1, lng: 2 } },
        driver: { location },
      })),
    ),
  ],
  [
    'a database export',
    lines(
      flat.map(({ time, lat, lng }) => ({
        createdAt: { $date: time },
        loc: { type: 'Point', coordinates: [lng, lat] },
      })),
    ),
  ],
  [
    'positions as text',
    pretty(flat.map(({ time, lat, lng }) => ({ time, location: `${lat}, ${lng}` }))),
  ],
  [
    'GeoJSON lines',
    lines(
      flat.map(({ time, lat, lng }) => ({
        type: 'Feature',
        properties: { time },
        geometry: { type: 'Point', coordinates: [lng, lat] },
      })),
    ),
  ],
  ["OwnTracks' API", pretty({ count: 4, data: ownTracks })],
])('%s', async (_, text) => expect((await trackIn(text)).points).toMatchObject(wanted));

test('a region that is logged among the fixes is left out, with a notice', async () => {
  const fixes = flat.map(({ time, ...coords }) => ({ time, coords }));
  const added = { time: flat[1].time, region: { lat: 1, lng: 2, radius: 50 } };
  const { points, notices } = await trackIn(lines(fixes.toSpliced(2, 0, added)));
  expect(points).toMatchObject(wanted);
  expect(notices).toContain('Left out 1 position outside the main list, first in "region"');
});

test('of two positions that move, either can be named by its path', async () => {
  const raw = ({ lat, lng }) => ({ lat: lat + 1, lng });
  const text = lines(flat.map(({ time, ...snapped }) => ({ time, raw: raw(snapped), snapped })));
  expect((await trackIn(text)).notices.join()).toContain('"snapped"');
  const columns = { lat: 'snapped.lat', lon: 'snapped.lng' };
  expect((await trackIn(text, 'log', { columns })).points).toMatchObject(wanted);
});

test('-1 and null are unknown', async () => {
  expect((await trackIn(pretty(w3c))).points[0]).toEqual({
    ...wanted[0],
    accuracyM: 7,
    altitudeAccuracyM: 99,
  });
});

test("OwnTracks' .rec has speeds in km/h, and messages that are no fixes", async () => {
  const others = [
    { _type: 'lwt', tst: 1 },
    { _type: 'waypoint', lat: 5, lon: 6, tst: 1_600_000_000 },
  ];
  const { points } = await trackIn(
    lines([...others, ...ownTracks], '2025-06-01T12:00:00Z\t*                 \t'),
  );
  expect(points).toEqual(
    wanted.map((point) => ({ ...point, speedMps: 5, accuracyM: 7, receivedUnixMs: 1.75e12 })),
  );
});

test.each([
  [
    flat.flatMap((each) => [
      { ...each, device: { id: 'a' } },
      { ...each, device: { id: 'b' } },
    ]),
  ],
  [
    {
      vehicles: [
        { id: 'a', positions: flat },
        { id: 'b', positions: flat },
      ],
    },
  ],
  [{ a: flat, b: flat }],
  [
    {
      type: 'FeatureCollection',
      features: steps.flatMap(({ lat, lon, iso }) =>
        ['a', 'b'].map((device) => ({
          type: 'Feature',
          geometry: { type: 'Point', coordinates: [lon, lat] },
          properties: { device, time: iso },
        })),
      ),
    },
  ],
])('several devices: %#', async (value) => {
  expect(await tracksIn(pretty(value))).toMatchObject([
    { device: 'a', points: wanted },
    { device: 'b', points: wanted },
  ]);
});

test('a last line that is cut off is left out, and another is named', async () => {
  expect((await trackIn(lines(flat).slice(0, -9))).notices).toEqual([
    'Left out line 4, which is cut off',
  ]);
  await expect(trackIn(lines(flat).replace(`${flat[1].lat}`, '6o'))).rejects.toThrow(
    'Line 2: The JSON is broken',
  );
});

test.each([
  ['[{"lat": 1,\n/* home */ "lon": 2}]', 'Line 2 has a comment'],
  [`// exported\n${pretty(w3c)}`, 'Line 1 has a comment'],
  [`\`\`\`json\n${pretty(w3c)}\n\`\`\``, 'line 1 has a Markdown fence'],
])('what is no JSON is named: %#', (text, cause) => expect(trackIn(text)).rejects.toThrow(cause));

test('any JSON is read or refused, and never crashes', async () => {
  const key = fc.constantFrom(
    ...'lat lon time coords location type coordinates id routes legs geometry trip paths points timelinePath point startTime position'.split(
      ' ',
    ),
  );
  const leaf = fc.constantFrom(
    1,
    60.1,
    -1,
    1e30,
    '',
    'Point',
    '60, 24',
    '_p~iF~ps|U',
    steps[0].iso,
    null,
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      leaf,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const property = fc.asyncProperty(fc.dictionary(key, value, { maxKeys: 4 }), async (each) => {
    await trackIn(JSON.stringify(each)).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test.each(['NaN', 'Infinity', '-Infinity', 'nan', '-inf'])(
  '%s is a value that is unknown',
  async (word) => {
    const records = flat.map((record, at) =>
      JSON.stringify({ ...record, name: 'NaN "Infinity"', speed: at === 1 ? '?' : 1.5 }),
    );
    for (const text of [`[${records.join()}]`, records.join('\n')]) {
      const { points } = await trackIn(text.replace('"?"', word));
      expect(points.map(({ speedMps }) => speedMps)).toEqual([1.5, undefined, 1.5, 1.5]);
    }
    const lines = [`[[120.5,60.1,${word}],[120.6,60.1,4]]`];
    for (const text of [...lines, `{"type":"LineString","coordinates":${lines[0]}}`]) {
      expect((await trackIn(text)).points.map(({ altitudeM }) => altitudeM)).toEqual([
        undefined,
        4,
      ]);
    }
  },
);
