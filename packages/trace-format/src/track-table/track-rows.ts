// The one set of rules for rows of positions, whether they come from CSV or from JSON.

import type { Reading } from '../files/reading.ts';
import { InputError } from '../input-error.ts';
import { checkPointCount } from '../limits.ts';
import { settleAltitudeUnit } from '../readers/altitude-unit.ts';
import { toSeaLevel } from '../readers/sea-level.ts';
import { settleSpeedUnit } from '../readers/speed-unit.ts';
import type { Columns } from '../table/columns.ts';
import type { Row } from '../table/row.ts';
import { quoted } from '../text/wording.ts';
import type { Track, TrackPoint } from '../track.ts';
import { PointCollector } from '../tracks/collector.ts';
import { refusePlanOfMetres } from '../tracks/plausibility.ts';
import { MPS_PER_KMH } from '../units.ts';
import { DetailColumns } from './details.ts';
import { type DeviceColumn, deviceColumns, groupedBy, type OwnedRow } from './devices.ts';
import { isOfAircraft } from './dialects.ts';
import { checkNamedColumns } from './names.ts';
import { type PlaceColumns, placeColumns } from './places.ts';
import { type Preamble, timeHeaderOf } from './time-header.ts';
import { TimeColumns, type TimedRow } from './times.ts';

const SUMMARY = /^(grand |sub)?(totals?|sum|average|mean):?$/i;
/** AWARE's labels for rows that say only that a provider came or went. */
const NO_POSITION = /^(enabled|disabled|outofbounds)$/i;

/** So many rows are seen before their columns are chosen. */
const SAMPLE_ROWS = 100;

type PlacedRow = TimedRow & OwnedRow & { placelessAbove: number };

export class TrackRows {
  readonly #columns: Columns;
  readonly #reading: Reading;
  readonly #unit: string;
  readonly #preamble: Preamble;
  readonly #place: PlaceColumns;
  readonly #details: DetailColumns;
  readonly #label: number | undefined;
  #devices: DeviceColumn[] = [];
  #times: TimeColumns | undefined;
  readonly #waiting: { row: Row; point: TrackPoint; placelessAbove: number }[] = [];
  /** Times are read last, because a later row may show how the dates are written. */
  readonly #rows: PlacedRow[] = [];
  #placeless = 0;

  /** `unit` is what the rows' numbers count. */
  constructor(
    columns: Columns,
    reading: Reading,
    { unit = 'line', ...preamble }: Preamble & { unit?: string },
  ) {
    checkNamedColumns(columns, reading);
    this.#columns = columns;
    this.#reading = reading;
    this.#unit = unit;
    this.#preamble = preamble;
    this.#place = placeColumns(columns, preamble.units, reading);
    this.#details = new DetailColumns(columns, preamble, reading);
    this.#label = columns.has('double_latitude') ? columns.find('label') : undefined;
  }

  add(row: Row): void {
    if (SUMMARY.test(row.text(0))) return void this.#placeless++;
    if (row.overflows(this.#columns.names.length)) {
      throw new InputError(
        `Line ${row.line} has ${row.cells.length} values for ${this.#columns.names.length} columns`,
        'Put quotes around values that hold the separator, such as numbers with a decimal comma',
      );
    }
    const point = NO_POSITION.test(row.text(this.#label)) ? undefined : this.#place.read(row);
    if (!point) return void this.#placeless++;
    this.#details.addTo(point, row);
    this.#waiting.push({ row, point, placelessAbove: this.#placeless });
    this.#placeless = 0;
    if (this.#times || this.#waiting.length === SAMPLE_ROWS) this.#takeWaiting();
  }

  #takeWaiting(): void {
    if (!this.#times) {
      const [columns, reading] = [this.#columns, this.#reading];
      const sample = this.#waiting.map(({ row }) => row);
      this.#times = new TimeColumns(
        timeHeaderOf(columns, this.#preamble, sample, reading),
        reading,
      );
      this.#devices = deviceColumns(columns, sample[0]!, reading);
    }
    for (const { row, point, placelessAbove } of this.#waiting.splice(0)) {
      const owners = this.#devices.map(({ column }) => row.text(column));
      const placed = Object.assign(this.#times.rowOf(row, point), { owners, placelessAbove });
      checkPointCount(this.#rows.push(placed));
    }
  }

  /** A track for each device. */
  async finish(tableNotices: string[]): Promise<Track[]> {
    if (this.#waiting.length > 0) this.#takeWaiting();
    const rows = this.#rows;
    const notices = [...tableNotices, ...this.#details.notices];
    const all = new PointCollector(this.#unit);
    this.#place.settle(rows.map(({ point }) => point));
    const name = this.#devices[0]?.isCertain
      ? rows.find(({ owners }) => owners[0])?.owners[0]
      : undefined;
    const ofFirst = name ? rows.filter(({ owners: [owner] }) => !owner || owner === name) : rows;
    this.#times?.readAll(rows, ofFirst, all, notices);

    // All rows are checked together, so that one bad row cannot sink the device that it names.
    for (const { point, line, placelessAbove } of rows) {
      all.addPlaceless(placelessAbove);
      all.add(point, line);
    }
    all.addPlaceless(this.#placeless);
    const division = this.#division();
    const whole = all.finish({ notices, device: name }, { marksOutages: !division });
    const tracks = division ? this.#split(whole, division.groups, division.column) : [whole];
    for (const track of tracks) {
      if (this.#place.isPlane && !this.#reading.unchecked) refusePlanOfMetres(track);
      const { scales } = this.#details;
      const speedScale = scales.speedMps ?? settleSpeedUnit(track.points, track.notices);
      if (scales.altitudeM === undefined) {
        const isMetric = speedScale === 1 || speedScale === MPS_PER_KMH;
        settleAltitudeUnit(track, { isOfAircraft: isOfAircraft(this.#columns), isMetric });
      }
      if (this.#columns.has('double_altitude')) await toSeaLevel(track);
    }
    return tracks;
  }

  #division() {
    for (const [candidate, { column, divides }] of this.#devices.entries()) {
      const groups = groupedBy(this.#rows, candidate);
      if (groups.size > 1 && divides([...groups.values()])) return { column, groups };
    }
    return undefined;
  }

  #split(whole: Track, groups: Map<string, TrackPoint[]>, column: number): Track[] {
    const kept = new Set(whole.points);
    const name = quoted(this.#columns.names[column]!);
    const notice = `Each ${name} is a device of its own; --column device=none makes them one`;
    return [...groups]
      .map(([device, points]) => ({
        ...whole,
        device,
        points: points.filter((point) => kept.has(point)),
        notices: [...whole.notices, notice],
      }))
      .filter(({ points }) => points.length > 0);
  }
}
