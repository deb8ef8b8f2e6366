// The names and units that tools and people give the columns of a track.

import { type ColumnRole, type Reading, ReadingError } from '../files/reading.ts';
import { type Detail, DETAIL_NAMES } from '../readers/fields.ts';
import type { Columns } from '../table/columns.ts';
import { quoted } from '../text/wording.ts';
import { M_PER_FOOT, MPS_PER_KMH, MPS_PER_KNOT, MPS_PER_MPH } from '../units.ts';

/** Each unit, written as a key, and what turns it into ours. */
export type Units = ReadonlyMap<string, number>;

const unitsOf = (...groups: [names: string, scale: number][]): Units =>
  new Map(groups.flatMap(([names, scale]) => names.split(' ').map((name) => [name, scale])));

const RADIANS: [string, number] = ['rad radians', 180 / Math.PI];
const LENGTHS = unitsOf(
  ['m meter meters metre metres msl mslm masl', 1],
  ['ft feet foot mslft ftmsl ftamsl', M_PER_FOOT],
  ['yd yards', 3 * M_PER_FOOT],
  ['km', 1000],
  ['cm', 0.01],
  ['mm', 0.001],
);
const ANGLES = unitsOf(['deg degree degrees true', 1], RADIANS);
const SPEEDS = unitsOf(
  ['ms ms1 mps msec meterssecond meterspersecond metrespersecond', 1],
  ['kmh kmh1 kph kmph kmhr kilometersperhour kilometresperhour', MPS_PER_KMH],
  ['mph mih milesperhour', MPS_PER_MPH],
  ['kn kt kts knot knots', MPS_PER_KNOT],
  ['fts fps', M_PER_FOOT],
  ['cms', 0.01],
  ['mms', 0.001],
);
export const COORDINATES = unitsOf(
  ['deg degree degrees dd dec decimal decimaldegrees wgs84 ns ew x y', 1],
  ['n s e w north south east west degn degs dege degw degreesnorth degreeseast', 1],
  ['e7', 1e-7],
  ['e6', 1e-6],
  ['semicircles', 180 / 2 ** 31],
  RADIANS,
);

export const DETAIL_UNITS: Record<Detail, Units> = {
  altitudeM: LENGTHS,
  speedMps: SPEEDS,
  bearingDeg: ANGLES,
  accuracyM: LENGTHS,
  altitudeAccuracyM: LENGTHS,
};

const DETAIL_ROLES = {
  altitudeM: 'altitude',
  speedMps: 'speed',
  bearingDeg: 'bearing',
  accuracyM: 'accuracy',
  altitudeAccuracyM: undefined,
} as const;

const PREFIX =
  '(?:double|loc(?:ation)?|pos(?:ition)?|(?:exif)?gps|gnss|fix|m|current|geo|coords?|decimal|enhanced|ground|vehicle|device)?';

export interface Measure {
  column: number;
  /** Absent if the header names no unit. */
  scale: number | undefined;
}

/** The column that the user named for a role, or else the one that `find` gives. */
export function columnFor(
  role: ColumnRole | undefined,
  columns: Columns,
  reading: Reading,
  find: () => number | undefined,
): number | undefined {
  const name = role && reading.columns?.[role];
  return name === undefined ? find() : columns.find(name);
}

export function checkNamedColumns(columns: Columns, reading: Reading): void {
  const absent = Object.values(reading.columns ?? {}).find(
    (name) => name !== 'none' && !columns.has(name),
  );
  if (absent === undefined) return;
  throw new ReadingError(
    'columns',
    `There is no column ${quoted(absent)}`,
    `Choose from ${columns.names.slice(0, 30).join(', ')}`,
  );
}

function measureFinder(role: ColumnRole | undefined, names: string[], units: Units) {
  // "MSL" in a name tells the datum, and leaves the unit open.
  const spellings = [...units.keys()].filter((spelling) => spelling !== 'msl');
  const unit = `(?:abovesealevel)?(?:in)?(${spellings.join('|')})?(?:a?msl|asl)?$`;
  const patterns = names.map((name) => new RegExp(`^${PREFIX}${name}${unit}`));
  return (columns: Columns, reading: Reading): Measure | undefined => {
    const column = columnFor(role, columns, reading, () => columns.find(...patterns));
    if (column === undefined) return undefined;
    const known = patterns.map((pattern) => pattern.exec(columns.keys[column]!)).find(Boolean);
    const lastWord = /[\W_]([a-z/]+\d?)\W*$/i.exec(columns.names[column]!)?.[1] ?? '';
    return {
      column,
      scale: units.get(known ? (known[1] ?? '') : lastWord.toLowerCase().replace('/', '')),
    };
  };
}

export const findLat = measureFinder(
  'lat',
  ['latitude', 'lat', '(?:north|south)lat(?:itude)?', 'latitud', 'y'],
  COORDINATES,
);
export const findLon = measureFinder(
  'lon',
  ['longitude', 'lon', 'lng', 'long', '(?:east|west)lon(?:g|gitude)?', 'longitud', 'x'],
  COORDINATES,
);

export const detailFinder = (detail: Detail) =>
  measureFinder(DETAIL_ROLES[detail], DETAIL_NAMES[detail], DETAIL_UNITS[detail]);

const PAIR = [
  /^(gps|geo|position|location|coord(inate)?s?)?(lat(itude)?(lo?ng?|longitude)|(lo?ng?|longitude)lat(itude)?)$/,
  /^(wkt|shape|(the)?geom(etry)?(wkt)?|(gps|geo)?coord(inate)?s?)$/,
  /^(gps|geo|current|last)?(position|location|pos|loc)(wkt)?$|^(gps|geo)$/,
  /^(gps|geo)?point(wkt)?$/,
];

/** A column that may hold whole positions. */
export const findPair = (columns: Columns, reading: Reading) =>
  columnFor('position', columns, reading, () => columns.find(...PAIR));

export const hasLatLon = (columns: Columns, reading: Reading) =>
  reading.columns?.position === undefined &&
  findLat(columns, reading) !== undefined &&
  findLon(columns, reading) !== undefined;
