import { parseScenario, planRoute, transformScenario } from '@wayfield/sim';
import { distanceM, InputError, type LatLon, moveAlong } from '@wayfield/trace-format';
import {
  boundsAround,
  Earth,
  keyOf,
  type Mode,
  ringsContain,
  segmentsOf,
  SpatialIndex,
  uniform,
  withMap,
  type World,
} from '@wayfield/world';
import type { Row } from '../bench/harness.ts';
import { sampled } from '../packages/sim/src/transform/shapes.ts';
import { footOf } from '../packages/world/src/geometry/foot.ts';
import { extractOf, tilesOf } from './tile-trips.ts';

/** The search was tuned on seeds 1 and 2 only. */
const SEED = Number(process.env.SEED ?? 3);
const LOOPS = Number(process.env.LOOPS ?? 9);
const ONLY = process.env.TOWN;
const LOOP_M = 5000;
const MODES: Mode[] = ['walk', 'bike', 'drive'];
const ON_STREET_M = 2;
/** Loops are drawn round these, and starts within so far of them. */
const TOWNS = {
  paris: { lat: 48.879, lon: 2.34, withinM: 800 },
  monaco: { lat: 43.7365, lon: 7.4205, withinM: 500 },
  vancouver: { lat: 49.255, lon: -123.12, withinM: 2500 },
};
type Town = keyof typeof TOWNS;

const draw = (...names: (string | number)[]) => uniform(keyOf(SEED, ...names.map(String)));
const somewhereIn = (town: Town, ...names: (string | number)[]) =>
  moveAlong(TOWNS[town], 360 * draw('way', ...names), TOWNS[town].withinM * draw('far', ...names));

const refused = (error: unknown) => {
  if (error instanceof InputError) return undefined;
  throw error;
};

/** Four to eight corners of an uneven ring, sized until the way by street is 5 km within 5%. */
async function loopIn(town: Town, world: World, index: number) {
  for (let attempt = 0; ; attempt++) {
    const middle = somewhereIn(town, 'loop', index, attempt);
    const count = 4 + Math.floor(5 * draw('corners', index));
    for (let radiusM = 650, tries = 0; tries < 4; tries++) {
      const corners = Array.from({ length: count }, (_, i) =>
        moveAlong(middle, (360 * i) / count, radiusM * (0.6 + 0.8 * draw('corner', index, i))),
      );
      const device = {
        id: 'phone',
        mode: MODES[index % MODES.length],
        route: [...corners, corners[0]],
      };
      const scenario = parseScenario({
        format: 'wayfield-scenario',
        version: 1,
        devices: [device],
      });
      const plan = await withMap(() => planRoute(scenario.devices[0]!, world)).catch(refused);
      if (!plan) break;
      if (Math.abs(plan.lengthM / LOOP_M - 1) < 0.05) return { scenario, world, plan };
      radiusM *= LOOP_M / plan.lengthM;
    }
  }
}

function farthestFromStreetM(way: LatLon[], world: World): number {
  const { streets, areas } = world.within(boundsAround(way, 500));
  const pieces = streets.flatMap(({ points }) => segmentsOf(points));
  // Walkers cross a square as they like.
  const isOffSquares = (place: LatLon) =>
    !areas.some(({ kind, polygon }) => kind === 'square' && ringsContain(polygon, place));
  const index = new SpatialIndex(pieces, (ends) => ends);
  const awayM = (place: LatLon) =>
    Math.min(...index.within(place, 50).map((ends) => footOf(place, ...ends).awayM));
  return Math.max(...sampled(way, 500).filter(isOffSquares).map(awayM));
}

export default async function (): Promise<Row[]> {
  const tiles = async (town: Town) => [town, new Earth(await tilesOf(town))] as const;
  const [paris, monaco, vancouver] = [
    await tiles('paris'),
    await tiles('monaco'),
    await tiles('vancouver'),
  ];
  const file = ['monaco', await extractOf('monaco')] as const;
  const rows: Row[] = [];
  for (const [town, world] of [paris, monaco, vancouver, file]) {
    if (ONLY && town !== ONLY) continue;
    const [errors, timesMs]: [number[], number[]] = [[], []];
    let [good, farthestM] = [0, 0];
    for (let index = 0; index < LOOPS; index++) {
      const [home, homeWorld] =
        town === 'vancouver' || (town === 'monaco' && index % 2) ? paris : vancouver;
      const { plan, ...setup } = await loopIn(home, homeWorld, index);
      let start: LatLon | undefined;
      for (let attempt = 0; !start; attempt++) {
        const place = { ...somewhereIn(town, 'start', index, attempt), level: 0 };
        start = await withMap(() => world.snap(place, 'drive')).catch(refused);
      }
      const beganMs = performance.now();
      const moved = await transformScenario(setup, { moveTo: { ...start, world } }).catch(
        (error: unknown) => {
          console.error(`Loop ${index} to ${town}: ${String(error)}`);
          return refused(error);
        },
      );
      timesMs.push(performance.now() - beganMs);
      if (!moved) continue;
      const { legs, lengthM } = await withMap(() =>
        planRoute(moved.setup.scenario.devices[0]!, world),
      );
      const way = legs.flat();
      const awayM = await withMap(() => farthestFromStreetM(way, world));
      farthestM = Math.max(farthestM, awayM);
      errors.push(Math.abs(lengthM / plan.lengthM - 1));
      const isLoop = distanceM(way[0]!, way.at(-1)!) < 1 && distanceM(way[0]!, start) < 30;
      if (errors.at(-1)! <= 0.15 && awayM <= ON_STREET_M && isLoop) good++;
    }
    const medianS = timesMs.sort((a, b) => a - b)[LOOPS >> 1]! / 1000;
    rows.push({
      check: `5 km loops moved to ${town} (${world.version ? 'tiles' : 'world file'}): on streets, within 15% of their length`,
      measured: `${good} of ${LOOPS}; ${LOOPS - errors.length} refused; at most ${(100 * Math.max(...errors)).toFixed(1)}% and ${farthestM.toFixed(1)} m off; median ${medianS.toFixed(1)} s`,
      target: 'all',
      met: good === LOOPS,
    });
  }
  return rows;
}
