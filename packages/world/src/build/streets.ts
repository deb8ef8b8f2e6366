import { interpolate, type LatLon, round2 } from '@wayfield/trace-format';
import { lengthM, segmentsOf } from '../geometry/polygons.ts';
import { stored } from '../geometry/units.ts';
import type { Street } from '../model.ts';
import { select, type Extract, type OsmNode, type Tags } from '../osm/extract.ts';
import { isSet, lowestLevel, parseSpeedMps } from '../osm/tag-values.ts';
import { accessOf, isStreet } from './access.ts';
import { findShapes, presentRuns } from './shapes.ts';

type Placement = Pick<Street, 'level' | 'structure'>;

const MAX_ARCHWAY_M = 60;

/** `isBuiltOver` tells whether a building stands at a place. */
export function findStreets(extract: Extract, isBuiltOver: (place: LatLon) => boolean): Street[] {
  const numbers = new Map<number, number>();
  const renumber = ({ id }: OsmNode) => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return numbers.get(id) ?? 0;
  };
  return streetLines(extract).flatMap(({ id, tags, lines }) =>
    lines.map((line, piece): Street => {
      const speedLimitMps = parseSpeedMps(tags.maxspeed);
      const placement = placementOf(tags, () => isArchway(line, isBuiltOver));
      const name = (placement.level < 0 && tags['tunnel:name']) || tags.name;
      return {
        id: piece === 0 ? id : `${id}.${piece}`,
        ...(name && { name }),
        kind: tags.highway ?? 'road',
        points: line.map(stored),
        nodes: line.map(renumber),
        ...placement,
        access: accessOf(tags),
        ...(speedLimitMps && { speedLimitMps: round2(speedLimitMps) }),
      };
    }),
  );
}

/** Ways, and the edges of squares that are mapped as multipolygons. */
function streetLines(extract: Extract): { id: string; tags: Tags; lines: OsmNode[][] }[] {
  const ways = select(extract.ways, ({ tags }) => isStreet(tags)).map(([id, { tags, refs }]) => ({
    id: `w${id}`,
    tags,
    lines: presentRuns(extract, refs),
  }));
  const squares = findShapes(extract, (tags) => tags.type === 'multipolygon' && isStreet(tags)).map(
    ({ id, tags, polygons }) => {
      const lines = polygons.flat().map((ring) => [...ring, ...ring.slice(0, 1)]);
      return { id, tags, lines };
    },
  );
  return [...ways, ...squares];
}

export function placementOf(tags: Tags, looksLikeArchway = () => false): Placement {
  const level = lowestLevel(tags.level);
  const layer = lowestLevel(tags.layer) ?? 0;
  if (isSet(tags.bridge)) return { level: 0, structure: 'bridge' };
  if (level !== undefined && level < 0) return { level, structure: 'tunnel' };

  const bored = isSet(tags.tunnel) && tags.tunnel !== 'building_passage';
  const indoor = isSet(tags.indoor) || tags.highway === 'corridor';
  const roofed = indoor || isSet(tags.tunnel) || isSet(tags.covered);
  if (level === undefined) {
    // A negative layer alone only says that something else passes above.
    const sunk = layer < 0 ? bored || indoor : bored && !looksLikeArchway();
    if (sunk || tags.location === 'underground') {
      return { level: Math.min(layer, -1), structure: 'tunnel' };
    }
  }
  return { level: level ?? 0, ...(roofed && { structure: 'passage' }) };
}

/** Gateways into courtyards are often tagged as plain tunnels. */
export function isArchway(line: LatLon[], isBuiltOver: (place: LatLon) => boolean): boolean {
  const middles = segmentsOf(line).map(([from, to]) => interpolate(from, to, 0.5));
  return lengthM(line) <= MAX_ARCHWAY_M && middles.some(isBuiltOver);
}
