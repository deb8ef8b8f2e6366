// Satellite fixes among the buildings of tiles, against the same among those of their extract.
import { distanceM } from '@wayfield/trace-format';
import { Earth, withMap, type World } from '@wayfield/world';
import { median, type Row } from '../bench/harness.ts';
import { CENTRES } from '../bench/long-walk.ts';
import { fixErrors, simulate } from '../packages/sim/src/test-support/runs.ts';
import { withoutBuildings } from './signals/figures.ts';
import { CITIES, type City, extractOf, tilesOf, type Trip, tripsIn } from './tile-trips.ts';

const WALKS = 20;
/** Most of Vancouver is houses, which hardly change a fix. So its walks begin downtown. */
const DOWNTOWN_M = 1000;
const DRAWN = { monaco: WALKS, vancouver: 500 };
const FIRST_MS = 300_000;
const WITHIN = 0.25;
const EMIT = { sky: false, wifi: false, cell: false, link: false };

export default async function (): Promise<Row[]> {
  const rows: Row[] = [];
  for (const city of Object.keys(CITIES) as City[]) {
    const extract = await extractOf(city);
    const trips = tripsIn(extract, 'walk', DRAWN[city])
      .filter(({ from }) => city !== 'vancouver' || distanceM(from, CENTRES[city]) < DOWNTOWN_M)
      .slice(0, WALKS);
    const tilesM = await medianErrorM(new Earth(await tilesOf(city)), trips);
    const extractM = await medianErrorM(extract, trips);
    const openM = await medianErrorM(withoutBuildings(extract), trips);
    const [tiles, own, open] = [tilesM, extractM, openM].map((errorM) => `${errorM.toFixed(2)} m`);
    rows.push({
      check: `${city}: median fix error in the first ${FIRST_MS / 60_000} minutes of ${trips.length} walks, tiles against the extract`,
      measured: `${(tilesM / extractM).toFixed(2)}x (${tiles}, ${own}; ${open} with no buildings)`,
      target: `within ${100 * WITHIN}%`,
      met: Math.abs(tilesM / extractM - 1) <= WITHIN,
    });
  }
  return rows;
}

async function medianErrorM(world: World, trips: Trip[]): Promise<number> {
  const errorsM: number[] = [];
  for (const [seed, { from, to }] of trips.entries()) {
    const run = await withMap(() => simulate({ route: [from, to], emit: EMIT }, { world, seed }));
    const events = run.cursorAt(0).advanceTo(FIRST_MS);
    errorsM.push(...fixErrors([...events]).map(({ errorM }) => errorM));
  }
  return median(errorsM);
}
