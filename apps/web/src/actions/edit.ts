import type { Device, Scenario } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import { produce } from 'immer';
import { openNames } from '../derived/names.ts';
import { activeIndex } from '../derived/scenario.ts';
import * as history from '../model/history.ts';
import { pinned, unpinned } from '../model/named.ts';
import { doc, revise } from '../state/document.ts';

/** Changes a draft of the scenario in place. Everything in the draft has a position. */
export type Edit = (scenario: Scenario) => void;

function previewed(state: history.History, edit: Edit): history.History {
  if (doc.recording) return state;
  return history.preview(state, (written) => {
    const before = pinned(written, openNames());
    const after = produce(before, (draft) => void edit(draft));
    return after === before ? written : unpinned(after);
  });
}

export const previewEdit = (edit: Edit) => revise((state) => previewed(state, edit));
export const commitEdit = () => revise(history.commit);
export const rollBackEdit = () => revise(history.rollBack);
export const undo = () => revise(history.undo);
export const redo = () => revise(history.redo);

/** One undo step. */
export const editScenario = (edit: Edit) =>
  revise((state) => history.commit(previewed(state, edit)));

/** Turns an edit of the active device into an edit of the scenario. A crowd's member has none. */
export function onDevice(edit: (device: Device) => void): Edit {
  const index = activeIndex();
  return ({ devices }) => devices[index] && edit(devices[index]);
}

export const editDevice = (edit: (device: Device) => void) => editScenario(onDevice(edit));

/** For an edit that must first wait for something: it never goes to a file opened meanwhile. */
export function laterEdit(): (edit: Edit) => void {
  const { workspace, path } = doc;
  return (edit) => {
    if (doc.workspace === workspace && doc.path === path) return editScenario(edit);
    throw new InputError(`${path} was closed before it could be changed`, 'Open it, and try again');
  };
}
