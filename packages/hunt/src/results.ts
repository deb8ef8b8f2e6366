// The folder that a hunt writes to. Of what is there, only an earlier hunt's summaries are replaced.

import { lstat, mkdtemp, readFile, rm, rmdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Shard } from '@wayfield/sim';
import { errorCode, explainFileError, FileError, sparing, writeBytes } from '@wayfield/workspace';
import { readAccepted } from './accepted.ts';

/** How each summary is known for a hunt's own. */
const SIGNS = {
  page: /^<!doctype html>[^]*<p class="note">Wayfield hunt · /,
  junit: /^<\?xml.*\n<testsuites name="wayfield hunt" /,
  list: /^([\da-f]{6}(-[a-z]+)* {2}.*\r?\n)*$/,
};

export interface Results extends Record<keyof typeof SIGNS, string> {
  folder: string;
  /** The ids of known findings, which fail nothing. */
  accepted: string[];
}

function summariesIn(folder: string, shard?: Shard) {
  const named = (stem: string, ending: string) =>
    join(folder, `${stem}${shard ? `-${shard.index}` : ''}.${ending}`);
  return {
    page: named('report', 'html'),
    junit: named('junit', 'xml'),
    list: named('findings', 'txt'),
    newList: named('findings', 'new.txt'),
  };
}

/** For a hunt that cannot even start. The list stays, since a misspelt `--accept` may have named it. */
export async function removeReports(folder: string, shard?: Shard): Promise<void> {
  const paths = summariesIn(folder, shard);
  for (const kind of ['page', 'junit'] as const) {
    if (SIGNS[kind].test((await textAt(paths[kind])) ?? '')) await rm(paths[kind], { force: true });
  }
}

/** Comes before all else, so that a hunt which breaks off leaves no older verdict to be taken for its own. */
export async function openResults(
  folder: string,
  { shard, accept }: { shard?: Shard; accept?: string } = {},
): Promise<Results> {
  const { newList, ...paths } = summariesIn(folder, shard);
  if (await isSameFile(paths.list, accept)) paths.list = newList;
  const foreign = [];
  try {
    await tryWriting(folder);
    for (const kind of ['page', 'junit', 'list'] as const) {
      const [path, text] = [paths[kind], await textAt(paths[kind])];
      if (text === undefined) continue;
      if (text !== null && SIGNS[kind].test(text) && !(await isSameFile(path, accept)))
        await rm(path, { force: true });
      else foreign.push(path);
    }
  } catch (error) {
    throw explainFileError(error, folder, 'write');
  }
  if (foreign.length > 0) {
    const problem = `A hunt would replace ${foreign.join(' and ')}, which is not its own`;
    throw new FileError('conflict', problem, 'Move that away, or name another folder with -o');
  }
  return { ...paths, folder, accepted: accept === undefined ? [] : await readAccepted(accept) };
}

/**
 * Writes files that belong together, by their endings, and gives their stem: the first of `name`,
 * `name-2` and so on under which no text would be lost.
 */
export async function saveTogether(
  { folder }: Results,
  name: string,
  filesOf: (stem: string) => Record<string, string | Buffer | undefined>,
): Promise<string> {
  for (let number = 1; ; number++) {
    const stem = join(folder, number > 1 ? `${name}-${number}` : name);
    const files = Object.entries(filesOf(stem));
    const clashes = files.map(async ([ending, contents]) => {
      const there = await textAt(stem + ending);
      return there === null || (typeof contents === 'string' && (there ?? contents) !== contents);
    });
    if ((await Promise.all(clashes)).includes(true)) continue;
    for (const [ending, contents] of files) {
      if (contents) await writeBytes([Buffer.from(contents)], stem + ending);
    }
    return stem;
  }
}

/** Nothing where there is nothing, and null for a link or a folder. */
async function textAt(path: string): Promise<string | null | undefined> {
  const stats = await lstat(path).catch(() => undefined);
  return stats && (stats.isFile() ? readFile(path, 'utf8') : null);
}

const isSameFile = async (output: string, input?: string) =>
  input !== undefined &&
  sparing(output)(input).then(
    () => false,
    () => true,
  );

/** In as much of the path as exists, so that a mistyped command leaves no folder behind. */
async function tryWriting(folder: string): Promise<void> {
  try {
    await rmdir(await mkdtemp(resolve(folder, '.wayfield-')));
  } catch (error) {
    const isToBeMade = errorCode(error) === 'ENOENT' && !(await lstat(folder).catch(() => false));
    if (!isToBeMade) throw error;
    await tryWriting(dirname(resolve(folder)));
  }
}
