import { dirname, isAbsolute, join } from 'node:path';
import {
  bundledWorldCalled,
  type Given,
  type Neighbours,
  resolveScenario,
  type Setup,
  unknownWorld,
} from '@wayfield/sim';
import {
  type FileWorld,
  type Loading,
  type Pin,
  pinBeside,
  type TileSet,
  type World,
} from '@wayfield/world';
import { bundledWorlds } from './bundled.ts';
import { liveTiles, loadPin, worldCalled } from './earth.ts';
import { FileError } from './errors.ts';
import { readInput } from './input.ts';
import type { Services } from './places/services.ts';
import { loadWorld } from './worlds.ts';

/** Turns a path into the file to read. A workspace refuses some. */
export type Locate = (path: string) => Promise<string>;

export const anywhere: Locate = async (path) => path;

/** The tiles for a scenario, given the pin that it names, if any. */
export type Planet = (pin?: string) => Promise<TileSet>;

/** What lies round a scenario, with the two things that its world can be made of. */
export interface Around extends Pick<Neighbours, 'read'> {
  worldFile(name: string): Promise<FileWorld>;
  planet: Planet;
}

export function resolveAmong(given: Given, around: Around, loading?: Loading): Promise<Setup> {
  const planet = () => around.planet(given.scenario.pin);
  const world = (name: string) => worldCalled(name, () => around.worldFile(name), planet);
  return resolveScenario(given, { read: around.read, world }, loading);
}

/** The planet, a bundled world called `name`, or else the file at `path`. */
export function findWorld(
  name: string,
  path: string,
  locate = anywhere,
  services?: Services,
): Promise<World> {
  return worldCalled(
    name,
    () => findWorldFile(name, path, locate),
    () => liveTiles(services),
  );
}

export async function findWorldFile(
  name: string,
  path: string,
  locate = anywhere,
): Promise<FileWorld> {
  const bundled = bundledWorlds();
  const known = bundledWorldCalled(name, bundled.keys());
  if (known) return loadWorld(bundled.get(known)!, name);
  try {
    return await loadWorld(await locate(path), path);
  } catch (error) {
    throw (error instanceof FileError && unknownWorld(name, bundled.keys())) || error;
  }
}

/** Nothing if there is no such file. */
export async function findPin(path: string, locate = anywhere): Promise<Pin | undefined> {
  try {
    return await loadPin(await locate(path), path);
  } catch (error) {
    if (error instanceof FileError && error.reason === 'missing') return undefined;
    throw error;
  }
}

export function besideFile(path: string, name: string): string {
  return isAbsolute(name) ? name : join(dirname(path), name);
}

export function around(path: string, locate: Locate): Around {
  const beside = (name: string) => besideFile(path, name);
  return {
    read: async (name) => readInput(await locate(beside(name)), beside(name)),
    worldFile: (name) => findWorldFile(name, beside(name), locate),
    planet: async (pin) =>
      pin === undefined
        ? ((await findPin(pinBeside(path), locate)) ?? liveTiles())
        : loadPin(await locate(beside(pin)), beside(pin)),
  };
}
