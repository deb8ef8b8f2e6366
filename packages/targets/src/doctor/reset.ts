import { partsOf, shownSpec } from '@wayfield/protocol';
import { MASK } from '@wayfield/trace-format';
import { recordedChanges, type RecordedChange } from '../delivery/journal.ts';
import { DRIVERS } from '../drivers.ts';
import { errorLine } from '../error-line.ts';
import { resolveSpec } from '../spec.ts';
import type { Check, Driver } from '../target.ts';
import { answered } from '../waiting.ts';

export interface ResetOptions {
  /** Also takes devices from a running process, and forgets those that cannot be reached. */
  force?: boolean;
  /** Targets as they were played to. The journal keeps no password or token of theirs. */
  to?: string[];
  drivers?: readonly Driver[];
}

/** Restores every device that a run left in a false place, and tells how each fared. */
export async function resetDevices(options: ResetOptions = {}): Promise<Check[]> {
  const results = [];
  for (const change of await recordedChanges()) results.push(await resetDevice(change, options));
  return results;
}

async function resetDevice(change: RecordedChange, options: ResetOptions): Promise<Check> {
  const { force, to = [], drivers = DRIVERS } = options;
  const subject = shownSpec(change.spec);
  const addressOf = (spec: string) => partsOf(shownSpec(spec)).address;
  const text = to.find((given) => addressOf(given) === addressOf(subject)) ?? change.spec;
  const again = text.includes(MASK) ? 'with --to and the whole target' : 'once it is back';
  if (change.heldByPid && !force) {
    return {
      subject,
      finding: `In use by process ${change.heldByPid}.`,
      remedy: 'Stop that run, or run "wayfield reset --force".',
    };
  }
  try {
    const { driver, spec } = resolveSpec(text, drivers);
    if (driver.reset) await answered(driver.reset(spec, change.note), driver.answerLimitMs);
    await change.forget();
    return { subject, finding: 'Restored.' };
  } catch (error) {
    if (force) await change.forget();
    return {
      subject,
      finding: `Not restored. ${errorLine(error)}`,
      remedy: force
        ? 'It is now forgotten: restart the device to clear its position.'
        : `Run "wayfield reset" again ${again}, or add --force to forget it.`,
    };
  }
}
