import { devicesOf, type Neighbours, type Setup, Simulation } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import { FileWorld, isSurveyed, stampOf, surveyedOnly, type World } from '@wayfield/world';
import type { Playable } from '../playable.ts';
import { recordsAny, withPlayedTracks } from './played-tracks.ts';
import { ownFileOf, surroundingsOf, trimWorld, withFile, WORLD_IS_CUT } from './trim-world.ts';
import type { Contents } from './trim.ts';

const STEP_MS = 1000;
/** No transmitter but a cell is heard from further, and no measurement counts. */
const SURVEY_KEPT_M = 500;

/** A run from start to end, without what its recordings hold besides. */
export async function wholeRun(
  setup: Setup,
  run: Playable,
  neighbours: Pick<Neighbours, 'read'>,
): Promise<Contents> {
  const played = withPlayedTracks(setup);
  const { world, notices = [] } = await discreetWorld(setup, neighbours);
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
      notices: [...run.notices, ...notices],
    },
  };
}

/** The world, without what shows where a recording or a survey went and the run does not. */
async function discreetWorld(
  setup: Setup,
  neighbours: Pick<Neighbours, 'read'>,
): Promise<{ world?: World; notices?: string[] }> {
  const { world, scenario } = setup;
  const hasTrack = scenario.devices.some(({ track }) => track !== undefined);
  const file = await ownFileOf(world);
  if (!world || !file) return { world };
  if (!hasTrack && !isSurveyed(file.data)) return { world };
  const path = placesVisited(new Simulation(setup));
  const { isNear } = surroundingsOf(path);
  const isTelling = (place: LatLon) => file.contains(place) && !isNear(place);
  if (await recordsAny(scenario.devices, neighbours, isTelling)) {
    const notices = [`${WORLD_IS_CUT} The whole would show what is not played.`];
    return { world: trimWorld(world, path), notices };
  }
  if (!isSurveyed(file.data)) return { world };
  const pruned = new FileWorld(surveyedOnly(file.data, surroundingsOf(path, SURVEY_KEPT_M).isNear));
  if (pruned.hash === file.hash) return { world };
  return {
    world: withFile(world, pruned),
    notices: [`The survey is cut to ${SURVEY_KEPT_M} m around the run.`],
  };
}

function placesVisited(simulation: Simulation): LatLon[] {
  const length = Math.floor(simulation.durationMs / STEP_MS) + 1;
  return devicesOf(simulation.setup.scenario).flatMap(({ id }) =>
    Array.from({ length }, (_, step) => simulation.poseAt(id, step * STEP_MS)),
  );
}
