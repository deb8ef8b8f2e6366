import type { LatLon } from '@wayfield/trace-format';
import type { Transmitter } from './transmitters/schema.ts';

export const STREET_MODES = ['walk', 'run', 'bike', 'drive'] as const;
export const MODES = [...STREET_MODES, 'rail', 'boat', 'fly'] as const;
export type Mode = (typeof MODES)[number];

export const STOREY_HEIGHT_M = 3;

/** A position with its level: below 0 a tunnel, 0 the street (bridges too), above 0 a floor. */
export interface Place extends LatLon {
  level: number;
}

/** Where a route begins, for a traveller who may be under way. */
export interface Start extends Place {
  headingDeg?: number;
}

/** `west` is greater than `east` when the box crosses the antimeridian. */
export interface Bounds {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** A closed outline whose last point does not repeat the first. */
export type Ring = LatLon[];

/** An outline, counter-clockwise, then its holes, clockwise: the inside is always on the left. */
export type Polygon = [outline: Ring, ...holes: Ring[]];

export interface Prism {
  polygon: Polygon;
  /** Underside and roof, above the building's ground. */
  minHeightM: number;
  heightM: number;
  /** The tile that holds only a part of it. A side that lies on this box is no wall. */
  cutBy?: Bounds;
}

/** Whether a side of a prism is only where its tile ends. */
export function isCut({ cutBy }: Prism, from: LatLon, to: LatLon): boolean {
  if (!cutBy) return false;
  const alongMeridian = from.lon === to.lon && (to.lon === cutBy.west || to.lon === cutBy.east);
  return (
    alongMeridian || (from.lat === to.lat && (to.lat === cutBy.south || to.lat === cutBy.north))
  );
}

export interface Building {
  /** The OSM element, like `w123` or `r45`. A tile's buildings are called after a corner. */
  id: string;
  /** Its name, else its street address. */
  name?: string;
  /** The value of the `building` tag. */
  kind: string;
  /** Above sea level. */
  groundM: number;
  heightSource: 'height' | 'levels' | 'estimate';
  /** The building's parts, or its outline if it has none. */
  prisms: Prism[];
}

/** Which way a mode may travel, relative to the order of a street's points. */
export type Access = 'none' | 'forward' | 'backward' | 'both';

export interface Street {
  id: string;
  name?: string;
  /** The value of the `highway` tag. */
  kind: string;
  points: LatLon[];
  /** One number a point. Streets meet where they share one, not where they merely cross. */
  nodes: number[];
  level: number;
  structure?: 'tunnel' | 'passage' | 'bridge';
  access: { walk: Access; bike: Access; drive: Access };
  speedLimitMps?: number;
}

export type RoadUser = keyof Street['access'];

/** The kinds of `transit` that trains and trams run on. */
export const RAILS = [
  'rail',
  'light_rail',
  'subway',
  'tram',
  'narrow_gauge',
  'monorail',
  'funicular',
];

/** A way through a junction that is banned, or the only one for whoever comes by its first two nodes. */
export interface Turn {
  kind: 'no' | 'only';
  nodes: number[];
  closedTo: RoadUser[];
}

export interface Barrier {
  node: number;
  closedTo: RoadUser[];
}

export interface Rules {
  turns: Turn[];
  barriers: Barrier[];
}

export interface Area {
  kind: 'water' | 'park' | 'square';
  name?: string;
  polygon: Polygon;
}

/** A named point: a shop, station, sight or district. */
export interface Landmark extends Place {
  name: string;
  kind: string;
  /** Of a town or a country, among those of its kind. 1 is the foremost. */
  rank?: number;
}

/** What a map has in some area. */
export interface MapPiece {
  buildings: Building[];
  streets: Street[];
  areas: Area[];
  landmarks: Landmark[];
  /** Rails, ferry lines and the gangways to those. They share their nodes with the streets. */
  transit?: Street[];
  /** Tiles keep the names of streets on lines of their own, which join nothing. */
  streetNames?: Street[];
  /** What a name is in English, or in Latin letters. */
  otherNames?: [name: string, other: string][];
}

export function namedStreets({ streets, streetNames }: MapPiece): Street[] {
  return streetNames ?? streets.filter(({ name }) => name);
}

/** Samples along each side of a block of terrain. */
export const BLOCK_SIDE = 32;

export interface TerrainBlock {
  /** In blocks east and north of the terrain's origin. */
  column: number;
  row: number;
  /** Above sea level, row by row from the south-west corner. */
  heightsM: number[];
}

/** Ground heights on a square grid, kept only in the blocks near streets and buildings. */
export interface TerrainData {
  origin: LatLon;
  spacingM: number;
  blocks: TerrainBlock[];
}

/** The mean signal of one transmitter where a surveyor stood. */
export interface Measurement extends Place {
  signalDbm: number;
}

/** What a world file holds. */
export interface WorldData extends MapPiece {
  name: string;
  /** Fixes invented transmitters and shadowing. */
  seed: number;
  /** To be shown wherever the map is. */
  credit: string;
  bounds: Bounds;
  /** Above sea level: the height of all the ground or, with `terrain`, its typical height. */
  groundM: number;
  transmitters: Transmitter[];
  /** Absent in a file that was built without them, which has no `transit` either. */
  rules?: Rules;
  /** Each is a point of a street. */
  trafficLights?: LatLon[];
  terrain?: TerrainData;
  /** It holds only the transmitters of its box. All else is the planet's. */
  onEarth?: true;
  /** By the id of the transmitter. */
  measurements?: Record<string, Measurement[]>;
}

/** Its level and speed limit are those of the segment that ends at it. */
export interface RoutePoint extends Place {
  hasLight?: true;
  /** By ferry, whose pace is the speed limit. */
  ferry?: true;
  speedLimitMps?: number;
}
