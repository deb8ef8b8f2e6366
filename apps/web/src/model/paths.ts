import { kindOfName, stemOf } from '@wayfield/trace-format';

export const SCENARIO_SUFFIX = '.scenario.json';
export const PACK_SUFFIX = '.wayfield.zip';
export const TRACE_SUFFIX = '.trace.jsonl';

export const isTracePath = (path: string) => kindOfName(path) === 'trace';

const foldersOf = (path: string) => path.split('/').slice(0, -1);

/** The workspace path of `name`, which is relative to the file at `path`. */
export function besideFile(path: string, name: string): string {
  const parts = foldersOf(path);
  for (const part of name.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** How the file at `from` refers to the workspace path `to`. */
export function relativeTo(from: string, to: string): string {
  const [own, other] = [foldersOf(from), to.split('/')];
  while (own.length > 0 && own[0] === other[0]) [own, other].forEach((parts) => parts.shift());
  return [...own.map(() => '..'), ...other].join('/');
}

/** For a new file in the folder of `path`, where what that refers to is still found. */
export const siblingStem = (path: string, ending = '') =>
  [...foldersOf(path), stemOf(path) + ending].join('/');

/** By its name, which lasts longer than the bridge's memory of a hunt: a finding's walk, or its clean one. */
export const isWrittenByHunt = (path: string) =>
  /(?:^|\/)(?:failure|clean)-[\da-f]{6}(?:-(?!copy)[a-z]+)*(?:-\d+)?\.scenario\.json$/.test(path);

export const copyStem = (path: string) => siblingStem(path, '-copy');
