// A tile's streets are merged and simplified, so most junctions are no longer points of them. They
// are put back where two lines of one storey cross, and where a line ends on another.
import Flatbush from 'flatbush';
import type { Point } from '../geometry/plane.ts';

export interface Line {
  points: Point[];
  /** Lines of different storeys cross without meeting: a road, a bridge, a tunnel. */
  storey: string;
  isRoad: boolean;
  /** A road's tunnel or bridge of unknown layer. Two that cross are seldom on the same one. */
  isUnlayered?: boolean;
}

/** A point of a line. Lines that meet share the object. */
export interface Joint {
  at: Point;
}

interface Segment {
  line: number;
  storey: string;
  isRoad: boolean;
  isUnlayered?: boolean;
  from: Joint;
  to: Joint;
  splits: { share: number; joint: Joint }[];
}

/** Nearer than this to a point of a line, in units, a junction is at that point. */
const SAME_POINT = 0.75;

/** The joints of each line in order. `tolerance` is how far simplifying may have moved a line. */
export function restoreJunctions(lines: Line[], tolerance: number): Joint[][] {
  const chains = lines.map(({ points, storey, isRoad, isUnlayered }, line) => {
    const joints = points.map((at): Joint => ({ at }));
    return joints.slice(1).map((to, i): Segment => ({
      line,
      storey,
      isRoad,
      isUnlayered,
      from: joints[i]!,
      to,
      splits: [],
    }));
  });
  const segments = chains.flat();
  if (segments.length === 0) return lines.map(() => []);
  const index = new Flatbush(segments.length);
  for (const segment of segments) index.add(...boxOf(segment, 0));
  index.finish();

  const joints = new Joints();
  segments.forEach((segment, at) => {
    for (const other of index.search(...boxOf(segment, 0), (found) => found > at)) {
      const crossed = segments[other]!;
      const mayPass = segment.isUnlayered && crossed.isUnlayered;
      if (crossed.storey === segment.storey) joints.cross(segment, crossed, mayPass);
    }
  });
  for (const chain of chains.filter(({ length }) => length > 0)) {
    for (const [end, own] of [
      [chain[0]!.from, chain[0]!],
      [chain.at(-1)!.to, chain.at(-1)!],
    ] as const) {
      const near = index.search(...boxOf({ from: end, to: end }, tolerance));
      const others = near.sort((a, b) => a - b).map((at) => segments[at]!);
      const isEnd = (joint: Joint, { line }: Segment) =>
        joint === chains[line]![0]!.from || joint === chains[line]!.at(-1)!.to;
      joints.land(end, own, others, tolerance, isEnd);
    }
  }
  return chains.map((chain) => joints.along(chain));
}

/** Which joints are one, as a union-find. */
class Joints {
  readonly #mergedInto = new Map<Joint, Joint>();

  /** Lines that `mayPass` each other meet only where one of them still has a point. */
  cross(a: Segment, b: Segment, mayPass = false): void {
    if (a.to === b.from) return;
    const [aX, aY, bX, bY] = [...runOf(a), ...runOf(b)];
    const across = aX * bY - aY * bX;
    if (across === 0) return;
    const [toX, toY] = [b.from.at[0] - a.from.at[0], b.from.at[1] - a.from.at[1]];
    const shareA = (toX * bY - toY * bX) / across;
    const shareB = (toX * aY - toY * aX) / across;
    if (shareA < 0 || shareA > 1 || shareB < 0 || shareB > 1) return;
    const at = pointOn(a, shareA);
    const ends = [a.from, a.to, b.from, b.to];
    if (mayPass && ends.every((end) => distanceBetween(end.at, at) > 2 * SAME_POINT)) return;
    this.#merge(this.#jointOn(a, shareA), this.#jointOn(b, shareB));
  }

  /**
   * Joins the end of a line to those that pass within `tolerance`. The middle of a line on another
   * storey counts only if nothing else does: a street that ends under a bridge stays under it.
   */
  land(
    end: Joint,
    own: Segment,
    others: Segment[],
    tolerance: number,
    isEnd: (joint: Joint, segment: Segment) => boolean,
  ): void {
    const landings = others.flatMap((segment) => {
      const { share, away } = footOn(segment, end.at);
      const isBesideOwn = segment === own || segment.to === own.from || segment.from === own.to;
      if (away > tolerance || isBesideOwn) return [];
      const isEndToEnd = [segment.from, segment.to].some(
        (joint) => isEnd(joint, segment) && distanceBetween(joint.at, end.at) <= SAME_POINT,
      );
      return { segment, share, away, isEndToEnd };
    });
    const sure = landings.filter(
      ({ segment, isEndToEnd }) => isEndToEnd || segment.storey === own.storey,
    );
    // Neither a pavement at the mouth of a tunnel nor another tunnel below is where its road goes on.
    const goesOn = sure.some(
      ({ segment, isEndToEnd }) =>
        (segment.isRoad || !own.isRoad) && (isEndToEnd || !own.isUnlayered),
    );
    const joined = new Set<number>();
    for (const { segment, share } of (goesOn ? sure : landings).sort((a, b) => a.away - b.away)) {
      if (joined.has(segment.line)) continue;
      joined.add(segment.line);
      // The end moves, so that the street which goes through stays straight.
      this.#merge(end, this.#jointOn(segment, share));
    }
  }

  along(chain: Segment[]): Joint[] {
    const joints: Joint[] = [];
    const add = (joint: Joint) =>
      joints.at(-1) === this.#root(joint) || joints.push(this.#root(joint));
    for (const { from, splits, to } of chain) {
      add(from);
      for (const { joint } of splits.sort((a, b) => a.share - b.share)) add(joint);
      add(to);
    }
    return joints;
  }

  #jointOn(segment: Segment, share: number): Joint {
    const at = pointOn(segment, share);
    const known = [segment.from, segment.to, ...segment.splits.map(({ joint }) => joint)].find(
      (joint) => distanceBetween(joint.at, at) <= SAME_POINT,
    );
    if (known) return known;
    const joint = { at };
    segment.splits.push({ share, joint });
    return joint;
  }

  #merge(joint: Joint, into: Joint): void {
    const [from, to] = [this.#root(joint), this.#root(into)];
    if (from !== to) this.#mergedInto.set(from, to);
  }

  #root(joint: Joint): Joint {
    let root = joint;
    for (let next; (next = this.#mergedInto.get(root));) root = next;
    return root;
  }
}

type Ends = Pick<Segment, 'from' | 'to'>;

export function boxOf({ from: { at: a }, to: { at: b } }: Ends, margin: number) {
  return [
    Math.min(a[0], b[0]) - margin,
    Math.min(a[1], b[1]) - margin,
    Math.max(a[0], b[0]) + margin,
    Math.max(a[1], b[1]) + margin,
  ] as const;
}

function runOf({ from, to }: Ends): Point {
  return [to.at[0] - from.at[0], to.at[1] - from.at[1]];
}

export function pointOn(segment: Ends, share: number): Point {
  const [runX, runY] = runOf(segment);
  return [segment.from.at[0] + share * runX, segment.from.at[1] + share * runY];
}

export function footOn(segment: Ends, [x, y]: Point): { share: number; away: number } {
  const [runX, runY] = runOf(segment);
  const dot = (x - segment.from.at[0]) * runX + (y - segment.from.at[1]) * runY;
  const share = Math.max(0, Math.min(1, dot / (runX * runX + runY * runY || 1)));
  return { share, away: distanceBetween(pointOn(segment, share), [x, y]) };
}

export function distanceBetween([aX, aY]: Point, [bX, bY]: Point): number {
  return Math.sqrt((aX - bX) ** 2 + (aY - bY) ** 2);
}
