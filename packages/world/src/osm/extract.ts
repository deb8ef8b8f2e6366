import { InputError, type LatLon } from '@wayfield/trace-format';
import type { Bounds } from '../model.ts';
import { ALL_SIDES, Cut, joinedReach, type Reach } from './cut.ts';
import { NodeTable } from './node-table.ts';

export type Tags = Record<string, string | undefined>;

export interface OsmNode extends LatLon {
  id: number;
}

export interface Way {
  tags: Tags;
  /** Node ids. An extract may lack the nodes that lie beyond its edge. */
  refs: number[];
}

export interface Member {
  type: string;
  ref: number;
  role?: string;
  /** Overpass's `out geom` gives a way's points here, and not the way itself. */
  refs?: number[];
}

export interface Relation {
  tags: Tags;
  members: Member[];
}

/** Its members are all ways. */
export type Multipolygon = Relation;

/** Ids of ways, but for `viaNode`. */
export interface Restriction {
  tags: Tags;
  from: number[];
  via: number[];
  viaNode?: number;
  to: number[];
}

/** Above every real id. */
const FIRST_ANONYMOUS_ID = 2 ** 52;

/** The elements of an OSM file, whatever its format and order. */
export class Extract {
  readonly nodeTags = new Map<number, Tags>();
  readonly ways = new Map<number, Way>();
  readonly multipolygons = new Map<number, Multipolygon>();
  readonly restrictions = new Map<number, Restriction>();
  /** The boxes that the file says it covers. */
  readonly statedBounds: Bounds[] = [];
  readonly #nodes = new NodeTable();
  readonly #anonymousIds = new Map<string, number>();
  readonly #cut: Cut | undefined;
  readonly #isWanted: (tags: Tags) => boolean;

  /**
   * Given a box, it keeps what is near it. The ways that may reach into it are kept whole, and so
   * are those multipolygons whose tags are wanted.
   */
  constructor(bbox?: Bounds, isWanted: (tags: Tags) => boolean = () => true) {
    this.#cut = bbox && new Cut(bbox);
    this.#isWanted = isWanted;
  }

  get isCut(): boolean {
    return this.#cut !== undefined;
  }

  /** Call it after each reading of a file. */
  needsAnotherPass(): boolean {
    return this.#cut?.needsAnotherPass() ?? false;
  }

  addNode(id: number, lat: number, lon: number, tags?: Tags): void {
    checkPosition(id, lat, lon);
    const [cut, place] = [this.#cut, { lat, lon }];
    const isJudged = cut?.judges('node');
    if (!cut || cut.isNear(place)) {
      this.#nodes.add(id, lat, lon);
      if (tags && hasTags(tags)) this.nodeTags.set(id, tags);
    } else if (cut.wants('node', id)) this.#nodes.add(id, lat, lon);
    else if (isJudged && cut.isInSight(place)) cut.nodeSides.add(id, cut.sidesOf(place));
  }

  /**
   * Adds a point that a way carries itself and returns its id. Points that come without an id are
   * one node if they coincide, and are never cut away, since they could not be asked for again.
   */
  addWayPoint(place: LatLon | null | undefined, id?: number): number {
    if (!place) return id ?? Number.NaN;
    if (id !== undefined) this.addNode(id, place.lat, place.lon);
    else {
      id = this.#anonymousId(place);
      checkPosition(id, place.lat, place.lon);
      this.#nodes.add(id, place.lat, place.lon);
    }
    return id;
  }

  /** Overpass may list a way twice, once without tags. */
  addWay(id: number, way: Way): void {
    if (this.#cut && !this.#keepsWay(this.#cut, id, way)) return;
    if (!this.ways.has(id) || hasTags(way.tags)) this.ways.set(id, way);
  }

  addRelation(id: number, { tags, members }: Relation): void {
    if (tags.type?.startsWith('restriction')) return this.#addRestriction(id, { tags, members });
    if (tags.type !== 'multipolygon') return;
    const relation = { tags, members: members.filter(({ type }) => type === 'way') };
    if (!this.#cut || this.#keepsRelation(this.#cut, relation))
      this.multipolygons.set(id, relation);
  }

  node(id: number): OsmNode | undefined {
    return this.#nodes.find(id);
  }

  #addRestriction(id: number, { tags, members }: Relation): void {
    const ids = (wanted: string, kind = 'way') =>
      members.filter(({ role, type }) => role === wanted && type === kind).map(({ ref }) => ref);
    const [viaNode] = ids('via', 'node');
    this.restrictions.set(id, { tags, from: ids('from'), via: ids('via'), viaNode, to: ids('to') });
  }

  #keepsWay(cut: Cut, id: number, { refs }: Way): boolean {
    const [isJudged, isMember] = [cut.judges('way'), cut.wants('way', id)];
    if (!isJudged && !isMember) return false;
    const { sides, isNear } = this.#reachOf(cut, refs);
    if (isJudged && sides) cut.waySides.add(id, sides);
    // A ring of its own that lies off the box, like most of a great lake's islands, changes nothing.
    const isWhole = sides === ALL_SIDES || (isMember && refs[0] !== refs.at(-1));
    if (isWhole) for (const ref of refs) if (!this.#nodes.has(ref)) cut.want('node', ref);
    return isWhole || isNear;
  }

  #keepsRelation(cut: Cut, { tags, members }: Multipolygon): boolean {
    if (!cut.judges('relation')) return false;
    const reach = joinedReach(
      members.map(({ ref: way, refs = this.ways.get(way)?.refs }) =>
        refs ? this.#reachOf(cut, refs) : { sides: cut.waySides.get(way), isNear: false },
      ),
    );
    if (reach.sides !== ALL_SIDES || !this.#isWanted(tags)) return reach.isNear;
    for (const { ref: way, refs } of members) {
      const kept = refs ?? this.ways.get(way)?.refs;
      if (!kept) cut.want('way', way);
      for (const ref of kept ?? []) if (!this.#nodes.has(ref)) cut.want('node', ref);
    }
    return true;
  }

  #reachOf(cut: Cut, refs: number[]): Reach {
    return joinedReach(
      refs.map((ref) => {
        const node = this.#nodes.find(ref);
        return node
          ? { sides: cut.sidesOf(node), isNear: cut.isNear(node) }
          : { sides: cut.nodeSides.get(ref), isNear: false };
      }),
    );
  }

  #anonymousId({ lat, lon }: LatLon): number {
    const key = `${lat},${lon}`;
    const id = this.#anonymousIds.get(key) ?? FIRST_ANONYMOUS_ID + this.#anonymousIds.size;
    this.#anonymousIds.set(key, id);
    return id;
  }
}

/** The wanted elements by rising id, so that the order of a file leaves no mark on its world. */
export function select<T>(
  elements: Map<number, T>,
  wanted: (element: T) => boolean = () => true,
): [number, T][] {
  const found: [number, T][] = [];
  elements.forEach((element, id) => wanted(element) && found.push([id, element]));
  return found.sort((a, b) => a[0] - b[0]);
}

function hasTags(tags: Tags): boolean {
  return Object.keys(tags).length > 0;
}

function checkPosition(id: number, lat: number, lon: number): void {
  if (Math.abs(lat) <= 90 && Math.abs(lon) <= 180) return;
  throw new InputError(
    `Node ${id} of the map has no valid position (${lat},${lon})`,
    'Mend that node, or download the map again',
  );
}
