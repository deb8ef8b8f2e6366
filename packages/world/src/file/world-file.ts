import { decodeText, InputError, latSchema, lonSchema } from '@wayfield/trace-format';
import { z } from 'zod';
import type { Rules, TerrainData, WorldData } from '../model.ts';
import * as records from './records.ts';

const FORMAT = 'wayfield-world';
const VERSION = 1;
const MAX_WORLD_BYTES = 256 * 2 ** 20;
const REBUILD = 'Restore it, or build it again with "wayfield world build"';

const labelSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

const contentSchema = z.object({
  name: z.string(),
  seed: z.int(),
  credit: z.string(),
  bounds: z
    .object({ west: lonSchema, south: latSchema, east: lonSchema, north: latSchema })
    .refine(({ south, north }) => south <= north, 'Expected south to be below north'),
  groundM: z.number(),
  onEarth: z.literal(true).optional(),
  buildings: z.array(records.buildingRecord),
  streets: z.array(records.streetRecord),
  areas: z.array(records.areaRecord),
  landmarks: z.array(records.landmarkRecord),
  transmitters: z.array(records.transmitterRecord),
  trafficLights: z.array(records.trafficLightRecord).optional(),
  transit: z.array(records.streetRecord).optional(),
  rules: z
    .object({ turns: z.array(records.turnRecord), barriers: z.array(records.barrierRecord) })
    .optional(),
  otherNames: z.array(z.tuple([z.string(), z.string()])).optional(),
  terrain: z
    .object({
      origin: z.object({ lat: latSchema, lon: lonSchema }),
      spacingM: z.number().min(1),
      blocks: z.array(records.terrainBlockRecord).min(1),
    })
    .optional(),
  measurements: z
    .array(records.measurementsRecord)
    .transform((entries) => Object.fromEntries(entries))
    .optional(),
});

/** The text of a `*.world.json` file: one record a line, so that it compares well in git. */
export function encodeWorld(data: WorldData): string {
  const { name, seed, credit, groundM, onEarth } = data;
  const { west, south, east, north } = data.bounds;
  const bounds = { west, south, east, north };
  const head = { format: FORMAT, version: VERSION, name, seed, credit, bounds, groundM, onEarth };
  const lists = Object.entries({
    buildings: data.buildings.map(records.writeBuilding),
    streets: data.streets.map(records.writeStreet),
    areas: data.areas.map(records.writeArea),
    landmarks: data.landmarks.map(records.writeLandmark),
    transmitters: data.transmitters.map(records.writeTransmitter),
  }).map(([key, rows]) => listText(key, rows));
  const lights = data.trafficLights?.map(records.writeTrafficLight) ?? [];
  if (lights.length > 0) lists.push(listText('trafficLights', lights));
  if (data.transit?.length) lists.push(listText('transit', data.transit.map(records.writeStreet)));
  if (data.rules) lists.push(`"rules":${rulesText(data.rules)}`);
  if (data.otherNames?.length) lists.push(listText('otherNames', data.otherNames));
  if (data.terrain) lists.push(`"terrain":${terrainText(data.terrain)}`);
  const measured = Object.entries(data.measurements ?? {}).map(records.writeMeasurements);
  if (measured.length > 0) lists.push(listText('measurements', measured));
  return `${objectText(head, lists)}\n`;
}

function rulesText({ turns, barriers }: Rules): string {
  const lists = [
    listText('turns', turns.map(records.writeTurn)),
    listText('barriers', barriers.map(records.writeBarrier)),
  ];
  return `{${lists.join(',\n')}}`;
}

function terrainText({ origin: { lat, lon }, spacingM, blocks }: TerrainData): string {
  const rows = blocks.map(records.writeTerrainBlock);
  return objectText({ origin: { lat, lon }, spacingM }, [listText('blocks', rows)]);
}

function objectText(head: object, members: string[]): string {
  return `${JSON.stringify(head).slice(0, -1)},\n${members.join(',\n')}}`;
}

function listText(key: string, rows: unknown[]): string {
  return `"${key}":[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]`;
}

export function decodeWorld(bytes: Uint8Array): WorldData {
  checkSize(bytes.length);
  const value = parseJson(decodeText(bytes));
  const label = labelSchema.safeParse(value).data;
  if (!label) throw notAWorld();
  if (label.version > VERSION) {
    throw new InputError(
      `The world file is version ${label.version}, and this Wayfield reads up to version ${VERSION}`,
      'Update Wayfield, or build the world again with this one',
    );
  }
  const { data, error } = contentSchema.safeParse(value);
  if (data) return data;
  const [place] = error.issues.map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}`);
  throw new InputError(`The world file is damaged (${place})`, REBUILD, { cause: error });
}

function checkSize(length: number): void {
  if (length <= MAX_WORLD_BYTES) return;
  throw new InputError(
    `The world file is over the limit of ${MAX_WORLD_BYTES / 2 ** 20} MB`,
    'Build a smaller part with --bbox',
  );
}

function truncated(cause: unknown): InputError {
  return new InputError('The world file is truncated or damaged', REBUILD, { cause });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw text.slice(0, 200).includes(FORMAT) ? truncated(cause) : notAWorld();
  }
}

function notAWorld(): InputError {
  return new InputError(
    'This is not a Wayfield world',
    'Make one from an OpenStreetMap extract with "wayfield world build MAP -o NAME.world.json"',
  );
}
