// A test's own answer to the location prompt, as faults: the scenario stays the whole run.

import {
  loadedTrack,
  type Scenario,
  scenarioForTrack,
  type Setup,
  Simulation,
} from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import { type Playable, playedEvents } from '@wayfield/workspace';

const CHOICES = ['prompt', 'allow', 'deny', 'dismiss', 'approximate'] as const;
const OF_PERMISSION = ['permission-prompt', 'permission-revoked', 'approximate'];

export type PermissionChoice = (typeof CHOICES)[number];
type Fault = Scenario['faults'][number];

/** The same run, but for the permission from `fromS` on. Faults that start later still do. */
export function withPermission(
  run: Playable,
  device: string,
  fromS: number,
  choice: PermissionChoice,
): Playable {
  if (!CHOICES.includes(choice)) {
    throw new InputError(`There is no permission "${choice}"`, `Choose from ${CHOICES.join(', ')}`);
  }
  const setup = run instanceof Simulation ? run.setup : replayOf(run);
  const isOurs = (fault: Fault) =>
    OF_PERMISSION.includes(fault.kind) && (fault.device ?? device) === device;
  const ended = (fault: Fault): Fault[] => {
    if (!isOurs(fault) || fault.fromS > fromS) return [fault];
    const forS = Math.min(fault.forS ?? Infinity, fromS - fault.fromS);
    return fault.fromS < fromS ? [{ ...fault, forS } as Fault] : [];
  };
  const prompt = { kind: 'permission-prompt', device, fromS } as const;
  const chosen: Fault =
    choice === 'prompt' ? { ...prompt, answer: 'allow' } : { ...prompt, answer: choice, forS: 0 };
  const faults = [...setup.scenario.faults.flatMap(ended), chosen];
  // A device's first such fault changes the past, where it then tells its status. So does one that
  // goes, since events name faults by their place in the list.
  const before = setup.scenario.faults;
  const keepsPast =
    before.some(isOurs) && before.slice(0, -1).every((fault) => ended(fault).length > 0);
  const simulation =
    run instanceof Simulation && keepsPast
      ? run.withFaults(faults, fromS * 1000)
      : new Simulation({ ...setup, scenario: { ...setup.scenario, faults } });
  return Object.assign(simulation, { timeZone: run.timeZone });
}

/** A scenario whose devices give a recording's own events. */
function replayOf(run: Playable): Setup {
  const trace = { header: run.header, events: [...playedEvents(run)] };
  const ids = [...new Set(trace.events.map(({ device }) => device))];
  const scenario = scenarioForTrack('recording');
  const devices = ids.map((id) => ({
    ...scenario.devices[0]!,
    id,
    track: id,
    platform: run.header.platforms?.[id],
    as: 'recorded' as const,
  }));
  const tracks = ids.map((id) => [id, loadedTrack({ kind: 'trace', trace, notices: [] }, id)]);
  return { scenario: { ...scenario, devices }, tracks: Object.fromEntries(tracks) };
}
