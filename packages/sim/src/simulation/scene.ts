import { InputError, type LatLon } from '@wayfield/trace-format';
import { once, type Region, type World } from '@wayfield/world';
import { readOrbits } from '../gnss/orbit-files.ts';
import { nominalSatellites } from '../gnss/orbits.ts';
import { Sky } from '../gnss/sky.ts';
import { mapUnder } from '../motion/pose.ts';
import { type MagneticField, magneticFieldOn } from '../motion/sensors.ts';
import type { Steering } from '../motion/steering.ts';
import { Airwaves } from '../radio/airwaves.ts';
import { DEFAULT_START, type Device, type Scenario } from '../scenario/schema.ts';
import { followed, type LoadedTrack } from './followed.ts';

/** A scenario with everything that it refers to, read already: the simulator does no I/O. */
export interface Setup {
  scenario: Scenario;
  world?: World;
  /** By the `trackKey` of the devices that follow them. */
  tracks?: Record<string, LoadedTrack>;
  /** The text of the scenario's orbit file. */
  orbits?: string;
  /** The ids of the devices to simulate. The others still move, and are heard. All if absent. */
  only?: string[];
  /** Present if one device's steering is still being written. */
  helm?: Steering;
}

const scenes = new WeakMap<Setup, Scene>();

/** What all devices of a run share, indexed. Traces and fields both come from it. */
export class Scene {
  readonly scenario: Scenario;
  readonly world: World | undefined;
  /** ISO 8601. */
  readonly start: string;
  readonly notices: string[];
  readonly sky: Sky;
  readonly magneticField: MagneticField;
  readonly #airwaves = new WeakMap<object, Airwaves>();

  static of(setup: Setup): Scene {
    const scene = scenes.get(setup) ?? new Scene(setup);
    scenes.set(setup, scene);
    return scene;
  }

  private constructor(setup: Setup) {
    const { scenario, world, orbits } = setup;
    this.scenario = scenario;
    this.world = world;
    this.start = scenario.start ?? recordedStart(setup) ?? DEFAULT_START;
    const startUnixMs = Date.parse(this.start);
    const real = orbits === undefined ? undefined : readOrbits(orbits, startUnixMs);
    this.notices = real?.notices ?? [];
    this.sky = new Sky(real?.satellites ?? nominalSatellites(), startUnixMs);
    this.magneticField = magneticFieldOn(startUnixMs);
  }

  /** Whether a fixed one is switched on anywhere. */
  readonly hasBeacons = once(() => {
    const regions = this.world?.hasBeacons ? [...this.world.coveredRegions()] : [undefined];
    return regions.some((region) => this.#airwavesOf(region).ofKind('ble').length > 0);
  });

  airwavesAt(place: LatLon & { aloftM?: number }): Airwaves {
    return this.#airwavesOf(mapUnder(place, this.world)?.around(place));
  }

  #airwavesOf(region: Region | undefined): Airwaves {
    let airwaves = this.#airwaves.get(region ?? this);
    if (!airwaves)
      this.#airwaves.set(region ?? this, (airwaves = Airwaves.of(this.scenario, region)));
    return airwaves;
  }
}

type Follower = Pick<Device, 'track' | 'reading'>;

/** Devices may read one file in different ways. With no `reading`, this is the track's name. */
export function trackKey({ track = '', reading = {} }: Follower): string {
  const choices = Object.entries(reading).filter(([, value]) => value !== undefined);
  return choices.length === 0
    ? track
    : JSON.stringify([track, ...choices.map((choice) => JSON.stringify(choice)).sort()]);
}

export function trackFollowedBy({ tracks = {} }: Setup, device: Follower): LoadedTrack {
  if (Object.hasOwn(tracks, trackKey(device))) return tracks[trackKey(device)]!;
  throw new InputError(`The track "${device.track}" was not loaded`, 'Check its name');
}

/** When the first track with times was recorded. */
export function recordedStart(setup: Setup): string | undefined {
  const first = setup.scenario.devices.find(
    (device) =>
      device.track !== undefined &&
      trackFollowedBy(setup, device).points.some(({ unixMs }) => unixMs !== undefined),
  );
  try {
    return first && followed(trackFollowedBy(setup, first), first).start;
  } catch (error) {
    throw error instanceof InputError ? error.within(`Device "${first?.id}"`) : error;
  }
}
