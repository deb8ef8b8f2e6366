import { createHash, type Hash } from 'node:crypto';
import { realpath, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '@wayfield/trace-format';
import { checkInside, confine } from './confine.ts';
import { explainFileError, FileError } from './errors.ts';
import { openInput } from './input.ts';
import { type ListedFile, listFiles } from './listing.ts';
import { replaceFile } from './output.ts';

/** Of the contents, so that touching a file or switching branches causes no false conflict. */
function etagOf(hash: Hash): string {
  return `"${hash.digest('base64url').slice(0, 22)}"`;
}

/** A folder whose scenarios, worlds, traces and tracks are shared over the network, and no more. */
export class Workspace {
  readonly root: string;
  readonly name: string;
  /** Tells the folder from any other, without giving its place away. */
  readonly id: string;
  /** Writes take turns, so that of two who hold the same etag only one succeeds. */
  #lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(root: string) {
    this.root = root;
    this.name = basename(root);
    this.id = createHash('sha256').update(`${hostname()} ${root}`).digest('hex').slice(0, 16);
  }

  static async open(folder: string): Promise<Workspace> {
    const stats = await stat(folder).catch(() => undefined);
    if (!stats?.isDirectory()) {
      throw new InputError(`The workspace ${folder} is not a folder`, 'Create it, or name another');
    }
    return new Workspace(await realpath(folder));
  }

  locate(path: string): Promise<string> {
    return confine(this.root, path);
  }

  /** For a file or a folder of any kind, whose contents are not handed out. */
  async requireInside(path: string): Promise<void> {
    await confine(this.root, path, checkInside);
  }

  list(): Promise<ListedFile[]> {
    return listFiles(this.root);
  }

  async read(path: string): Promise<{ bytes: Buffer; etag: string }> {
    const bytes = await (await openInput(await this.locate(path), path)).whole();
    return { bytes, etag: etagOf(createHash('sha256').update(bytes)) };
  }

  /** Nothing if there is no such file. */
  async etag(path: string): Promise<string | undefined> {
    try {
      const hash = createHash('sha256');
      for await (const chunk of (await openInput(await this.locate(path), path)).chunks())
        hash.update(chunk);
      return etagOf(hash);
    } catch (error) {
      if (error instanceof FileError && error.reason === 'missing') return undefined;
      throw error;
    }
  }

  /** Replaces the version with the etag `replacing`; without one, only creates. Gives the new etag. */
  write(path: string, bytes: Uint8Array, replacing?: string): Promise<string> {
    return this.#inTurn(path, async (file) => {
      await this.#expect(path, replacing);
      await replaceFile(file, (stream) => pipeline([bytes], stream));
      return etagOf(createHash('sha256').update(bytes));
    });
  }

  /** Removes a link, not the file behind it. With an `etag`, only that version is removed. */
  remove(path: string, etag?: string): Promise<void> {
    return this.#inTurn(path, async () => {
      await this.#expect(path, etag ?? (await this.read(path)).etag);
      await rm(resolve(this.root, path));
    });
  }

  async #expect(path: string, etag: string | undefined): Promise<void> {
    if ((await this.etag(path)) === etag) return;
    throw etag === undefined
      ? new FileError('conflict', `${path} already exists`, 'Choose another name')
      : new FileError('conflict', `${path} has changed since it was read`, 'Read it again first');
  }

  #inTurn<Result>(path: string, change: (file: string) => Promise<Result>): Promise<Result> {
    const result = this.#lastWrite
      .then(async () => change(await this.locate(path)))
      .catch((error: unknown) => {
        throw explainFileError(error, path, 'write');
      });
    this.#lastWrite = result.catch(() => {});
    return result;
  }
}
