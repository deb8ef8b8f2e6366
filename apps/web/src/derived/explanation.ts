// Why the fix at the playhead is as good or as bad as it is.

import { type Fault, faultSpans } from '@wayfield/sim';
import { simulator } from '../engine/workers.ts';
import { spoilsFix } from '../model/faults.ts';
import { motionOf } from '../model/samples.ts';
import { doc } from '../state/document.ts';
import { derive, steady } from '../state/track.ts';
import { setupFiles } from './files.ts';
import { job, whileSame } from './job.ts';
import { readingsNow } from './moment.ts';
import { freshPreview, isSteering, ownRun, restingScenario } from './run.ts';
import { activeId, settledScenario } from './scenario.ts';
import { worldNow } from './surroundings.ts';

const sensedAtMs = derive(() => (readingsNow().sky ?? readingsNow().truth)?.timeMs);

const explaining = job({
  input() {
    const [files, timeMs, run] = [setupFiles(), sensedAtMs(), ownRun()];
    const { truth } = readingsNow();
    if (!files || !truth || timeMs === undefined || doc.recording) return undefined;
    const offRouteAt = isSteering() ? truth : undefined;
    const [scenario, device] = [restingScenario(), activeId()];
    return { files, scenario, device, timeMs, offRouteAt, epoch: run?.epoch };
  },
  work: ({ files, scenario, device, timeMs, offRouteAt }) =>
    simulator(files).explain(scenario, device, timeMs, { offRouteAt }),
  // The sky of a second ago, but never that of before a seek or an edit.
  standsIn: whileSame('files', 'scenario', 'device', 'epoch'),
});

/** Whatever stops the simulation is already on screen, as the run's problem. */
export const explanationNow = derive(() => explaining().value);

const spans = derive(() => {
  const preview = freshPreview();
  if (preview) return faultSpans(settledScenario(), activeId(), motionOf(preview));
  // Of a way that is still being steered, only the present matters here.
  const truth = isSteering() && readingsNow().truth;
  if (!truth) return [];
  const motion = { durationMs: truth.timeMs + 1000, poseAt: () => truth };
  return faultSpans(settledScenario(), activeId(), motion);
});

/** The scenario's faults that are changing the fix. */
export const injectedNow = steady((): Fault[] => {
  const { fix, 'no-fix': outage, truth } = readingsNow();
  const timeMs = (truth ?? fix ?? outage)?.timeMs ?? NaN;
  return spans()
    .filter(({ fromMs, toMs }) => fromMs <= timeMs && timeMs < toMs)
    .map(({ index }) => settledScenario().faults[index]!)
    .filter(spoilsFix);
});

/** The building whose echoes move the fix most. One that only blocks moves nothing. */
export const culpritNow = derive(() => {
  if (injectedNow().length > 0) return undefined;
  const id = explanationNow()?.buildings.find(({ reflected }) => reflected > 0)?.id;
  return id === undefined ? undefined : worldNow()?.data.buildings.find((each) => each.id === id);
});
