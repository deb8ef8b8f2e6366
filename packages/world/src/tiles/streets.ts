import type { LatLon } from '@wayfield/trace-format';
import { accessOf, isStreet } from '../build/access.ts';
import { isArchway, placementOf } from '../build/streets.ts';
import { clipLine } from '../geometry/clip.ts';
import type { Point } from '../geometry/plane.ts';
import type { Street } from '../model.ts';
import type { Tags } from '../osm/extract.ts';
import { type Joint, restoreJunctions } from './junctions.ts';
import { boxHolds, EXTENT, type Feature, type Layers, type Properties, tileBox } from './layers.ts';
import { withKindsOfPath } from './paths.ts';
import { withRoundabouts } from './roundabouts.ts';
import { Border, cutAtSeams } from './seams.ts';
import { DETAIL_ZOOM, type TileId, tileSideM } from './tile.ts';
import type { Way } from './ways.ts';

/** In units: simplifying moves a line by up to one, and rounding moves it and the end by a half. */
const TOLERANCE = 2;
/** Lower zooms drop short pieces, such as slip roads and bridges, and leave gaps. */
const COARSE_TOLERANCE = 9;
/** Of the buffer, this many units are read: what Planetiler keeps. */
const BUFFER = 64;
/** Some makers keep every lane at this zoom, which only makes it slow. */
const MAIN_ROADS_ZOOM = 12;
const MAIN_ROADS = /^(motorway|trunk|primary|secondary|tertiary)/;
const NODES_PER_TILE = 2 ** 22;

/** Tiles have no speed limits. Other roads are driven at the pace of a town. */
const USUAL_LIMITS_MPS: Partial<Record<string, number>> = { motorway: 27.78, trunk: 19.44 };
const KINDS: Partial<Record<string, string>> = {
  minor: 'residential',
  bridge: '',
  pier: 'footway',
};
const COARSE = { oneway: 'no', brunnel: undefined, level: undefined, indoor: undefined };

export interface TileStreets {
  streets: Street[];
  /** The nodes that cutting made. They lie on a straight line, and are no part of a route. */
  cutNodes: Set<number>;
  border: Border;
}

/** The OSM `highway` that a class stands for, if it is a street. */
export function kindOfStreet({ class: own, subclass, ramp }: Properties): string | undefined {
  const kind = own === 'path' ? String(subclass ?? own) : (KINDS[`${own}`] ?? `${own}`);
  const highway = ramp && own !== 'path' ? `${kind}_link` : kind;
  return isStreet({ highway }) ? highway : undefined;
}

/**
 * Below the zoom that has every street, they serve only to find which way a long trip goes, so all
 * that cross there meet, and may be driven both ways.
 */
export function streetsOf(layers: Layers, isBuiltOver: (place: LatLon) => boolean): TileStreets {
  const isDetailed = layers.id.z >= DETAIL_ZOOM;
  const unitM = tileSideM(layers.id) / EXTENT;
  const buffer = tileBox(BUFFER);
  const features = linesOf(layers);
  const lines = features.flatMap(({ properties, shape }) => {
    const tags = tagsOf(isDetailed ? properties : { ...properties, ...COARSE });
    if (!tags || (layers.id.z <= MAIN_ROADS_ZOOM && !MAIN_ROADS.test(tags.highway!))) return [];
    const storey = storeyOf(tags);
    // Tiles call a gateway into a courtyard a tunnel too.
    if (tags.tunnel && !tags.layer && isArchway(shape.map(layers.placeOf), isBuiltOver))
      tags.tunnel = 'building_passage';
    const isInside = shape.every((point) => boxHolds(buffer, point));
    return (isInside ? [shape] : clipLine(shape, buffer)).map((points) => ({
      points,
      storey,
      tags,
    }));
  });
  const joints = restoreJunctions(lines, isDetailed ? TOLERANCE : COARSE_TOLERANCE);
  const whole = lines.map(({ tags }, index): Way => ({ tags, joints: joints[index]! }));
  const isVague = features.some(
    ({ properties }) => properties.class === 'path' && !properties.subclass,
  );
  const known = isVague ? withKindsOfPath(whole, layers) : whole;
  const { ways, cuts } = cutAtSeams(isDetailed ? withRoundabouts(known, unitM) : known);

  const { id, placeOf } = layers;
  const firstNode = firstNodeOf(id);
  const nodes = new Map<Joint, number>();
  const nodeOf = (joint: Joint) => {
    if (!nodes.has(joint)) nodes.set(joint, firstNode + nodes.size);
    return nodes.get(joint)!;
  };
  const streets = ways.map(({ tags, joints: along }, index): Street => {
    const speedLimitMps = USUAL_LIMITS_MPS[tags.highway!];
    return {
      id: `t${id.x}/${id.y}/${index}`,
      kind: tags.highway!,
      points: along.map(({ at }) => placeOf(at)),
      nodes: along.map(nodeOf),
      ...placementOf(tags),
      access: accessOf(tags),
      ...(speedLimitMps && { speedLimitMps }),
    };
  });
  const points = [...nodes.keys()].map(({ at }) => at);
  const border = new Border(id, streets, (node) => points[node - firstNode]!);
  return { streets, cutNodes: new Set(cuts.map(nodeOf)), border };
}

/** Streets, and the edges of squares. Where the buffer cuts a square is beyond the seams. */
function linesOf(layers: Layers): Feature<Point[]>[] {
  const edges = layers
    .polygons('transportation')
    .filter(({ properties }) => properties.class === 'path')
    .flatMap(({ properties, shape }) => shape.map((ring) => ({ properties, shape: ring })));
  return [...layers.lines('transportation'), ...edges];
}

function tagsOf(properties: Properties): Tags | undefined {
  const highway = kindOfStreet(properties);
  if (!highway) return undefined;
  const tags: Tags = { highway };
  for (const key of ['access', 'foot', 'bicycle', 'service', 'layer', 'level', 'indoor']) {
    if (properties[key] !== undefined) tags[key] = String(properties[key]);
  }
  // Some makers write 0 wherever the map says nothing, and a motorway is one-way unless it does.
  const { oneway, brunnel } = properties;
  if (oneway) tags.oneway = String(oneway);
  if (brunnel === 'bridge' || brunnel === 'tunnel') tags[brunnel] = 'yes';
  return tags;
}

function storeyOf(tags: Tags): string {
  const { level, structure } = placementOf(tags);
  return structure === 'bridge' ? `bridge ${tags.layer ?? 1}` : `level ${level}`;
}

/** No two tiles of one zoom share a node. */
function firstNodeOf({ z, x, y }: TileId): number {
  return (y * 2 ** z + x) * NODES_PER_TILE;
}
