import { MS_PER_DAY } from '../units.ts';
import { type DateOrder, parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';
import { offsetMinAtWall, offsetText, parseOffsetMin } from './zones.ts';

/** What the text of a time may leave open. */
export interface TimeStyle {
  dateOrder?: DateOrder;
  /** Like `Europe/Helsinki` or `+03:00`. UTC if absent. */
  timeZone?: string;
}

const LONGEST_TIME = 80;
const LAST_UNIX_MS = Date.UTC(9000, 0);
const ISO = /^\d{4}-\d\d-\d\dT\d\d:[0-5]\d:[0-5]\d(?:\.\d{3})?(?:Z|[+-]\d\d:\d\d)$/;
const ISO_HOUR_LENGTH = '2025-06-01T12'.length;
/** Spellings without separators, and those of file names, Apache, Java and Exif, each with what it stands for. */
const RESPELLINGS: [RegExp, string][] = [
  [/^((?:19|20)\d\d[01]\d[0-3]\d)[t _-]?(\d\d)(\d\d)(\d\d)(\d{3})$/, '$1 $2:$3:$4.$5'],
  [/^((?:19|20)\d\d[01]\d[0-3]\d)[t _-]?(\d\d)(\d\d)(\d\d)(?!\d)/, '$1 $2:$3:$4'],
  [/^((?:19|20)\d\d[01]\d[0-3]\d)[t _-]?([0-2]\d)(\d\d)(?!\d)/, '$1 $2:$3'],
  [/^([\d./-]{6,10})(?:[t _]|, ?)(\d\d)(\d\d)(\d\d)(?!\d)/, '$1 $2:$3:$4'],
  [/^([0-3]\d[01]\d[0-3]\d)([0-2]\d)([0-5]\d)([0-5]\d)$/, '$1 $2:$3:$4'],
  [/^(\d{4}-\d\d-\d\d)[t _-](\d\d)-(\d\d)-(\d\d)/, '$1 $2:$3:$4'],
  [/^(.* \d\d:\d\d:\d\d):(\d{3})$/, '$1.$2'],
  [/^(\d{4})[年년] ?(\d+)[月월] ?(\d+)[日일]/, '$1-$2-$3'],
  [/^(\d\d\/[a-z]{3}\/\d{4}):/, '$1 '],
  [/^([a-z]{3} [a-z]{3} \d\d?) (\d\d:.*) (\d{4})$/, '$1 $3 $2'],
  [/^(\d{4}):(\d\d):(\d\d)/, '$1-$2-$3'],
];
const CLOCK =
  /(?:^|(?<=[\st_,]))(\d\d?)(?::|\.(?=\d\d))(\d\d?)(?:[:.](\d\d?(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?((?:z|utc|gmt)? ?(?:[+-]\d\d?:?(?:\d\d)?)?)(?: ?(?:utc|\(.*\)|\[.*\]|([a-z]{2,4}t)))?$/;

/**
 * Unix milliseconds from a date and time in any usual spelling, or from a Unix time in seconds,
 * milli-, micro- or nanoseconds. One with no date falls on 1970-01-01.
 */
export function parseTime(written: string, style: TimeStyle = {}): number | undefined {
  if (ISO.test(written)) return parseIso(written);
  const { count, date, clockMs = 0, offsetMin, namesZone } = partsOfTime(written);
  if (count !== undefined) return fromUnixTime(count);
  // An abbreviation such as CST stands for several zones.
  if (namesZone && offsetMin === undefined && !style.timeZone) return undefined;
  const wallMs = (date === undefined ? 0 : (parseDate(date, style.dateOrder) ?? NaN)) + clockMs;
  if (Number.isNaN(wallMs)) return undefined;
  const zone = date === undefined ? undefined : style.timeZone;
  return withinRange(wallMs - 60_000 * (offsetMin ?? (zone ? offsetMinAtWall(zone, wallMs) : 0)));
}

interface TimeParts {
  /** If all of it is one number. */
  count?: number;
  date?: string;
  /** Since midnight, as the clock shows it. */
  clockMs?: number;
  offsetMin?: number;
  namesZone?: boolean;
}

export function partsOfTime(written: string): TimeParts {
  if (written.length > LONGEST_TIME) return { date: '' };
  const plain = written.trim().toLowerCase().replace(/\s+/g, ' ');
  const respelling = RESPELLINGS.find(([pattern]) => pattern.test(plain));
  const text = respelling ? plain.replace(...respelling) : plain;
  const count = /^(19|20)\d\d[01]\d[0-3]\d$/.test(text) ? undefined : parseNumber(text);
  if (count !== undefined) return { count };
  const clock =
    /^\d\d?\.\d\d?\.\d+\.?$/.test(text) && parseDate(text, 'day-first') ? null : CLOCK.exec(text);
  if (!clock) return { date: text };
  const [, hh, mm, ss = '0', half, zone = '', abbreviation] = clock;
  const hours = half ? (Number(hh) % 12) + (half === 'p' ? 12 : 0) : Number(hh);
  const seconds = Number(ss.replace(',', '.'));
  const offsetMin = parseOffsetMin(zone) ?? parseOffsetMin(abbreviation ?? '');
  const exists = hours <= 24 && Number(mm) <= 59 && seconds < 61;
  return {
    date: text.slice(0, clock.index).replace(/( at |[t_, ]+)$/, '') || undefined,
    clockMs: exists ? Math.round(((hours * 60 + Number(mm)) * 60 + seconds) * 1000) : NaN,
    offsetMin,
    namesZone: Boolean(zone.trim() || abbreviation),
  };
}

let parsedHour: { text: string; zone: string; unixMs?: number } = { text: '', zone: '' };

/** A track names the same hour again and again, so the last one is kept. */
function parseIso(written: string): number | undefined {
  const zoneAt = written.length - (written.endsWith('Z') ? 'Z' : '+03:00').length;
  const [text, zone] = [written.slice(0, ISO_HOUR_LENGTH), written.slice(zoneAt)];
  if (text !== parsedHour.text || zone !== parsedHour.zone) {
    parsedHour = { text, zone, unixMs: parseTime(`${text}:00${zone}`) };
  }
  if (parsedHour.unixMs === undefined) return undefined;
  const minutes = Number(written.slice(ISO_HOUR_LENGTH + 1, ISO_HOUR_LENGTH + 3));
  const seconds = Number(written.slice(ISO_HOUR_LENGTH + 4, zoneAt));
  return parsedHour.unixMs + minutes * 60_000 + Math.round(seconds * 1000);
}

const withinRange = (unixMs: number) => (Math.abs(unixMs) < LAST_UNIX_MS ? unixMs : undefined);

/** Each unit is told by its size, for dates from 1973 to 5138. */
function fromUnixTime(count: number): number | undefined {
  if (count < 1e8) return undefined;
  const msPerUnit = count < 1e11 ? 1000 : count < 1e14 ? 1 : count < 1e17 ? 1e-3 : 1e-6;
  return withinRange(Math.round(count * msPerUnit));
}

let formattedMinute = { count: NaN, text: '' };

/** ISO 8601 in UTC, with milliseconds only where there are some. */
export function formatTime(unixMs: number): string {
  const count = Math.floor(unixMs / 60_000);
  // Dates are slow to format, and a track asks for the same minute again and again.
  if (count !== formattedMinute.count) {
    formattedMinute = { count, text: new Date(unixMs).toISOString().slice(0, -'00.000Z'.length) };
  }
  const ms = Math.floor(unixMs - count * 60_000);
  const seconds = ms % 1000 === 0 ? `${ms / 1000}` : (ms / 1000).toFixed(3);
  return `${formattedMinute.text}${ms < 10_000 ? '0' : ''}${seconds}Z`;
}

/** ISO 8601, as clocks that are `offsetMin` east of Greenwich show it. */
export function formatLocalTime(unixMs: number, offsetMin: number): string {
  const local = formatTime(unixMs + offsetMin * 60_000);
  return offsetMin === 0 ? local : local.replace('Z', offsetText(offsetMin));
}

/** A date, with a time or without, in any spelling: as ISO 8601 with the offset that it was given in. */
export function isoInstant(written: string): string | undefined {
  const { date, count, offsetMin = 0 } = partsOfTime(written);
  const unixMs = (date ?? count) === undefined ? undefined : parseTime(written);
  return unixMs === undefined ? undefined : formatLocalTime(unixMs, offsetMin);
}

/** Times without a date count from 1970, when there was nothing to record a track with. */
export const hasDate = (unixMs: number) => unixMs > 365 * MS_PER_DAY;
