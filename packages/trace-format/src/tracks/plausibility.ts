// The last guard against a misread file: could any traveller have made this track?

import { ReadingError } from '../files/reading.ts';
import { distanceM } from '../geodesy.ts';
import { hasDate } from '../text/times.ts';
import { counted } from '../text/wording.ts';
import type { Track, TrackPoint } from '../track.ts';
import { MS_PER_DAY } from '../units.ts';
import { withSoundClock } from './clock.ts';
import { median, sampleOf } from './statistics.ts';

/** Well above any airliner. */
const FASTEST_MPS = 600;
const FASTEST_ZIGZAG_MPS = 50;
const HIGHEST_M = 40_000;
/** With fewer legs one jump, which a recording may well have, would decide. */
const FEWEST_LEGS = 8;
/** What a step of a tenth of a metre becomes when it is read as degrees. */
const LONG_LEG_M = 10_000;
const MOST_INTERLEAVED = 12;
const ANYWAY = 'If the file is right as it is, give --unchecked';

const isTimed = ({ unixMs }: TrackPoint) => unixMs !== undefined;
const kilometres = (metres: number) => `${Number((metres / 1000).toPrecision(3))} km`;

/** The usual distance from a point to the one `step` further on. */
function usualLegM(points: TrackPoint[], step = 1): number {
  const legsM = sampleOf(step, points.length).map((at) =>
    distanceM(points[at - step]!, points[at]!),
  );
  return median(legsM) ?? 0;
}

/** Rows of several devices in turn lie nearer to a later row than to the next. */
function isInterleaved(points: TrackPoint[]): boolean {
  const legM = usualLegM(points);
  const steps = sampleOf(2, Math.min(MOST_INTERLEAVED, points.length / 4) + 1);
  return legM > 50 && steps.some((step) => usualLegM(points, step) < legM / 5);
}

export function refusePlanOfMetres({ points }: Track): void {
  const legM = usualLegM(points);
  if (points.length < 4 || legM < LONG_LEG_M || isInterleaved(points)) return;
  throw new ReadingError(
    'unchecked',
    `The columns x and y are no coordinates: as degrees, their rows would lie ${kilometres(legM)} apart. They are probably metres on a local plan`,
    `Give latitude and longitude in WGS84 degrees. ${ANYWAY}`,
  );
}

/**
 * Gives notices of what is unlikely. What cannot be is refused if the format `isOpen` to misreading:
 * in one with fixed units, it is what the device wrote.
 */
export function checkTravel(track: Track, isOpen: boolean): string[] {
  const points = withSoundClock(track.points, []);
  const legs = sampleOf(1, points.length)
    .map((at) => ({
      lengthM: distanceM(points[at - 1]!, points[at]!),
      durationS: ((points[at]!.unixMs ?? NaN) - (points[at - 1]!.unixMs ?? NaN)) / 1000,
    }))
    .filter(({ durationS }) => durationS > 0);
  const speedMps = median(legs.map(({ lengthM, durationS }) => lengthM / durationS)) ?? 0;
  const intervalS = median(legs.map(({ durationS }) => durationS)) ?? 0;
  const altitudeM =
    median(sampleOf(0, points.length).flatMap((at) => points[at]!.altitudeM ?? [])) ?? 0;
  const notices: string[] = [];

  if (speedMps > FASTEST_MPS || (speedMps > FASTEST_ZIGZAG_MPS && isInterleaved(points))) {
    const error = tooFast(points, speedMps);
    if (isOpen && legs.length >= FEWEST_LEGS) throw error;
    notices.push(error.problem);
  } else if (isInterleaved(points)) {
    notices.push(
      'The track goes to and fro at every point. If its rows are of several devices, give --column device=NAME',
    );
  }
  const [firstMs = 0, lastMs = 0] = [
    points.find(isTimed)?.unixMs,
    points.findLast(isTimed)?.unixMs,
  ];
  const days = (lastMs - firstMs) / MS_PER_DAY;
  const isSlow = intervalS * 1000 >= MS_PER_DAY || days > 30 + points.length;
  if (isSlow && !track.isPlan) {
    const cause = hasDate(firstMs)
      ? 'a wrong date, or a wrong --date-order'
      : 'a wrong --time-unit';
    notices.push(
      `${counted(points.length, 'point')} take ${counted(Math.round(days), 'day')}, which suggests ${cause}`,
    );
  }
  if (altitudeM > HIGHEST_M) {
    notices.push(
      `The track lies ${kilometres(altitudeM)} high, so its altitudes are probably not in metres`,
    );
  }
  return notices;
}

function tooFast(points: TrackPoint[], speedMps: number): ReadingError {
  const problem = `No traveller could make this track, which moves at ${kilometres(speedMps)}/s`;
  if (isInterleaved(points)) {
    return new ReadingError(
      'columns',
      `${problem}: its rows seem to be of several devices`,
      `Name the column that tells them apart with --column device=NAME. ${ANYWAY}`,
    );
  }
  return usualLegM(points) > LONG_LEG_M / 10
    ? new ReadingError(
        'unchecked',
        `${problem}: its positions are probably not degrees`,
        `Give latitude and longitude in WGS84 degrees. ${ANYWAY}`,
      )
    : new ReadingError(
        'timeUnit',
        `${problem}: its times are probably in another unit`,
        `Give --time-unit, or name the right column with --column time=NAME. ${ANYWAY}`,
      );
}

/** Loggers write 1970, or an earlier year, for the time until they know it. */
export function withoutPlaceholderTimes(track: Track): Track {
  const isUndated = ({ unixMs }: TrackPoint) => unixMs !== undefined && !hasDate(unixMs);
  const count = track.points.reduce((sum, point) => sum + Number(isUndated(point)), 0);
  if (count === 0 || !track.points.some(({ unixMs = 0 }) => unixMs > 10 * 365 * MS_PER_DAY))
    return track;
  return {
    ...track,
    points: track.points.map((point) =>
      isUndated(point) ? { ...point, unixMs: undefined } : point,
    ),
    notices: [
      ...track.notices,
      `Ignored ${counted(count, 'placeholder')} for a time, from 1970 or before`,
    ],
  };
}
