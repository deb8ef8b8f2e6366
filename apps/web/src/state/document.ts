import type { WrittenScenario } from '@wayfield/sim';
import { create } from 'zustand';
import type { AreaOwner } from '../model/areas.ts';
import { type History, historyOf } from '../model/history.ts';
import { indexLater, type Selection, selectionLater } from '../model/items.ts';
import type { SaveStatus } from '../model/saver.ts';
import { blankScenario } from '../model/text.ts';
import { tracked } from './track.ts';

export interface FileRef {
  /** The id of the folder that the bridge served when the file was opened. */
  workspace: string;
  path: string;
}

/** The file that is open, and what the user has picked in it. `path` is empty until there is one. */
interface DocumentState extends History, FileRef {
  /** Present if the file is a trace. It cannot be edited: `scenario` only names world and devices. */
  recording: Uint8Array | undefined;
  saveStatus: SaveStatus;
  /** Counts the files that have been opened. */
  opening: number;
  /** Crowds' members count on after the scenario's own devices. */
  deviceIndex: number;
  /** Its `serial` stays while the item moves in its list or gets another name. */
  selection: (Selection & { serial: number }) | undefined;
}

let [openings, selections] = [0, 0];

function opened(file: FileRef, scenario: WrittenScenario, recording?: Uint8Array): DocumentState {
  return {
    ...historyOf(scenario),
    ...file,
    recording,
    saveStatus: { kind: 'saved' },
    opening: openings++,
    deviceIndex: 0,
    selection: undefined,
  };
}

export const useDocument = create(() => opened({ workspace: '', path: '' }, blankScenario()));
export const doc = tracked(useDocument);
const set = useDocument.setState;

export const showDocument: (...parts: Parameters<typeof opened>) => void = (...parts) =>
  set(opened(...parts));

/** The one way to another version of the document. What is picked stays picked, unless it is gone. */
export function revise(step: (history: History) => History): void {
  set((then) => {
    const history = step(then);
    const { scenario } = history;
    const deviceIndex = indexLater('device', then.deviceIndex, then, { ...then, scenario }) ?? 0;
    const selection =
      then.selection && selectionLater(then.selection, then, { scenario, deviceIndex });
    return { ...history, deviceIndex, selection };
  });
}

export const select = (selection: Selection | undefined, serial = selections++) =>
  set({ selection: selection && { ...selection, serial } });
export const chooseDevice = (deviceIndex: number) => set({ deviceIndex, selection: undefined });

export function isSelected(kind: 'waypoint' | AreaOwner['kind'], index: number): boolean {
  const { selection } = doc;
  return selection?.kind === kind && selection.index === index;
}
