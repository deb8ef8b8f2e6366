// A recording's file holds more than a run plays: other hours, devices and columns, and its owner's
// name. So no such file is packed, only what each device takes from it.

import {
  DEFAULT_START,
  type Device,
  followed,
  inputsOf,
  type Neighbours,
  recordedStart,
  RUN_ON_MS,
  type Setup,
  trackFollowedBy,
  trackKey,
} from '@wayfield/sim';
import {
  exportTrace,
  type LatLon,
  ONLY_DEVICE,
  readRecording,
  RELEASE,
  type TimedPoint,
  type TraceEvent,
} from '@wayfield/trace-format';

export type TrackFile = [name: string, text: Iterable<string>];

/** The same run, in which each device follows a trace of just what it played. */
export function withPlayedTracks(setup: Setup): { setup: Setup; trackFiles: TrackFile[] } {
  const names = new Map<string, string>();
  const devices = setup.scenario.devices.map((device) => {
    if (device.track === undefined) return device;
    const text = playedText(setup, device);
    if (!names.has(text)) names.set(text, `${names.size}.trace.jsonl`);
    const track = names.get(text);
    return { ...device, track, reading: undefined, fromS: undefined, toS: undefined };
  });
  // A trace has a start even if its track had none, and does not keep the recording's time zone.
  const start = setup.scenario.start ?? recordedStart(setup) ?? DEFAULT_START;
  return {
    setup: { ...setup, scenario: { ...setup.scenario, start, devices } },
    trackFiles: [...names].map(([text, name]) => [name, [text]]),
  };
}

function playedText(setup: Setup, device: Device): string {
  const { start, points, recorded } = followed(trackFollowedBy(setup, device), device);
  const emit: Partial<Record<string, number | boolean>> = device.emit;
  const events = recorded
    ? recorded
        .filter((event) => 'lat' in event || emit[event.type] !== false)
        .map((event) => ({ ...event, device: ONLY_DEVICE }))
    : untilSteered(points, setup, device).flatMap(eventsOf);
  const header = { format: 'wayfield-trace', version: 1, start, release: RELEASE } as const;
  return [...exportTrace(header, events, 'trace')].join('');
}

/** The leg on which the steering begins is the last that counts, but a `goTo` runs on a little. */
function untilSteered(points: TimedPoint[], { scenario }: Setup, { id, startS = 0 }: Device) {
  const inputs = inputsOf(scenario, id);
  const runOnMs = inputs[0] && 'goTo' in inputs[0] ? RUN_ON_MS : 0;
  const steeredMs = 1000 * Math.ceil((inputs[0]?.atS ?? Infinity) - startS) + runOnMs;
  return points.filter((_, at) => at < 2 || points[at - 1]!.timeMs <= steeredMs);
}

/** Unrounded, so that simulating along them gives the very same events. */
function eventsOf(point: TimedPoint): TraceEvent[] {
  const { timeMs, lat, lon, altitudeM, accuracyM, afterOutage } = point;
  const source = { device: ONLY_DEVICE, timeMs, provider: 'fused' } as const;
  const fix = { type: 'fix', ...source, lat, lon, altitudeM, accuracyM } as const;
  return afterOutage ? [{ type: 'no-fix', ...source, reason: 'gap in the recording' }, fix] : [fix];
}

/**
 * Whether a device's file has a position that passes `test`, played or not. One that is read from
 * `since` or to `until` may be too long to read whole, and is taken to have one.
 */
export async function recordsAny(
  devices: Device[],
  neighbours: Pick<Neighbours, 'read'>,
  test: (place: LatLon) => boolean,
): Promise<boolean> {
  const wholes = devices.map(({ track, reading }) => ({
    track,
    reading: { ...reading, device: undefined, unchecked: true },
  }));
  for (const { track, reading } of new Map(wholes.map((one) => [trackKey(one), one])).values()) {
    if (track === undefined) continue;
    if (reading.since ?? reading.until) return true;
    const recording = await readRecording(await neighbours.read(track), track, reading);
    const places =
      recording.kind === 'track'
        ? recording.tracks.flatMap(({ points }) => points)
        : recording.trace.events.filter((event) => 'lat' in event);
    if (places.some(test)) return true;
  }
  return false;
}
