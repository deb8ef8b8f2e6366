// Units, by their symbols. One that is spelt out is a word of some language, and is not read.

export type Dimension = 'speed' | 'length' | 'angle' | 'time';

export interface Unit {
  symbol: string;
  dimension: Dimension;
  /** One of it, in metres, seconds or degrees. */
  size: number;
}

export const MILE_M = 1609.344;
const [NAUTICAL_MILE_M, HOUR_S] = [1852, 3600];

const unit = (symbol: string, dimension: Dimension, size: number) => ({ symbol, dimension, size });

export const DEGREE = unit('°', 'angle', 1);
export const SECOND = unit('s', 'time', 1);
const KM_PER_HOUR = unit('km/h', 'speed', 1000 / HOUR_S);
const MILE_PER_HOUR = unit('mph', 'speed', MILE_M / HOUR_S);

/** The hour is `t` in Norway, `u` in Flanders and `j` in Indonesia. */
const SPELLINGS: [pattern: string, unit: Unit][] = [
  ['km ?/ ?(?:hr?|[tuj])|kmp?h|k[p/]h|км/ч', KM_PER_HOUR],
  ['mph|mi/h', MILE_PER_HOUR],
  ['kn|kts?', unit('kn', 'speed', NAUTICAL_MILE_M / HOUR_S)],
  ['m ?/ ?s|м/с', unit('m/s', 'speed', 1)],
  ['km|км', unit('km', 'length', 1000)],
  ['mi', unit('mi', 'length', MILE_M)],
  ['nmi?', unit('nm', 'length', NAUTICAL_MILE_M)],
  ['ft', unit('ft', 'length', 0.3048)],
  ['m|м', unit('m', 'length', 1)],
];
/** Minutes for a length, each with the speed that it is the inverse of. */
const PACES: [pattern: string, unit: Unit][] = [
  ['(?:min|мин)? ?/ ?(?:km|км)', KM_PER_HOUR],
  ['(?:min)? ?/ ?mi', MILE_PER_HOUR],
];

export const unitsOf = (dimension: Dimension): Unit[] =>
  SPELLINGS.flatMap(([, each]) => (each.dimension === dimension ? each : []));

/** Not the beginning of a word, or of another unit, such as m/s². Scripts without spaces may follow. */
const ENDS = String.raw`(?![\p{sc=Latin}\p{sc=Cyrillic}\d/])`;
const SYMBOLS = [
  ...PACES.map(([pattern, each]) => ({
    pattern: `(?:${pattern})${ENDS}`,
    unit: each,
    isPace: true,
  })),
  ...SPELLINGS.map(([pattern, each]) => ({ pattern: `(?:${pattern})${ENDS}`, unit: each })),
  { pattern: String.raw`°(?! ?[CF]\b)`, unit: DEGREE },
].map(({ pattern, ...rest }) => ({
  isPace: false,
  ...rest,
  sign: new RegExp(`^ ?${pattern}`, 'iu'),
}));

export interface UnitSign {
  unit: Unit;
  isPace: boolean;
  /** How many characters it takes. */
  length: number;
}

/** The symbol that the text begins with. */
export function unitAt(text: string): UnitSign | undefined {
  for (const { sign, ...meaning } of SYMBOLS) {
    const [written] = sign.exec(text) ?? [];
    if (written) return { ...meaning, length: written.length };
  }
  return undefined;
}

/** The symbol in a caption like "Speed (km/h)", if it has just one. */
export function unitIn(caption: string): UnitSign | undefined {
  const signs = caption.split(/[\s()[\],:\d]+/).flatMap((word) => {
    const sign = unitAt(word);
    return sign?.length === word.length ? sign : [];
  });
  return signs.length === 1 ? signs[0] : undefined;
}

/** A value in metres, seconds or degrees as a figure in the unit, to three digits or to a whole one. */
export function figureIn({ size }: Unit, value: number): number {
  const figure = value / size;
  return Math.abs(figure) >= 100
    ? Math.round(figure)
    : Number(Number(figure.toFixed(3)).toPrecision(3));
}

export const withUnit = (shownIn: Unit, value: number) =>
  `${figureIn(shownIn, value)}${shownIn === DEGREE ? '' : ' '}${shownIn.symbol}`;
