import { wrap180, wrap360 } from '../geodesy.ts';
import { InputError } from '../input-error.ts';
import { checkPointCount } from '../limits.ts';
import { parseTime, partsOfTime, type TimeStyle } from '../text/times.ts';
import { counted, quoted } from '../text/wording.ts';
import { offsetMinAt } from '../text/zones.ts';
import type { Track, TrackPoint } from '../track.ts';
import { markStatedOutages } from './outages.ts';

/** A few bad points are a receiver's hiccups. More mean that the file is not what it seems. */
const TOLERATED_SHARE = 0.1;
const MAX_FAULTS = 10_000;
/** What databases and libraries write for a time that they do not have. */
const NO_TIME =
  /^[0\WTZ]*$|^(0001-01-01|9999-12-31|-1$)|^(null|none|nan|n\/?a|undefined|unknown|invalid date)$/i;

/** Counts one kind of fault, and remembers the first. */
class Faults {
  count = 0;
  first = '';

  add(description: string): void {
    if (this.count++ === 0) this.first = description;
  }
}

/** Where every reader puts its points, so that all formats are checked and joined alike. */
export class PointCollector {
  readonly unit: string;
  readonly #style: TimeStyle;
  readonly #pieces: TrackPoint[][] = [[]];
  readonly #badPlaces = new Faults();
  readonly #badTimes = new Faults();
  readonly #noTimes = new Faults();
  /** The points that follow the start of a segment, or a record with no position. */
  readonly #afterBreaks = new Set<TrackPoint>();
  #isBroken = false;
  #utcOffsetMin: number | undefined;
  #hasTime = false;
  #count = 0;
  #swappable = 0;
  #placeless = 0;

  /** `unit` is what the positions given to `add` count: lines, records or points. */
  constructor(unit = 'line', style: TimeStyle = {}) {
    this.unit = unit;
    this.#style = style;
  }

  /** Points offered so far, good or bad. */
  get size(): number {
    return this.#count + this.#badPlaces.count;
  }

  startPiece(): void {
    this.#isBroken = true;
    if (this.#pieces.at(-1)!.length > 0) this.#pieces.push([]);
  }

  /** Counts records that the device wrote while it had no fix. */
  addPlaceless(count = 1): void {
    this.#placeless += count;
    this.#isBroken ||= count > 0;
  }

  /** Reads a time, and counts it as a fault if it is there but makes no sense. */
  readTime(text: string | undefined, at: number, style = this.#style): number | undefined {
    if (!text) return undefined;
    const unixMs = parseTime(text, style);
    if (unixMs === undefined) {
      const isPlaceholder = NO_TIME.test(text) || (this.#hasTime && !/[1-9]/.test(text));
      (isPlaceholder ? this.#noTimes : this.#badTimes).add(`${quoted(text)} at ${this.unit} ${at}`);
      return undefined;
    }
    if (!this.#hasTime) {
      const { timeZone } = style;
      this.#utcOffsetMin =
        partsOfTime(text).offsetMin || (timeZone ? offsetMinAt(timeZone, unixMs) : undefined);
    }
    this.#hasTime = true;
    return unixMs;
  }

  /** A coordinate that could not be read is NaN. */
  add(point: TrackPoint, at: number): void {
    const { lat, lon } = point;
    // Some writers count longitude on past 180 to keep a line whole across the antimeridian.
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= 360) {
      this.#pieces.at(-1)!.push(tidy(point));
      if (this.#isBroken) this.#afterBreaks.add(point);
      this.#isBroken = false;
      checkPointCount(++this.#count);
      return;
    }
    if (Math.abs(lat) <= 180 && Math.abs(lon) <= 90) this.#swappable++;
    const [name, value] = Math.abs(lat) <= 90 ? ['longitude', lon] : ['latitude', lat];
    const fault = Number.isNaN(value) ? 'is missing or not a number' : `${value} is out of range`;
    this.#badPlaces.add(`${this.unit} ${at}, where the ${name} ${fault}`);
    if (this.#badPlaces.count > MAX_FAULTS) this.#refuseIfMisread();
  }

  finish(details: Partial<Omit<Track, 'points'>> = {}, { marksOutages = true } = {}): Track {
    this.#refuseIfMisread();
    const pieces = inTimeOrder(this.#pieces.filter((piece) => piece.length > 0));
    const points = withoutNullIsland(pieces.length === 1 ? pieces[0]! : pieces.flat());
    const placeless = this.#placeless + this.#count - points.length;
    if (points.length === 0) {
      throw placeless > 0
        ? new InputError('No record in the file has a position', 'Record again once there is a fix')
        : new InputError(
            'The file holds no points',
            'Export it with a track, a route or waypoints',
          );
    }
    if (marksOutages && !details.isPlan) markStatedOutages(points, this.#afterBreaks);
    const [places, times, none] = [this.#badPlaces, this.#badTimes, this.#noTimes];
    const notices = [
      ...(details.notices ?? []),
      pieces.length > 1 && `Joined ${pieces.length} tracks or segments into one`,
      placeless > 0 && `Left out ${counted(placeless, 'record')} without a position`,
      places.count > 0 && `Left out ${counted(places.count, 'point')}, first at ${places.first}`,
      times.count > 0 && `Ignored ${counted(times.count, 'unreadable time')}, first ${times.first}`,
      none.count > 0 &&
        `Ignored ${counted(none.count, 'placeholder')} for a time, first ${none.first}`,
    ].filter((notice) => notice !== false);
    return { utcOffsetMin: this.#utcOffsetMin, ...details, points, notices };
  }

  #refuseIfMisread(): void {
    const tolerated = this.size * TOLERATED_SHARE;
    const [places, times] = [this.#badPlaces, this.#badTimes];
    if (places.count > tolerated) {
      const problem = `${places.count} of ${counted(this.size, 'position')} cannot be used, first at ${places.first}`;
      throw this.#swappable === places.count && places.count > this.#count
        ? new InputError(`${problem}: latitude and longitude look swapped`, 'Swap them back')
        : new InputError(problem, 'Give WGS84 degrees: latitude within ±90, longitude within ±180');
    }
    if (times.count > tolerated) {
      throw new InputError(
        `Cannot read the time ${times.first}`,
        'Write times like 2025-06-01T12:00:00Z',
      );
    }
  }
}

/** Apple's devices and others write -1 for a speed, course or accuracy that they do not know. */
const known = (value?: number) => (value !== undefined && value >= 0 ? value : undefined);

function tidy(point: TrackPoint): TrackPoint {
  if (Math.abs(point.lon) > 180) point.lon = wrap180(point.lon);
  point.speedMps = known(point.speedMps);
  point.accuracyM = known(point.accuracyM) || undefined;
  // Only where there is one, which keeps the points of a long track small.
  if (point.altitudeAccuracyM !== undefined) {
    point.altitudeAccuracyM = known(point.altitudeAccuracyM) || undefined;
  }
  const { bearingDeg } = point;
  point.bearingDeg =
    bearingDeg === undefined || bearingDeg === -1 ? undefined : wrap360(bearingDeg);
  return point;
}

function inTimeOrder(pieces: TrackPoint[][]): TrackPoint[][] {
  if (pieces.some(([first]) => first!.unixMs === undefined)) return pieces;
  return pieces.sort(([a], [b]) => a!.unixMs! - b!.unixMs!);
}

/** Loggers write 0, 0 until they have a fix. It is a real place only for a track that goes near. */
function withoutNullIsland(points: TrackPoint[]): TrackPoint[] {
  const others = points.filter(({ lat, lon }) => lat !== 0 || lon !== 0);
  const goesNear = others.some(({ lat, lon }) => Math.abs(lat) <= 2 && Math.abs(lon) <= 2);
  return goesNear || others.length === 0 ? points : others;
}

/** The first kind of geometry that the file has, best first. The others get a notice. */
export function bestOf(
  kinds: { points: PointCollector; noun: string; isPlan?: boolean }[],
  name?: string,
): Track {
  const [best = kinds[0]!, ...others] = kinds.filter(({ points }) => points.size > 0);
  const notices = others.map(
    ({ points, noun }) => `Used the ${best.noun}s and left out ${counted(points.size, noun)}`,
  );
  return best.points.finish({ name, isPlan: best.isPlan, notices });
}
