import { withFindings } from '@wayfield/sim';
import { distanceM } from '@wayfield/trace-format';
import {
  type Cell,
  SurveyReader,
  type Measurement,
  transmitterId,
  FileWorld,
} from '@wayfield/world';
import { antennaAt } from '../../packages/sim/src/antenna.ts';
import { CellSites } from '../../packages/sim/src/radio/cell-sites.ts';
import { rootMeanSquare } from '../signals/figures.ts';

export interface Miss {
  /** From the nearest fitted measurement of the same cell. */
  awayM: number;
  modelDb: number;
  replayDb: number;
}

export async function findingsIn(world: FileWorld, tables: (string | Buffer)[]) {
  const reader = new SurveyReader(world.data);
  for (const table of tables) await reader.read([Buffer.from(table)]);
  return reader.finish();
}

export async function surveyed(world: FileWorld, tables: (string | Buffer)[]): Promise<FileWorld> {
  return new FileWorld((await withFindings(world, await findingsIn(world, tables))).data);
}

/** How far one fitted cell is from measurements that it was not fitted to, with and without replay. */
export function missesOf(
  cell: Cell,
  world: FileWorld,
  scored: Measurement[],
  shadowed = false,
): Miss[] {
  const fitted = world.data.measurements![transmitterId(cell)]!;
  // A copy is not the world's own transmitter, so nothing is replayed for it.
  const [model, replay] = [{ ...cell }, cell].map((each) => new CellSites([each], world));
  return scored.map((measurement) => {
    const antenna = antennaAt(measurement, world);
    const missDb = (sites: CellSites) =>
      sites.levels(antenna, { shadowed })[0]!.dbm - measurement.signalDbm;
    const awayM = Math.min(...fitted.map((each) => distanceM(each, measurement)));
    return { awayM, modelDb: missDb(model!), replayDb: missDb(replay!) };
  });
}

export function errorsDb(misses: Miss[]) {
  return {
    modelDb: rootMeanSquare(misses.map(({ modelDb }) => modelDb)),
    replayDb: rootMeanSquare(misses.map(({ replayDb }) => replayDb)),
  };
}
