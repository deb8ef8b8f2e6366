import { type Reading, ReadingError } from '../files/reading.ts';
import { InputError } from '../input-error.ts';
import { type Columns, keyOf } from '../table/columns.ts';
import type { Row } from '../table/row.ts';
import { parseDegrees } from '../text/numbers.ts';
import { type Pair, parsePair } from '../text/pairs.ts';
import { quoted } from '../text/wording.ts';
import type { TrackPoint } from '../track.ts';
import { COORDINATES, findLat, findLon, findPair, hasLatLon, type Measure } from './names.ts';

/** Where a table has its positions: in two columns, or in one. */
export interface PlaceColumns {
  /** Undefined for a row that has none. A coordinate that cannot be read is NaN. */
  read(row: Row): TrackPoint | undefined;
  /** Decides what only all of the points can show. */
  settle(points: TrackPoint[]): void;
  /** They are called x and y, as metres on a plan are too. */
  isPlane?: boolean;
}

export function placeColumns(
  columns: Columns,
  units: Row | undefined,
  reading: Reading,
): PlaceColumns {
  if (!hasLatLon(columns, reading)) return pairColumn(columns, reading);
  const [lat, lon] = [findLat(columns, reading)!, findLon(columns, reading)!];
  let axes: ReturnType<typeof axisOf>[] | undefined;
  return {
    read(row) {
      if (!/\d/.test(row.text(lat.column) + row.text(lon.column))) return undefined;
      axes ??= [
        axisOf(LATITUDE, lat, {
          columns,
          units,
          first: row,
          rank: Number(lat.column > lon.column),
        }),
        axisOf(LONGITUDE, lon, {
          columns,
          units,
          first: row,
          rank: Number(lon.column > lat.column),
        }),
      ];
      if (/^[EW]|\d\W*[EW]$/i.test(row.text(lat.column) + row.text(axes[0]!.hemisphere))) {
        throw new InputError(
          `Line ${row.line} has a latitude to the east or west: latitude and longitude look swapped`,
          'Swap them back',
        );
      }
      return { lat: axes[0]!.read(row), lon: axes[1]!.read(row) };
    },
    settle() {},
    isPlane: columns.keys[lat.column]!.endsWith('y'),
  };
}

const hemisphereColumn = (name: string, letters: string) =>
  new RegExp(
    `^(gps)?(${letters}(ind(icator)?)?|${name}(ref|dir(ection)?|hem(i|isphere)?|sign|${letters}))$`,
  );

const LATITUDE = {
  named: hemisphereColumn('lat(itude)?', 'ns'),
  word: /^(n|s|north|south)$/i,
  negative: /^(s[ew]?|s(outh|ur|u[dl]|üd).*|-1?)$/i,
  positive: /^(n.*|\+?1?)$/i,
  minutes: /^lat(itude)?min(utes)?$/,
  seconds: /^lat(itude)?sec(onds)?$/,
  /** As in "Latitude (°S)", but not in "Latitude N/S". */
  negativeHeading: /(?<![\W_]n)([\W_]|lat|latitude)s(outh)?\W*$|^south/i,
};
const LONGITUDE = {
  named: hemisphereColumn('(lo?ng?|longitude)', 'ew'),
  word: /^(e|w|east|west)$/i,
  negative: /^([ns]?w|.*west|o(este|uest|vest)|-1?)$/i,
  // An O is east in German, and west in French and Spanish.
  positive: /^([ns]?e|.*east|est.?|ost|\+?1?)$/i,
  minutes: /^(lo?ng?|longitude)min(utes)?$/,
  seconds: /^(lo?ng?|longitude)sec(onds)?$/,
  negativeHeading: /(?<![\W_]e)([\W_]|lon|long|longitude)w(est)?\W*$|^west/i,
};
/** Degrees and minutes in one number, as in `3326.9940,S`. */
const NMEA_ANGLE = /^(\d{2,3})([0-5]\d\.\d+)( ?[NSEW]?)$/;
const COMPASS = /head|course|bearing|wind|^dir/;

/** Names that serve either coordinate. Some tools number the second column of a name. */
const HEMISPHERE = /^(hem(i|ispheres?)?|quadrant)\d*$/;
const SIDE = /^(dir(ection)?|ref|sign|ind(icator)?)\d*$/;

interface Layout {
  columns: Columns;
  units: Row | undefined;
  first: Row;
  /** 0 for the coordinate that stands first. */
  rank: number;
}

/** Of two columns with one name, the one that holds this axis's letters, or else stands as it does. */
function ownOfTwins(axis: typeof LATITUDE, { columns, first, rank }: Layout): number | undefined {
  const [hemispheres = [], sides = []] = [HEMISPHERE, SIDE].map((key) => columns.findAll(key));
  const isOwn = (at: number) => axis.word.test(first.text(at));
  if (hemispheres.length > 1) return hemispheres.find(isOwn) ?? hemispheres[rank];
  const isSign = (at: number) => /^([NSEWO+-]|north|south|east|west)$/i.test(first.text(at));
  const signs = sides.filter(isSign);
  return signs.length > 1 ? (signs.find(isOwn) ?? signs[rank]) : undefined;
}

/** The hemisphere may stand in the cell, in the header, or in a column of its own under any name. */
function axisOf(
  axis: typeof LATITUDE,
  { column, scale }: Measure,
  { columns, units, first, rank }: Layout,
) {
  const holding = ({ word }: typeof LATITUDE) =>
    [...columns.keys.keys()].filter(
      (at) => word.test(first.text(at)) && !COMPASS.test(columns.keys[at]!),
    );
  // A lone S may be a size, unless it stands beside the number or an E or a W comes with it.
  const isPaired = [LATITUDE, LONGITUDE].every((each) => holding(each).length > 0);
  const own = columns.find(axis.named) ?? ownOfTwins(axis, { columns, units, first, rank });
  const hemisphere =
    own ??
    holding(axis).find((at) => Math.abs(at - column) === 1) ??
    columns.find(/^(hemispheres?|quadrant)$/) ??
    (isPaired ? holding(axis)[0] : undefined);
  // One column for both may hold anything, such as a quadrant's number.
  const isOpen = hemisphere !== own;
  const unit = units?.text(column) ?? '';
  const isAllNegative = axis.negativeHeading.test(`${columns.names[column]} ${unit}`);
  const factor = scale ?? COORDINATES.get(keyOf(unit)) ?? 1;
  const minutes = columns.find(axis.minutes) ?? columns.after(column, /^min(utes)?\d*$/);
  const seconds = columns.find(axis.seconds) ?? columns.after(minutes, /^sec(onds)?\d*$/);
  const isNmea =
    NMEA_ANGLE.test(first.text(column)) &&
    factor === 1 &&
    (hemisphere !== undefined || /[A-Z]$/.test(first.text(column)));
  const degreesIn = (row: Row) => {
    const text = row.text(column);
    if (isNmea) return parseDegrees(text.replace(NMEA_ANGLE, '$1 $2$3'));
    if (minutes === undefined || text.includes('.')) return row.degrees(column);
    return parseDegrees(`${text} ${row.text(minutes)} ${row.text(seconds)}`);
  };
  return {
    hemisphere: hemisphere === column ? undefined : hemisphere,
    read(row: Row): number {
      const degrees = (degreesIn(row) ?? NaN) * factor;
      const side = hemisphere === column ? '' : row.text(hemisphere);
      if (isAllNegative || axis.negative.test(side)) return -Math.abs(degrees);
      if (degrees < 0 || isOpen || axis.positive.test(side) || /^[NSEW]$/i.test(side))
        return degrees;
      throw new InputError(
        `Line ${row.line} has the hemisphere ${quoted(side)}, which is ambiguous`,
        'Write N, S, E or W',
      );
    },
  };
}

function pairColumn(columns: Columns, reading: Reading): PlaceColumns {
  const column = findPair(columns, reading)!;
  const key = columns.keys[column]!;
  const named = /(lo?ng?|longitude)lat/.test(key)
    ? 'lon-lat'
    : /lat/.test(key)
      ? 'lat-lon'
      : undefined;
  const stated = reading.axisOrder ?? named;
  let form: Pair['form'] = 'fixed';
  return {
    read(row) {
      if (!/\d/.test(row.text(column))) return undefined;
      const pair = parsePair(row.text(column));
      if (!pair) return { lat: NaN, lon: NaN };
      if (pair.form !== 'fixed') ({ form } = pair);
      return pair.point;
    },
    settle(points) {
      if (form === 'fixed') return;
      const order =
        stated ?? (form === 'text' ? 'lat-lon' : orderOfLists(points, columns.names[column]!));
      if (order === 'lat-lon') return;
      for (const point of points) [point.lat, point.lon] = [point.lon, point.lat];
    },
  };
}

/** Map libraries disagree on what `[a, b]` means, so only the values can tell. */
function orderOfLists(points: TrackPoint[], name: string): Reading['axisOrder'] {
  if (points.some(({ lat }) => Math.abs(lat) > 90)) return 'lon-lat';
  if (points.some(({ lon }) => Math.abs(lon) > 90)) return 'lat-lon';
  throw new ReadingError(
    'axisOrder',
    `The pairs in "${name}" are ambiguous, as either latitude or longitude may come first`,
    'Give --axis-order lat-lon or lon-lat',
  );
}
