import { expect, test } from 'vitest';
import { START_MS, trackIn, tracksIn } from '../test-support/samples.ts';

const at = (minutes) =>
  `${new Date(START_MS + (minutes - 240) * 60_000).toISOString().slice(0, -1)}-04:00`;
const unixMs = (minutes) => START_MS + minutes * 60_000;
const read = (value, reading?) => trackIn(JSON.stringify(value, null, 1), 'Timeline.json', reading);
const brief = ({ points }) =>
  points.map((point) => [(point.unixMs - START_MS) / 60_000, point.lat]);
const span = (from, to) => ({ startTime: at(from), endTime: at(to) });
const e7 = (lat) => ({ latitudeE7: Math.round(lat * 1e7), longitudeE7: -740_000_000 });

test("Android: the phone's own fixes come before paths, and paths before visits", async () => {
  const path = [
    [10, 40.1],
    [20, 40.2],
  ].map(([minutes, lat]) => ({ point: `${lat}°, -74.0°`, time: at(minutes) }));
  const track = await read({
    semanticSegments: [
      {
        ...span(0, 10),
        visit: { hierarchyLevel: 0, topCandidate: { placeLocation: { latLng: '40.05°, -74.0°' } } },
      },
      { ...span(0, 120), timelinePath: path },
    ],
    rawSignals: [
      { wifiScan: { deliveryTime: at(1), devicesRecords: [{ mac: 1, rawRssi: -60 }] } },
      {
        position: {
          LatLng: '40.21°, -74.0°',
          accuracyMeters: 13,
          altitudeMeters: 4,
          speedMetersPerSecond: 2,
          timestamp: at(21),
        },
      },
    ],
    userLocationProfile: { frequentPlaces: [{ placeLocation: '1.0°, 2.0°', label: 'HOME "]}' }] },
  });
  expect(brief(track)).toEqual([
    [0, 40.05],
    [10, 40.1],
    [21, 40.21],
  ]);
  expect(track.points[2]).toMatchObject({
    lon: -74,
    accuracyM: 13,
    altitudeM: expect.closeTo(37.5, 0),
    speedMps: 2,
  });
});

test('iPhone: geo addresses, and minutes from the start', async () => {
  const track = await read([
    {
      ...span(0, 30),
      visit: { hierarchyLevel: '0', topCandidate: { placeLocation: 'geo:40.1,-74.0' } },
    },
    {
      ...span(30, 50),
      activity: {
        start: 'geo:40.1,-74.0',
        end: 'geo:40.2,-74.0',
        topCandidate: { type: 'cycling' },
      },
    },
    {
      ...span(0, 120),
      timelinePath: [{ point: 'geo:40.15,-74.0', durationMinutesOffsetFromStartTime: '40' }],
    },
  ]);
  expect(brief(track)).toEqual([
    [0, 40.1],
    [30, 40.1],
    [40, 40.15],
    [50, 40.2],
  ]);
});

test("Takeout's records: a device for each tag, and numbers that overflowed", async () => {
  const locations = [
    {
      ...e7(40),
      longitudeE7: 2 ** 32 - 740_000_000,
      timestampMs: `${START_MS}`,
      accuracy: 9,
      deviceTag: 7,
    },
    {
      ...e7(41),
      timestamp: at(1),
      velocity: 3,
      heading: 90,
      deviceTag: -8,
      activity: [{ timestamp: at(2) }],
    },
  ];
  expect(await tracksIn(JSON.stringify({ locations }))).toMatchObject([
    { device: '7', points: [{ lat: 40, lon: -74, unixMs: START_MS, accuracyM: 9 }] },
    { device: '-8', points: [{ lat: 41, unixMs: unixMs(1), speedMps: 3, bearingDeg: 90 }] },
  ]);
});

test("Takeout's months: visits, and journeys with their waypoints", async () => {
  const duration = (from, to) => ({ startTimestamp: at(from), endTimestamp: at(to) });
  const waypointPath = { waypoints: [{ latE7: 400_100_000, lngE7: -740_000_000 }] };
  const { points } = await read({
    timelineObjects: [
      { placeVisit: { location: e7(40), duration: duration(0, 10) } },
      {
        activitySegment: {
          startLocation: e7(40),
          endLocation: e7(40.04),
          duration: duration(10, 50),
          waypointPath,
        },
      },
    ],
  });
  expect(points.map(({ lat }) => lat)).toEqual([40, 40, 40.01, 40.04]);
  expect(points[2].unixMs).toBeCloseTo(unixMs(20), -2);
});

const hours = Array.from({ length: 96 }, (_, hour) => ({
  position: { LatLng: '40.0°, -74.0°', timestamp: at(hour * 60) },
}));

test.each([
  [{ since: '2025-06-02', until: '2025-06-02' }, '2025-06-02T04:00Z', 24],
  [{ since: '2025-06-02', until: '2025-06-02', timeZone: 'Asia/Tokyo' }, '2025-06-01T15:00Z', 24],
  [{ since: '2025-06-03 10:00', until: '2025-06-03T16:00Z' }, '2025-06-03T14:00Z', 3],
  [{ since: '09:30', until: '11:00' }, '2025-06-01T14:00Z', 2],
])(
  "a span is on the phone's own clock, unless it names another: %j",
  async (reading, start, count) => {
    const { points } = await read({ rawSignals: hours }, reading);
    expect([points[0].unixMs, points.length]).toEqual([Date.parse(start), count]);
  },
);

test('what the file covers is told', async () => {
  const covers = 'covers 2025-06-01T12:00:00Z to 2025-06-05T11:00:00Z';
  expect((await read({ rawSignals: hours })).notices[0]).toContain(covers);
  await expect(read({ rawSignals: hours }, { since: '2026-01-01' })).rejects.toThrow(covers);
  await expect(read({ rawSignals: hours }, { since: 'last week' })).rejects.toThrow(
    'Cannot read the time "last week"',
  );
});

test('a file that is cut off is refused', () =>
  expect(trackIn(JSON.stringify({ rawSignals: hours }).slice(0, -70))).rejects.toThrow('cut off'));
