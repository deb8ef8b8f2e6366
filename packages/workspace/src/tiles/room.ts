import { type Setup, Simulation } from '@wayfield/sim';
import { distanceM, type LatLon, moveBy } from '@wayfield/trace-format';
import { BeyondPin, Earth, type Loading, withMap } from '@wayfield/world';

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

/** Plans a run, and loads the map as far as its variants may stray. */
export async function runWithRoom(setup: Setup, loading?: Loading): Promise<Simulation> {
  const run = await withMap(() => new Simulation(setup), loading);
  const { world } = setup;
  for (const path of world instanceof Earth ? roomAround(run) : []) {
    await withMap(() => world?.cover(path), loading).catch((error: unknown) => {
      // A scenario that was edited within its pin has only as much room as is left.
      if (!(error instanceof BeyondPin)) throw error;
    });
  }
  return run;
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
