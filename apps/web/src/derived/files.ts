// The workspace, and the files that the open scenario refers to, as they are on disk now.

import { bundledWorldCalled, filesNamedBy, isEarth, unknownWorld } from '@wayfield/sim';
import { gunzip } from '@wayfield/trace-format';
import { type FileWorld, pinBeside, readPin, readWorld } from '@wayfield/world';
import { listWorkspace, readBundledWorld, readFile } from '../bridge/rest.ts';
import type { SetupFiles } from '../engine/engine.ts';
import type { Files } from '../engine/workers.ts';
import { failedAs } from '../model/failure.ts';
import { besideFile } from '../model/paths.ts';
import type { FetchTile, PlanetMap } from '../model/planet.ts';
import { bridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { fetchTile, planet, planetMap } from '../state/planet.ts';
import { derive, steady } from '../state/track.ts';
import { job, whileSame } from './job.ts';

const listing = job({
  input: () => (bridge.visit > 0 ? [bridge.visit, bridge.changed] : undefined),
  work: listWorkspace,
  standsIn: () => true,
});

/** Nothing until the bridge has answered. */
export const workspaceListing = derive(() => listing().value);

/** Whether the bridge has come back in another folder than the open file's. */
export const isElsewhere = derive(() => {
  const id = workspaceListing()?.id;
  return Boolean(id && doc.path && id !== doc.workspace);
});

let lastWorld: { etag: string; bytes: Uint8Array; world: FileWorld } | undefined;

async function loadWorld(name: string, path: string, workspace: string) {
  const { bundledWorlds } = await listWorkspace();
  const bundled = bundledWorldCalled(name, bundledWorlds);
  const unknown = !bundled && unknownWorld(name, bundledWorlds);
  if (unknown) throw unknown;
  const { bytes: packed, etag } = await (bundled
    ? readBundledWorld(bundled)
    : readFile(path, workspace));
  // The same object spares the map and the workers building it all again.
  if (lastWorld?.etag === etag) return lastWorld;
  const bytes = await gunzip(packed);
  return (lastWorld = { etag, bytes, world: readWorld(bytes) });
}

const worldFile = job({
  input() {
    const name = doc.scenario.world;
    if (!name || isEarth(name)) return undefined;
    const path = besideFile(doc.path, name);
    return {
      name,
      path,
      workspace: doc.workspace,
      visit: bridge.visit,
      etag: bridge.changed[path],
    };
  },
  work: ({ name, path, workspace }) => loadWorld(name, path, workspace),
  standsIn: (before, now, { etag }) =>
    whileSame('path', 'workspace')(before, now) && (now.etag ?? etag) === etag,
});

const names = steady(() => filesNamedBy(doc.scenario));

export const pinPath = derive(() => {
  const { pin } = doc.scenario;
  return pin ? besideFile(doc.path, pin) : pinBeside(doc.path);
});

/** Changes whenever a file that the scenario refers to is written. */
export const filesRevision = derive(() =>
  [doc.scenario.world ?? '', ...names()]
    .map((name) => besideFile(doc.path, name))
    .concat(pinPath())
    .map((path) => bridge.changed[path])
    .join(''),
);

const NO_FILES = {};

const namedFiles = job({
  input() {
    if (names().length === 0) return undefined;
    const { path, workspace } = doc;
    return { names: names(), path, workspace, visit: bridge.visit, revision: filesRevision() };
  },
  async work({ names: wanted, path, workspace }): Promise<SetupFiles['named']> {
    const read = async (name: string) => (await readFile(besideFile(path, name), workspace)).bytes;
    return Object.fromEntries(
      await Promise.all(wanted.map(async (name) => [name, await read(name)])),
    );
  },
});

/** A world file that holds only a survey, and leaves the rest to the planet. */
const isSurvey = derive(() => Boolean(worldFile().value?.world.data.onEarth));

export const isOnEarth = derive(() => isEarth(doc.scenario.world) || isSurvey());

/** Absent on the planet, which only the workers hold. */
export const openWorld = derive(() => (isSurvey() ? undefined : worldFile().value?.world));
export const worldBytes = derive(() => openWorld() && worldFile().value?.bytes);

const pinFile = job({
  input() {
    if (!isOnEarth() || doc.recording) return undefined;
    const { workspace, scenario } = doc;
    const [path, isNamed] = [pinPath(), Boolean(scenario.pin)];
    return { path, isNamed, workspace, visit: bridge.visit, etag: bridge.changed[path] };
  },
  async work({ path, isNamed, workspace }) {
    const file = await readFile(path, workspace).catch((error: unknown) => {
      if (isNamed || !failedAs(error, 'missing')) throw error;
    });
    if (!file) return {};
    const pin = await readPin(file.bytes, path);
    const { version, credit, minZoom, maxZoom, bounds, heights } = pin;
    return {
      pin,
      map: { version, credit, minZoom, maxZoom, bounds, heightsCredit: heights?.credit },
    };
  },
});

/** As in a run, a pin beside the scenario is all the map that it has. */
export const openPin = derive(() => pinFile().value?.pin);

/** The version of the planet that the scenario plays on. */
export const earthMap = derive((): PlanetMap | undefined => {
  const { value } = pinFile();
  return value && (value.map ?? planetMap());
});

/** Whether the scenario needs the source of tiles. */
export const needsPlanet = derive(() => isOnEarth() && !doc.recording && !openPin());

let failures = { hasNew: false, retries: 0 };

const tile = derive((): FetchTile => {
  const pin = openPin();
  if (pin) return (layer, id) => (layer === 'tiles' ? pin : pin.heights!).tile(id);
  return (layer, id) =>
    fetchTile(layer, id).catch((error: unknown) => {
      failures.hasNew = true;
      throw error;
    });
});

/** Counts the times that tiles were tried again for the scenario, and not only for the view. */
const retries = derive(() => {
  void planet.attempt;
  if (failures.hasNew) failures = { hasNew: false, retries: failures.retries + 1 };
  return failures.retries;
});

/** Absent while they load, or if they could not. */
export const setupFiles = steady((): (Files & { retries?: number }) | undefined => {
  const [world, earth] = [worldFile().value?.bytes, earthMap()];
  const named = names().length > 0 ? namedFiles().value : NO_FILES;
  if (!doc.path || !named) return undefined;
  if (!isOnEarth()) return world || !doc.scenario.world ? { world, named } : undefined;
  // A recording plays without its map.
  if (doc.recording && !planetMap()) return { named };
  const map = earth ?? (doc.recording && planetMap());
  return map && { world, named, earth: map, tile: tile(), retries: retries() };
});

/** Why a scenario on the planet has no map. Nothing while the user is still to be asked. */
export const earthProblem = derive(() => {
  const { source, server, consent, problem } = planet.status ?? {};
  if (!needsPlanet() || !pinFile().value) return undefined;
  if (consent === false) return `This scenario is on the Earth, whose map comes from ${server}.`;
  if (source !== 'none' || problem) return problem;
  return 'This scenario is on the Earth, but WAYFIELD_TILES is "none". Name a source of tiles there, or choose another world under Scenario.';
});

export const filesProblem = derive(
  () => worldFile().problem ?? namedFiles().problem ?? pinFile().problem,
);
