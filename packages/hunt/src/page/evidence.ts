import type { Walk } from '@wayfield/testing';
import type { Step } from '../vary/variant.ts';
import type { Baseline } from './baseline.ts';
import type { Bug } from './bug.ts';
import { symptomsIn } from './symptoms.ts';
import type { Look } from './tab.ts';
import { Hang } from './visitor.ts';

const MOST_LOOKS = 200;

/** When a bug shows, and the page then: on its own walk, and on that walk with nothing wrong. */
export interface Evidence {
  timeMs: number;
  pictures: { failing?: Buffer; clean?: Buffer };
}

/** A symptom is caught in the second that it first shows; anything else at the end of the walk. */
export async function gatherEvidence(
  baseline: Baseline,
  { kind, message }: Bug,
  { failing, steps, clean }: { failing: Walk; steps: Step[]; clean?: Walk },
): Promise<Evidence> {
  const { durationMs } = failing.run;
  let timeMs = durationMs;
  const isSudden = ['uncaught-error', 'dialog', 'bad-value', 'hang'].includes(kind);
  const watchful = {
    lookEveryMs: 1000 * Math.ceil(durationMs / 1000 / MOST_LOOKS || 1),
    until(look: Look) {
      timeMs = look.timeMs;
      return symptomsIn([look]).some((symptom) => symptom.message === message);
    },
  };
  const picture = (walk: Walk, how: Parameters<Baseline['walk']>[1]) =>
    baseline
      .walk(walk, { ...how, isPictured: true }, (_, tab) => tab.picture())
      .catch((error: unknown) => {
        if (error instanceof Hang) return undefined;
        throw error;
      });
  const first = await picture(failing, { steps, ...(isSudden && watchful) });
  const second = clean && (await picture(clean, { endMs: timeMs }));
  return { timeMs, pictures: { failing: first, clean: second } };
}
