// The public servers' rules: one query at a time, and a pause when they say that they are busy.
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@wayfield/trace-format';
import type { Bounds } from '@wayfield/world';
import { z } from 'zod';
import { type Answer, cached, forget, keptAnswer } from './cache.ts';
import { download, serviceAt, StatusError } from './download.ts';
import type { WorkContext } from './work-context.ts';
import { firstMapQuery, mapQuery, outlinesQuery, QUERY_TIMEOUT_S } from './overpass-query.ts';
import type { Region } from './region.ts';
import { termsOf } from './services.ts';

const BUSY_STATUSES = [429, 502, 503, 504];
const ROUNDS = 3;
const PAUSE_S = 30;
const LONGEST_PAUSE_S = 300;
/** A query may stand in the server's queue before its own time begins. */
const PATIENCE_MS = (QUERY_TIMEOUT_S + 60) * 1000;
const MAX_ANSWER_BYTES = 256 * 2 ** 20;
const REMEDY = 'Try again later, or name another server with --overpass or WAYFIELD_OVERPASS';
const OLDER_MAP =
  'The map could not be downloaded, and the one that Wayfield 0.1.0 cached has no turn restrictions, barriers, rails or ferries. Fetch it again online.';

const answerSchema = z.object({
  elements: z.custom<{ type: string; id: number; members?: unknown }[]>(Array.isArray),
  remark: z.string().default(''),
});

let lastTurn: Promise<unknown> = Promise.resolve();

/** The map within some boxes, as Overpass JSON. */
export async function fetchMap(boxes: Bounds[], context: WorkContext): Promise<Answer> {
  const query = mapQuery(boxes);
  try {
    return await cached(context, 'overpass', query, () => askInTurn(query, context));
  } catch (error) {
    const older =
      error instanceof InputError && (await keptAnswer(context, 'overpass', firstMapQuery(boxes)));
    if (!older) throw error;
    context.onNotice?.(OLDER_MAP);
    return older;
  }
}

/**
 * A server that holds another part of the Earth, or is being refilled, answers with nothing. So
 * does a sound one for a stretch of sea, so only a region with nothing at all is asked for again.
 */
export async function forgetIfEmpty(region: Region, maps: Buffer[], cache: string): Promise<void> {
  if (maps.some((map) => elementsOf(map).length > 0)) return;
  for (const boxes of region) await forget(cache, 'overpass', mapQuery(boxes));
}

/** The large multipolygons that these maps only name, once for all of them. */
export async function fetchOutlines(maps: Buffer[], context: WorkContext): Promise<Answer[]> {
  const named = maps.flatMap((map) =>
    elementsOf(map).filter(({ type, members }) => type === 'relation' && !members),
  );
  if (named.length === 0) return [];
  const query = outlinesQuery([...new Set(named.map(({ id }) => id))].sort((a, b) => a - b));
  return [await cached(context, 'overpass', query, () => askInTurn(query, context))];
}

const elementsOf = (bytes: Buffer) => answerSchema.parse(JSON.parse(String(bytes))).elements;

function askInTurn(query: string, context: WorkContext): Promise<Buffer> {
  const turn = lastTurn.then(() => askInRounds(query, context));
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Each round tries every server that is left. Only a busy one is left for the next round. */
async function askInRounds(query: string, context: WorkContext): Promise<Buffer> {
  let servers = context.services.overpass;
  for (let round = 1; ; round++) {
    const busy = new Map<string, number>();
    let failure: InputError | undefined;
    for (const server of servers) {
      try {
        return await ask(server, query, context);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        failure = error;
        if (!(error instanceof StatusError && BUSY_STATUSES.includes(error.status))) continue;
        const pauseS = error.retryAfterS ?? PAUSE_S * round;
        if (pauseS <= LONGEST_PAUSE_S) busy.set(server, pauseS);
      }
    }
    if (busy.size === 0 || round === ROUNDS) throw failure;
    servers = [...busy.keys()];
    await countDown(Math.max(...busy.values()), context);
  }
}

async function countDown(pauseS: number, { signal, onProgress }: WorkContext): Promise<void> {
  for (let leftS = pauseS; leftS > 0; leftS--) {
    onProgress?.({ message: `Overpass is busy; asking again in ${leftS} s`, share: 0 });
    await sleep(1000, undefined, { signal });
  }
}

async function ask(server: string, query: string, context: WorkContext): Promise<Buffer> {
  const { signal, onProgress, onNotice } = context;
  const terms = termsOf(server);
  if (terms) onNotice?.(terms);
  onProgress?.({ message: 'Waiting for Overpass', share: 0 });
  const bytes = await download(server, {
    service: 'Overpass',
    remedy: REMEDY,
    form: { data: query },
    maxBytes: MAX_ANSWER_BYTES,
    patienceMs: PATIENCE_MS,
    signal,
    onBytes(count) {
      // Overpass does not say how much will come.
      const share = count / (count + 5e6);
      onProgress?.({ message: `Downloading the map, ${(count / 1e6).toFixed(1)} MB`, share });
    },
  });
  refuseIfFailed(bytes, serviceAt('Overpass', server));
  return bytes;
}

/** A query that runs out of time or memory still ends in a 200, with part of the map. */
function refuseIfFailed(bytes: Buffer, subject: string): void {
  let remark: string;
  try {
    ({ remark } = answerSchema.parse(JSON.parse(String(bytes))));
  } catch (cause) {
    throw new InputError(`${subject} sent something other than a whole map`, REMEDY, { cause });
  }
  if (!/runtime error/i.test(remark)) return;
  throw new InputError(
    `${subject} gave up half-way (${remark.trim().slice(0, 200)})`,
    'Ask for a smaller area, or try again later',
  );
}
