// Google Timeline: the exports of Android and iPhone, and Takeout's records, months and edits.

import { type Reading, ReadingError } from '../files/reading.ts';
import { InputError } from '../input-error.ts';
import { RECORDING_LIMITS } from '../limits.ts';
import { jsonItems } from '../text/json-items.ts';
import { objectOf } from '../text/json.ts';
import { partsOfTime } from '../text/times.ts';
import { counted } from '../text/wording.ts';
import type { Track, TrackPoint } from '../track.ts';
import { PointCollector } from '../tracks/collector.ts';
import { describeSpan, nothingInSpan, wantedSpan } from '../tracks/span.ts';
import { MS_PER_DAY } from '../units.ts';
import { toSeaLevel } from './sea-level.ts';
import { type Entry, entriesIn, SOURCES } from './timeline-entries.ts';

/** A point that Google inferred gives way to a better one this near in time. */
const SUPERSEDED_WITHIN_MS = 120_000;
const LONG_DAYS = 2;

export async function readTimeline(bytes: Uint8Array, reading: Reading): Promise<Track[]> {
  // The span is cut exactly later, when the file's own zone is known.
  const wanted = wantedSpan(reading);
  const covered = { fromUnixMs: Infinity, toUnixMs: -Infinity };
  const entries: Entry[] = [];
  for (const item of jsonItems(bytes)) {
    for (const entry of entriesIn(objectOf(item))) {
      const { unixMs } = entry.point;
      covered.fromUnixMs = Math.min(covered.fromUnixMs, unixMs);
      covered.toUnixMs = Math.max(covered.toUnixMs, unixMs);
      if (unixMs < wanted.fromUnixMs - MS_PER_DAY || unixMs > wanted.toUnixMs + MS_PER_DAY)
        continue;
      if (entries.push(entry) > RECORDING_LIMITS.points) throw tooLong();
    }
  }
  if (covered.fromUnixMs === Infinity) {
    throw new InputError(
      'The Timeline holds no positions',
      'Export it again from a phone that has Timeline switched on',
    );
  }
  if (entries.length === 0) throw nothingInSpan(covered);

  const isLong = covered.toUnixMs - covered.fromUnixMs > LONG_DAYS * MS_PER_DAY;
  const isCut = reading.since !== undefined || reading.until !== undefined;
  const notices =
    isLong && !isCut
      ? [`The Timeline covers ${describeSpan(covered)}; --since and --until pick a part`]
      : [];
  const local = entries.filter(({ written }) => !written.endsWith('Z'));
  const first = local.find(({ point }) => point.unixMs >= wanted.fromUnixMs) ?? local.at(-1);
  const utcOffsetMin = first && partsOfTime(first.written).offsetMin;
  const devices = [...new Set(entries.map(({ device }) => device))];
  const tracks = devices.map((device) => {
    const own = bestOf(entries.filter((entry) => entry.device === device));
    const inferred = own.filter(({ source }) => source !== 'fix').length;
    const note =
      inferred > 0 && !isCut
        ? [
            `${counted(inferred, 'point')} come from Google's paths and visits, and are not the phone's own fixes`,
          ]
        : [];
    const points = new PointCollector('point');
    for (const [index, { point }] of own.entries()) points.add(point, index + 1);
    // A phone reports to Timeline when it sees fit, so its silence says nothing of its fix.
    return points.finish({ device, utcOffsetMin, gapS: false, notices: [...notices, ...note] });
  });
  return Promise.all(tracks.map(toSeaLevel));
}

/** The phone's own fixes, and where it has none nearby, the paths, and then the visits. */
function bestOf(entries: Entry[]): Entry[] {
  const timeOf = ({ point }: { point: TrackPoint }) => point.unixMs!;
  let kept: Entry[] = [];
  for (const source of SOURCES) {
    const better = kept;
    let next = 0;
    const own = entries
      .filter((entry) => entry.source === source)
      .sort((a, b) => timeOf(a) - timeOf(b));
    const added = own.filter((entry, at) => {
      while (better[next] && timeOf(better[next]!) < timeOf(entry) - SUPERSEDED_WITHIN_MS) next++;
      // A journey ends when a visit begins.
      const isRepeat = source === 'end' && at > 0 && timeOf(own[at - 1]!) === timeOf(entry);
      return (
        !isRepeat &&
        !(better[next] && timeOf(better[next]!) <= timeOf(entry) + SUPERSEDED_WITHIN_MS)
      );
    });
    kept = [...better, ...added].sort((a, b) => timeOf(a) - timeOf(b));
  }
  return kept;
}

function tooLong(): ReadingError {
  return new ReadingError(
    'since',
    `The Timeline has more than the limit of ${RECORDING_LIMITS.points / 1e6} million points`,
    'Pick a part with --since and --until',
  );
}
