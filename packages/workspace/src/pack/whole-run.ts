import { devicesOf, type Neighbours, type Setup, Simulation } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import { FileWorld, type World } from '@wayfield/world';
import type { Playable } from '../playable.ts';
import { recordsAny, withPlayedTracks } from './played-tracks.ts';
import { isOwn, stampOf, surroundingsOf, trimWorld, WORLD_IS_CUT } from './trim-world.ts';
import type { Contents } from './trim.ts';

const STEP_MS = 1000;

/** A run from start to end, without what its recordings hold besides. */
export async function wholeRun(
  setup: Setup,
  run: Playable,
  neighbours: Neighbours,
): Promise<Contents> {
  const played = withPlayedTracks(setup);
  const world = await discreetWorld(setup, neighbours);
  if (world === setup.world) return { ...played, run };
  return {
    ...played,
    setup: { ...played.setup, world },
    run: {
      header: { ...run.header, world: world && stampOf(world) },
      durationMs: run.durationMs,
      timeZone: run.timeZone,
      cursorAt: (timeMs) => run.cursorAt(timeMs),
      events: (devices) => run.events(devices),
      notices: [...run.notices, `${WORLD_IS_CUT} The whole would show what is not played.`],
    },
  };
}

/** The world, cut if it reaches where a recording went and the run does not. */
async function discreetWorld(setup: Setup, neighbours: Neighbours): Promise<World | undefined> {
  const { world, scenario } = setup;
  const hasTrack = scenario.devices.some(({ track }) => track !== undefined);
  if (!(world instanceof FileWorld) || !hasTrack || !(await isOwn(world))) return world;
  const path = placesVisited(new Simulation(setup));
  const { isNear } = surroundingsOf(path);
  const isTelling = (place: LatLon) => world.contains(place) && !isNear(place);
  const tells = await recordsAny(scenario.devices, neighbours, isTelling);
  return tells ? trimWorld(world, path) : world;
}

function placesVisited(simulation: Simulation): LatLon[] {
  const length = Math.floor(simulation.durationMs / STEP_MS) + 1;
  return devicesOf(simulation.setup.scenario).flatMap(({ id }) =>
    Array.from({ length }, (_, step) => simulation.poseAt(id, step * STEP_MS)),
  );
}
