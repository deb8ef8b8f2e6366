import { type Scenario, type Setup, Simulation, timeZoneOf } from '@wayfield/sim';
import {
  distanceM,
  exportTrace,
  InputError,
  type Trace,
  type TraceEvent,
} from '@wayfield/trace-format';
import { stampOf, transmitterId } from '@wayfield/world';
import { asRecorded, type Playable } from '../playable.ts';
import type { TrackFile } from './played-tracks.ts';
import { trimFaults } from './trim-faults.ts';
import { trimRoute } from './trim-route.ts';
import { type IsKept, type Span, trimTrace } from './trim-trace.ts';
import { ownFileOf, trimWorld, WORLD_IS_CUT } from './trim-world.ts';

export interface Contents {
  setup: Setup;
  run: Playable;
  /** Under the names that the scenario has for them. */
  trackFiles: TrackFile[];
}

/** Field by field, so that whatever scenarios gain later stays out until it is trimmed here. */
function trimScenario(scenario: Scenario, { header }: Trace, isKept: IsKept): Scenario {
  const { format, version, mapVersion, seed, signal } = scenario;
  return {
    format,
    version,
    mapVersion,
    seed,
    signal,
    start: header.start,
    devices: scenario.devices
      .filter(({ id }) => header.devices?.includes(id))
      .map((device) => ({
        ...device,
        knownNetworks: device.knownNetworks.filter((ssid) => isKept('ssid', ssid)),
      })),
    crowds: [],
    geofences: scenario.geofences.filter(({ id }) => isKept('geofence', id)),
    faults: [],
    transmitters: scenario.transmitters.filter((own) => isKept('transmitter', transmitterId(own))),
    transmittersOff: [],
  };
}

/** A short trim hides nothing, and only the user knows how far is far enough. */
function describeCuts(simulation: Simulation, device: string, { fromMs, toMs }: Span): string {
  const apartM = (aMs: number, bMs: number) =>
    Math.round(distanceM(simulation.poseAt(device, aMs), simulation.poseAt(device, bMs)));
  const [startM, endM] = [apartM(0, fromMs), apartM(toMs, simulation.durationMs)];
  return `${device} now starts ${startM} m from its true start and ends ${endM} m from its true end.`;
}

function describeLosses(before: Scenario, after: Scenario): string[] {
  const countOf = (value: unknown) => (Array.isArray(value) ? value.length : 0);
  const lost = Object.entries(before)
    .map(([key, value]) => [key, countOf(value) - countOf(Reflect.get(after, key))] as const)
    .filter(([, count]) => count > 0)
    .map(([key, count]) => `${key} (${count})`);
  return lost.length > 0 ? [`Left out of the scenario: ${lost.join(', ')}.`] : [];
}

/** Without the scenario's faults, which it would otherwise add a second time. */
async function recordedIn(setup: Setup, device: string, span: Span): Promise<TraceEvent[]> {
  const scenario = { ...setup.scenario, faults: [], geofences: [] };
  const run = new Simulation({ ...setup, scenario, only: [device] });
  return (await trimTrace(run, span)).trace.events;
}

/** A run and its setup, cut so that they tell nothing of the time outside `wanted`. */
export async function trim(setup: Setup, run: Playable, wanted: Span): Promise<Contents> {
  const span = { fromMs: wanted.fromMs, toMs: Math.min(wanted.toMs, run.durationMs) };
  const { trace, isKept } = await trimTrace(run, span);
  const scenario = trimScenario(setup.scenario, trace, isKept);
  if (span.fromMs >= span.toMs || !trace.events.some(({ type }) => type === 'fix')) {
    throw new InputError(
      'The part to keep has no fix in it',
      `Give --from and a later --to within the run's ${Math.round(run.durationMs / 1000)} s`,
    );
  }

  const { faults, events } = trimFaults(setup.scenario.faults, span, {
    scenario,
    events: trace.events,
  });
  scenario.faults = faults;
  trace.events = events;

  const simulation = new Simulation(setup);
  const positions = trace.events.filter((event) => event.type === 'truth' || event.type === 'fix');
  const trackFiles: TrackFile[] = [];
  for (const device of scenario.devices) {
    const isAsPlanned = simulation.keepsToPlan(device.id);
    if (device.route && isAsPlanned) {
      device.route = trimRoute(device, span, simulation);
      device.startS &&= Math.max(0, device.startS - Math.round(span.fromMs / 1000));
    } else if (!(device.follows && isAsPlanned)) {
      // Any other way is kept as the track that it made.
      const header = { ...trace.header, world: undefined };
      device.track = `${device.id}.trace.jsonl`;
      delete device.route;
      delete device.follows;
      delete device.snap;
      delete device.startS;
      delete device.reading;
      delete device.fromS;
      delete device.toS;
      const own = device.as === 'recorded' ? await recordedIn(setup, device.id, span) : positions;
      trackFiles.push([device.track, exportTrace(header, own, 'trace', { device: device.id })]);
    }
  }

  const notices = [
    ...run.notices,
    ...scenario.devices.map(({ id }) => describeCuts(simulation, id, span)),
    ...describeLosses(setup.scenario, scenario),
  ];
  let { world } = setup;
  if (world && (await ownFileOf(world))) {
    world = trimWorld(world, positions);
    trace.header.world = world && stampOf(world);
    notices.push(WORLD_IS_CUT);
  }
  return {
    setup: { scenario, world, orbits: setup.orbits },
    trackFiles,
    run: { ...asRecorded({ kind: 'trace', trace, notices }), timeZone: timeZoneOf(run) },
  };
}
