import { readdir, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { FileKind } from '@wayfield/trace-format';
import { confine, isPrivateName, sharedKindOf } from './confine.ts';

export interface ListedFile {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  kind: Exclude<FileKind, 'orbits' | 'map' | 'survey'>;
  sizeBytes: number;
  modified: string;
}

/** The workspace may be a home folder. The nearest files are found first. */
export const MAX_LISTED_FILES = 1000;
const MAX_FOLDERS = 2000;

async function describe(root: string, path: string): Promise<ListedFile | undefined> {
  const kind = sharedKindOf(path);
  if (!kind || kind === 'orbits') return undefined;
  const stats = await confine(root, path)
    .then((file) => stat(file))
    .catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  return { path, kind, sizeBytes: stats.size, modified: stats.mtime.toISOString() };
}

/** Leaves out whatever cannot be read, or vanishes meanwhile. Links to folders are not followed. */
export async function listFiles(root: string): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  const folders = [''];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !isPrivateName(name))) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory()) {
        if (folders.length < MAX_FOLDERS) folders.push(path);
        continue;
      }
      const file = await describe(root, path);
      if (file && files.push(file) === MAX_LISTED_FILES) return files;
    }
  }
  return files;
}
