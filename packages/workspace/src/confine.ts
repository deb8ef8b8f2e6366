import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { kindOfName } from '@wayfield/trace-format';
import { errorCode, explainFileError, FileError } from './errors.ts';

export function isPrivateName(name: string): boolean {
  return name.startsWith('.') || name.toLowerCase() === 'node_modules';
}

/** Maps are left out: they are only ever the input of a world. */
export function sharedKindOf(name: string) {
  const kind = kindOfName(name);
  return kind === 'map' || kind === 'survey' ? undefined : kind;
}

/** Resolves the links of as much of the path as exists. */
async function resolveLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    return join(await resolveLinks(dirname(path)), basename(path));
  }
}

export function checkInside(root: string, file: string, name: string): void {
  const inside = relative(root, file);
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) {
    throw new FileError(
      'forbidden',
      `${name} leads outside the workspace`,
      'Copy the file in, or start Wayfield with a --workspace that holds it',
    );
  }
}

function checkShared(root: string, file: string, name: string): void {
  checkInside(root, file, name);
  const inside = relative(root, file);
  if (inside.split(sep).some(isPrivateName)) {
    throw new FileError(
      'forbidden',
      `${name} is hidden or under node_modules`,
      'Move it to an ordinary folder of the workspace',
    );
  }
  if (inside.includes('\0') || !sharedKindOf(inside)) {
    throw new FileError(
      'forbidden',
      `${name} is not a kind of file that the workspace shares`,
      'End its name in .scenario.json, .world.json, .trace.jsonl, .gpx, .track.csv, .tle or the like',
    );
  }
}

/**
 * The real file behind a path that came over the network. The path is checked as it was written,
 * so that nothing outside is even looked at, and again with its links resolved.
 */
export async function confine(root: string, path: string, check = checkShared): Promise<string> {
  const written = resolve(root, path);
  check(root, written, path);
  const real = await resolveLinks(written).catch((error: unknown) => {
    throw explainFileError(error, path, 'read');
  });
  check(root, real, path);
  return real;
}
