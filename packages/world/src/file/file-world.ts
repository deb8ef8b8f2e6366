import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bounds, MapPiece, WorldData } from '../model.ts';
import { Gazetteer, type Wanted } from '../names/gazetteer.ts';
import type { NamedPlace } from '../names/named-places.ts';
import { Region } from '../region.ts';
import type { Traveller } from '../routing/effort.ts';
import { Network } from '../routing/network.ts';
import { Sheet } from '../routing/sheet.ts';
import { Terrain } from '../terrain/terrain.ts';
import { World } from '../world.ts';
import { decodeWorld, encodeWorld } from './world-file.ts';

/** A world that is all in memory, as one region with one network for each kind of traveller. */
export class FileWorld extends World {
  readonly data: WorldData;
  readonly name: string;
  readonly seed: number;
  readonly credit: string;
  readonly version = undefined;
  readonly bounds: Bounds;
  readonly lack: string | undefined;
  readonly hasTrafficLights: boolean;
  readonly hasBeacons: boolean;
  readonly #region: Region;
  readonly #networks: Partial<Record<Traveller, Network>> = {};
  #places: Gazetteer | undefined;
  #knownHash: string | undefined;

  constructor(data: WorldData) {
    super();
    this.data = data;
    this.name = data.name;
    this.seed = data.seed;
    this.credit = data.credit;
    this.bounds = data.bounds;
    this.lack = data.rules
      ? undefined
      : `The world "${data.name}" was built without turn restrictions, barriers, rails and ferries. Build it again to have them.`;
    this.hasTrafficLights = Boolean(data.trafficLights?.length);
    this.hasBeacons = data.transmitters.some(({ kind }) => kind === 'ble');
    this.#region = new Region(data, data.terrain && new Terrain(data.terrain));
  }

  /**
   * The start of the SHA-256 of its file as built, however that was since zipped or reformatted.
   * What changes no signal is left out, so a trace still finds its world if that has gained it.
   */
  get hash(): string {
    const sensed = {
      ...this.data,
      trafficLights: undefined,
      otherNames: undefined,
      transit: undefined,
      rules: undefined,
    };
    this.#knownHash ??= bytesToHex(sha256(utf8ToBytes(encodeWorld(sensed))));
    return this.#knownHash.slice(0, 16);
  }

  get places(): Gazetteer {
    return (this.#places ??= new Gazetteer(this.data));
  }

  around(): Region {
    return this.#region;
  }

  within(): MapPiece {
    return this.data;
  }

  find(name: string, wanted?: Wanted): NamedPlace {
    return this.places.find(name, wanted);
  }

  cover(): void {}

  coverArea(): World {
    return this;
  }

  coveredRegions(): Region[] {
    return [this.#region];
  }

  expectDevices(): void {}

  protected networkAlong(_path: unknown, traveller: Traveller): Network {
    return (this.#networks[traveller] ??= new Network(new Sheet(this.data, traveller), traveller));
  }

  protected networksBetween(from: unknown, _to: unknown, traveller: Traveller): Network[] {
    return [this.networkAlong(from, traveller)];
  }
}

/** Reads a `*.world.json` file. One that may be gzipped goes through `gunzip` first. */
export function readWorld(bytes: Uint8Array): FileWorld {
  return new FileWorld(decodeWorld(bytes));
}
