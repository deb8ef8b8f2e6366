import {
  DEFAULT_START,
  type Device,
  devicesOf,
  type Explanation,
  journeyOf,
  locateDevice,
  parseScenario,
  planRoute,
  type Pose,
  recordedTimeline,
  resolveScenario,
  type Scenario,
  type Setup,
  Simulation,
  type Waypoint,
} from '@wayfield/sim';
import { InputError, type LatLon, odditiesOf, type Reading } from '@wayfield/trace-format';
import { type Bounds, type Place, readWorld, type World } from '@wayfield/world';
import { forEditor } from '../model/advice.ts';
import { messageOf } from '../model/failure.ts';
import type { FieldGrid } from '../model/field.ts';
import { routeOfPoses } from '../model/route.ts';
import { fieldInPasses, type FieldQuery } from './field.ts';
import { kindOfFile, readDropped, readTrace, readTrack, worldHolds, worldMark } from './files.ts';
import { type Preview, previewInSteps } from './preview.ts';
import { markOf, oddityMarks, routeOfStretch } from './tracks.ts';

/** The files that a scenario refers to. */
export interface SetupFiles {
  /** Unpacked, if the file is gzipped. */
  world?: Uint8Array;
  /** Tracks and orbits, by the scenario's names for them. */
  named: Record<string, Uint8Array>;
}

export interface Plan {
  /** `legs[i]` ends at waypoint `i + 1`. If there is a problem, they are straight. */
  legs: Place[][];
  arrivalsMs: number[];
  lengthM?: number;
  problem?: string;
}

const BREATHE_EVERY_MS = 30;

/** Everything that is too slow for the page's own thread. One lives in each worker. */
export class Engine {
  #world: World | undefined;
  #named: SetupFiles['named'] = {};
  /** What has been read from those files so far. */
  #read: Pick<Setup, 'tracks' | 'orbits'> = {};
  #simulation: { key: string; simulation: Simulation } | undefined;
  #posesAt: (timeMs: number) => Pose[] = () => [];
  #job = 0;

  open(files: SetupFiles, { sameWorld }: { sameWorld: boolean }): void {
    if (!sameWorld) this.#world = files.world && readWorld(files.world);
    this.#named = files.named;
    this.#read = {};
    this.#simulation = undefined;
  }

  plan(devices: Device[], seed?: number): Plan[] {
    return devices.map((device) => {
      const route = (device.route ?? []).map(({ lat, lon, level = 0 }) => ({ lat, lon, level }));
      if (route.length === 0) return { legs: [], arrivalsMs: [] };
      try {
        const { legs, arrivalsMs, lengthM } = planRoute(
          locateDevice(device, this.#world),
          this.#world,
          seed,
        );
        return { legs, arrivalsMs, lengthM };
      } catch (error) {
        if (!(error instanceof Error)) throw error;
        const legs = route.slice(1).map((place, index) => [route[index]!, place]);
        return { legs, arrivalsMs: [], problem: messageOf(error) };
      }
    });
  }

  /** Goes through `trace` if there is one, else simulates the scenario. */
  async preview(
    { scenario, trace, device }: { scenario: Scenario; trace?: Uint8Array; device: string },
    onProgress: (preview: Preview) => void,
  ): Promise<void> {
    const job = ++this.#job;
    const recorded = trace && (await readTrace(trace));
    if (recorded) {
      const all = odditiesOf({ kind: 'trace', trace: recorded, notices: [] });
      const oddities = all.filter((oddity) => oddity.device === device).map(markOf);
      return this.#work(
        job,
        previewInSteps(recordedTimeline(recorded), device, { notices: [], oddities }),
        onProgress,
      );
    }
    const run = await this.#run(scenario, [device]);
    const about = { notices: run.notices.map(forEditor), oddities: oddityMarks(run.setup, device) };
    return this.#work(job, previewInSteps(run, device, about), onProgress);
  }

  async explain(
    scenario: Scenario,
    device: string,
    timeMs: number,
    { offRouteAt }: { offRouteAt?: Place },
  ): Promise<Explanation> {
    if (!offRouteAt) return (await this.#run(scenario, [device])).explain(device, timeMs);
    // While it is steered only the bridge has the run, but a device that stands there sees the same sky.
    const { lat, lon, level } = offRouteAt;
    const standing = devicesOf(scenario)
      .filter(({ id }) => id === device)
      .map(({ id, receiver }) => ({
        id,
        receiver,
        followStreets: false,
        route: [{ lat, lon, level }],
      }));
    const start = new Date(Date.parse(scenario.start ?? DEFAULT_START) + timeMs).toISOString();
    const setup = {
      ...(await this.#resolve(scenario)),
      scenario: parseScenario({
        ...scenario,
        start,
        devices: standing,
        crowds: [],
        faults: [],
        geofences: [],
        steering: undefined,
      }),
    };
    return new Simulation(setup).explain(device, 0);
  }

  /** The way that a device goes when no fault changes its pace. */
  async routeOf(scenario: Scenario, device: string): Promise<Waypoint[]> {
    const setup = await this.#resolve({ ...scenario, faults: [] });
    const { motion } = journeyOf(
      devicesOf(scenario).find(({ id }) => id === device)!,
      setup,
    );
    const length = motion.durationMs / 1000 + 1;
    return routeOfPoses(Array.from({ length }, (_, second) => motion.poseAt(second * 1000)));
  }

  /** Gets ready for `posesAt`. */
  async cast(scenario: Scenario): Promise<void> {
    const simulation = await this.#run(scenario, []);
    const ids = devicesOf(scenario).map(({ id }) => id);
    this.#posesAt = (timeMs) => ids.map((id) => simulation.poseAt(id, timeMs));
  }

  posesAt(timeMs: number): Pose[] {
    return this.#posesAt(timeMs);
  }

  async field(
    scenario: Scenario,
    query: FieldQuery,
    bounds: Bounds,
    onGrid: (grid: FieldGrid) => void,
  ): Promise<void> {
    const job = ++this.#job;
    const setup = await this.#resolve(scenario);
    await this.#work(job, fieldInPasses(setup, query, bounds), onGrid);
  }

  cancel(): void {
    this.#job++;
  }

  kindOfFile(file: File) {
    return kindOfFile(file);
  }

  readDropped(bytes: Uint8Array, name: string, reading?: Reading) {
    return readDropped(bytes, name, reading);
  }

  async routeOfFile(
    bytes: Uint8Array,
    name: string,
    device: Pick<Device, 'reading' | 'fromS' | 'toS'>,
  ) {
    return routeOfStretch(await readTrack(bytes, name, device.reading), device);
  }

  worldHolds(bytes: Uint8Array, places: LatLon[]) {
    return worldHolds(bytes, places);
  }

  worldMark(bytes: Uint8Array) {
    return worldMark(bytes);
  }

  async #resolve(scenario: Scenario): Promise<Setup> {
    const [read, named, world] = [this.#read, this.#named, this.#world];
    const absent = (name: string) => {
      throw new InputError(`${name} was not loaded`, 'Check its name');
    };
    const setup = await resolveScenario(
      { ...read, scenario, world },
      { read: async (name) => named[name] ?? absent(name), world: absent },
    );
    Object.assign(read, { tracks: setup.tracks, orbits: setup.orbits });
    return setup;
  }

  async #run(scenario: Scenario, only: string[]): Promise<Simulation> {
    const parts = await this.#resolve(scenario);
    const key = JSON.stringify([parts.scenario, only]);
    if (this.#simulation?.key !== key) {
      const parsed = parseScenario(JSON.parse(key)[0]);
      // Listening for a crowd's beacons is most of the work, and shows in no chart.
      for (const crowd of parsed.crowds) crowd.beacon = false;
      const simulation = new Simulation({
        ...parts,
        only,
        scenario: parsed,
      });
      this.#simulation = { key, simulation };
    }
    return this.#simulation.simulation;
  }

  /** Passes on what the steps yield. It lets messages in between them, and stops for a newer job. */
  async #work<Result>(
    job: number,
    steps: Iterable<Result | undefined>,
    onResult: (result: Result) => void,
  ): Promise<void> {
    let breathedMs = -Infinity;
    const iterator = steps[Symbol.iterator]();
    for (;;) {
      if (performance.now() - breathedMs > BREATHE_EVERY_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        breathedMs = performance.now();
      }
      if (job !== this.#job) return;
      const { done, value } = iterator.next();
      if (done) return;
      if (value) onResult(value);
    }
  }
}
