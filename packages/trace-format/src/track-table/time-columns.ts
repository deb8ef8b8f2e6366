// Which of a table's columns hold its times.

import type { Reading, TimeUnit } from '../files/reading.ts';
import type { Columns } from '../table/columns.ts';
import type { Row } from '../table/row.ts';
import { hasDate, parseTime, partsOfTime } from '../text/times.ts';
import { columnFor } from './names.ts';

export const UNIT_NAMES: [TimeUnit, string][] = [
  ['hhmmss', 'hhmmss(?:s+)?'],
  ['mm:ss', '(?<!h:)mm:ss'],
  ['ns', 'ns|nanos|nanoseconds'],
  ['us', 'us|µs|μs|usec|micros|microseconds'],
  ['ms', 'ms|msec|millis|milliseconds'],
  ['min', 'min|mins|minutes'],
  ['h', 'h|hours'],
  ['s', 's|sec|secs|seconds'],
];
const UNITS = UNIT_NAMES.map(([, names]) => names).join('|');
const SUFFIX = `(?:utc|gmt|iso|iso8601|unix|epoch)*(${UNITS})?(?:utc|gmt)?\\d{0,4}$`;
/** Best first. Each captures the unit that is glued to it. */
export const TIME_NAMES = [
  '(?:utc|gps|unix|epoch|iso|location|fix|m)?(?:timestamp|datetime|dateandtime|time)',
  '(?:utc|utct|unix|epoch|ts|tst|stamp|when|(?:recorded|measured|captured)at)',
  // OwnTracks has these too, beside its `tst`.
  '(?:t|createdat)',
  '(?:elapsed(?:real)?(?:time)?|uptime|(?:seconds|secs|time)(?:elapsed|(?:since)?boot|sincestart)?)',
  '(?:(?:local|lcl|device)(?:date)?time|(?:date)?time(?:stamp)?local|hhmmss|millis|micros|hora|uhrzeit)',
  '(?:ticks?|ms|sec|(?:gps)?i?tow)',
].map((name) => new RegExp(`^${name}${SUFFIX}`));
const DATE =
  /^((utc|gps|local|lcl)?date(stamp|local)?(utc|gmt)?\d{0,4}|utcd|day|fecha|datum|(date)?[dmy]{6,8})$/;
const RECEIVED = /^(received|server|inserted|uploaded|created)(at|time|timestamp)?$/;
const ZONE = /^(timezone|tz|(utc|gmt|tz|timezone)offset|utcofst|offsettime(original)?)$/;
/** A zone may as well be a district, and an offset a distance. */
const PERHAPS_ZONE = {
  key: /^(zone(id)?|offset)$/,
  cell: /^([+-]\d\d:\d\d|UTC.*|[A-Z][a-z]+\/\D+)$/,
};

/** A date or a time of day stands in one column, or has a column for each of its parts. */
export function timeColumnsOf(columns: Columns, sample: Row[], reading: Reading) {
  const all = (...keys: RegExp[]) => {
    const found = keys.flatMap((key) => columns.find(key) ?? []);
    return found.length === keys.length ? found : [];
  };
  const dateParts = reading.columns?.date ? [] : all(/^year$/, /^month$/, /^day$/);
  const date = dateParts.at(-1) ?? columnFor('date', columns, reading, () => columns.find(DATE));
  const time = columnFor('time', columns, reading, () => bestTime(columns, sample, date) ?? date);
  const clockParts = all(/^hours?$/, /^min(ute)?s?$/, /^sec(ond)?s?$/);
  const isSplit = !reading.columns?.time && [undefined, date, clockParts[2]].includes(time);
  const clock = isSplit && clockParts.length > 0 ? clockParts : time === undefined ? [] : [time];
  const besides = (column?: number) => (clock.includes(column!) ? undefined : column);
  const perhapsZone = columns.find(PERHAPS_ZONE.key);
  return {
    clock,
    date: besides(date) === undefined ? [] : dateParts.length > 0 ? dateParts : [date!],
    half: columns.find('am/pm'),
    zone:
      columns.find(ZONE) ??
      (PERHAPS_ZONE.cell.test(sample[0]!.text(perhapsZone)) ? perhapsZone : undefined),
    received: besides(columns.find(RECEIVED)),
  };
}

/** By name, and else by what it holds. A trip's start or an upload's time gives way to the fix's own. */
function bestTime({ keys }: Columns, sample: Row[], date: number | undefined): number | undefined {
  const columns = [...keys.keys()].filter((at) => at !== date && !ZONE.test(keys[at]!));
  const holdsTimes = (at: number) => {
    const text = sample[0]!.text(at);
    if (/time|date|[a-z]edat$|^received$/.test(keys[at]!))
      return date !== undefined || isTime(text);
    return date === undefined && partsOfTime(text).clockMs !== undefined && isDated(text);
  };
  const isUtc = (at: number) => Number(keys[at]!.endsWith('utc') && isDated(sample[0]!.text(at)));
  const named = TIME_NAMES.flatMap((name) =>
    columns.filter((at) => name.test(keys[at]!)).sort((a, b) => isUtc(b) - isUtc(a)),
  );
  const isStuck = (at: number) => sample.every((row) => row.text(at) === sample[0]!.text(at));
  const hasDigits = (at: number) => sample.some((row) => /\d/.test(row.text(at)));
  const doubt = (at: number) =>
    4 * Number(!hasDigits(at)) + 2 * Number(isStuck(at)) + Number(RECEIVED.test(keys[at]!));
  return [...named, ...columns.filter(holdsTimes)].sort((a, b) => doubt(a) - doubt(b))[0];
}

const isDated = (text: string) =>
  hasDate(parseTime(text, { dateOrder: 'day-first', timeZone: 'UTC' }) ?? 0);
const isTime = (text: string) => /^\d\d?:\d\d/.test(text) || isDated(text);
