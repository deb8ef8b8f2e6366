import type { Reading } from '../files/reading.ts';
import { type Detail, DETAIL_NAMES, DETAILS } from '../readers/fields.ts';
import { type Columns, keyOf } from '../table/columns.ts';
import type { Row } from '../table/row.ts';
import { parseNumber } from '../text/numbers.ts';
import { counted, quoted } from '../text/wording.ts';
import type { TrackPoint } from '../track.ts';
import { dialectOf } from './dialects.ts';
import { DETAIL_UNITS, detailFinder } from './names.ts';
import type { Preamble } from './time-header.ts';

const WITH_UNIT = /^(.{0,30}\d) ?([a-z/]+|°)(?: above sea level)?$/i;
/** What Exif writes in `GPSSpeedRef`. */
const EXIF_SPEEDS: Record<string, string> = { k: 'kmh', m: 'mph', n: 'knots' };
const FEET_IN_TITLE = /\b(alt|ele|height)\w*\W+((is|are|in|units?)\W+)*(ft|feet)\b/i;
const BELOW_SEA = /^(1$|below)/i;

interface DetailColumn {
  detail: Detail;
  column: number;
  scale: number | undefined;
  /** Such as `speed_unit`. */
  unitColumn: number | undefined;
}

/** Altitude, speed, bearing and accuracy. A unit may stand anywhere that people put one. */
export class DetailColumns {
  /** What turns each detail into our unit, where the table or the user has said. */
  readonly scales: Partial<Record<Detail, number>> = {};
  readonly #columns: DetailColumn[];
  #unreadable: { count: number; first: string } | undefined;

  constructor(columns: Columns, { units, titles = [] }: Preamble, reading: Reading) {
    const told = { speedMps: reading.speedUnit, altitudeM: reading.altitudeUnit };
    const dialect = dialectOf(columns);
    const usual = { speedMps: dialect.speedUnit, altitudeM: dialect.altitudeUnit };
    const named = { ...dialect.columns, ...reading.columns };
    this.#columns = DETAILS.flatMap((detail) => {
      const measure = detailFinder(detail)(columns, { columns: named });
      if (!measure) return [];
      const { column } = measure;
      const key = columns.keys[column]!;
      const scaleOf = (unit = '') => DETAIL_UNITS[detail].get(keyOf(unit));
      const ownTracksUnit = key === 'vel' && columns.has('tst') ? 'km/h' : undefined;
      const inTitle =
        detail === 'altitudeM' && FEET_IN_TITLE.test(titles.join()) ? 'ft' : undefined;
      const scale =
        scaleOf(Reflect.get(told, detail)) ??
        measure.scale ??
        scaleOf(units?.text(column) || (ownTracksUnit ?? inTitle ?? Reflect.get(usual, detail)));
      const stated = units?.text(column) ?? '';
      if (scale === undefined && /[a-z]/i.test(stated)) this.#countUnreadable(stated, units!);
      const unitColumn =
        columns.find(
          new RegExp(`^(${[key, ...DETAIL_NAMES[detail]].join('|')})units?$`),
          `${key}ref`,
        ) ?? columns.after(column, /^units?\d*$/);
      return { detail, column, scale, unitColumn };
    });
  }

  get notices(): string[] {
    if (!this.#unreadable) return [];
    const { count, first } = this.#unreadable;
    return [`Ignored ${counted(count, 'unreadable value')}, first ${first}`];
  }

  addTo(point: TrackPoint, row: Row): void {
    for (const column of this.#columns) {
      point[column.detail] = this.#measure(row, column) ?? point[column.detail];
    }
  }

  #countUnreadable(text: string, { line }: Row): void {
    (this.#unreadable ??= { count: 0, first: `${quoted(text)} at line ${line}` }).count++;
  }

  #measure(row: Row, { detail, column, scale, unitColumn }: DetailColumn): number | undefined {
    let value = row.number(column);
    if (unitColumn !== undefined) {
      const unit = keyOf(row.text(unitColumn));
      if (detail === 'altitudeM' && BELOW_SEA.test(unit)) value &&= -Math.abs(value);
      scale ??= DETAIL_UNITS[detail].get((detail === 'speedMps' && EXIF_SPEEDS[unit]) || unit);
    }
    if (value === undefined) {
      const text = row.text(column);
      if (!/\d/.test(text)) return undefined;
      const [, digits = '', unit = ''] = WITH_UNIT.exec(text) ?? [];
      value = parseNumber(digits, row.decimalMark);
      scale = DETAIL_UNITS[detail].get(keyOf(unit) || 'deg');
      if (value === undefined || scale === undefined) {
        this.#countUnreadable(text, row);
        return undefined;
      }
    }
    this.scales[detail] ??= scale;
    // -1 stands for unknown in any unit.
    return detail === 'bearingDeg' && value === -1 ? undefined : value * (scale ?? 1);
  }
}
