import { distanceM } from '@wayfield/trace-format';
import { lengthM, nestRings } from '../geometry/polygons.ts';
import {
  select,
  type Extract,
  type Multipolygon,
  type OsmNode,
  type Tags,
} from '../osm/extract.ts';

/** A closed way or a multipolygon. */
export interface Shape {
  /** Like `w123` or `r45`. */
  id: string;
  tags: Tags;
  /** None if too little of it is in the extract. */
  polygons: [OsmNode[], ...OsmNode[][]][];
  /** Those of them that are mapped as holes, of an outline that the extract lacks. */
  strayHoles?: Shape['polygons'];
}

/** A ring with ways missing is closed by a straight line only if that is short beside the rest. */
const MAX_GAP_SHARE = 0.4;

/** The areas whose tags are `wanted`. One that the extract's edge cuts is closed along the cut. */
export function findShapes(extract: Extract, wanted: (tags: Tags) => boolean): Shape[] {
  const shapes: Shape[] = [];
  const outlineWays = new Set<number>();
  for (const [id, relation] of select(extract.multipolygons)) {
    const outline = taggedOutline(extract, relation, wanted);
    // Until 2017 a multipolygon could leave its tags on its outer way.
    const bare = Object.keys(relation.tags).length === 1;
    const tags = bare && outline ? outline.tags : relation.tags;
    if (!wanted(tags)) continue;
    if (outline) outlineWays.add(outline.id);
    shapes.push({ id: `r${id}`, tags, ...assembled(extract, relation) });
  }
  for (const [id, { tags, refs }] of select(extract.ways, (way) => wanted(way.tags))) {
    if (outlineWays.has(id)) continue;
    // An open way tagged as an area lost its ends at the edge; an open street is just a street.
    if (!isClosed(refs) && tags.highway && tags.area !== 'yes') continue;
    shapes.push({ id: `w${id}`, tags, polygons: polygonsOf(extract, [refs]) });
  }
  return shapes;
}

/** Rings nest by their geometry. Roles count only where the extract lacks a part. */
function assembled(extract: Extract, { members }: Multipolygon): Omit<Shape, 'id' | 'tags'> {
  const lines = members.map(({ ref, refs }) => refs ?? extract.ways.get(ref)?.refs ?? []);
  const polygons = polygonsOf(extract, joinLines(lines));
  const isWhole = lines.every((refs) => refs.length > 0 && refs.every((id) => extract.node(id)));
  if (isWhole) return { polygons };
  const inner = new Set(lines.filter((_, at) => members[at]!.role === 'inner').flat());
  const strayHoles = polygons.filter(([outline]) => outline.every(({ id }) => inner.has(id)));
  return { polygons, strayHoles };
}

/** The way that goes round a whole multipolygon, if it is tagged as the same thing. */
function taggedOutline(extract: Extract, relation: Multipolygon, wanted: (tags: Tags) => boolean) {
  const ways = relation.members.flatMap(({ ref: id }) => {
    const way = extract.ways.get(id);
    return way ? { id, ...way } : [];
  });
  if (!ways.some(({ tags }) => wanted(tags))) return undefined;
  const [polygon, ...others] = polygonsOf(extract, ways.map(({ refs }) => refs).filter(isClosed));
  if (!polygon || others.length > 0) return undefined;
  const corners = new Set(polygon[0].map(({ id }) => id));
  return ways.find(
    ({ tags, refs }) => wanted(tags) && isClosed(refs) && refs.every((ref) => corners.has(ref)),
  );
}

function polygonsOf(extract: Extract, lines: number[][]): Shape['polygons'] {
  const rings: OsmNode[][] = [];
  for (const refs of lines) {
    const ring = presentNodes(extract, isClosed(refs) ? refs.slice(0, -1) : refs);
    if (isClosed(refs) || isNearlyClosed(ring)) rings.push(ring);
  }
  return nestRings(rings);
}

function isNearlyClosed(line: OsmNode[]): boolean {
  const [first, last] = [line[0], line.at(-1)];
  return !!first && !!last && distanceM(first, last) <= MAX_GAP_SHARE * lengthM(line);
}

function presentNodes(extract: Extract, refs: number[]): OsmNode[] {
  return refs
    .filter((ref, i) => ref !== refs[i - 1])
    .map((ref) => extract.node(ref))
    .filter((node) => node !== undefined);
}

function isClosed(refs: number[]): boolean {
  return refs.length > 2 && refs[0] === refs.at(-1);
}

/** Joins lines of node ids end to end, in either direction, as far as they go. */
export function joinLines(lines: number[][]): number[][] {
  const loose = new Set(lines.filter((line) => line.length > 1));
  const byEnd = new Map<number | undefined, number[][]>();
  for (const line of loose) {
    if (isClosed(line)) continue;
    for (const end of [line[0], line.at(-1)]) {
      if (!Number.isNaN(end)) byEnd.set(end, [...(byEnd.get(end) ?? []), line]);
    }
  }
  const extend = (chain: number[]) => {
    while (!isClosed(chain)) {
      const next = byEnd.get(chain.at(-1))?.find((line) => loose.has(line));
      if (!next) break;
      loose.delete(next);
      const onward = next[0] === chain.at(-1) ? next : next.toReversed();
      for (const ref of onward.slice(1)) chain.push(ref);
    }
    return chain;
  };
  const chains: number[][] = [];
  for (const line of loose) {
    loose.delete(line);
    chains.push(extend(extend([...line]).reverse()).reverse());
  }
  return chains;
}

/** The unbroken stretches of a line whose nodes may leave the extract and come back. */
export function presentRuns(extract: Extract, refs: number[]): OsmNode[][] {
  const runs: OsmNode[][] = [[]];
  refs.forEach((ref, i) => {
    const node = extract.node(ref);
    if (!node) runs.push([]);
    else if (ref !== refs[i - 1]) runs.at(-1)?.push(node);
  });
  return runs.filter((run) => run.length > 1);
}
