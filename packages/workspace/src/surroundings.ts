import {
  bundledWorldCalled,
  scenarioForTrack,
  type Setup,
  Simulation,
  isEarth,
  locateByScans,
  locateInRun,
  type Scans,
} from '@wayfield/sim';
import { bundledWorlds } from './bundled.ts';
import { openInput } from './input.ts';
import { type LoadOptions, openRunFile } from './load.ts';
import type { Playable } from './playable.ts';
import { anywhere, findWorld, findWorldFile } from './setup.ts';

const DEFAULT_WORLD = 'helsinki';

/** A world alone, or that of a scenario together with the scenario's own transmitters. */
export async function loadSurroundings(name: string, options: LoadOptions): Promise<Setup> {
  const isWorld =
    isEarth(name) ||
    bundledWorldCalled(name, bundledWorlds().keys()) ||
    (await (await openInput(name)).identify()).kind === 'world';
  if (!isWorld) return (await openRunFile(name, options)).setup();
  const empty = { ...scenarioForTrack(name), devices: [] };
  const { seed = empty.seed, signal = empty.signal } = options;
  return { scenario: { ...empty, seed, signal }, world: await findWorld(name, name, anywhere) };
}

/** What a location service would answer. A trace may have been made in the bundled world. */
export async function locateIn(playable: Playable | undefined, scans: Scans) {
  if (playable instanceof Simulation) return locateInRun(playable.setup, scans);
  const world = await findWorldFile(DEFAULT_WORLD, DEFAULT_WORLD);
  const isItsWorld = !playable || world.hash === playable.header.world?.hash;
  return locateByScans(isItsWorld ? world.data.transmitters : [], scans);
}
