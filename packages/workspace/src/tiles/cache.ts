// Tiles on disk, within a size. Files are written whole and carry gzip's checksum, so any number of
// processes can share the folder with no lock: the worst that can happen to a tile is a miss.
import { appendFile, mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import type { WorkContext } from '../places/work-context.ts';
import { unpackTile } from './unpack.ts';

const BLOCK_BYTES = 4096;
/** Grows by a byte for each block written, which counts for all processes without a listing. */
const TALLY = 'written';
/** A sweep frees this share of the cache, and the next comes when as much has been written. */
const SWEPT_SHARE = 0.1;

const blocksOf = (bytes: number) => Math.ceil(bytes / BLOCK_BYTES);

export class TileCache {
  readonly #folder: string;
  readonly #mostBlocks: number;
  #notify: WorkContext['onNotice'];

  constructor({ services, onNotice }: WorkContext) {
    this.#folder = join(services.cache, 'tiles');
    this.#mostBlocks = blocksOf(services.tileCacheMb * 2 ** 20);
    this.#notify = onNotice;
  }

  fileOf(key: string): string {
    return join(this.#folder, `${key}.gz`);
  }

  async read(key: string): Promise<{ bytes: Uint8Array; ageMs: number } | undefined> {
    const file = this.fileOf(key);
    try {
      const [packed, { mtime }] = await Promise.all([readFile(file), stat(file)]);
      if (packed[0] !== 0x1f) return undefined;
      // Few file systems note a read by themselves.
      await utimes(file, new Date(), mtime).catch(() => {});
      return { bytes: await unpackTile(packed), ageMs: Date.now() - mtime.getTime() };
    } catch {
      return undefined;
    }
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    const [file, tally] = [this.fileOf(key), join(this.#folder, TALLY)];
    try {
      const packed = await promisify(gzip)(bytes, { level: 1 });
      // Their names tell where the user has looked.
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, packed, { fsync: false });
      await appendFile(tally, new Uint8Array(blocksOf(packed.length)));
      const written = await stat(tally).catch(() => undefined);
      if (written && written.size >= SWEPT_SHARE * this.#mostBlocks) await this.#sweep();
    } catch {
      this.#notify?.(
        `The cache ${dirname(this.#folder)} cannot be written; set WAYFIELD_CACHE to another folder.`,
      );
      this.#notify = undefined;
    }
  }

  /** Removes what has gone unused for longest. */
  async #sweep(): Promise<void> {
    await rm(join(this.#folder, TALLY), { force: true });
    const files = [];
    for (const name of await readdir(this.#folder, { recursive: true })) {
      const stats = name.includes('.gz') && (await stat(join(this.#folder, name)).catch(() => {}));
      if (stats) files.push({ name, usedMs: stats.atimeMs, blocks: blocksOf(stats.size) });
    }
    let roomBlocks = (1 - SWEPT_SHARE) * this.#mostBlocks;
    for (const { name, blocks } of files.sort((a, b) => b.usedMs - a.usedMs)) {
      if ((roomBlocks -= blocks) < 0) await rm(join(this.#folder, name), { force: true });
    }
  }
}
