import type { Batch, PlayerState, Pose, Steered, Stop } from '@wayfield/sim';
import { z } from 'zod';

export const MIN_SPEED = 0.1;
export const MAX_SPEED = 100;

/** What to play: a file of the workspace, or a scenario that the editor holds for that file. */
export const runSourceSchema = z.object({
  path: z.string().optional(),
  /** Played instead of the file's contents; `path`, or else the workspace, anchors its paths. */
  scenario: z.unknown().optional(),
});

const device = z.string().optional();
/** Of the crowds, only these are simulated. The others still move, and are heard. */
const members = z.array(z.string()).optional();

const keeper = z
  .string()
  .optional()
  .describe('The socket id of an editor that writes the steering into its scenario');
const [lat, lon] = [z.number().min(-90).max(90), z.number().min(-180).max(180)];
const position = z.object({ lat, lon, level: z.int().optional() });

export const stopSchema = z.union(
  [
    z.string().describe('A time, as [h:]mm:ss, or "arrival"'),
    z.strictObject({ timeMs: z.number().nonnegative() }),
    z
      .strictObject({ arrival: z.literal(true), device })
      .describe('At the place of its last goTo, or else at the end of its way'),
    z.strictObject({ waypoint: z.union([z.string(), z.int()]), device }),
    z.strictObject({
      geofence: z.string(),
      transition: z.enum(['enter', 'exit', 'dwell']).optional(),
      basis: z.enum(['fix', 'truth']).optional(),
      device,
    }),
  ],
  {
    error: 'expected a time like "02:30", or an object with timeMs, waypoint, geofence or arrival',
  },
) satisfies z.ZodType<Stop>;

export const commandSchema = z.discriminatedUnion('type', [
  /** Starts a new run, paused at 0. */
  runSourceSchema.extend({ type: z.literal('load'), members }),
  /** Swaps in an edited scenario and goes on from the same time, and steering if it has that device's. */
  z.object({ type: z.literal('edit'), scenario: z.unknown(), members, keeper }),
  /** With `until`, pauses there by itself. If `lossless`, slow targets skip no fix on the way. */
  z.object({
    type: z.literal('play'),
    until: stopSchema.optional(),
    at: z.iso
      .datetime({ offset: true })
      .optional()
      .describe('Hold the position until this instant'),
    lossless: z.boolean().optional(),
  }),
  z.object({ type: z.literal('pause') }),
  z.object({ type: z.literal('seek'), timeMs: z.number().nonnegative() }),
  /** Pauses, then delivers everything up to the next fix. */
  z.object({ type: z.literal('step') }),
  z.object({ type: z.literal('speed'), speed: z.number().min(MIN_SPEED).max(MAX_SPEED) }),
  z.object({ type: z.literal('loop'), loop: z.boolean() }),
  /** Ends the run and restores the targets. */
  z.object({ type: z.literal('stop') }),
  /** Takes the device off its route at the present time; both controls hold until the next one. */
  z.object({
    type: z.literal('steer'),
    device: z.string(),
    /** Share of the mode's pace: -1 reverses, 2 hurries. */
    throttle: z.number().min(-1).max(2),
    /** -1 is hard left, 1 hard right. */
    turn: z.number().min(-1).max(1),
    keeper,
  }),
  z.object({
    type: z.literal('teleport'),
    device: z.string(),
    lat,
    lon,
    level: z.int().default(0),
    keeper,
  }),
  /** Sends a device on by street, from where it is. A paused run stays paused. */
  position.partial().extend({
    type: z.literal('goTo'),
    device,
    place: z
      .union([z.string(), position], 'expected a name, or an object with lat and lon')
      .optional()
      .describe('A name or a position, instead of lat and lon'),
    near: z.string().optional().describe('Picks among places of one name; by default the device'),
    mode: z.string().optional().describe("For this trip, as a waypoint's"),
    keeper,
  }),
  /** Ends steering: what was steered stays as a run that can be replayed and exported. */
  z.object({ type: z.literal('release') }),
  /** The scenario's owner has dealt with the `take` of that keeper, or of none. */
  z.object({ type: z.literal('settle'), keeper }),
]);

export type Command = z.input<typeof commandSchema>;

export interface RunState extends PlayerState {
  run: string;
  path: string;
  /** ISO 8601: the simulated time at `timeMs` 0. */
  start: string;
  devices: string[];
  notices: string[];
  /** Whether it was steered since the scenario was loaded or edited. */
  forked: boolean;
  /** Present if `forked`. As the scenario's `steering`, it gives this run up to now. */
  steered?: Steered[];
  /** Present until `steered` is settled. With no `keeper`, only the bridge has it. */
  take?: { keeper?: string };
  /** Present while steering, when the state is sent ten times a second. */
  steering?: { device: string; pose: Pose };
}

/** Of a load or a seek that is taking long. */
export interface RunProgress {
  message: string;
  /** From 0 to 1. */
  share: number;
}

export interface RunBatch extends Batch {
  run: string;
  /** Also a target that wants only the latest fix is to get each of these. */
  lossless?: true;
}
