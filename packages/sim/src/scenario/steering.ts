import { latSchema, lonSchema, roundCoordinate } from '@wayfield/trace-format';
import { MODES, type Place } from '@wayfield/world';
import { z } from 'zod';

/** No `goTo` depends on more of the way that the device was on. */
export const RUN_ON_MS = 20_000;

const atS = z.number().nonnegative().describe("From the run's start, as if it had no speed faults");

const place = { lat: latSchema, lon: lonSchema, level: z.int().optional() };
const destinationSchema = z.strictObject({
  id: z.string().optional().describe('What it is called'),
  ...place,
  mode: z.enum(MODES).optional().describe("For this trip, instead of the device's"),
});

const inputSchema = z.union(
  [
    z.strictObject({
      atS,
      throttle: z.number().min(-1).max(2).describe('Share of the pace: -1 reverses, 2 hurries'),
      turn: z.number().min(-1).max(1).default(0).describe('-1 is hard left, 1 hard right'),
    }),
    z.strictObject({ atS, ...place }).describe('A teleport'),
    z
      .strictObject({ atS, goTo: destinationSchema })
      .describe('Sends the device there by street, from where it is'),
    z.strictObject({ atS, release: z.literal(true) }).describe('Stops the device where it is'),
  ],
  {
    error:
      'expected "atS" with "throttle" (-1 to 2) and "turn" (-1 to 1), with "lat" and "lon", with "goTo" and a position in it, or with "release": true',
  },
);

export const steeredSchema = z
  .strictObject({ device: z.string(), inputs: z.array(inputSchema).min(1).max(1_000_000) })
  .describe(
    'The device leaves its way at the first input, and its journey ends with the last, or on arrival',
  );

export type SteeringInput = z.output<typeof inputSchema>;
export type Destination = z.output<typeof destinationSchema>;
export type Steered = z.output<typeof steeredSchema>;

/** As a file keeps it. */
export function writtenPlace({ lat, lon, level }: Place) {
  return { lat: roundCoordinate(lat), lon: roundCoordinate(lon), ...(level !== 0 && { level }) };
}

export function inputsOf({ steering }: { steering?: Steered[] }, id: string): SteeringInput[] {
  return steering?.find(({ device }) => device === id)?.inputs ?? [];
}

/** With `steered` in the stead of what its device had. */
export function withSteered(steering: Steered[] = [], steered: Steered): Steered[] {
  return [...steering.filter(({ device }) => device !== steered.device), steered];
}
