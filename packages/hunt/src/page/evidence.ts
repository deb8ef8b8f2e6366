import type { Bug } from '../judge/bug.ts';
import type { Look } from '../judge/log.ts';
import { symptomsIn } from '../judge/observations.ts';
import type { Step } from '../vary/variant.ts';
import type { Recorder } from './recorder.ts';
import { Hang } from './visitor.ts';
import type { PageWalk } from './walks.ts';

const MOST_LOOKS = 200;

/** When a bug shows, and the page then: on its own walk, and on that walk with nothing wrong. */
export interface Evidence {
  timeMs: number;
  pictures: { failing?: Buffer; clean?: Buffer };
}

/** A symptom is caught in the second that it first shows; anything else at the end of the walk. */
export async function gatherEvidence(
  recorder: Recorder,
  { kind, message }: Bug,
  { failing, steps, clean }: { failing: PageWalk; steps: Step[]; clean?: PageWalk },
): Promise<Evidence> {
  const { durationMs } = failing.run;
  let timeMs = durationMs;
  const isSudden = ['uncaught-error', 'dialog', 'bad-value', 'hang'].includes(kind);
  const watchful = {
    lookEveryMs: 1000 * Math.ceil(durationMs / 1000 / MOST_LOOKS || 1),
    until(look: Look) {
      timeMs = look.timeMs;
      return symptomsIn(look).some((symptom) => symptom.message === message);
    },
  };
  const picture = (walk: PageWalk, how: Parameters<Recorder['walk']>[1]) =>
    recorder
      .walk(walk, { ...how, isPictured: true }, (_, tab) => tab.picture())
      .catch((error: unknown) => {
        if (error instanceof Hang) return undefined;
        throw error;
      });
  const first = await picture(failing, { steps, ...(isSudden && watchful) });
  const second = clean && (await picture(clean, { endMs: timeMs }));
  return { timeMs, pictures: { failing: first, clean: second } };
}
