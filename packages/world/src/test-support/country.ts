// A seeded country whose tiles are made on demand. Towns stand in rows and columns, each a grid of
// streets. A winding road joins each to its neighbours, and a motorway of two carriageways runs
// north of every third row, over those roads and joined to them by ramps. Streets run the length of
// their town, so that, as in real tiles, most junctions are no vertices.
import { type LatLon, metresPerDegree } from '@wayfield/trace-format';
import { keyOf, uniform } from '../random.ts';
import { DETAIL_ZOOM, tileBounds, type TileId } from '../tiles/tile.ts';
import { building, type MapFeature, namedStreet, street, tileSetOf } from './vector-tiles.ts';

/** Metres east and north. */
type Point = [x: number, y: number];

const TOWN_SPACING_M = 25_000;
const BLOCK_M = 100;
const MOTORWAY_NORTH_M = 8000;
const CARRIAGEWAY_M = 15;
const BRIDGE_M = 50;
const RAMP_M = 300;
const SYLLABLES = [
  'al',
  'bre',
  'dor',
  'fen',
  'gal',
  'hol',
  'kir',
  'lun',
  'mar',
  'nor',
  'os',
  'ver',
];

const range = (from: number, to: number) =>
  Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => from + i);

/** `origin` is near the south-western town. The default is 600 km by 125. */
export function country({ seed = 1, columns = 25, rows = 6, origin = { lat: 47, lon: 2 } } = {}) {
  const scale = metresPerDegree(origin.lat);
  const place = ([x, y]: Point): LatLon => ({
    lat: origin.lat + y / scale.northM,
    lon: origin.lon + x / scale.eastM,
  });
  const chance = (...names: (string | number)[]) => uniform(keyOf(seed, ...names.map(String)));

  function townAt(column: number, row: number) {
    const [x, y] = [column, row].map(
      (index, axis) => (index + 0.2 * (chance('at', column, row, axis) - 0.5)) * TOWN_SPACING_M,
    );
    const word = [column, Math.floor(column / 12) + 5 * row, row]
      .map((index) => SYLLABLES[(index + seed) % 12])
      .join('');
    return {
      name: word[0].toUpperCase() + word.slice(1),
      centre: place([x, y]),
      /** From the centre to each edge. */
      blocks: 6 + Math.floor(7 * chance('size', column, row)),
      /** Streets cross at whole hundreds of metres. */
      at: (eastM: number, northM: number) => place([x + eastM, y + northM]),
      point: [x, y] as Point,
    };
  }

  /** Sways up to `swayM` from the straight line, and meets both ends along it. */
  function winding(from: Point, to: Point, swayM: number, ...names: (string | number)[]): Point[] {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const lengthM = Math.hypot(dx, dy);
    const steps = Math.ceil(lengthM / 80);
    const phases = [0, 1, 2].map((wave) => 7 * chance('sway', wave, ...names));
    return range(0, steps).map((step) => {
      const t = step / steps;
      const waves = phases.map((phase, n) => Math.sin(phase + 9 * t * 2.7 ** n) / 3 ** n);
      const side = (swayM / lengthM) * Math.sin(Math.PI * t) ** 2 * waves.reduce((a, b) => a + b);
      return [from[0] + t * dx - side * dy, from[1] + t * dy + side * dx];
    });
  }

  const eastClass = (row: number) => (row % 2 === 0 ? 'primary' : 'tertiary');
  const northClass = (column: number) => (column % 2 === 0 ? 'primary' : 'secondary');
  const hasMotorway = (row: number) => row % 3 === 0 && row < rows - 1;

  function streetsOf(column: number, row: number): MapFeature[] {
    const { at, blocks, name } = townAt(column, row);
    const edgeM = blocks * BLOCK_M;
    return range(-blocks, blocks).flatMap((n) => {
      const oneway = n % 2 !== 0 && Math.abs(n) < blocks && { oneway: n % 4 === 1 ? 1 : -1 };
      const tags = (main: string) => (n === 0 ? { class: main } : { ...oneway });
      const [number, m] = [n + blocks + 1, n * BLOCK_M];
      return [
        namedStreet(
          `${name} Street ${number}`,
          [at(-edgeM, m), at(edgeM, m)],
          tags(eastClass(row)),
        ),
        namedStreet(
          `${name} Avenue ${number}`,
          [at(m, -edgeM), at(m, edgeM)],
          tags(northClass(column)),
        ),
      ].flat();
    });
  }

  function buildingsOf(column: number, row: number): MapFeature[] {
    const { at, blocks } = townAt(column, row);
    const lots = range(-2 * blocks, 2 * blocks - 1);
    const westOf = (lot: number) => (lot * BLOCK_M) / 2 + (lot % 2 === 0 ? 12 : 3);
    return lots.flatMap((i) =>
      lots.map((j) => {
        const [x, y, luck] = [westOf(i), westOf(j), chance('height', column, row, i, j)];
        const tallestM = 60 / (1 + Math.hypot(i, j) / 4);
        const outline = [at(x, y), at(x + 35, y), at(x + 35, y + 35), at(x, y + 35)];
        return building(outline, luck < 0.3 ? undefined : Math.ceil(6 + luck * tallestM));
      }),
    );
  }

  /** Where the road north from a town passes under the motorway. */
  function interchange(column: number, row: number): Point {
    const [x, y] = townAt(column, row).point;
    return [x, y + MOTORWAY_NORTH_M];
  }

  function roadsFrom(column: number, row: number): MapFeature[] {
    const gate = (c: number, r: number, east: number, north: number): Point => {
      const { point, blocks } = townAt(c, r);
      return [point[0] + east * blocks * BLOCK_M, point[1] + north * blocks * BLOCK_M];
    };
    const [x, y] = interchange(column, row);
    const east = winding(gate(column, row, 1, 0), gate(column + 1, row, -1, 0), 900, column, row);
    const north = [
      ...winding(gate(column, row, 0, 1), [x, y - 2 * RAMP_M], 300, column, row, 'near'),
      ...winding([x, y + 2 * RAMP_M], gate(column, row + 1, 0, -1), 700, column, row, 'far'),
    ];
    return [
      ...(column < columns - 1 ? [street(east.map(place), { class: eastClass(row) })] : []),
      ...(row < rows - 1 ? [street(north.map(place), { class: northClass(column) })] : []),
    ];
  }

  /** One interchange, and the carriageways on to the next. Traffic keeps right. */
  function motorwayFrom(column: number, row: number): MapFeature[] {
    const [x, y] = interchange(column, row);
    const [nextX, nextY] = interchange(column + 1, row);
    const onward = winding([x + 2 * RAMP_M, y], [nextX - 2 * RAMP_M, nextY], 600, column, row, 'm');
    return [-1, 1].flatMap((side) => {
      const piece = (points: Point[], tags = {}) => {
        const line = points.map(([east, north]) => place([east, north + side * CARRIAGEWAY_M]));
        return street(side < 0 ? line : line.reverse(), { class: 'motorway', oneway: 1, ...tags });
      };
      const along = (...eastsM: number[]) => eastsM.map((eastM): Point => [x + eastM, y]);
      const foot: Point = [x, y + side * RAMP_M];
      return [
        piece(along(-2 * RAMP_M, -BRIDGE_M)),
        piece(along(-BRIDGE_M, BRIDGE_M), { brunnel: 'bridge', layer: 1 }),
        piece([...along(BRIDGE_M), ...(column < columns - 1 ? onward : along(2 * RAMP_M))]),
        piece([...along(-RAMP_M), foot], { ramp: 1 }),
        piece([foot, ...along(RAMP_M)], { ramp: 1 }),
      ];
    });
  }

  function featuresNear(id: TileId): MapFeature[] {
    const { west, south, east, north } = tileBounds(id);
    const [minX, maxX] = [west, east].map((lon) => (lon - origin.lon) * scale.eastM);
    const [minY, maxY] = [south, north].map((lat) => (lat - origin.lat) * scale.northM);
    const reaching = (minM: number, maxM: number, count: number) =>
      range(
        Math.max(0, Math.ceil(minM / TOWN_SPACING_M - 1.2)),
        Math.min(count - 1, Math.floor(maxM / TOWN_SPACING_M + 0.2)),
      );
    return reaching(minX, maxX, columns).flatMap((column) =>
      reaching(minY, maxY, rows).flatMap((row): MapFeature[] => {
        const { name, centre, point, blocks } = townAt(column, row);
        const gapM = Math.max(minX - point[0], point[0] - maxX, minY - point[1], point[1] - maxY);
        const isBuilt = id.z === DETAIL_ZOOM && gapM < (blocks + 1) * BLOCK_M;
        return [
          { layer: 'place', tags: { name, class: 'town' }, point: centre, minZoom: 6 },
          ...streetsOf(column, row),
          ...(isBuilt ? buildingsOf(column, row) : []),
          ...roadsFrom(column, row),
          ...(hasMotorway(row) ? motorwayFrom(column, row) : []),
        ];
      }),
    );
  }

  return { townAt, tiles: tileSetOf(featuresNear) };
}
