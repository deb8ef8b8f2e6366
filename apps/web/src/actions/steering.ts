// The bridge takes the controls and says what has been steered. That goes into the document.

import type { Command, RunState } from '@wayfield/protocol';
import type { Steered, WrittenScenario } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import { ownRun } from '../derived/run.ts';
import { activeId, writtenScenario } from '../derived/scenario.ts';
import * as history from '../model/history.ts';
import { doc, revise } from '../state/document.ts';
import { watch } from '../state/track.ts';
import { useView } from '../state/view.ts';
import { editScenario } from './edit.ts';
import { command, release, sendSteering } from './transport.ts';

export interface Controls {
  throttle: number;
  turn: number;
}

const WRITE_EVERY_MS = 1000;

interface Takeover {
  path: string;
  heard?: Steered[];
  /** The document as the takeover found it, or last left it. */
  left: WrittenScenario;
  writtenAtMs?: number;
}

let takeover: Takeover | undefined;
/** This tab's controls that are on their way. What another tab or a program steers is not written. */
let unanswered = 0;

/** A takeover is one undo step, unless another edit comes in between. */
function write(): void {
  if (!takeover?.heard || takeover.path !== doc.path) return;
  const { heard: steering, left, writtenAtMs } = takeover;
  const before = writtenScenario();
  if (JSON.stringify(steering) === JSON.stringify(before.steering)) return;
  const after = (takeover.left = { ...before, steering });
  takeover.writtenAtMs = performance.now();
  const step = writtenAtMs !== undefined && before === left ? history.amend : history.advance;
  revise((state) => step(state, after));
}

function hear(run: RunState | undefined): void {
  if (run?.steering && unanswered > 0) takeover ??= { path: doc.path, left: writtenScenario() };
  if (!takeover) return;
  takeover.heard = run?.steered ?? takeover.heard;
  const isGoingOn = run?.steering && run.status === 'playing';
  const sinceMs = performance.now() - (takeover.writtenAtMs ?? -Infinity);
  if (!isGoingOn || sinceMs > WRITE_EVERY_MS) write();
  if (!run?.steering) takeover = undefined;
}

function takeOver(control: Command): Promise<void> {
  unanswered++;
  return command(control).finally(() => unanswered--);
}

export const steer = (controls: Controls) =>
  takeOver({ type: 'steer', device: activeId(), ...controls });

export const teleport = (place: LatLon) =>
  takeOver({ type: 'teleport', device: activeId(), ...place });

/** Takes what was steered from outside into the scenario. */
export function keepSteering(): void {
  editScenario((scenario) => (scenario.steering = ownRun()?.steered));
}

/** Puts the devices back on their ways, in the scenario and in the run. */
export async function discardSteering(): Promise<void> {
  await release();
  editScenario((scenario) => delete scenario.steering);
  sendSteering();
}

export function followSteering(): void {
  addEventListener('beforeunload', write);
  watch(
    () => [ownRun()],
    ([run]) => hear(run),
  );
  // An undo, say, has the last word, and ends the takeover.
  watch(
    () => [writtenScenario().steering],
    ([steering]) => {
      if (!takeover || steering === takeover.left.steering) return;
      takeover = undefined;
      useView.setState({ tool: 'select' });
      void release().then(sendSteering);
    },
  );
}
