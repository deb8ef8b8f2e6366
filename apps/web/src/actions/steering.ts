// The bridge takes the controls and says what has been steered. That goes into the document.

import type { RunState } from '@wayfield/protocol';
import type { Steered, WrittenScenario } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import { socket } from '../bridge/socket.ts';
import { ownRun } from '../derived/run.ts';
import { activeId, writtenScenario } from '../derived/scenario.ts';
import * as history from '../model/history.ts';
import { bridge } from '../state/bridge.ts';
import { revise } from '../state/document.ts';
import { watch } from '../state/track.ts';
import { editScenario } from './edit.ts';
import { command, played, release, settle } from './transport.ts';

export interface Controls {
  throttle: number;
  turn: number;
}

const WRITE_EVERY_MS = 1000;

/** What this tab is steering: the last that was heard of it, and how it left the document. */
let take: { heard?: Steered[]; left?: WrittenScenario; writtenAtMs?: number } = {};

/** A take is one undo step, unless another edit comes in between. */
function write(steering: Steered[] | undefined): void {
  const before = writtenScenario();
  if (!steering || before.steering !== played.steering) return;
  const step = before === take.left ? history.amend : history.advance;
  const after = { ...before, steering };
  take = { left: after, writtenAtMs: performance.now() };
  played.steering = steering;
  revise((state) => step(state, after));
}

function hear(run: RunState | undefined): void {
  if (!run?.take?.keeper || run.take.keeper !== socket.id) {
    // A run that is stopped tells its last moments first.
    if (!bridge.run) write(take.heard);
    take = {};
    return;
  }
  take.heard = run.steered;
  const isGoingOn = run.steering && run.status === 'playing';
  const sinceMs = performance.now() - (take.writtenAtMs ?? -Infinity);
  if (!isGoingOn || sinceMs > WRITE_EVERY_MS) write(run.steered);
  if (!run.steering) void settle(socket.id);
}

const own = () => ({ device: activeId(), keeper: socket.id });

export const steer = (controls: Controls) => command({ type: 'steer', ...own(), ...controls });
export const teleport = (place: LatLon) => command({ type: 'teleport', ...own(), ...place });
export const goTo = (place: LatLon) => command({ type: 'goTo', ...own(), place });

/** Takes what a program has steered into the scenario. */
export async function keepSteering(): Promise<void> {
  await release();
  played.steering = writtenScenario().steering;
  write(ownRun()?.steered);
  await settle();
}

/** Puts the devices back on their ways, in the scenario and in the run. */
export async function discardSteering(): Promise<void> {
  await release();
  editScenario((scenario) => delete scenario.steering);
  played.besideSteering = undefined;
  await settle();
}

export function followSteering(): void {
  addEventListener('beforeunload', () => write(take.heard));
  watch(
    () => [ownRun()],
    ([run]) => hear(run),
  );
}
