import { randomBytes } from 'node:crypto';
import { fromW3c } from '@wayfield/location';
import { latSchema, lonSchema } from '@wayfield/trace-format';
import { bundledPath, type Reading, type Recorder } from '@wayfield/workspace';
import express from 'express';
import { z } from 'zod';
import { sendError } from '../http/errors.ts';
import { guard } from '../http/guard.ts';
import { jsonBody } from '../http/route.ts';
import { listen, type ListenOptions } from '../listen.ts';
import { validate } from '../messages.ts';
import { Trust } from '../trust.ts';

export interface RecordingPage {
  /** With the token, if the page needs one. */
  link: string;
  /** Resolves when the user has pressed Finish; rejects if a reading could not be saved. */
  finished: Promise<void>;
  close: () => void;
}

const timestamp = z.number().min(0).max(1e14);
/** Browsers say "unknown" with null, and some with a negative number. */
const measure = z.number().nonnegative().optional().catch(undefined);

const readingSchema = z.union([
  z
    .object({ timestamp, lost: z.string().max(100) })
    .transform(({ timestamp: unixMs, lost }): Reading => ({ unixMs, lost })),
  z
    .object({
      timestamp,
      latitude: latSchema,
      longitude: lonSchema,
      altitude: z.number().nullish(),
      accuracy: z.number().nonnegative(),
      speed: measure,
      heading: measure,
    })
    .transform((position): Reading => ({ ...fromW3c(position), unixMs: position.timestamp })),
]);

const batchSchema = z.object({
  /** Names one visit to the page, and counts the readings that it has sent before these. */
  visit: z.string().max(100),
  offset: z.int().nonnegative(),
  readings: z.array(readingSchema),
  isLast: z.boolean(),
});

/** Serves a page that reports its own geolocation to `recorder`, under the bridge's trust rules. */
export async function servePage(
  recorder: Recorder,
  options: ListenOptions,
): Promise<RecordingPage> {
  const { server, url, port, onLoopback } = await listen(options);
  const token = randomBytes(12).toString('base64url');
  const app = express()
    .disable('x-powered-by')
    .use(guard(new Trust({ token, port, onLoopback })))
    .use(express.static(bundledPath('apps', 'bridge', 'record-page')));

  // A page whose answer was lost sends the same readings again.
  const taken = new Map<string, number>();
  const finished = new Promise<void>((resolve, reject) => {
    app.post('/readings', jsonBody, ({ body }, response) => {
      const { visit, offset, readings, isLast } = validate(batchSchema, body, 'readings');
      const fresh = readings.slice(Math.max(0, (taken.get(visit) ?? 0) - offset));
      try {
        for (const reading of fresh) recorder.add(reading);
      } catch (error) {
        reject(error);
        throw error;
      }
      if (fresh.length > 0) taken.set(visit, offset + readings.length);
      if (isLast) response.on('close', resolve);
      response.json({ fixes: recorder.fixes });
    });
  });
  server.on('request', app.use(sendError));

  return {
    link: onLoopback ? `${url}/` : `${url}/?token=${token}`,
    finished,
    close: () => server.close().closeAllConnections(),
  };
}
