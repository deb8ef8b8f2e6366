// Finding a world among those that the bridge has.

import type { WorkspaceListing } from '@wayfield/protocol';
import { isEarth } from '@wayfield/sim';
import { type LatLon, stemOf, type TraceHeader } from '@wayfield/trace-format';
import { readBundledWorld, readFile } from '../../bridge/rest.ts';
import { planner } from '../../engine/workers.ts';
import { inform } from '../../state/notices.ts';

/** The bundled ones by name and the workspace's by path, those that are quickest to read first. */
function worldsIn({ files, bundledWorlds }: WorkspaceListing) {
  const own = files
    .filter(({ kind }) => kind === 'world')
    .toSorted((a, b) => a.sizeBytes - b.sizeBytes);
  return [
    ...bundledWorlds.map((name) => ({ name, read: () => readBundledWorld(name) })),
    ...own.map(({ path }) => ({ name: path, read: () => readFile(path) })),
  ];
}

// A broken world is named when it is opened, and is no concern of these searches.
const orNothing = () => undefined;

export async function worldHolding(places: LatLon[], listing: WorkspaceListing) {
  for (const { name, read } of worldsIn(listing)) {
    const { bytes } = await read();
    if (await planner().worldHolds(bytes, places).catch(orNothing)) return name;
  }
  return undefined;
}

/** The very world that a trace was made in, by its hash. Else one of its name, with a word on that. */
export async function worldOfTrace({ world }: TraceHeader, listing: WorkspaceListing) {
  if (!world) return undefined;
  if (isEarth(world.name)) return world.name;
  const isCalledSo = ({ name }: { name: string }) =>
    Number(stemOf(name).toLowerCase().startsWith(world.name.toLowerCase()));
  let namesake: string | undefined;
  for (const { name, read } of worldsIn(listing).sort((a, b) => isCalledSo(b) - isCalledSo(a))) {
    const mark = await planner()
      .worldMark((await read()).bytes)
      .catch(orNothing);
    if (mark?.hash === world.hash) return name;
    if (mark?.name === world.name) namesake ??= name;
  }
  const missing = `The world that this trace was made in, “${world.name}”, is not in the workspace.`;
  inform(namesake ? `${missing} It is shown in another version, ${namesake}.` : missing);
  return namesake;
}
