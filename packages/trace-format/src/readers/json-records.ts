// Finds the positions in JSON of any shape, and lays each out as the cells of a row.

import type { Reading } from '../files/reading.ts';
import { Columns } from '../table/columns.ts';
import { isObject, type JsonObject, listOf, parseJson, textOf } from '../text/json.ts';
import { parsePair } from '../text/pairs.ts';
import { findPair, hasLatLon } from '../track-table/names.ts';
import { rowsIn } from './json-columns.ts';

export type Cells = [name: string, text: string][];

export interface Found {
  /** The keys that lead to the position and tell whose it is, like `trips.points` or `orders.pickup`. */
  list: string;
  cells: Cells;
}

/** These keys say no more than that a position is in them. */
const OWN_PLACE =
  /^(coords?|coordinates|(current|gps|geo)?_?(location|position)|gps|fix|loc|pos)$/i;
/** Wrappers that databases put round a value. */
const WRAPPER = /^(value|\$date|\$number\w+|iso|_?seconds)$/;
/** What an object says of all the records in its lists. */
const LABEL = /id$|name$|unit$|^(device|user|vehicle|time|timestamp|ts|time_?zone|tz)$/i;
const KEPT_SHAPES = 1000;

const isPair = (value: unknown): value is number[] =>
  Array.isArray(value) &&
  value.length >= 2 &&
  value.length <= 3 &&
  value.every((item, at) => typeof item === 'number' || (at === 2 && item === null));

const known = (list: number[]) => list.filter(Number.isFinite);

/** Firebase and its like keep a list as an object, with a made-up key for each item. */
function isKeyedList(object: JsonObject): boolean {
  const keys = Object.keys(object);
  return (
    keys.length > 1 && keys.every((key) => isObject(object[key]) && /^-|\d|^\w{20}$/.test(key))
  );
}

/** A third number is a height, unless it is as large as a Unix time. */
function cellsOfList(list: number[]): Cells {
  if (!isMoment(String(list[2]))) return [['position', JSON.stringify(known(list))]];
  return [
    ['position', JSON.stringify(list.slice(0, 2))],
    ['time', String(list[2])],
  ];
}

const joined = (...keys: string[]) => keys.filter(Boolean).join('.');

const isMoment = (text: string) => /^(1\d{9}|\d{4}-\d\d-\d\d[T ]\d\d:)/.test(text);

/** A logger takes its message as text, also when that is JSON. */
function unquoted(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\{".*"lat.*\}$/i.test(value)) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}

function cellOf(value: unknown): string | undefined {
  if (isPair(value)) return JSON.stringify(known(value));
  if (isObject(value) && value.type === 'Point' && isPair(value.coordinates)) {
    return `POINT(${known(value.coordinates).join(' ')})`;
  }
  return value === null ? '' : textOf(value);
}

/** An object's plain values, and those of the objects in it under names like `device.id`. */
function cellsOf(object: JsonObject, except?: unknown, prefix = ''): Cells {
  const [own, inner]: [Cells, Cells] = [[], []];
  for (const [key, value] of Object.entries(object)) {
    const name = prefix && WRAPPER.test(key) ? prefix.slice(0, -1) : prefix + key;
    const text = cellOf(value);
    if (text !== undefined) own.push([name, text]);
    else if (isObject(value) && value !== except && prefix.length < 40) {
      for (const cell of cellsOf(value, undefined, `${name}.`)) inner.push(cell);
    }
  }
  return own.concat(inner);
}

export class RecordFinder {
  readonly #reading: Reading;
  /** By an object's keys: whether it has a latitude and a longitude, or which may hold both. */
  readonly #shapes = new Map<string, boolean | string>();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** `around` are the labels of the objects that hold this one, such as their device's name. */
  *recordsIn(value: unknown, list = '', around: Cells = []): Generator<Found> {
    if (isPair(value)) return yield { list, cells: [...cellsOfList(value), ...around] };
    const rows = rowsIn(value, this.#isHeader);
    if (rows || !isObject(value)) {
      for (const item of rows ?? listOf(value)) yield* this.recordsIn(item, list, around);
      return;
    }
    // OwnTracks also logs its regions, which have a position and a time.
    if ('tst' in value && (value['_type'] ?? 'location') !== 'location') return;
    for (const found of this.#placesIn(value)) {
      yield { list: joined(list, found.list), cells: [...found.cells, ...around] };
    }
    yield* this.#listsIn(value, list, around);
  }

  *#listsIn(object: JsonObject, list: string, around: Cells): Generator<Found> {
    const labels = Object.entries(object).flatMap(([key, member]): Cells =>
      LABEL.test(key) && textOf(member) ? [[key, textOf(member)!]] : [],
    );
    const all = [...labels, ...around];
    const isKeyed = isKeyedList(object);
    for (const [key, member] of Object.entries(object)) {
      const inner = joined(list, key);
      if (Array.isArray(member) && !isPair(member)) yield* this.recordsIn(member, inner, all);
      else if (isKeyed)
        yield* this.recordsIn(member, list, isMoment(key) ? [['received', key], ...all] : all);
      else if (rowsIn(member, this.#isHeader)) yield* this.recordsIn(member, inner, all);
      else if (isObject(member)) yield* this.#listsIn(member, inner, all);
    }
  }

  /** The values beside the position come first, then those of each object further out. */
  #placesIn(object: JsonObject): Found[] {
    if (object.type === 'Point' && isPair(object.coordinates))
      return [{ list: '', cells: [['geometry', cellOf(object)!]] }];
    if (this.#hasPlace(object)) return [{ list: '', cells: cellsOf(object) }];
    if (isKeyedList(object)) return [];
    const inner = Object.entries(object)
      .map(([key, member]) => [key, unquoted(member)])
      .filter((member): member is [string, JsonObject] => isObject(member[1]))
      .sort(([a], [b]) => Number(OWN_PLACE.test(b)) - Number(OWN_PLACE.test(a)));
    const all = inner.flatMap(([key, member]) =>
      this.#placesIn(member).map(({ list, cells }) => ({
        list: OWN_PLACE.test(key) ? list : joined(key, list),
        cells: [...cells, ...cellsOf(object, member)],
      })),
    );
    return all.filter(({ list }, at) => at === all.findIndex((other) => other.list === list));
  }

  readonly #isHeader = (names: string[]) => hasLatLon(new Columns(names), this.#reading);

  #hasPlace(nested: JsonObject): boolean {
    // The user may name a field by its path, like `driver.lat`.
    const { lat, position } = this.#reading.columns ?? {};
    const object = (lat ?? position) ? Object.fromEntries(cellsOf(nested)) : nested;
    const keys = Object.keys(object);
    const id = keys.join();
    if (!this.#shapes.has(id)) {
      if (this.#shapes.size > KEPT_SHAPES) this.#shapes.clear();
      const columns = new Columns(keys);
      this.#shapes.set(
        id,
        hasLatLon(columns, this.#reading) ||
          (keys[findPair(columns, this.#reading) ?? -1] ?? false),
      );
    }
    const shape = this.#shapes.get(id)!;
    return typeof shape === 'boolean'
      ? shape
      : parsePair(cellOf(object[shape]) ?? '') !== undefined;
  }
}
