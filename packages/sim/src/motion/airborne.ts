// Whether a track's heights count. On the ground they are often wrong by a hundred metres, and so is
// the ground of a world with no terrain. So a stretch is lifted only if it behaves like a flight.

import { distanceM } from '@wayfield/trace-format';
import type { Mode, World } from '@wayfield/world';
import { coverWhereLow } from './flights.ts';
import { floorAltitudeM } from './pose.ts';
import type { TimedPoint } from './track.ts';

/** Below this a track is on the ground, unless its mode is `fly`. */
const CLEAR_M = 20;
/** No road or railway is this high at this speed. */
const BEYOND_ROADS = [
  { altitudeM: 6000, speedMps: 10 },
  { altitudeM: 2000, speedMps: 55 },
  { altitudeM: 500, speedMps: 100 },
];
const RUNNING_MPS = 4;
/** No altitude is so far wrong, where the world knows its ground. */
const BEYOND_ERROR_M = 500;
/** A noisy track on a street strays into buildings too, but seldom this deep this often. */
const OVER_ROOFS = { heightM: 40, depthM: 4, share: 0.12 };
/** A pilot holds a height or a rate of climb, where the ground rises and falls. */
const HELD = { withinM: 2, share: 0.7 };
/** A mountain road climbs steadily too, but is never this steep. */
const STEEPEST_ROAD = 1 / 4;
/** A wrong altitude comes by a jump or a drift, not by a steady rise. */
const TAKE_OFF = { heightM: 40, slowestMps: 1, fastestMps: 12, points: 4 };
const MOST_SAMPLES = 200;

/** The height above the ground of each point that is in the air, and 0 for the others. */
export function heightsFlownM(points: TimedPoint[], world?: World, mode?: Mode): Float64Array {
  const isBeyondRoads = ({ altitudeM = 0 }: TimedPoint, index: number) =>
    BEYOND_ROADS.some(
      (least) => altitudeM > least.altitudeM && speedAroundMps(points, index) > least.speedMps,
    );
  // These are known to fly without a look at the map, which on earth would be fetched.
  const sureM = points.map((point, index) => (isBeyondRoads(point, index) ? point.altitudeM! : 0));
  coverWhereLow(points, sureM, world);
  const heightsM = Float64Array.from(points, ({ lat, lon, level = 0, altitudeM }, index) =>
    altitudeM === undefined
      ? 0
      : sureM[index] || Math.max(0, altitudeM - floorAltitudeM({ lat, lon, level }, world)),
  );
  if (mode === 'fly') return heightsM;

  function isFlown(from: number, to: number): boolean {
    if (sureM.slice(from, to).some(Boolean) || takesOff(points, from, to)) return true;
    const step = Math.ceil((to - from) / MOST_SAMPLES);
    const samples = Array.from(
      { length: Math.ceil((to - from) / step) },
      (_, i) => from + i * step,
    );
    const fast = samples.filter((index) => speedAroundMps(points, index) > RUNNING_MPS);
    const shareOf = (test: (point: TimedPoint, heightM: number, map: World) => boolean) =>
      fast.filter((at) => world?.contains(points[at]!) && test(points[at]!, heightsM[at]!, world))
        .length / fast.length;
    if (fast.length <= samples.length / 3) return false;
    if (shareOf(isBeyondError) > 0.5) return true;
    // A ground track that was moved here crosses buildings too, at the heights of its old place.
    const isPiloted =
      from > 0 ? risesSteeply(points, heightsM, from) : isHeld(samples.map((at) => points[at]!));
    return isPiloted && shareOf(isOverRoof) > OVER_ROOFS.share;
  }

  for (let from = 0, to = 0; from < points.length; from = ++to) {
    while (heightsM[to]! > CLEAR_M) to++;
    if (to > from && !isFlown(from, to)) heightsM.fill(0, from, to);
    if (to < points.length) heightsM[to] = 0;
  }
  return heightsM;
}

/** Over several points, so that one stray fix is no speed. */
function speedAroundMps(points: TimedPoint[], index: number): number {
  const [from, to] = [points[Math.max(0, index - 5)]!, points[index + 5] ?? points.at(-1)!];
  return (1000 * distanceM(from, to)) / (to.timeMs - from.timeMs || Infinity);
}

/** Whether the stretch begins with a steady rise from the ground. */
function takesOff(points: TimedPoint[], from: number, to: number): boolean {
  const ground = points[from - 1];
  for (let index = from; ground?.altitudeM !== undefined && index < to; index++) {
    const [before, now] = [points[index - 1]!, points[index]!];
    const riseM = now.altitudeM! - before.altitudeM!;
    const riseMps = (1000 * riseM) / (now.timeMs - before.timeMs);
    const isSteep = riseM > STEEPEST_ROAD * distanceM(before, now);
    if (!(isSteep && riseMps >= TAKE_OFF.slowestMps && riseMps <= TAKE_OFF.fastestMps)) break;
    const isHigh = now.altitudeM! - ground.altitudeM >= TAKE_OFF.heightM - CLEAR_M;
    if (isHigh && index - from + 1 >= TAKE_OFF.points) return true;
  }
  return false;
}

/** Whether it comes from the ground to above the roofs more steeply than up a hill. */
function risesSteeply(points: TimedPoint[], heightsM: Float64Array, from: number): boolean {
  let alongM = 0;
  for (let index = from; heightsM[index]! > CLEAR_M; index++) {
    alongM += distanceM(points[index - 1]!, points[index]!);
    if (heightsM[index]! <= OVER_ROOFS.heightM) continue;
    return heightsM[index]! - CLEAR_M > STEEPEST_ROAD * alongM;
  }
  return false;
}

/** Whether most altitudes are midway between those a sixth of the stretch before and after. */
function isHeld(points: TimedPoint[]): boolean {
  const reach = Math.floor(points.length / 6);
  const inner = points.slice(reach, points.length - reach);
  const held = inner.filter(({ altitudeM }, index) => {
    const midwayM = (points[index]!.altitudeM! + points[index + 2 * reach]!.altitudeM!) / 2;
    return Math.abs(altitudeM! - midwayM) <= HELD.withinM;
  });
  return held.length >= HELD.share * inner.length;
}

/** A world that does not know its ground has it at sea level. */
function isBeyondError({ lat, lon }: TimedPoint, heightM: number, world: World): boolean {
  return heightM > BEYOND_ERROR_M && world.groundM({ lat, lon }) !== 0;
}

function isOverRoof({ lat, lon }: TimedPoint, heightM: number, world: World): boolean {
  if (heightM <= OVER_ROOFS.heightM) return false;
  return world.viewFrom({ lat, lon }, world.groundM({ lat, lon }) + 1).depthM > OVER_ROOFS.depthM;
}
