import { devicesOf, readScenario, type WrittenScenario } from '@wayfield/sim';
import {
  decodeText,
  gunzip,
  odditiesOf,
  type Reading,
  readRecording,
  type Recording,
} from '@wayfield/trace-format';
import {
  type Pin,
  readPin,
  readWorld,
  roleOfFile,
  summarizeSurvey,
  type FileWorld,
} from '@wayfield/world';
import { bundledWorlds } from './bundled.ts';
import { naming } from './errors.ts';
import { openInput } from './input.ts';
import { isLongTrace, scanTrace } from './long-trace.ts';
import { Pack } from './pack/pack.ts';
import { asRecorded } from './playable.ts';
import type { Progress } from './progress.ts';
import { PathSummary, TraceSummary } from './trace-summary.ts';
import { mapIsNoWorld } from './worlds.ts';

function countBy<Item>(items: Item[], keyOf: (item: Item) => string): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const key of items.map(keyOf)) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

function summarizeRecording(recording: Recording) {
  if (recording.kind === 'trace') {
    const { trace, notices } = recording;
    return new TraceSummary().add(trace.events).finish(trace.header, notices);
  }
  const { name, notices } = recording.track;
  const { tracks } = recording;
  const path = new PathSummary();
  for (const { points, device } of tracks) for (const point of points) path.add(point, device);
  const hasTimes = tracks.some(({ points }) => points.some(({ unixMs }) => unixMs !== undefined));
  const played = hasTimes ? asRecorded(recording) : undefined;
  return {
    kind: 'track' as const,
    format: recording.format,
    name,
    ...path.finish(),
    startTime: played?.header.start,
    durationS: played && played.durationMs / 1000,
    devices: tracks.length > 1 ? tracks.map(({ device }) => device!) : undefined,
    oddities: odditiesOf(recording),
    notices: [...(played?.notices ?? notices)],
  };
}

function summarizeWorld({ data, hash }: FileWorld) {
  return {
    kind: 'world' as const,
    name: data.name,
    buildings: data.buildings.length,
    streets: data.streets.length,
    landmarks: data.landmarks.length,
    transmitters: data.transmitters.length,
    transmittersByKind: countBy(data.transmitters, ({ kind }) => kind),
    bounds: data.bounds,
    seed: data.seed,
    hash,
    credit: data.credit,
  };
}

function summarizeScenario(scenario: WrittenScenario) {
  return {
    kind: 'scenario' as const,
    name: scenario.name,
    world: scenario.world,
    mapVersion: scenario.mapVersion,
    seed: scenario.seed,
    signal: scenario.signal,
    startTime: scenario.start,
    devices: devicesOf(scenario).map(({ id }) => id),
    waypoints: scenario.devices.reduce((sum, { route = [] }) => sum + route.length, 0),
    geofences: scenario.geofences.length,
    transmitters: scenario.transmitters.length,
  };
}

function summarizePin({ version, files, heights, credit }: Pin) {
  return {
    kind: 'pin' as const,
    mapVersion: version,
    tiles: files.size,
    hills: Boolean(heights),
    credit,
  };
}

async function summarizePack(pack: Pack) {
  const files = [...pack.files.keys()];
  return { ...summarizeRecording(await pack.recording()), kind: 'pack' as const, files };
}

/** Sums up any file that Wayfield reads, or a bundled world. Unknown values are absent. */
export async function summarizeFile(
  path: string,
  reading?: Reading,
  onProgress?: (progress: Progress) => void,
) {
  const file = bundledWorlds().get(path.toLowerCase()) ?? path;
  const input = await openInput(file, file, onProgress);
  const { kind, head } = await input.identify();
  if (roleOfFile(head) === 'survey') return naming(path, () => summarizeSurvey(input.chunks()));
  if (await isLongTrace(input)) {
    const summary = new TraceSummary();
    const { header, notices } = await scanTrace(input, (events) => summary.add(events));
    return summary.finish(header, notices);
  }
  const bytes = await input.whole();
  switch (kind) {
    case 'map':
      throw mapIsNoWorld(path);
    case 'world':
      return naming(path, async () => summarizeWorld(readWorld(await gunzip(bytes))));
    case 'scenario':
      return naming(path, () => summarizeScenario(readScenario(decodeText(bytes))));
    case 'pin':
      return summarizePin(await readPin(bytes, path));
    case 'pack':
      return summarizePack(await Pack.open(bytes, path));
    default:
      return summarizeRecording(await readRecording(bytes, path, reading));
  }
}

export type FileSummary = Awaited<ReturnType<typeof summarizeFile>>;
