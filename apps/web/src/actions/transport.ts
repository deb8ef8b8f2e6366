// The bridge owns the clock. These are the editor's requests to it, for the open document.

import type { Command, RunState } from '@wayfield/protocol';
import type { Steered } from '@wayfield/sim';
import { sendCommand } from '../bridge/socket.ts';
import { filesRevision, needsPlanet } from '../derived/files.ts';
import { isSteeredElsewhere, ownRun } from '../derived/run.ts';
import { activeDevice, openCast, openScenario, writtenScenario } from '../derived/scenario.ts';
import { openTargets } from '../derived/targets.ts';
import { membersWanted } from '../model/assignment.ts';
import { oneAtATime } from '../model/async.ts';
import { failedAs, messageOf } from '../model/failure.ts';
import { bridge, useBridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { reportError } from '../state/notices.ts';
import { requireLeave } from '../state/planet.ts';
import { derive, steady, watch } from '../state/track.ts';
import { useView, view } from '../state/view.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 50, 100];

/** What this tab last gave the bridge. */
let sent: { wanted?: unknown[]; steering?: Steered[] } = {};
/** Only a change of the document's steering replaces what another program has steered. */
let isSteeringChanged = false;
let lastRequest = Promise.resolve();

function tellFailure(error: unknown): void {
  if (!failedAs(error, 'cancelled')) reportError(error);
}

/** Requests take turns, so that two quick ones load the run only once. */
function inTurn(request: () => Promise<void>): Promise<void> {
  return (lastRequest = lastRequest.then(request).catch(tellFailure));
}

const members = steady(() =>
  openScenario().crowds.length > 0
    ? membersWanted(openCast(), activeDevice(), openTargets())
    : undefined,
);

const besideSteering = steady(() => ({ ...writtenScenario(), steering: undefined }));
/** As text, since a file that is read again says the same in new objects. */
const textBesideSteering = derive(() => JSON.stringify(besideSteering()));
const wanted = steady(() => [textBesideSteering(), members(), filesRevision()]);

/** While a device is being steered, the run is ahead of the document and stays so. */
function lacksSteering({ steering, steered }: RunState): boolean {
  const wantedText = JSON.stringify(writtenScenario().steering);
  return !steering && wantedText !== JSON.stringify(steered ?? sent.steering);
}

/** The open document, as the bridge takes it. */
export function runSource() {
  if (needsPlanet()) requireLeave();
  return { path: doc.path, scenario: doc.recording ? undefined : writtenScenario() };
}

async function bringUpToDate(): Promise<void> {
  const { path, scenario } = runSource();
  const [run, sending] = [ownRun(), { wanted: wanted(), steering: scenario?.steering }];
  if (isSteeredElsewhere() && !isSteeringChanged) return;
  isSteeringChanged = false;
  if (!run) await sendCommand({ type: 'load', path, scenario, members: members() });
  else if (scenario && (sending.wanted !== sent.wanted || lacksSteering(run))) {
    await sendCommand({ type: 'edit', scenario, members: members() });
  }
  sent = sending;
  useBridge.setState({ refusal: null });
}

export function command(request: Command): Promise<void> {
  return inTurn(async () => {
    await bringUpToDate();
    await sendCommand(request);
  });
}

export async function togglePlay(): Promise<void> {
  const status = ownRun()?.status;
  if (status === 'playing') return inTurn(() => sendCommand({ type: 'pause' }));
  if (status === 'ended') await command({ type: 'seek', timeMs: 0 });
  return command({ type: 'play' });
}

/** Out of turn if the bridge is at some long work, which that cancels. */
export const stop = () =>
  bridge.progress
    ? sendCommand({ type: 'stop' }).catch(tellFailure)
    : inTurn(() => sendCommand({ type: 'stop' }));
export const step = () => command({ type: 'step' });
export const setSpeed = (speed: number) => command({ type: 'speed', speed });
export const setLoop = (loop: boolean) => command({ type: 'loop', loop });

export function changeSpeed(steps: 1 | -1): void {
  const speed = ownRun()?.speed ?? 1;
  const next = steps > 0 ? SPEEDS.find((s) => s > speed) : SPEEDS.findLast((s) => s < speed);
  if (next) void setSpeed(next);
}

const sendSeek = oneAtATime(async () => {
  const timeMs = view.seekingMs;
  if (timeMs === undefined) return;
  await command({ type: 'seek', timeMs });
  if (view.seekingMs === timeMs) useView.setState({ seekingMs: undefined });
});

/** The playhead moves at once. Of a scrub's many seeks, the bridge gets as many as it can take. */
export function seek(timeMs: number): void {
  useView.setState({ seekingMs: Math.max(0, Math.round(timeMs)) });
  // This cancels a long seek, behind which the new one would wait.
  if (bridge.progress && ownRun())
    sendCommand({ type: 'seek', timeMs: view.seekingMs! }).catch(tellFailure);
  sendSeek();
}

export const release = () =>
  inTurn(async () => {
    if (ownRun()?.steering) await sendCommand({ type: 'release' });
  });

/** An edit may not play. The map says so; the run keeps its last good scenario. */
export const sendEdit = oneAtATime(() =>
  inTurn(async () => {
    const { path } = doc;
    if (!ownRun()) return;
    await bringUpToDate().catch((error: unknown) => {
      const message = `The run goes on without this edit. ${messageOf(error)}`;
      if (failedAs(error, 'refused')) useBridge.setState({ refusal: { path, message } });
    });
  }),
);

export function sendSteering(): void {
  isSteeringChanged = true;
  sendEdit();
}

/** Passes each finished edit on to a loaded run, which goes on from the same time. */
export function followEdits(): void {
  let last: { path: string; steering?: Steered[] } | undefined;
  watch(
    () => [wanted(), writtenScenario().steering],
    () => {
      const now = { path: doc.path, steering: writtenScenario().steering };
      // Opening a file that plays, as a second tab does, leaves its run alone.
      if (now.path === last?.path) (now.steering === last.steering ? sendEdit : sendSteering)();
      last = now;
    },
  );
}
