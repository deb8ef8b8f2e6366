// The workspace, and the files that the open scenario refers to, as they are on disk now.

import { bundledWorldCalled, filesNamedBy, unknownWorld } from '@wayfield/sim';
import { gunzip } from '@wayfield/trace-format';
import { readWorld, type FileWorld } from '@wayfield/world';
import { listWorkspace, readBundledWorld, readFile } from '../bridge/rest.ts';
import type { SetupFiles } from '../engine/engine.ts';
import { besideFile } from '../model/paths.ts';
import { bridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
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
    if (!name) return undefined;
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

/** Changes whenever a file that the scenario refers to is written. */
export const filesRevision = derive(() =>
  [doc.scenario.world ?? '', ...names()]
    .map((name) => bridge.changed[besideFile(doc.path, name)])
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

export const worldBytes = derive(() => worldFile().value?.bytes);
export const openWorld = derive(() => worldFile().value?.world);

/** Absent while they load, or if they could not. */
export const setupFiles = steady((): SetupFiles | undefined => {
  const world = worldBytes();
  const named = names().length > 0 ? namedFiles().value : NO_FILES;
  return doc.path && named && (world || !doc.scenario.world) ? { world, named } : undefined;
});

export const filesProblem = derive(() => worldFile().problem ?? namedFiles().problem);
