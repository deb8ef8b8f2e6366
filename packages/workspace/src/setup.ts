import { dirname, isAbsolute, join } from 'node:path';
import { bundledWorldCalled, isEarth, type Neighbours, unknownWorld } from '@wayfield/sim';
import type { FileWorld, World } from '@wayfield/world';
import { bundledWorlds } from './bundled.ts';
import { openEarth } from './earth.ts';
import { FileError } from './errors.ts';
import { readInput } from './input.ts';
import { loadWorld } from './worlds.ts';

/** Turns a path into the file to read. A workspace refuses some. */
export type Locate = (path: string) => Promise<string>;

export const anywhere: Locate = async (path) => path;

/** The planet, a bundled world called `name`, or else the file at `path`. */
export function findWorld(name: string, path: string, locate = anywhere): Promise<World> {
  return isEarth(name) ? openEarth() : findWorldFile(name, path, locate);
}

export async function findWorldFile(
  name: string,
  path: string,
  locate = anywhere,
): Promise<FileWorld> {
  const bundled = bundledWorlds();
  const known = bundledWorldCalled(name, bundled.keys());
  if (known) return loadWorld(bundled.get(known)!, name);
  try {
    return await loadWorld(await locate(path), path);
  } catch (error) {
    throw (error instanceof FileError && unknownWorld(name, bundled.keys())) || error;
  }
}

export function neighboursOf(path: string, locate: Locate): Neighbours {
  const beside = (name: string) => (isAbsolute(name) ? name : join(dirname(path), name));
  return {
    read: async (name) => readInput(await locate(beside(name)), beside(name)),
    world: (name) => findWorld(name, beside(name), locate),
  };
}
