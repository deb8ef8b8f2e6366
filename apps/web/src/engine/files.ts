import { type WrittenScenario } from '@wayfield/sim';
import {
  decodeText,
  type FileKind,
  gunzip,
  HEAD_BYTES,
  identify,
  InputError,
  type LatLon,
  type Reading,
  ReadingError,
  readRecording,
  stemOf,
  type Trace,
  type TraceHeader,
  type Track,
  trackOf,
} from '@wayfield/trace-format';
import { buildWorld, encodeWorld, readWorld, roleOfFile } from '@wayfield/world';
import { forEditor } from '../model/advice.ts';
import { readDraft } from '../model/text.ts';
import { castOfTracks, type DroppedTrack } from './tracks.ts';

export type Dropped =
  | { kind: 'scenario'; scenario: WrittenScenario }
  /** `built` is the world file, if what was dropped is a map. */
  | { kind: 'world'; built?: string; notices: string[] }
  | { kind: 'orbits' }
  | { kind: 'trace'; header: TraceHeader; devices: string[] }
  | ({ kind: 'track' } & DroppedTrack)
  /** The file leaves something open, which that setting settles. */
  | { kind: 'question'; setting: keyof Reading; message: string };

/** The way that a track or a trace went. */
export async function readTrack(
  bytes: Uint8Array,
  name: string,
  reading?: Reading,
): Promise<Track> {
  return trackOf(await readRecording(bytes, name, reading), reading?.device);
}

export async function readTrace(bytes: Uint8Array): Promise<Trace> {
  const recording = await readRecording(bytes, 'The trace');
  if (recording.kind === 'trace') return recording.trace;
  throw new InputError(`This is a ${recording.format} file, not a trace`, 'Correct its name');
}

/** Tells what a file is from its start, so that a huge one need not be read. */
export async function kindOfFile(file: File): Promise<FileKind> {
  const start = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const { kind, head } = await identify(start, file.name);
  return kind === 'track' && roleOfFile(head) === 'survey' ? 'survey' : kind;
}

async function readOurs(bytes: Uint8Array, name: string): Promise<Dropped | undefined> {
  switch ((await identify(bytes, name)).kind) {
    case 'scenario':
      return { kind: 'scenario', scenario: readDraft(decodeText(bytes)) };
    case 'world':
      readWorld(await gunzip(bytes));
      return { kind: 'world', notices: [] };
    case 'map': {
      const { data, notices } = await buildWorld(bytes, { name: stemOf(name) });
      return { kind: 'world', built: encodeWorld(data), notices };
    }
    case 'orbits':
      return { kind: 'orbits' };
    default:
      return undefined;
  }
}

/** Reads any file that the editor can use, far enough to know that it is sound. */
export async function readDropped(
  bytes: Uint8Array,
  name: string,
  reading?: Reading,
): Promise<Dropped> {
  try {
    const ours = await readOurs(bytes, name);
    if (ours) return ours;
  } catch (error) {
    throw error instanceof InputError ? error.within(name) : error;
  }
  const recording = await readRecording(bytes, name, reading).catch((error: unknown) => {
    if (error instanceof ReadingError) return error;
    throw error;
  });
  if (recording instanceof ReadingError)
    return {
      kind: 'question',
      setting: recording.setting,
      message: forEditor(recording.problem).replace(/\.$/, ''),
    };
  if (recording.kind === 'track') return { kind: 'track', ...castOfTracks(recording.tracks) };
  const { header, events } = recording.trace;
  const devices = header.devices ?? [...new Set(events.map(({ device }) => device))];
  return { kind: 'trace', header, devices };
}

export async function worldHolds(packed: Uint8Array, places: LatLon[]): Promise<boolean> {
  const world = readWorld(await gunzip(packed));
  return places.some((place) => world.contains(place));
}

/** As a trace's header has them. */
export async function worldMark(packed: Uint8Array): Promise<{ name: string; hash: string }> {
  const { data, hash } = readWorld(await gunzip(packed));
  return { name: data.name, hash };
}
