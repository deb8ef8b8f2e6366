// One small file for each device that is in a false place, so that it can be put back after a kill.

import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { shownSpec } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { errorLine } from '../error-line.ts';
import { STATE_FOLDER_REMEDY, stateFolder } from '../state-folder.ts';
import { ignore } from '../waiting.ts';

const changeSchema = z.object({
  spec: z.string(),
  note: z.unknown().optional(),
  /** The process that will restore the device. Absent once it has tried and failed. */
  owner: z.object({ pid: z.int().positive(), unixMs: z.number() }).optional(),
});

type Change = z.infer<typeof changeSchema>;

export interface RecordedChange extends Pick<Change, 'spec' | 'note'> {
  /** The process that is still playing to the device, if one is. */
  heldByPid?: number;
  forget(): Promise<void>;
}

const journalFolder = () => join(stateFolder(), 'changes');

/** Records are made in turn, or two targets that start together could both claim a device. */
let lastRecord: Promise<void> = Promise.resolve();

/** Two runs would undo each other's work. One that is gone hands its device to the next. */
async function claimDevice(note: unknown): Promise<void> {
  for (const other of await recordedChanges()) {
    if (!isDeepStrictEqual(other.note, note)) continue;
    if (other.heldByPid) {
      throw new InputError(
        `The device is in use as ${shownSpec(other.spec)} by process ${other.heldByPid}`,
        other.heldByPid === process.pid ? 'Give it one target only' : 'Stop that run first',
      );
    }
    await other.forget();
  }
}

/** The record of one open target. */
export class JournalEntry {
  readonly #folder = journalFolder();
  readonly #path = join(this.#folder, `${randomUUID()}.json`);
  readonly #spec: string;
  #written: Change | undefined;

  constructor(spec: string) {
    this.#spec = spec;
  }

  async record(note: unknown): Promise<void> {
    if (this.#written?.owner && JSON.stringify(this.#written.note) === JSON.stringify(note)) return;
    const owner = { pid: process.pid, unixMs: Date.now() };
    const recorded = lastRecord.then(async () => {
      if (note !== undefined) await claimDevice(note);
      await this.#write({ spec: this.#spec, note: structuredClone(note), owner });
    });
    lastRecord = recorded.catch(ignore);
    await recorded;
  }

  /** Leaves the device to `wayfield reset`. Returns whether there is anything for it to do. */
  async abandon(): Promise<boolean> {
    if (!this.#written) return false;
    await this.#write({ ...this.#written, owner: undefined }).catch(ignore);
    return true;
  }

  async remove(): Promise<void> {
    if (this.#written) await rm(this.#path, { force: true });
    this.#written = undefined;
  }

  async #write(change: Change): Promise<void> {
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFileAtomic(this.#path, JSON.stringify(change));
    } catch (error) {
      throw new InputError(
        `What to restore could not be noted in ${this.#folder} (${errorLine(error)})`,
        STATE_FOLDER_REMEDY,
      );
    }
    this.#written = change;
  }
}

export async function recordedChanges(): Promise<RecordedChange[]> {
  const folder = journalFolder();
  const names = await readdir(folder).catch(() => []);
  const paths = names.filter((name) => name.endsWith('.json')).map((name) => join(folder, name));
  const changes = await Promise.all(paths.map((path) => readChange(path).catch(ignore)));
  return changes.filter((change) => change !== undefined);
}

async function readChange(path: string): Promise<RecordedChange> {
  const { spec, note, owner } = changeSchema.parse(JSON.parse(await readFile(path, 'utf8')));
  const heldByPid = owner && isRunning(owner) ? owner.pid : undefined;
  return { spec, note, heldByPid, forget: () => rm(path, { force: true }) };
}

function isRunning({ pid, unixMs }: NonNullable<Change['owner']>): boolean {
  const isFromEarlierBoot = unixMs < Date.now() - uptime() * 1000;
  try {
    return !isFromEarlierBoot && process.kill(pid, 0);
  } catch {
    return false;
  }
}
