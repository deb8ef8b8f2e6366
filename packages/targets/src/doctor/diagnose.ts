import { shownSpec } from '@wayfield/protocol';
import { recordedChanges } from '../delivery/journal.ts';
import { DRIVERS } from '../drivers.ts';
import { errorLine } from '../error-line.ts';
import type { Check, Driver } from '../target.ts';
import { answered } from '../waiting.ts';

export interface Diagnosis {
  /** What each kind of target needs. Few machines have everything, so a lack is no failure. */
  kinds: { kind: string; checks: Check[] }[];
  /** Devices that a run left in a false place. */
  leftovers: Check[];
}

export async function diagnose(drivers: readonly Driver[] = DRIVERS): Promise<Diagnosis> {
  const kinds = await Promise.all(
    drivers.map(async (driver) => ({ kind: driver.kind, checks: await checksOf(driver) })),
  );
  const leftovers = (await recordedChanges())
    .filter(({ heldByPid }) => !heldByPid)
    .map(({ spec }) => ({
      subject: shownSpec(spec),
      finding: 'A run ended without restoring it.',
      remedy: 'Run "wayfield reset".',
    }));
  return { kinds, leftovers };
}

async function checksOf(driver: Driver): Promise<Check[]> {
  if (!driver.checks) return [{ subject: 'Programs', finding: 'None needed.' }];
  return answered(driver.checks(), driver.answerLimitMs).catch((error) => [
    { subject: driver.kind, finding: 'Could not be checked.', remedy: errorLine(error) },
  ]);
}
