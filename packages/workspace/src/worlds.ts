import { stat } from 'node:fs/promises';
import { gunzip, identify, InputError } from '@wayfield/trace-format';
import { readWorld, type FileWorld } from '@wayfield/world';
import { explainFileError, naming } from './errors.ts';
import { readInput } from './input.ts';

const MAX_CACHED_WORLDS = 3;
/** By file and version, the least recently used first. */
const cache = new Map<string, FileWorld>();

export function mapIsNoWorld(name: string): InputError {
  return new InputError(
    `${name} is an OpenStreetMap file`,
    `Make a world of it first: wayfield world build ${name} -o NAME.world.json`,
  );
}

async function parseWorld(file: string, name: string): Promise<FileWorld> {
  const bytes = await readInput(file, name);
  if ((await identify(bytes, name)).kind === 'map') throw mapIsNoWorld(name);
  return naming(name, async () => readWorld(await gunzip(bytes)));
}

/** Each edit of a scenario loads its world again, so worlds are kept until their file changes. */
export async function loadWorld(file: string, name: string): Promise<FileWorld> {
  const { ino, size, mtimeMs } = await stat(file).catch((error: unknown) => {
    throw explainFileError(error, name, 'read');
  });
  const key = [file, ino, size, mtimeMs].join();
  const world = cache.get(key) ?? (await parseWorld(file, name));
  cache.delete(key);
  cache.set(key, world);
  for (const old of [...cache.keys()].slice(0, -MAX_CACHED_WORLDS)) cache.delete(old);
  return world;
}
