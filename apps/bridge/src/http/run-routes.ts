import { pipeline } from 'node:stream/promises';
import {
  commandSchema,
  type RunProgress,
  runSourceSchema,
  type RunState,
  stopSchema,
} from '@wayfield/protocol';
import { steeredSchema } from '@wayfield/sim';
import { EXPORT_FORMATS, stemOf } from '@wayfield/trace-format';
import { errorCode, exportFormat, ThreadedRun } from '@wayfield/workspace';
import type { Response } from 'express';
import { z } from 'zod';
import { delivered } from '../delivered.ts';
import { whileConnected } from './orders.ts';
import { route } from './route.ts';

const [text, number] = [z.string(), z.number()];
const pose = z.object({
  lat: number,
  lon: number,
  level: z.int(),
  altitudeM: number,
  speedMps: number,
  bearingDeg: number,
});

const runState = (
  z.object({
    run: text,
    path: text,
    status: z.enum(['paused', 'playing', 'ended']),
    epoch: z.int(),
    timeMs: number,
    durationMs: number.optional(),
    speed: number,
    loop: z.boolean(),
    behind: z.literal(true).optional(),
    start: text,
    devices: z.array(text),
    notices: z.array(text),
    forked: z.boolean(),
    steered: z.array(steeredSchema).optional(),
    take: z.object({ keeper: text.optional() }).optional(),
    steering: z.object({ device: text, pose }).optional(),
  }) satisfies z.ZodType<RunState>
).nullable();

const waitSchema = z.object({
  wait: z.boolean().optional().describe('Answer once every target has taken the last fix'),
});

const exportQuerySchema = z.object({ format: text.default('trace'), device: text.optional() });

async function download(
  response: Response,
  { path, thread }: { path: string; thread: ThreadedRun },
  query: z.infer<typeof exportQuerySchema>,
): Promise<void> {
  const format = exportFormat(query.format);
  const blocks = thread.export(format, query.device);
  // An exporter that refuses does so at once, while an error can still be the answer.
  const first = await blocks.next();

  const { extension, mediaType } = EXPORT_FORMATS[format];
  try {
    response.attachment(stemOf(path) + extension).type(mediaType);
    if (!first.done) response.write(first.value);
    await pipeline(blocks, response);
  } catch (error) {
    const cancelled = errorCode(error) === 'ERR_STREAM_PREMATURE_CLOSE' || response.closed;
    if (!cancelled) throw error;
  } finally {
    await blocks.return(undefined);
  }
}

export const RUN_ROUTES = [
  route('get /api/run', {
    id: 'getRun',
    summary: "The run's state, or null",
    answer: runState,
    handle: ({ playback }) => playback.state,
  }),
  route('get /api/run/progress', {
    id: 'getProgress',
    summary: 'How far a load or a seek has come, if it is taking long; else null',
    answer: (
      z.object({ message: text, share: number }) satisfies z.ZodType<RunProgress>
    ).nullable(),
    handle: ({ playback }) => playback.progress,
  }),
  route('post /api/run/commands', {
    id: 'command',
    summary: 'Load, play, pause, step, seek, steer, send a device on (goTo) or stop',
    subject: 'command',
    body: commandSchema.and(waitSchema),
    answer: runState,
    handle({ body, playback, agents }) {
      const execute = () => playback.execute(body);
      return body.wait
        ? delivered(agents, () => execute().finally(() => playback.caughtUp()))
        : execute();
    },
  }),
  route('post /api/run/play-until', {
    id: 'playUntil',
    summary:
      'Play to a time, waypoint, geofence or arrival. Answers once the run has stopped playing',
    subject: 'stop',
    body: waitSchema.extend({
      until: stopSchema,
      lossless: z.boolean().optional().describe('Wait, and let no target skip a fix on the way'),
    }),
    answer: runState,
    handle({ body: { until, wait, lossless }, playback, agents }) {
      async function play() {
        await playback.caughtUp();
        if (await playback.execute({ type: 'play', until, lossless })) {
          await playback.run.until(({ state }) => state.status !== 'playing');
        }
        return playback.state;
      }
      return wait || lossless ? delivered(agents, play, { lossless }) : play();
    },
  }),
  route('get /api/run/export', {
    id: 'exportRun',
    summary: 'Download the run, steering included',
    query: exportQuerySchema,
    answer: '*/*',
    handle: ({ playback, query, response }) => download(response, playback.run, query),
  }),
  route('post /api/export', {
    id: 'exportFile',
    summary: 'Download a file in another format',
    subject: 'source',
    query: exportQuerySchema,
    body: runSourceSchema,
    answer: '*/*',
    handle: ({ sources, body, query, response }) =>
      whileConnected(response, async (signal) => {
        const { path, options, locate } = sources.resolve(body);
        const thread = await ThreadedRun.load(path, options, { locate, signal });
        await download(response, { path, thread }, query).finally(() => thread.close());
      }),
  }),
];
