import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../input-error.ts';
import { north, START, trackIn } from '../test-support/samples.ts';
import { formatTime } from '../text/times.ts';
import { odditiesOf } from './oddities.ts';
import { trackToTrace } from './to-trace.ts';

const gpxOf = (points) =>
  `<gpx><trk><trkseg>${points
    .map(
      ({ lat, lon, unixMs }) =>
        `<trkpt lat="${lat}" lon="${lon}">${unixMs ? `<time>${formatTime(unixMs)}</time>` : ''}</trkpt>`,
    )
    .join('')}</trkseg></trk></gpx>`;

test('the days that a track takes count between its timed points', async () => {
  const { notices } = await trackIn(
    gpxOf([north(0), north(10, 0), north(20, 200_000), north(30, 400_000), north(40)]),
  );
  expect(notices).toEqual([
    expect.stringContaining('5 points take 5 days, which suggests a wrong date'),
  ]);
});

test('whichever times are missing or wild, nothing that is said holds a NaN', () => {
  const point = fc.tuple(
    fc.constantFrom(0, 1, 80, 5000, 3e6),
    fc.constantFrom(undefined, 0, 1, 2, 90, 2e5, 4e5, 1e7),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(point, { minLength: 1, maxLength: 12 }), async (points) => {
      const said = await trackIn(
        gpxOf(points.map(([metres, seconds]) => north(metres, seconds))),
      ).then(
        (track) => {
          const { trace, notices } = trackToTrace(track, { paceMps: 1.4, start: START });
          return JSON.stringify([
            notices,
            trace,
            odditiesOf({ kind: 'track', track, tracks: [track] }),
          ]);
        },
        (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
      );
      expect(said).not.toMatch(/NaN|Infinity|∞|undefined|null/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
