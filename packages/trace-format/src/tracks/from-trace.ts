import type { EventOf, Trace } from '../events.ts';
import { noSuchDevice } from '../export/export-trace.ts';
import type { Recording } from '../recording.ts';
import type { Track } from '../track.ts';
import { ONLY_DEVICE } from './to-trace.ts';

/** The way that a recording's device went: where it truly was, or else its fixes. */
export function trackOf(recording: Recording, device?: string): Track {
  if (recording.kind === 'track') return trackCalled(recording.tracks, device);
  const { trace, notices } = recording;
  const own = eventsOf(trace, device);
  const startUnixMs = Date.parse(trace.header.start);
  const pointOf = ({ lat, lon, altitudeM, timeMs }: EventOf<'truth' | 'fix'>) => ({
    lat,
    lon,
    altitudeM,
    unixMs: startUnixMs + timeMs,
  });
  const truths = own.filter((event) => event.type === 'truth');
  if (truths.length > 0) return { points: truths.map(pointOf), notices };

  const reports = own.filter((event) => 'provider' in event && event.provider === 'fused');
  const points = reports.flatMap((event, at) => {
    if (event.type !== 'fix') return [];
    const afterOutage = reports[at - 1]?.type === 'no-fix' || undefined;
    const { accuracyM, altitudeAccuracyM } = event;
    return { ...pointOf(event), accuracyM, altitudeAccuracyM, afterOutage };
  });
  // A trace states its outages, so a mere silence is none.
  return { points, gapS: false, notices };
}

function eventsOf({ events }: Trace, device = events[0]?.device) {
  const own = events.filter((event) => event.device === device);
  if (own.length > 0 || device === undefined) return own;
  throw noSuchDevice(device, [...new Set(events.map((event) => event.device))]);
}

export function trackCalled(tracks: Track[], device?: string): Track {
  const names = tracks.map((track) => track.device ?? ONLY_DEVICE);
  const track = tracks[device === undefined ? 0 : names.indexOf(device)];
  if (track) return track;
  throw noSuchDevice(device!, names);
}
