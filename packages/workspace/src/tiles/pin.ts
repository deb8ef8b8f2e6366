// Finding what a run needs of the planet: it is planned on tiles that note what they are asked for.
import { type Setup, Simulation } from '@wayfield/sim';
import { distanceM, type LatLon, moveBy } from '@wayfield/trace-format';
import {
  BeyondPin,
  type Layer,
  type Loading,
  nameInPin,
  type Pin,
  type TileSet,
  withMap,
  writePin,
} from '@wayfield/world';

/** A variant's detour goes 200 m aside, and then by street. */
const ROOM_M = 400;
/** It leaves from the straight line between two waypoints, and is looked for this share beside it. */
const LEG_ROOM_SHARE = 0.25;
const LONGEST_LEG_M = 4000;
/** A variant may graze a geofence that is this near. */
const GEOFENCE_REACH_M = 2000;
const STEP_MS = 2000;
/** A longer step is a teleport. */
const LONGEST_STEP_M = 1000;
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
] as const;

/** Tiles that remember what they gave. What `old` holds, they take from there. */
export class Pinning {
  readonly tiles: TileSet;
  readonly #files = new Map<string, Uint8Array>();
  readonly #old: Pin | undefined;

  constructor(source: TileSet, old?: Pin) {
    const noting =
      (layer: Layer, from: Pick<TileSet, 'tile'>): TileSet['tile'] =>
      async (id, signal) => {
        const name = nameInPin(layer, id);
        const bytes = await (old?.files.get(name)?.read() ?? from.tile(id, signal));
        this.#files.set(name, bytes);
        return bytes;
      };
    const heights = source.heights && {
      ...source.heights,
      tile: noting('heights', source.heights),
    };
    this.tiles = { ...source, tile: noting('tiles', source), heights };
    this.#old = old;
  }

  /** Of a setup that was resolved on these tiles. Nothing that the old pin held is lost. */
  async pin(setup: Setup, loading?: Loading) {
    const run = await withMap(() => new Simulation(setup), loading);
    for (const path of roomAround(run)) {
      await withMap(() => setup.world?.cover(path), loading).catch((error: unknown) => {
        // A pack of a pinned run has as much room as that pin.
        if (!(error instanceof BeyondPin)) throw error;
      });
    }
    for (const [name, { read }] of this.#old?.files ?? []) {
      if (!this.#files.has(name)) this.#files.set(name, await read());
    }
    return { bytes: await writePin(this.tiles, this.#files), tiles: this.#files.size, run };
  }
}

/** Paths that bound where the variants of a run may go. */
function* roomAround(run: Simulation): Generator<LatLon[]> {
  const { devices, geofences } = run.setup.scenario;
  const fences = geofences.flatMap(
    ({ lat = 0, lon = 0, radiusM = 0, polygon }) =>
      polygon ??
      CORNERS.map(([east, north]) => moveBy({ lat, lon }, east * radiusM, north * radiusM)),
  );
  for (const { id, route = [], as } of devices) {
    if (as === 'recorded') continue;
    const stretches = stretchesOf(run, id);
    for (const stretch of stretches) yield* beside(stretch, ROOM_M);
    for (const [index, to] of route.entries()) {
      const leg: [LatLon, LatLon] = [route[index - 1] ?? to, to];
      const lengthM = distanceM(...leg);
      if (lengthM <= LONGEST_LEG_M) yield* beside(leg, Math.max(ROOM_M, LEG_ROOM_SHARE * lengthM));
    }
    const way = stretches.flat();
    for (const edge of fences) {
      const isNear = way.some((place) => distanceM(place, edge) <= GEOFENCE_REACH_M);
      if (isNear) yield* beside([edge], ROOM_M);
    }
  }
}

function beside(path: LatLon[], byM: number): LatLon[][] {
  return CORNERS.map(([east, north]) =>
    path.map((place) => moveBy(place, east * byM, north * byM)),
  );
}

function stretchesOf(run: Simulation, device: string): LatLon[][] {
  const stretches: LatLon[][] = [];
  for (let timeMs = 0; timeMs < run.durationMs + STEP_MS; timeMs += STEP_MS) {
    const place = run.poseAt(device, timeMs);
    const last = stretches.at(-1)?.at(-1);
    const stepM = last ? distanceM(last, place) : Infinity;
    if (stepM > LONGEST_STEP_M) stretches.push([place]);
    else if (stepM > ROOM_M / 10) stretches.at(-1)!.push(place);
  }
  return stretches;
}
