// The records of a world file. Each is a JSON array, to keep files small; its schema, which reads
// it, stands beside the function that writes it.
import { type LatLon, latSchema, lonSchema } from '@wayfield/trace-format';
import { z } from 'zod';
import { UNITS_PER_DEG } from '../geometry/units.ts';
import {
  type Area,
  type Barrier,
  BLOCK_SIDE,
  type Building,
  type Landmark,
  type Measurement,
  type Polygon,
  type Street,
  type TerrainBlock,
  type Turn,
} from '../model.ts';
import { type Transmitter, transmitterSchema } from '../transmitters/schema.ts';

// One check for a whole list: a schema for each number would triple the time to load a city.
const integers = z.custom<number[]>(
  (value) => Array.isArray(value) && value.every(Number.isSafeInteger),
  'Expected a list of whole numbers',
);
const optionalName = z.string().nullable();
const level = z.int().min(-200).max(200);

/** Latitude and longitude in turn, in whole units: the first point, then the step to each next. */
function writeLine(line: LatLon[]): number[] {
  const steps: number[] = [];
  let last = { lat: 0, lon: 0 };
  for (const point of line) {
    steps.push(toUnits(point.lat) - toUnits(last.lat), toUnits(point.lon) - toUnits(last.lon));
    last = point;
  }
  return steps;
}

function readLine(steps: number[]): LatLon[] {
  const line: LatLon[] = [];
  for (let i = 0, lat = 0, lon = 0; i < steps.length; i += 2) {
    lat += steps[i]!;
    lon += steps[i + 1]!;
    line.push({ lat: lat / UNITS_PER_DEG, lon: lon / UNITS_PER_DEG });
  }
  return line;
}

const toUnits = (degrees: number) => Math.round(degrees * UNITS_PER_DEG);
const isOnEarth = ({ lat, lon }: LatLon) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180;

const lineOf = (minPoints: number) =>
  integers
    .transform(readLine)
    .refine(
      (line) => line.length >= minPoints && line.every(isOnEarth),
      `Expected at least ${minPoints} valid positions`,
    );

const polygon = z.tuple([lineOf(3)], lineOf(3));
const writePolygon = (rings: Polygon) => rings.map(writeLine);

const prism = z
  .tuple([z.number().min(0), z.number().min(0).max(2000), polygon])
  .transform(([minHeightM, heightM, rings]) => ({ polygon: rings, minHeightM, heightM }));

export const buildingRecord = z
  .tuple([
    z.string(),
    optionalName,
    z.string(),
    z.number(),
    z.enum(['height', 'levels', 'estimate']),
    z.array(prism).min(1),
  ])
  .transform(([id, name, kind, groundM, heightSource, prisms]): Building => ({
    id,
    ...(name !== null && { name }),
    kind,
    groundM,
    heightSource,
    prisms,
  }));

export function writeBuilding({ id, name, kind, groundM, heightSource, prisms }: Building) {
  const rows = prisms.map((each) => [each.minHeightM, each.heightM, writePolygon(each.polygon)]);
  return [id, name ?? null, kind, groundM, heightSource, rows];
}

const access = z.enum(['none', 'forward', 'backward', 'both']);

export const streetRecord = z
  .tuple([
    z.string(),
    optionalName,
    z.string(),
    level,
    z.enum(['tunnel', 'passage', 'bridge']).nullable(),
    z.tuple([access, access, access]).transform(([walk, bike, drive]) => ({ walk, bike, drive })),
    z.number().positive().nullable(),
    lineOf(2),
    integers,
  ])
  .transform(([id, name, kind, floor, structure, rules, speedLimitMps, points, steps]): Street => {
    let node = 0;
    return {
      id,
      ...(name !== null && { name }),
      kind,
      points,
      nodes: steps.map((step) => (node += step)),
      level: floor,
      ...(structure && { structure }),
      access: rules,
      ...(speedLimitMps && { speedLimitMps }),
    };
  })
  .refine(({ points, nodes }) => points.length === nodes.length, 'Expected a node for each point');

export function writeStreet(street: Street) {
  const { walk, bike, drive } = street.access;
  return [
    street.id,
    street.name ?? null,
    street.kind,
    street.level,
    street.structure ?? null,
    [walk, bike, drive],
    street.speedLimitMps ?? null,
    writeLine(street.points),
    street.nodes.map((node, i) => node - (street.nodes[i - 1] ?? 0)),
  ];
}

const closedTo = z.array(z.enum(['walk', 'bike', 'drive']));

export const turnRecord = z
  .tuple([
    z.enum(['no', 'only']),
    closedTo,
    integers.refine(({ length }) => length >= 3, 'Expected three nodes or more'),
  ])
  .transform(([kind, users, nodes]): Turn => ({ kind, nodes, closedTo: users }));

export function writeTurn(turn: Turn) {
  return [turn.kind, turn.closedTo, turn.nodes];
}

export const barrierRecord = z
  .tuple([z.int(), closedTo])
  .transform(([node, users]): Barrier => ({ node, closedTo: users }));

export function writeBarrier(barrier: Barrier) {
  return [barrier.node, barrier.closedTo];
}

export const areaRecord = z
  .tuple([z.enum(['water', 'park', 'square']), optionalName, polygon])
  .transform(([kind, name, rings]): Area => ({
    kind,
    ...(name !== null && { name }),
    polygon: rings,
  }));

export function writeArea(area: Area) {
  return [area.kind, area.name ?? null, writePolygon(area.polygon)];
}

export const landmarkRecord = z
  .tuple([z.string(), z.string(), latSchema, lonSchema, level])
  .transform(([name, kind, lat, lon, floor]): Landmark => ({ name, kind, lat, lon, level: floor }));

export function writeLandmark(landmark: Landmark) {
  return [landmark.name, landmark.kind, landmark.lat, landmark.lon, landmark.level];
}

export const trafficLightRecord = z
  .tuple([latSchema, lonSchema])
  .transform(([lat, lon]): LatLon => ({ lat, lon }));

export function writeTrafficLight({ lat, lon }: LatLon) {
  return [lat, lon];
}

/** Heights in decimetres: the first, then the step to each next. */
export const terrainBlockRecord = z
  .tuple([
    z.int(),
    z.int(),
    integers.refine(({ length }) => length === BLOCK_SIDE ** 2, 'Expected a whole block'),
  ])
  .transform(([column, row, steps]): TerrainBlock => {
    let heightDm = 0;
    return { column, row, heightsM: steps.map((step) => (heightDm += step) / 10) };
  });

export function writeTerrainBlock({ column, row, heightsM }: TerrainBlock) {
  const heightsDm = heightsM.map((heightM) => Math.round(heightM * 10));
  return [column, row, heightsDm.map((heightDm, i) => heightDm - (heightsDm[i - 1] ?? 0))];
}

/** Access points are many, so they are arrays. Other transmitters are written as in a scenario. */
export const transmitterRecord = z.preprocess((record) => {
  if (!Array.isArray(record)) return record;
  const [bssid, ssid, frequencyMhz, powerDbm, heightM, lat, lon, source]: unknown[] = record;
  return { kind: 'wifi', bssid, ssid, frequencyMhz, powerDbm, heightM, lat, lon, source };
}, transmitterSchema);

export function writeTransmitter(transmitter: Transmitter) {
  // Parsing puts the keys in the schema's order, whatever order they were made in.
  if (transmitter.kind !== 'wifi') return transmitterSchema.parse(transmitter);
  const { bssid, ssid, frequencyMhz, powerDbm, heightM, lat, lon, source } = transmitter;
  return [bssid, ssid, frequencyMhz, powerDbm, heightM, lat, lon, source];
}

/** A transmitter's id, the places, their levels, and the signals in tenths of a dBm. */
export const measurementsRecord = z
  .tuple([z.string(), lineOf(1), integers, integers])
  .refine(
    ([, places, ...lists]) => lists.every(({ length }) => length === places.length),
    'Expected a level and a signal for each place',
  )
  .transform(([id, places, levels, tenths]): [string, Measurement[]] => [
    id,
    places.map(({ lat, lon }, i) => ({ lat, lon, level: levels[i]!, signalDbm: tenths[i]! / 10 })),
  ]);

export function writeMeasurements([id, measurements]: [string, Measurement[]]) {
  const tenths = measurements.map(({ signalDbm }) => Math.round(10 * signalDbm));
  return [id, writeLine(measurements), measurements.map((each) => each.level), tenths];
}
