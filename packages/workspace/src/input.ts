// Every file that a user names is opened through here.

import { createReadStream, type Stats } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { HEAD_BYTES, identify, type Identity } from '@wayfield/trace-format';
import { draftIn } from './drafts.ts';
import { explainFileError, FileError } from './errors.ts';
import { type Progress, progressOf } from './progress.ts';

const MAX_WHOLE_BYTES = 2 ** 30;
const SHOWS_PROGRESS_BYTES = 1e7;
/** Standard input, and what a shell makes of `<(command)`. These have a writer. */
const HANDED_PIPE = /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/\d+)$/;

/** A file that may be too large to hold. */
export interface Input {
  name: string;
  /** A regular file. */
  file: string;
  stats: Stats;
  identify(): Promise<Identity>;
  chunks(): AsyncGenerator<Buffer>;
  whole(): Promise<Buffer>;
}

const copies = new Map<string, Promise<string>>();

/** A pipe can be read only once, so it is copied to a temporary file. Any other path stays. */
export async function rereadable(path: string): Promise<string> {
  if (!HANDED_PIPE.test(path)) return path;
  if (!copies.has(path)) copies.set(path, copyOfPipe(path));
  return copies.get(path)!;
}

async function copyOfPipe(path: string): Promise<string> {
  const pipe = /^-|stdin$/.test(path) ? process.stdin : createReadStream(path);
  return (await copyOf(pipe, path)).path;
}

async function copyOf(stream: Readable, name: string) {
  const drafting = draftIn(tmpdir());
  // The stream is listened to at once, since it may fail at once.
  await pipeline(stream, async (chunks) =>
    writeFile((await drafting).path, chunks, { mode: 0o600 }),
  ).catch(async (error: unknown) => {
    (await drafting).discard();
    throw explainFileError(error, name, 'read');
  });
  return drafting;
}

/** Gives `use` what a stream brings as a temporary file, which errors call `name`. */
export async function withCopy<Result>(
  stream: Readable,
  name: string,
  use: (input: Input) => Promise<Result>,
): Promise<Result> {
  const { path, discard } = await copyOf(stream, name);
  return openInput(path, name).then(use).finally(discard);
}

/** Opens a file, or standard input for `-`. Errors call it `name`. */
export async function openInput(
  path: string,
  name = path,
  onProgress?: (progress: Progress) => void,
): Promise<Input> {
  const explain = (error: unknown) => {
    throw explainFileError(error, name, 'read');
  };
  const file = await rereadable(path);
  const stats = await stat(file).catch(explain);
  if (!stats.isFile()) throw noFile(name, stats);

  async function* chunks(): AsyncGenerator<Buffer> {
    const stream = createReadStream(file);
    try {
      for await (const chunk of stream) {
        yield chunk;
        if (stats.size < SHOWS_PROGRESS_BYTES) continue;
        onProgress?.(progressOf(`Reading ${name}`, stream.bytesRead / stats.size));
      }
    } catch (error) {
      explain(error);
    }
  }

  async function whole(): Promise<Buffer> {
    if (stats.size <= MAX_WHOLE_BYTES) return readFile(file).catch(explain);
    throw new FileError('unusable', `${name} is over 1 GiB`, 'Cut it to the part that you need');
  }

  const head = () => buffer(createReadStream(file, { end: HEAD_BYTES })).catch(explain);
  return { name, file, stats, chunks, whole, identify: async () => identify(await head(), name) };
}

export async function readInput(path: string, name = path): Promise<Buffer> {
  return (await openInput(path, name)).whole();
}

/** Opening a named pipe would wait for a writer, and a device may never end. */
function noFile(name: string, stats: Stats): FileError {
  const [what, remedy] = stats.isDirectory()
    ? ['a folder', 'Name a file']
    : [
        stats.isFIFO() ? 'a named pipe' : 'a device or a socket',
        'Save its contents to a file, or give - to read standard input',
      ];
  return new FileError('unusable', `Cannot read ${name}: it is ${what}`, remedy);
}
