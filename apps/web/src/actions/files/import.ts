import {
  type FileKind,
  kindOfName,
  type LatLon,
  type Reading,
  stemOf,
} from '@wayfield/trace-format';
import { deleteFile, listWorkspace, readFile, unpack, writeNewFile } from '../../bridge/rest.ts';
import { openWorld } from '../../derived/files.ts';
import { activeDevice, activeId } from '../../derived/scenario.ts';
import type { Dropped } from '../../engine/files.ts';
import type { DroppedTrack } from '../../engine/tracks.ts';
import { apart, planner } from '../../engine/workers.ts';
import { forEditor, settingIn } from '../../model/advice.ts';
import { giveRoute } from '../../model/devices.ts';
import { freeName } from '../../model/names.ts';
import {
  besideFile,
  PACK_SUFFIX,
  relativeTo,
  siblingStem,
  TRACE_SUFFIX,
} from '../../model/paths.ts';
import { blankScenario } from '../../model/text.ts';
import { chore } from '../../state/chores.ts';
import { doc } from '../../state/document.ts';
import { inform } from '../../state/notices.ts';
import { worldFields } from '../../state/planet.ts';
import { queueDrop } from '../../state/view.ts';
import { earthFor, placeOnceAllowed } from '../earth.ts';
import { laterEdit } from '../edit.ts';
import { createScenario, newScenario, openFile, openWorldName } from './open.ts';
import { offerSurvey } from './survey.ts';
import { worldHolding } from './worlds.ts';

const keepCopy = (name: string, suffix: string, contents: BodyInit) =>
  writeNewFile(stemOf(name), suffix, contents);

/** The workspace shares a file only if its name says what it is. */
const sharedSuffix = (name: string, kind: FileKind, otherwise: string) =>
  kindOfName(name) === kind ? name.slice(stemOf(name).length) : otherwise;

const zipSuffix = (name: string) => (/\.gz$/i.test(name) ? '.gz' : '');

/** Gives its path in the workspace. */
export function keepTrack(file: File): Promise<string> {
  const { name } = file;
  const otherwise = `.track.${/\.json$/i.test(name) ? 'json' : 'csv'}`;
  return keepCopy(name, sharedSuffix(name, 'track', otherwise), file);
}

/** The open world if one of the places is in it, else the first of the others of which that holds, else the planet. */
async function worldAround(places: LatLon[]): Promise<string | undefined> {
  const open = openWorld();
  if (places.some((place) => open?.contains(place))) return openWorldName();
  return (await worldHolding(places, await listWorkspace())) ?? earthFor(places);
}

async function importTrack(
  file: File,
  dropped: DroppedTrack,
  reading?: Reading,
  path?: string,
): Promise<void> {
  const blank = { ...blankScenario(), ...worldFields(await worldAround(dropped.places)) };
  const track = dropped.devices.every(({ route }) => route)
    ? undefined
    : (path ?? (await keepTrack(file)));
  const devices = dropped.devices.map((device) => ({
    ...blank.devices[0]!,
    ...device,
    ...(!device.route && {
      track,
      reading: (reading ?? device.reading) && { ...reading, ...device.reading },
    }),
  }));
  await createScenario(stemOf(file.name), { ...blank, devices });
  if (!blank.world) placeOnceAllowed();
  if (dropped.notices.length === 0) return;
  const doubt = dropped.notices.find(settingIn);
  const ask = (about: string) => {
    const message = forEditor(about).replace(/\.$/, '');
    queueDrop({
      kind: 'question',
      file,
      reading: reading ?? {},
      setting: settingIn(about)!,
      message,
    });
  };
  inform(
    dropped.notices.map((notice) => notice.replace(/\.?$/, '.')).join(' '),
    doubt ? { label: 'Read it another way…', run: () => ask(doubt) } : undefined,
  );
}

/** Unpacks a pack of the workspace into a new folder, and opens its scenario. */
export async function openPack(path: string, stem = stemOf(path)): Promise<void> {
  const { files } = await listWorkspace();
  const folder = freeName(stem, (name) => files.some((file) => file.path.startsWith(`${name}/`)));
  await openFile(await unpack(path, folder));
}

async function importPack(file: File): Promise<void> {
  const path = await keepCopy(file.name, PACK_SUFFIX, file);
  await openPack(path, stemOf(file.name)).finally(() => deleteFile(path));
}

/**
 * Takes in any file that Wayfield reads. Nothing in the workspace is replaced. `at` is the file's
 * path, if it is in the workspace already.
 */
export async function importFile(file: File, reading?: Reading, at?: string): Promise<void> {
  const { name } = file;
  const kind = await planner().kindOfFile(file);
  // These two may be huge, and go to the bridge unread.
  if (kind === 'pack') return importPack(file);
  if (kind === 'survey') return offerSurvey(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const dropped = await chore(
    kind === 'map' ? `Building a world from ${name}` : `Reading ${name}`,
    (signal) => apart<Dropped>((engine) => engine.readDropped(bytes, name, reading), signal),
  );
  if (!dropped) return;
  switch (dropped.kind) {
    case 'scenario':
      return createScenario(stemOf(name), dropped.scenario);
    case 'trace':
      return openFile(await keepCopy(name, TRACE_SUFFIX + zipSuffix(name), bytes));
    case 'track':
      return importTrack(file, dropped, reading, at);
    case 'question':
      return queueDrop({ ...dropped, file, reading: reading ?? {} });
    case 'world': {
      const suffix = `.world.json${dropped.built ? '' : zipSuffix(name)}`;
      dropped.notices.forEach((notice) => inform(notice));
      return newScenario(await keepCopy(name, suffix, dropped.built ?? bytes), stemOf(name));
    }
    case 'orbits': {
      const edit = laterEdit();
      const path = await keepCopy(name, sharedSuffix(name, 'orbits', '.orbits'), bytes);
      const orbits = relativeTo(doc.path, path);
      edit((scenario) => (scenario.orbits = orbits));
      return inform(`The satellites now follow ${path}.`);
    }
  }
}

/** Replaces the active device's track by waypoints. The run keeps its date. */
export async function editTrackAsRoute(): Promise<void> {
  const [device, edit] = [activeDevice(), laterEdit()];
  const { id, track = '' } = device;
  const { bytes } = await readFile(besideFile(doc.path, track), doc.workspace);
  const { route, start } = await planner().routeOfFile(bytes, track, device);
  edit((scenario) => {
    scenario.start ??= start;
    giveRoute(scenario, id, route);
  });
}

/** A new scenario whose route goes the way that the open trace went. */
export async function makeRouteOfTrace(): Promise<void> {
  const [{ path, recording }, id] = [doc, activeId()];
  const scenario = blankScenario(doc.scenario.world);
  const { route, start } = await planner().routeOfFile(recording!, path, {
    reading: { device: id },
  });
  const devices = [{ ...scenario.devices[0]!, id, followStreets: false, route }];
  await createScenario(siblingStem(path, '-route'), { ...scenario, start, devices });
}
