// Where every device is at the playhead. Only the active one is simulated; the rest only move.

import { isMember, type Pose } from '@wayfield/sim';
import { mover } from '../engine/workers.ts';
import { isPlayable } from '../model/devices.ts';
import { doc } from '../state/document.ts';
import { derive } from '../state/track.ts';
import { setupFiles } from './files.ts';
import { job, whileSame } from './job.ts';
import { deliveredNow, playheadMs } from './moment.ts';
import { isSteering, restingScenario } from './run.ts';
import { openCast } from './scenario.ts';

export type Whereabouts = Pick<Pose, 'lat' | 'lon'> & Partial<Pose>;

const NOBODY: Pose[] = [];

const casting = job({
  input() {
    const files = setupFiles();
    const isWanted = files && openCast().length > 1 && !doc.recording;
    return isWanted ? { files, scenario: restingScenario() } : undefined;
  },
  async work({ files, scenario }) {
    const worker = mover(files);
    await worker.cast(scenario);
    // Ways are planned when they are first asked for, and only then can one fail.
    await worker.posesAt(0);
    return scenario;
  },
});

/** Why a device cannot move, even one whose run nobody is looking at. */
export const castProblem = derive(() =>
  openCast().every((device) => isMember(device) || isPlayable(device))
    ? casting().problem
    : undefined,
);

const moving = job({
  input: () => casting().value && { cast: casting(), timeMs: playheadMs() },
  work: ({ timeMs }) => mover().posesAt(timeMs),
  standsIn: whileSame('cast'),
});

/** Of a recording or a run that is being steered, only the bridge knows. */
const isDelivered = derive(() => Boolean(doc.recording) || isSteering());

/** In the order of the cast. Empty if there is only one device. */
export const othersNow = derive((): (Whereabouts | undefined)[] => {
  const planned = moving().value ?? NOBODY;
  const delivered = isDelivered() && openCast().length > 1 && deliveredNow();
  if (!delivered) return planned;
  return openCast().map(
    ({ id }, index) => delivered.get(id)?.truth ?? delivered.get(id)?.fix ?? planned[index],
  );
});
