// OSM leaves it unsaid that a roundabout is one-way, and tiles do not say what is a roundabout.
// Its shape tells: a small round loop of roads, all drawn in the direction of the traffic.
import { accessOf } from '../build/access.ts';
import type { Point } from '../geometry/plane.ts';
import { distanceBetween, type Joint } from './junctions.ts';
import { boxHolds, tileBox, twiceAreaOf } from './layers.ts';
import { retagged, type Way } from './ways.ts';

const LONGEST_M = 320;
/** Area over that of a circle as long round. A square has 0.79, and a hexagon 0.91. */
const LEAST_ROUNDNESS = 0.86;
const SHARPEST_RAD = 1.15;
/** Rounding to the tile's units puts small kinks in any curve. */
const MOST_BACK_RAD = 0.5;
const LONGEST_SIDE_M = 30;
const MOST_STEPS = 400;

/** The ways again, split so that what lies on a roundabout is tagged as one. */
export function withRoundabouts(ways: Way[], unitM: number): Way[] {
  const onward = new Map<Joint, Joint[]>();
  const starts: [Joint, Joint][] = [];
  for (const { tags, joints } of ways) {
    const { drive } = accessOf(tags);
    if (drive === 'none' || drive === 'backward') continue;
    joints.slice(1).forEach((to, index) => {
      const from = joints[index]!;
      if (distanceBetween(from.at, to.at) * unitM > LONGEST_SIDE_M) return;
      if (!onward.get(from)?.push(to)) onward.set(from, [to]);
      if (drive === 'both') starts.push([from, to]);
    });
  }
  bridgeGaps(onward, LONGEST_SIDE_M / unitM);
  const nextOnLoop = new Map<Joint, Joint>();
  for (const [from, to] of starts) {
    // A loop has sides that lead south, so the others need not be tried.
    if (nextOnLoop.has(from) || !isBefore(from.at, to.at)) continue;
    const loop = loopThrough([from, to], onward, LONGEST_M / unitM) ?? [];
    loop.forEach((joint, index) => nextOnLoop.set(joint, loop[(index + 1) % loop.length]!));
  }
  const junctionOf = (from: Joint, to: Joint) =>
    nextOnLoop.get(from) === to ? 'roundabout' : undefined;
  return ways.flatMap((way) =>
    way.joints.some((joint) => nextOnLoop.has(joint)) ? retagged(way, 'junction', junctionOf) : way,
  );
}

/** tilemaker leaves out the pieces of a roundabout that lie wholly in the next tile. */
function bridgeGaps(onward: Map<Joint, Joint[]>, longest: number): void {
  const isOutside = ({ at }: Joint) => !boxHolds(tileBox(0), at);
  const reached = new Set([...onward.values()].flat().filter(isOutside));
  const starts = [...onward.keys()].filter((joint) => isOutside(joint) && !reached.has(joint));
  for (const end of [...reached].filter((joint) => !onward.has(joint))) {
    onward.set(
      end,
      starts.filter(({ at }) => distanceBetween(at, end.at) <= longest),
    );
  }
}

const isBefore = (a: Point, b: Point) => a[1] < b[1] || (a[1] === b[1] && a[0] < b[0]);

/** A search in depth along the ways that keep turning to one side. */
function loopThrough(path: Joint[], onward: Map<Joint, Joint[]>, longest: number) {
  let steps = 0;
  function closes(length: number, left: number, right: number): boolean {
    const [before, last] = [path.at(-2)!, path.at(-1)!];
    for (const next of onward.get(last) ?? []) {
      const turn = turnAt(before.at, last.at, next.at);
      const [nextLeft, nextRight] = [left + Math.max(0, turn), right + Math.max(0, -turn)];
      const nextLength = length + distanceBetween(last.at, next.at);
      if (Math.abs(turn) > SHARPEST_RAD || Math.min(nextLeft, nextRight) > MOST_BACK_RAD) continue;
      if (next === path[0] && roundnessOf(path, nextLength) >= LEAST_ROUNDNESS) return true;
      const wayHome = distanceBetween(next.at, path[0]!.at);
      if (nextLength + wayHome > longest || path.includes(next) || ++steps > MOST_STEPS) continue;
      path.push(next);
      if (closes(nextLength, nextLeft, nextRight)) return true;
      path.pop();
    }
    return false;
  }
  return closes(distanceBetween(path[0]!.at, path[1]!.at), 0, 0) ? path : undefined;
}

function turnAt([aX, aY]: Point, [bX, bY]: Point, [cX, cY]: Point): number {
  const [inX, inY, outX, outY] = [bX - aX, bY - aY, cX - bX, cY - bY];
  return Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
}

function roundnessOf(loop: Joint[], length: number): number {
  return (2 * Math.PI * Math.abs(twiceAreaOf(loop.map(({ at }) => at)))) / length ** 2;
}
