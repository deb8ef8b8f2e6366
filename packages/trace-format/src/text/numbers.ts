export type DecimalMark = '.' | ',';

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const SPACED = /^[+-]?\d{1,3}([\s'’]\d{3})+([.,]\d+)?$/;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * A number as people write it: `1234.5`, `1234,5`, `1 234,5`, `1,234.5`. Only `1,234` and `1.234`
 * depend on the file's decimal mark; without one they are both a little over 1.
 */
export function parseNumber(written: string, mark?: DecimalMark): number | undefined {
  let text = written.trim();
  if (mark === ',' || !PLAIN.test(text)) {
    text = text.normalize('NFKC').replace('−', '-');
    if (EITHER_WAY.test(text))
      text = mark && !text.includes(mark) ? text.replace(/[.,]/, '') : text;
    else if (SPACED.test(text)) text = text.replace(/[\s'’]/g, '');
    else if (GROUPED_BY_COMMAS.test(text)) text = text.replaceAll(',', '');
    else if (GROUPED_BY_POINTS.test(text)) text = text.replaceAll('.', '');
    text = text.replace(',', '.');
    if (!PLAIN.test(text)) return undefined;
  }
  const value = Number(text);
  return Number.isFinite(value) ? value : undefined;
}

/** The one decimal mark that these cells show beyond doubt. */
export function decimalMarkOf(cells: string[]): DecimalMark | undefined {
  const marks = new Set(
    cells
      // A position in one cell may be all that has decimals.
      .map((cell) => cell.trim().replace(/^(-?\d+\.\d{4,})[,; ]+-?\d+\.\d+$/, '$1'))
      .filter((cell) => !EITHER_WAY.test(cell))
      .map((cell) => /^[+−-]?\d+([.,])\d+$/.exec(cell)?.[1]),
  );
  if (marks.has('.') === marks.has(',')) return undefined;
  return marks.has('.') ? '.' : ',';
}

const PART = String.raw`(\d+(?:[.,]\d+)?)`;
const SEXAGESIMAL = new RegExp(
  String.raw`^([+-]?)${PART}(?:[°º: ]+${PART}(?:['′’: ]+${PART})?)?[°º'′’"″” ]*$`,
);
const LONGEST_ANGLE = 40;

/** A latitude or longitude: `-60.17`, `60,17`, `60.17° S`, `S 60°10.2'` or `60°10'12"S`. */
export function parseDegrees(written: string): number | undefined {
  if (PLAIN.test(written)) return Number(written);
  const text = written
    .trim()
    .toUpperCase()
    .replace(/[−–]/, '-')
    .replace(/(?<=[NS])O[RU]TH|(?<=[EW])[AE]ST/, '')
    .replace(/ ?DEG ?/, '°');
  if (text.length > LONGEST_ANGLE) return undefined;
  const [hemisphere = ''] = /^[NSEW]|[NSEW]$/.exec(text) ?? [];
  const parts = SEXAGESIMAL.exec(text.replace(hemisphere, '').trim());
  if (!parts) return parseNumber(text);
  const [degrees = 0, minutes = 0, seconds = 0] = parts
    .slice(2)
    .map((part = '0') => Number(part.replace(',', '.')));
  if (minutes >= 60 || seconds > 60) return undefined;
  const isNegative = parts[1] === '-' || hemisphere === 'S' || hemisphere === 'W';
  return (degrees + minutes / 60 + seconds / 3600) * (isNegative ? -1 : 1);
}
