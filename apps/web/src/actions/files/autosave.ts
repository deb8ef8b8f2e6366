import type { WorkspaceListing } from '@wayfield/protocol';
import type { WrittenScenario } from '@wayfield/sim';
import { decodeText } from '@wayfield/trace-format';
import { readFile, writeFile, writeNewFile } from '../../bridge/rest.ts';
import { workspaceListing } from '../../derived/files.ts';
import { ownRun } from '../../derived/run.ts';
import { writtenScenario } from '../../derived/scenario.ts';
import { debounce } from '../../model/async.ts';
import { Drafts, type Version } from '../../model/drafts.ts';
import { failedAs } from '../../model/failure.ts';
import { reload } from '../../model/history.ts';
import { freeName } from '../../model/names.ts';
import { copyStem, isWrittenByHunt, SCENARIO_SUFFIX } from '../../model/paths.ts';
import { Saver } from '../../model/saver.ts';
import { readDraft, scenarioText } from '../../model/text.ts';
import { bridge } from '../../state/bridge.ts';
import { doc, revise, showDocument, useDocument } from '../../state/document.ts';
import { inform } from '../../state/notices.ts';
import { watch } from '../../state/track.ts';
import { seek } from '../transport.ts';

const SAVE_AFTER_MS = 300;

interface Opening {
  folder: WorkspaceListing;
  drafts: Drafts;
  saver?: Saver;
  copyPath?: string;
}

let opening: Opening | undefined;

export async function readVersion(path: string, workspace: string): Promise<Version | undefined> {
  try {
    const { bytes, etag } = await readFile(path, workspace);
    return { text: decodeText(bytes), etag };
  } catch (error) {
    if (failedAs(error, 'missing')) return undefined;
    throw error;
  }
}

export const save = async (options?: { create: boolean }) => opening?.saver?.sync(options);
const saveSoon = debounce(SAVE_AFTER_MS, () => void save());

/** Gives the path of the copy, if one was made. */
export async function resolveConflict(winner: 'mine' | 'theirs' | 'both') {
  const own = opening;
  if (own) own.copyPath = undefined;
  await own?.saver?.resolve(winner);
  return own?.copyPath;
}

/** What is being typed becomes an edit when its field is left. */
function leaveField(): void {
  globalThis.document?.querySelector<HTMLElement>('.field input:focus')?.blur();
}

/** Leaves the open scenario. */
export function stopSaving(): void {
  leaveField();
  void opening?.saver?.close();
  opening = undefined;
}

/** Shows a scenario and saves it from now on. `etag` is absent if it has no file yet. */
export function showAndSave(
  folder: WorkspaceListing,
  path: string,
  scenario: WrittenScenario,
  etag?: string,
): void {
  stopSaving();
  showDocument({ workspace: folder.id, path }, scenario);
  saveTo(folder, path, { text: scenarioText(scenario), etag });
}

function saveTo(folder: WorkspaceListing, path: string, base: Version): void {
  const workspace = folder.id;
  const own: Opening = (opening = {
    folder,
    drafts: new Drafts(localStorage, folder, path),
  });
  own.saver = new Saver(
    {
      drafts: own.drafts,
      read: () => readVersion(path, workspace),
      write: (text, replacing) => writeFile(path, text, { replacing, workspace }),
      async writeCopy(text) {
        own.copyPath = await writeNewFile(copyStem(path), SCENARIO_SUFFIX, text, workspace);
      },
      show(text) {
        const shown = readDraft(text);
        if (opening === own) revise((history) => reload(history, shown));
        return scenarioText(shown);
      },
      onStatus: (saveStatus) => opening === own && useDocument.setState({ saveStatus }),
    },
    base,
  );
}

/** The document goes on under a new name, with its undo steps, at the same moment of its run. */
function moveToCopy({ folder, saver }: Opening): void {
  const { files } = workspaceListing() ?? folder;
  const isTaken = (stem: string) => files.some(({ path }) => path === stem + SCENARIO_SUFFIX);
  const path = freeName(copyStem(doc.path), isTaken) + SCENARIO_SUFFIX;
  const timeMs = ownRun()?.timeMs;
  void saver?.close();
  saveTo(folder, path, { text: '', etag: undefined });
  useDocument.setState({ path });
  if (timeMs !== undefined) seek(timeMs);
  inform(`Your changes go to ${path}, so that the finding’s test still plays the bug.`);
}

export function followDisk(): void {
  watch(
    () => [writtenScenario()],
    ([scenario]) => {
      // A finding's test plays this file, so it must stay as the hunt wrote it.
      if (opening && isWrittenByHunt(doc.path) && doc.past.length > 0) moveToCopy(opening);
      opening?.saver?.edit(scenarioText(scenario));
      if (opening?.saver?.isDirty) saveSoon();
    },
  );
  watch(() => [bridge.visit, bridge.changed[doc.path]], saveSoon);
  addEventListener('beforeunload', (event) => {
    leaveField();
    if (opening?.drafts.isAtRisk) event.preventDefault();
  });
}
