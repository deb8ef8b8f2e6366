// From a scenario to all that it refers to. Node and the editor differ only in their `Neighbours`.

import { decodeText, InputError, readRecording } from '@wayfield/trace-format';
import { EARTH, type Loading, withMap, type World } from '@wayfield/world';
import { loadedTrack } from '../simulation/followed.ts';
import { type Setup, trackKey } from '../simulation/scene.ts';
import { locateScenario } from './places.ts';
import type { WrittenScenario } from './schema.ts';

/** The files that a scenario may name: those around it, or those of its pack. */
export interface Neighbours {
  read(name: string): Promise<Uint8Array>;
  world(name: string): Promise<World>;
}

/** A scenario as it was written, with whatever it refers to that is read already. */
export type Given = Omit<Setup, 'scenario'> & { scenario: WrittenScenario };

/** The names that `resolveScenario` may ask `read` for. */
export function filesNamedBy({ devices, orbits }: WrittenScenario): string[] {
  return [
    ...new Set([...devices.flatMap(({ track }) => track ?? []), ...(orbits ? [orbits] : [])]),
  ];
}

/** Reads what the scenario refers to, except what `given` already holds, and looks its places up. */
export async function resolveScenario(
  given: Given,
  neighbours: Neighbours,
  loading?: Loading,
): Promise<Setup> {
  const { scenario } = given;
  const tracks = new Map(Object.entries(given.tracks ?? {}));
  for (const device of scenario.devices) {
    const { track, reading } = device;
    if (track === undefined || tracks.has(trackKey(device))) continue;
    const recording = await readRecording(await neighbours.read(track), track, reading);
    tracks.set(trackKey(device), loadedTrack(recording, reading?.device));
  }
  const { orbits } = scenario;
  const world =
    given.world ?? (scenario.world ? await neighbours.world(scenario.world) : undefined);
  return {
    scenario: await withMap(() => locateScenario(scenario, world), loading),
    tracks: Object.fromEntries(tracks),
    world,
    orbits: orbits ? (given.orbits ?? decodeText(await neighbours.read(orbits))) : undefined,
  };
}

export function isEarth(name: string | undefined): boolean {
  return name?.toLowerCase() === EARTH;
}

/** Which of the bundled worlds a name means. Any other name is a path. */
export function bundledWorldCalled(name: string, bundled: Iterable<string>): string | undefined {
  return [...bundled].find((each) => each === name.toLowerCase());
}

/** For a world that could not be found: the better error, if its name does not look like a path. */
export function unknownWorld(name: string, bundled: Iterable<string>): InputError | undefined {
  if (/[./\\]/.test(name)) return undefined;
  return new InputError(
    `There is no world called "${name}"`,
    `Use ${[EARTH, ...bundled].join(', ')} or the path of a .world.json file`,
  );
}
