import { partsOf, shownSpec } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import { DRIVERS } from './drivers.ts';
import type { Description, Driver, TargetSpec } from './target.ts';
import { scrubberOf } from './url.ts';

const COMMON_OPTIONS = ['keep-speed', 'every'];

export interface ResolvedSpec extends Description {
  spec: TargetSpec;
  driver: Driver;
  scrub(text: string): string;
}

export const labelFor = (label: string, device?: string) =>
  device ? `${label} (${device})` : label;

/** Checks a spec in full, address included, without opening anything. */
export function resolveSpec(text: string, drivers = DRIVERS): ResolvedSpec {
  const shown = shownSpec(text);
  const parts = { ...partsOf(shown), address: partsOf(text).address };
  if (!parts.kind || parts.kind.includes('=')) {
    throw new InputError(
      `${JSON.stringify(shown)} is not a target`,
      'Write [DEVICE=]KIND[+OPTION[=VALUE]][:ADDRESS], like chromium:http://localhost:3000',
    );
  }
  const driver = findDriver(parts.kind, drivers);
  const options = Object.entries(parts.options);
  const spec: TargetSpec = {
    text: shown,
    device: parts.device,
    kind: driver.kind,
    options: new Map(options.map((option) => parseOption(option, driver))),
    address: parts.address || undefined,
  };
  const scrub = scrubberOf(spec.address);
  let description: Description;
  try {
    description = driver.describe(spec);
  } catch (error) {
    throw scrubbed(error, scrub);
  }
  const { label, capabilities, clock } = description;
  return {
    spec,
    driver,
    scrub,
    label: labelFor(scrub(label), spec.device),
    capabilities: spec.options.has('every') ? { ...capabilities, wants: 'every' } : capabilities,
    clock: spec.options.has('keep-speed') ? 'simulated' : clock,
  };
}

/** A new error, since the stack and the cause of the old one would repeat the secret. */
export function scrubbed(error: unknown, scrub: ResolvedSpec['scrub']): unknown {
  if (!(error instanceof Error) || scrub(error.message) === error.message) return error;
  return error instanceof InputError
    ? new InputError(scrub(error.problem), scrub(error.remedy))
    : new Error(scrub(error.message));
}

export const optionsOf = (driver: Driver) => [...driver.options, ...COMMON_OPTIONS];

function findDriver(kind: string, drivers: readonly Driver[]): Driver {
  const driver = drivers.find((candidate) => candidate.kind === kind.toLowerCase());
  if (driver) return driver;
  throw new InputError(
    `There is no kind of target called "${kind}"`,
    /^https?$/i.test(kind)
      ? 'To open a page, put chromium: before its URL'
      : `Choose from ${drivers.map((known) => known.kind).join(', ')}`,
  );
}

function parseOption([written, value]: [string, string], driver: Driver): [string, string] {
  const name = written.toLowerCase();
  const choices = optionsOf(driver);
  const usage = choices.find((choice) => choice.split('=')[0] === name);
  if (!usage) {
    throw new InputError(
      `${driver.kind} has no option "+${written}"`,
      `Choose from ${choices.map((choice) => `+${choice}`).join(', ')}`,
    );
  }
  const takesValue = usage !== name;
  if (takesValue !== (value !== '')) {
    throw new InputError(
      `+${name} ${takesValue ? 'needs a' : 'takes no'} value`,
      `Write +${usage}`,
    );
  }
  return [name, value];
}
