import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { draftIn } from '../drafts.ts';
import { explainFileError, FileError } from '../errors.ts';
import { readInput } from '../input.ts';
import { rename } from '../output.ts';
import { anywhere, resolveAmong } from '../setup.ts';
import { Pack, PACKED_SCENARIO } from './pack.ts';

/**
 * Writes a pack's files into a new folder, all of them or none, and gives the scenario's path. The
 * folder is by default beside the pack, and named after it.
 */
export async function unpack(path: string, folder?: string, locate = anywhere): Promise<string> {
  const pack = await Pack.open(await readInput(await locate(path), path), path);
  // Once unpacked, a scenario that names a file outside its pack would be given that file.
  await resolveAmong({ scenario: pack.scenario }, pack);

  const name = folder ?? path.replace(/(\.wayfield)?\.\w+$/i, '');
  const scenarioPath = `${name.replace(/[/\\]$/, '')}/${PACKED_SCENARIO}`;
  const target = dirname(await locate(scenarioPath));
  if (await lstat(target).catch(() => undefined)) {
    throw new FileError('conflict', `${name} already exists`, 'Name a new folder to unpack into');
  }

  const { path: draft, discard } = await draftIn(dirname(target));
  try {
    await mkdir(draft, { recursive: true });
    for (const [file, bytes] of pack.files) await writeFile(join(draft, file), bytes);
    await rename(draft, target);
    return scenarioPath;
  } catch (error) {
    throw explainFileError(error, name, 'write');
  } finally {
    discard();
  }
}
