// Numbers as mappers really write them.

const M_PER_FOOT = 0.3048;
export const MPS_PER_KMH = 1 / 3.6;
const MPS_PER_UNIT: Partial<Record<string, number>> = { mph: 0.44704, knots: 0.514444 };

const NUMBER = String.raw`-?(?:\d+(?:[.,]\d*)?|\.\d+)`;
const METRES = new RegExp(`^(${NUMBER}) *(?:m\\.?|met(?:er|re)s?)?$`, 'i');
const FEET = new RegExp(
  `^(${NUMBER}) *(?:['′’]|ft|feet) *(?:(${NUMBER}) *(?:["″”]|''|in)?)?$`,
  'i',
);

const toNumber = (digits: string) => Number(digits.replace(',', '.'));

/** Reads `4`, `4 m`, `4m`, `0,8`, `7'4"` and `12 ft`. Of a list like `12;15`, the greatest. */
export function parseLengthM(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const lengthsM = value.split(';').flatMap((item) => {
    const [, metres] = METRES.exec(item.trim()) ?? [];
    if (metres) return toNumber(metres);
    const [, feet, inches = '0'] = FEET.exec(item.trim()) ?? [];
    return feet ? (toNumber(feet) + toNumber(inches) / 12) * M_PER_FOOT : [];
  });
  return lengthsM.length > 0 ? Math.max(...lengthsM) : undefined;
}

/** The numbers of a list or range of levels: `2`, `-1;0`, `3-5`, `-3--1`, `2,5`. */
function parseLevels(value: string | undefined): number[] {
  if (value === undefined) return [];
  const found = value.replaceAll('−', '-').match(/(?<!\d)-?\d+(?:\.\d+|,5\b)?/g) ?? [];
  return found.map(toNumber).filter((level) => Math.abs(level) <= 200);
}

/** For `level` and `layer`. Half a level down is underground. */
export function lowestLevel(value: string | undefined): number | undefined {
  const levels = parseLevels(value);
  return levels.length > 0 ? Math.floor(Math.min(...levels)) + 0 : undefined;
}

/** For `building:levels` and its kin. */
export function levelCount(value: string | undefined): number | undefined {
  const levels = parseLevels(value);
  return levels.length > 0 ? Math.max(0, ...levels) : undefined;
}

/** Reads `50`, `50 km/h`, `30 mph` and `10 knots`. */
export function parseSpeedMps(value: string | undefined): number | undefined {
  const [, digits, unit] = /^ *(\d+(?:\.\d+)?) *(mph|knots)?/i.exec(value ?? '') ?? [];
  const speed = Number(digits);
  return speed > 0 && speed < 400
    ? speed * (MPS_PER_UNIT[unit?.toLowerCase() ?? ''] ?? MPS_PER_KMH)
    : undefined;
}

/** Reads minutes, `HH:MM`, `HH:MM:SS` and `PT1H30M`. */
export function parseDurationS(value = ''): number | undefined {
  const match =
    /^()(\d+(?:\.\d+)?)(?: *min\w*)?$/.exec(value.trim()) ??
    /^(\d+):(\d\d?)(?::(\d\d))?$/.exec(value.trim()) ??
    /^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/.exec(value.trim());
  const [hours, minutes, seconds] = [1, 2, 3].map((group) => Number(match?.[group] ?? 0));
  return 3600 * hours! + 60 * minutes! + seconds! || undefined;
}

/** Whether a tag is there and does not deny what its key says. */
export function isSet(value: string | undefined): value is string {
  return value !== undefined && !/^(no|false|0|)$/i.test(value);
}
