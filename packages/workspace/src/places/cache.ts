import { createHash } from 'node:crypto';
import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { gunzipped } from '@wayfield/trace-format';
import { replaceFile } from '../output.ts';
import type { WorkContext } from './work-context.ts';

export interface Answer {
  bytes: Buffer;
  /** When it was downloaded, if it came from the cache. */
  cachedAt?: Date;
}

/**
 * The kept answer to a question, or else a new one. `ask` must refuse a bad answer, because what it
 * returns is kept for good: a place is the same until the user asks for a refresh.
 */
export async function cached(
  context: WorkContext,
  service: string,
  question: string,
  ask: () => Promise<Buffer>,
): Promise<Answer> {
  const { cache } = context.services;
  const file = fileOf(cache, service, question);
  const kept = await keptAnswer(context, service, question);
  if (kept) return kept;
  const bytes = await ask();
  await replaceFile(file, (stream) => pipeline([bytes], createGzip(), stream)).catch(() =>
    context.onNotice?.(
      `The cache ${cache} cannot be written; set WAYFIELD_CACHE to another folder.`,
    ),
  );
  return { bytes };
}

export async function keptAnswer(
  { refresh, services }: WorkContext,
  service: string,
  question: string,
): Promise<Answer | undefined> {
  return refresh
    ? undefined
    : read(fileOf(services.cache, service, question)).catch(() => undefined);
}

export async function forget(cache: string, service: string, question: string): Promise<void> {
  await rm(fileOf(cache, service, question)).catch(() => {});
}

function fileOf(cache: string, service: string, question: string): string {
  return join(cache, service, `${createHash('sha256').update(question).digest('hex')}.gz`);
}

/** Gzip's checksum makes a damaged file a miss. */
async function read(file: string): Promise<Answer> {
  const packed = await readFile(file);
  if (packed[0] !== 0x1f) throw new Error('Not gzip');
  const bytes = await buffer(gunzipped([packed]));
  return { bytes, cachedAt: (await stat(file)).mtime };
}
