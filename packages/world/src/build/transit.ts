// Rails and ferry lines. They are kept as streets are, in a list of their own.
import { distanceM, type LatLon, round2 } from '@wayfield/trace-format';
import { lengthM } from '../geometry/polygons.ts';
import { SpatialIndex } from '../geometry/spatial-index.ts';
import { stored } from '../geometry/units.ts';
import { RAILS, type Street } from '../model.ts';
import { type Extract, type OsmNode, select, type Tags } from '../osm/extract.ts';
import { parseDurationS, parseSpeedMps } from '../osm/tag-values.ts';
import { admittedBy } from './access.ts';
import { presentRuns } from './shapes.ts';
import { placementOf } from './streets.ts';

/** Some 11 knots, for a ferry that does not say how long it takes. */
const FERRY_MPS = 5.5;
const FERRY_RANGE_MPS = [0.5, 25] as const;
/** Where the map has no limit. Other lines go at the pace of a train. */
const USUAL_MPS: Partial<Record<string, number>> = { tram: 11, funicular: 4 };
/** A ferry often ends on a pier, which is no street. */
const LONGEST_GANGWAY_M = 250;
const CLOSED: Street['access'] = { walk: 'none', bike: 'none', drive: 'none' };

export function transitKindOf({ railway = '', route }: Tags): string | undefined {
  if (route === 'ferry') return 'ferry';
  return RAILS.includes(railway) ? railway : undefined;
}

/** All but where it lies. A ferry is in no tunnel, and goes at its own pace. */
export function transitOf(tags: Tags, wholeM?: number): Omit<Street, 'id' | 'points' | 'nodes'> {
  const kind = transitKindOf(tags)!;
  const name = tags.name && { name: tags.name };
  if (kind !== 'ferry') {
    const limitMps = parseSpeedMps(tags.maxspeed) ?? USUAL_MPS[kind];
    const limit = limitMps && { speedLimitMps: round2(limitMps) };
    return { ...name, kind, ...placementOf(tags), access: CLOSED, ...limit };
  }
  // A ferry that says only whom it takes on foot or by bicycle takes no cars.
  const takesCars = !['foot', 'bicycle'].some((key) => tags[key] && tags[key] !== 'no');
  const way = (isAdmitted: boolean) => (isAdmitted ? 'both' : 'none');
  const access: Street['access'] = {
    walk: way(admittedBy(tags, 'walk', true)),
    bike: way(admittedBy(tags, 'bike', tags.foot !== 'no')),
    drive: way(admittedBy(tags, 'drive', takesCars && tags.ferry !== 'footway')),
  };
  const statedMps = (wholeM ?? NaN) / (parseDurationS(tags.duration) ?? NaN);
  const isPlausible = statedMps >= FERRY_RANGE_MPS[0] && statedMps <= FERRY_RANGE_MPS[1];
  return {
    ...name,
    kind,
    level: 0,
    access,
    speedLimitMps: isPlausible ? round2(statedMps) : FERRY_MPS,
  };
}

export function findTransit(extract: Extract, numberOf: (node: OsmNode) => number): Street[] {
  return select(extract.ways, ({ tags }) => transitKindOf(tags) !== undefined).flatMap(
    ([id, { tags, refs }]) =>
      presentRuns(extract, refs).map((line, piece): Street => ({
        id: piece === 0 ? `w${id}` : `w${id}.${piece}`,
        points: line.map(stored),
        nodes: line.map(numberOf),
        ...transitOf(tags, line.length === refs.length ? lengthM(line) : undefined),
      })),
  );
}

/** From each end of a ferry that no footway comes to, straight to the nearest that does. */
export function gangways(transit: Street[], streets: Street[]): Street[] {
  const spotsOf = ({ points, nodes }: Street) =>
    points.map((place, at) => ({ place, node: nodes[at]! }));
  const ends = transit
    .filter(({ kind }) => kind === 'ferry')
    .map(spotsOf)
    .flatMap((line) => [line[0]!, line.at(-1)!]);
  if (ends.length === 0) return [];
  const ashore = streets.filter(({ access, level }) => access.walk !== 'none' && level === 0);
  const index = new SpatialIndex(ashore, ({ points }): LatLon[] => points);
  return [...new Map(ends.map((end) => [end.node, end])).values()].flatMap((end): Street | [] => {
    const awayM = ({ place }: typeof end) => distanceM(place, end.place);
    const [nearest] = index
      .within(end.place, LONGEST_GANGWAY_M)
      .flatMap(spotsOf)
      .sort((a, b) => awayM(a) - awayM(b));
    if (!nearest || nearest.node === end.node || awayM(nearest) > LONGEST_GANGWAY_M) return [];
    return {
      id: `gangway${end.node}`,
      kind: 'gangway',
      points: [end.place, nearest.place],
      nodes: [end.node, nearest.node],
      level: 0,
      access: { walk: 'both', bike: 'both', drive: 'none' },
    };
  });
}
