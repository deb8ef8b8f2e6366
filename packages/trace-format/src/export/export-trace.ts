import type { TraceEvent, TraceHeader } from '../events.ts';
import { InputError } from '../input-error.ts';
import { quoted } from '../text/wording.ts';
import { traceLines } from '../trace/streams.ts';
import { writeCsv } from './csv.ts';
import { epochsOf, type Run } from './epochs.ts';
import type { ExportFormat } from './formats.ts';
import { writeGeoJson } from './geojson.ts';
import { writeGpx, writeXcodeGpx } from './gpx.ts';
import { writeKml } from './kml.ts';
import { writeMaestro } from './maestro.ts';
import { writeNmea } from './nmea.ts';
import { writeWigle } from './wigle.ts';

const WRITERS: Record<Exclude<ExportFormat, 'trace'>, (run: Run) => Iterable<string>> = {
  gpx: writeGpx,
  'xcode-gpx': writeXcodeGpx,
  kml: writeKml,
  geojson: writeGeoJson,
  csv: writeCsv,
  nmea: writeNmea,
  wigle: writeWigle,
  maestro: writeMaestro,
};

/**
 * A file's text, piece by piece. Some pieces are empty, to let the caller pause in a long run.
 * A trace holds every device unless one is named; other formats hold one, by default the first.
 */
export function exportTrace(
  header: TraceHeader,
  events: Iterable<TraceEvent>,
  format: ExportFormat,
  { device }: { device?: string } = {},
): Iterable<string> {
  if (device !== undefined) {
    if (header.devices?.includes(device) === false) throw noSuchDevice(device, header.devices);
    if (!header.devices) events = mustInclude(device, events);
  }
  if (format !== 'trace') return writeRun(header, events, WRITERS[format], device);
  if (device === undefined) return traceLines(header, events);
  return traceLines({ ...header, devices: [device] }, eventsOf(device, events));
}

function* writeRun(
  header: TraceHeader,
  events: Iterable<TraceEvent>,
  write: (run: Run) => Iterable<string>,
  named: string | undefined,
): Generator<string> {
  let device = named ?? header.devices?.[0];
  if (device === undefined) {
    const all = [...events];
    [events, device] = [all, all[0]?.device ?? ''];
  }
  yield* write({ device, epochs: epochsOf(events, device, Date.parse(header.start)) });
}

function* eventsOf(device: string, events: Iterable<TraceEvent>): Generator<TraceEvent> {
  for (const event of events) if (event.device === device) yield event;
}

/** For a header that lists no devices, a wrong name shows only at the end. */
function* mustInclude(device: string, events: Iterable<TraceEvent>): Generator<TraceEvent> {
  const seen = new Set<string>();
  for (const event of events) {
    seen.add(event.device);
    yield event;
  }
  if (!seen.has(device)) throw noSuchDevice(device, [...seen]);
}

export function noSuchDevice(device: string, devices: string[]): InputError {
  return new InputError(
    `There is no device ${quoted(device)}`,
    `Choose from ${devices.join(', ')}`,
  );
}
