import { readFileSync } from 'node:fs';
import { type LatLon, moveBy, offsetBetween, roundCoordinate } from '@wayfield/trace-format';
import { type BuildOptions, buildWorld } from '../build/build-world.ts';
import { readWorld, FileWorld } from '../file/file-world.ts';

type Point = [eastM: number, northM: number];
type Tags = Record<string, string>;

export const HELSINKI_FILE = new URL(
  '../../../../public/worlds/helsinki.world.json',
  import.meta.url,
);
export const helsinki = () => readWorld(readFileSync(HELSINKI_FILE));

/** A closed rectangle, counter-clockwise from its south-west corner. */
export function rectangle(x: number, y: number, widthM: number, heightM = widthM): Point[] {
  return [
    [x, y],
    [x + widthM, y],
    [x + widthM, y + heightM],
    [x, y + heightM],
    [x, y],
  ];
}

/** An OSM extract drawn in metres from an origin. Ways share a node wherever they share a point. */
export class TestMap {
  readonly origin: LatLon;
  elements = [];
  readonly #nodeIds = new Map<string, number>();

  constructor(origin = { lat: 48, lon: 11 }) {
    this.origin = origin;
  }

  at(eastM: number, northM: number, level = 0) {
    const { lat, lon } = moveBy(this.origin, eastM, northM);
    return { lat: roundCoordinate(lat), lon: roundCoordinate(lon), level };
  }

  /** The inverse of `at`, in whole metres. */
  metres = (place: LatLon) => {
    const { eastM, northM } = offsetBetween(this.origin, place);
    return [Math.round(eastM) + 0, Math.round(northM) + 0];
  };

  box(westM: number, southM: number, eastM: number, northM: number) {
    const [southWest, northEast] = [this.at(westM, southM), this.at(eastM, northM)];
    return { west: southWest.lon, south: southWest.lat, east: northEast.lon, north: northEast.lat };
  }

  node(point: Point, tags?: Tags): number {
    const { lat, lon } = this.at(...point);
    const id = this.#nodeIds.get(point.join()) ?? this.#add({ type: 'node', lat, lon, tags });
    this.#nodeIds.set(point.join(), id);
    return id;
  }

  way(points: Point[], tags?: Tags): number {
    return this.#add({ type: 'way', nodes: points.map((point) => this.node(point)), tags });
  }

  multipolygon(ways: number[], tags?: Tags): number {
    const members = ways.map((ref) => ({ type: 'way', ref, role: '' }));
    return this.#add({ type: 'relation', members, tags: { type: 'multipolygon', ...tags } });
  }

  /** `via` is a node, or a list of ways. */
  restriction(from: number[], via: number | number[], to: number[], tags: Tags): number {
    const ways = (refs: number[], role: string) => refs.map((ref) => ({ type: 'way', ref, role }));
    const between = Array.isArray(via)
      ? ways(via, 'via')
      : [{ type: 'node', ref: via, role: 'via' }];
    const members = [...ways(from, 'from'), ...between, ...ways(to, 'to')];
    return this.#add({ type: 'relation', members, tags: { type: 'restriction', ...tags } });
  }

  /** Takes nodes away as the edge of an extract does. */
  cut(...points: Point[]): void {
    const ids = points.map((point) => this.node(point));
    this.elements = this.elements.filter(({ id }) => !ids.includes(id));
  }

  json(elements = this.elements): Buffer {
    return Buffer.from(JSON.stringify({ version: 0.6, osm3s: {}, elements }));
  }

  xml(elements = this.elements): Buffer {
    const escape = (text: string) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const lines = elements.map(({ type, id, lat, lon, nodes = [], members = [], tags = {} }) =>
      [
        `<${type} id="${id}"${type === 'node' ? ` lat="${lat}" lon="${lon}"` : ''}>`,
        ...nodes.map((ref) => `<nd ref="${ref}"/>`),
        ...members.map(
          (each) => `<member type="${each.type}" ref="${each.ref}" role="${each.role ?? ''}"/>`,
        ),
        ...Object.keys(tags).map((key) => `<tag k="${key}" v="${escape(tags[key])}"/>`),
        `</${type}>`,
      ].join(''),
    );
    return Buffer.from(`<?xml version="1.0"?>\n<osm version="0.6">\n${lines.join('\n')}\n</osm>`);
  }

  build(options: Partial<BuildOptions> = {}, bytes = this.json()) {
    return buildWorld(bytes, { name: 'test', ...options });
  }

  async world(options?: Partial<BuildOptions>): Promise<FileWorld> {
    return new FileWorld((await this.build(options)).data);
  }

  /** An elevation model from a function of metres east and north. */
  elevation(heightM: (eastM: number, northM: number) => number) {
    const heightAtM = (place: LatLon) => {
      const { eastM, northM } = offsetBetween(this.origin, place);
      return heightM(eastM, northM);
    };
    return { name: 'The model', heightsM: async (places: LatLon[]) => places.map(heightAtM) };
  }

  #lastId = 0;

  #add(element: object): number {
    this.elements.push({ ...element, id: ++this.#lastId });
    return this.#lastId;
  }
}

/** Nine 100 m blocks about the origin, each with an office, and a café, a park and a courtyard. */
export function smallTown(origin?: LatLon): TestMap {
  const map = new TestMap(origin);
  const lines = [-150, -50, 50, 150];
  for (const fixed of lines) {
    map.way(
      lines.map((y) => [fixed, y]),
      { highway: 'residential', name: `Avenue ${fixed}` },
    );
    map.way(
      lines.map((x) => [x, fixed]),
      { highway: 'residential', name: `Street ${fixed}` },
    );
  }
  for (const x of lines.slice(0, 3)) {
    for (const y of lines.slice(0, 3)) {
      if (x === -50 && y === -50) continue;
      map.way(rectangle(x + 10, y + 10, 80), { building: 'office', height: '24' });
    }
  }
  const rings = [map.way(rectangle(-40, -40, 80)), map.way(rectangle(-15, -15, 30))];
  map.multipolygon(rings, { building: 'yes', 'building:levels': '5', name: 'Hof & "Söhne" 台北' });
  map.node([-30, 30], { amenity: 'cafe', name: 'Corner' });
  map.way(rectangle(160, -50, 30), { leisure: 'park' });
  return map;
}
