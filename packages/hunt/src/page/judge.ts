import { setTimeout as sleep } from 'node:timers/promises';
import type { Walk } from '@wayfield/testing';
import type { Step } from '../vary/variant.ts';
import type { Baseline } from './baseline.ts';
import { type Bug, bug, quoted } from './bug.ts';
import { keepsAsking, pilesIn } from './piles.ts';
import { keyOf, lingeringErrors, textsAt } from './stale-error.ts';
import { distinct, symptomsIn } from './symptoms.ts';
import type { Look, Tab } from './tab.ts';
import { Hang } from './visitor.ts';
import type { Record } from './walk-through.ts';

/** A page gets this much of a good signal to recover in. */
const RECOVERY_MS = 15_000;
/** Before a verdict: for a retry that backs off or a toast that fades, then for workers and sockets. */
const GRACE = { simulatedS: 120, realMs: 200 };

export const HANG = bug('hang', 'The page hangs');

/** The bugs that the page shows on this walk and not on the clean one. */
export async function judge(baseline: Baseline, walk: Walk, steps: Step[]) {
  try {
    return await baseline.walk(walk, { steps }, async (record, tab) => ({
      bugs: await bugsIn(record, tab, baseline),
      looks: record.looks,
    }));
  } catch (error) {
    if (error instanceof Hang) return { bugs: [HANG], looks: [] };
    throw error;
  }
}

async function bugsIn(record: Record, tab: Tab, baseline: Baseline): Promise<Bug[]> {
  const { looks, calmMs } = record;
  const symptoms = distinct(symptomsIn(looks).filter(({ gist }) => !baseline.gists.has(gist)));
  const calm = looks.filter(({ timeMs }) => timeMs >= calmMs);
  const piles = baseline.hasPile ? [] : pilesIn(calm, baseline.loads);
  // After an uncaught error, a page that does not recover has the same bug, not another.
  const hasThrown = symptoms.some(({ kind }) => kind === 'uncaught-error');
  const lapse = hasThrown ? undefined : await lapseIn(record, tab, baseline);
  return [...symptoms, ...piles, ...(lapse ? [lapse] : [])];
}

/** The first way in which the page has not recovered. */
async function lapseIn(record: Record, tab: Tab, baseline: Baseline): Promise<Bug | undefined> {
  const calmMs = Math.max(record.calmMs, lastLossMs(tab));
  const calm = record.looks.filter(({ timeMs }) => timeMs >= calmMs);
  const last = calm.at(-1);
  if (!last || last.timeMs - calmMs < RECOVERY_MS || !record.isLeftOn || last.usage.isDone) return;

  const isGone = baseline.keepsAsking && !keepsAsking(calm);
  const isLost = (looks: Look[]) => baseline.following.lostM(looks, record.hasMovedMap);
  const mayBeLost = baseline.keepsAsking && isLost(calm) !== undefined;
  const errors = lingeringErrors(record.looks, baseline.lines);
  if (!isGone && !mayBeLost && errors.length === 0) return;

  await sleep(GRACE.realMs);
  const lostM = mayBeLost ? isLost(calm.with(-1, await lookAgain(tab, last))) : undefined;
  await tab.session.playFor(GRACE.simulatedS);
  const later = await tab.look();
  if (!keepsAsking(calm) && baseline.keepsAsking) {
    if (keepsAsking([last, later])) return;
    return bug('watch-gone', 'The page has stopped asking for the position, though it is back');
  }
  if (lostM !== undefined) {
    const said = `The page no longer follows the position: ${Math.round(lostM)} m on, nothing has changed`;
    return bug('stops-following', said);
  }
  await tab.askAll('repeatError');
  await tab.session.playFor(2);
  const repeated = await tab.look();
  const stale = errors.find(
    (error) =>
      later.lines.some((line) => keyOf(line) === keyOf(error)) &&
      [later, repeated].every((look) => textsAt(error, look) === textsAt(error, last)),
  );
  if (!stale) return;
  const said = `The page still shows ${quoted(stale.text)} after the position is back`;
  return bug('error-stays', said, { output: `In ${stale.place}` });
}

/** The last look once more, with what was still on its way then. */
async function lookAgain(tab: Tab, last: Look): Promise<Look> {
  const again = await tab.look();
  return { ...again, requests: [...last.requests, ...again.requests] };
}

/** A real street, a refusal and a coarse permission all take the position away with no fault on. */
function lastLossMs({ session: { events, device, timeMs } }: Tab): number {
  const GAP_MS = 10_000;
  const answers = events.filter(
    (event) => event.device === device && 'provider' in event && event.provider === 'fused',
  );
  const endOf = (index: number) => answers[index + 1]?.timeMs ?? timeMs;
  const index = answers.findLastIndex(
    (answer, at) => answer.type === 'no-fix' || endOf(at) - answer.timeMs > GAP_MS,
  );
  return index < 0 ? 0 : endOf(index);
}
