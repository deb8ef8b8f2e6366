// What all changes to a scenario share: devices get new ways, and the faults' times then follow.

import type { Trace, TraceEvent } from '@wayfield/trace-format';
import type { Fault } from '../faults/schema.ts';
import { followed, type LoadedTrack, loadedTrack } from '../simulation/followed.ts';
import { planRoute } from '../motion/route.ts';
import type { Device, Waypoint } from '../scenario/schema.ts';
import { journeyOf } from '../simulation/journeys.ts';
import { type Setup, trackFollowedBy } from '../simulation/scene.ts';
import { type Pass, retimedFault } from './fault-times.ts';

/** With speed faults, their times and the journey's depend on each other. */
const SETTLING_ROUNDS = 4;
const STEP_MS = 250;

/** What became of a device that has a way of its own. */
export interface Changed {
  device: Device;
  /** Its new track, if it follows one. */
  trace?: Trace;
  /** One for each time that the old way is gone. Absent if all is as it was. */
  passes?: Passage[];
}

/** Gives each old waypoint's new index, if it is kept. A track has one at each end of a pass. */
export type Passage = (index: number) => number | undefined;

export const leadersOf = ({ scenario }: Setup) => scenario.devices.filter((each) => !each.follows);

/** A lone waypoint stands for a while untold, which a change of time must know of. */
export function timedRouteOf(device: Device, { world }: Setup): Waypoint[] {
  const route = device.route!;
  if (route.length > 1) return route;
  return [{ ...route[0]!, dwellS: planRoute(device, world).motion.durationMs / 1000 }];
}

/** The stretch of its track that a device uses, as a trace. */
export function traceOf(device: Device, setup: Setup): Trace {
  const { start, recorded } = followed(trackFollowedBy(setup, device), {
    ...device,
    as: 'recorded',
  });
  return traceFrom(start, recorded!, device);
}

export function traceFrom(start: string, events: TraceEvent[], { id }: Device): Trace {
  return {
    header: { format: 'wayfield-trace', version: 1, start, devices: [id] },
    events: events.map((event) => ({ ...event, device: id })),
  };
}

/** Until it is saved, a changed track goes by a name that no file can have. */
export const unsavedName = (id: string) => `\0${id}`;

export function withChanged(setup: Setup, changes: Changed[]): Setup {
  const tracks: Record<string, LoadedTrack> = { ...setup.tracks };
  const byId = new Map<string, Device>();
  for (const { device, trace } of changes) {
    const { route: _r, reading: _g, fromS: _f, toS: _t, ...rest } = device;
    const track = unsavedName(device.id);
    if (trace) tracks[track] = loadedTrack({ kind: 'trace', trace, notices: [] });
    byId.set(device.id, trace ? { ...rest, track } : device);
  }
  const devices = setup.scenario.devices.map((device) => byId.get(device.id) ?? device);
  return { ...setup, tracks, scenario: { ...setup.scenario, devices } };
}

export function withoutSpeedFaults(setup: Setup): Setup {
  const faults = setup.scenario.faults.filter(({ kind }) => kind !== 'speed');
  return { ...setup, scenario: { ...setup.scenario, faults } };
}

/** `after`, with its faults at the times that fit its journeys. One for all follows the longest. */
export function withFaultsRetimed(
  before: Setup,
  after: Setup,
  changes: Changed[],
  { stretch = 1, added = [] as Fault[] } = {},
): Setup {
  const { faults, devices } = after.scenario;
  const withFaults = (own: Fault[]) => ({
    ...after,
    scenario: { ...after.scenario, faults: [...own, ...added] },
  });
  if (faults.length === 0 || changes.length === 0) return withFaults(faults);
  const old = new Map(leadersOf(before).map((device) => [device.id, stopsOf(device, before)]));
  const endMs = ({ device }: Changed) => old.get(device.id)!.at(-1)!.outMs;
  const longest = changes.reduce((a, b) => (endMs(b) > endMs(a) ? b : a));

  function retimed(setup: Setup): Setup {
    const known = new Map<Changed, Pass[]>();
    const moved = faults.flatMap((fault) => {
      const id = devices.find((each) => each.id === fault.device)?.follows ?? fault.device;
      const change = changes.find(({ device }) => device.id === id) ?? longest;
      const { device, passes = [(index) => index] } = change;
      if (!known.has(change)) {
        const stops = stopsOf(
          devices.find((each) => each.id === device.id)!,
          setup,
          passes.length,
        );
        known.set(
          change,
          passes.map((passage) => passOf(passage, old.get(device.id)!, stops)),
        );
      }
      return retimedFault(fault, known.get(change)!, stretch);
    });
    return withFaults(moved);
  }

  let result = retimed(withFaults([]));
  const rounds = faults.some(({ kind }) => kind === 'speed') ? SETTLING_ROUNDS : 0;
  for (let round = 0; round < rounds; round++) result = retimed(result);
  return result;
}

interface Stop {
  inMs: number;
  outMs: number;
}

/** When a device comes to each waypoint and leaves it. */
function stopsOf(device: Device, setup: Setup, passCount = 1): Stop[] {
  const { motion, arrivalsMs, plannedMsAt } = journeyOf(device, setup);
  const { route, startS = 0 } = device;
  const passMs = (motion.durationMs - startS * 1000) / passCount;
  const timesMs = route
    ? arrivalsMs
    : Array.from({ length: passCount + 1 }, (_, index) => startS * 1000 + index * passMs);
  return timesMs.map((inMs, index) => {
    const nextMs = timesMs[index + 1];
    const dwellMs = (route?.[index]!.dwellS ?? 0) * 1000;
    // Speed faults hurry a stop too, or draw it out.
    const isOver = (timeMs: number) => plannedMsAt!(timeMs) - plannedMsAt!(inMs) >= dwellMs;
    let outMs = plannedMsAt ? inMs : inMs + dwellMs;
    if (plannedMsAt) while (outMs < (nextMs ?? 0) && !isOver(outMs)) outMs += STEP_MS;
    return {
      inMs: index === 0 ? 0 : inMs,
      outMs: nextMs === undefined ? motion.durationMs : Math.min(nextMs, outMs),
    };
  });
}

function passOf(passage: Passage, old: Stop[], stops: Stop[]): Pass {
  const isBackwards = passage(0)! > passage(old.length - 1)!;
  return old.flatMap((stop, index) => {
    const { inMs, outMs } = stops[passage(index) ?? -1] ?? {};
    if (inMs === undefined || outMs === undefined) return [];
    return [
      { timeMs: stop.inMs, newMs: isBackwards ? outMs : inMs },
      { timeMs: stop.outMs, newMs: isBackwards ? inMs : outMs },
    ];
  });
}
