// What the map is drawn with, whether it comes from a world file or from the planet's tiles.

import type { LatLon } from '@wayfield/trace-format';

export type Cover = 'town' | 'wood' | 'park' | 'sand' | 'ice' | 'square' | 'water';

/** The colours of all that is painted on the ground. */
export type GroundColours = Record<
  | Cover
  | 'beyond'
  | 'land'
  | 'road'
  | 'mainRoad'
  | 'motorway'
  | 'roadEdge'
  | 'mainRoadEdge'
  | 'path'
  | 'tunnel'
  | 'rail'
  | 'ferry'
  | 'border'
  | 'footprint'
  | 'shadow',
  string
>;

/** Where a pixel is between so many metres wide, a kind of label shows. Earlier kinds win. */
export const LABEL_SCALES_M = {
  continent: [14_000, Infinity],
  country: [500, 14_000],
  sea: [30, Infinity],
  city: [7, 7000],
  province: [200, 2500],
  town: [3.5, 300],
  district: [2.5, 30],
  water: [0, 300],
  park: [0, 100],
  square: [0, 10],
  mainStreet: [0, 5],
  station: [0, 3],
  street: [0, 2.6],
  sight: [0, 1.1],
  path: [0, 0.7],
} as const;

export type LabelKind = keyof typeof LABEL_SCALES_M;

export interface Label {
  text: string;
  kind: LabelKind;
  place: LatLon;
  /** A street's name is turned to face this point. */
  towards?: LatLon;
  /** Hidden where a pixel is larger than this. */
  coarsestM: number;
  /** Of two of a kind, the greater wins. */
  weight: number;
}

const LABEL_ORDER = Object.keys(LABEL_SCALES_M);

export const rankOf = ({ kind }: Label) => LABEL_ORDER.indexOf(kind);
export const byRank = (a: Label, b: Label) => rankOf(a) - rankOf(b) || b.weight - a.weight;

/** A mesh's tones run from 0, a wall in shade, through 1, a wall in the sun, to this. */
export const ROOF_TONE = 2;

/** Some buildings, ready for the GPU. */
export interface BlockMesh {
  /** At sea level. */
  origin: LatLon;
  /** Five numbers each: metres east, north and above the ground; the ground's height; the tone. */
  vertices: Float32Array;
  /** Triangles that turn counter-clockwise seen from outside, then lines around the roofs. */
  indices: Uint32Array;
  firstLine: number;
  /** Of a sphere about the origin that holds it all. */
  radiusM: number;
}
