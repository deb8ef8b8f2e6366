// Writes tiles of the OpenMapTiles schema, cut, buffered and simplified as Planetiler does it.
import { fromGeojsonVt } from '@maplibre/vt-pbf';
import type { LatLon } from '@wayfield/trace-format';
import GeoJSONVT from 'geojson-vt';
import { DETAIL_ZOOM, type TileId, type TileSet } from '../tiles/tile.ts';

/** Has one of `point`, `line` and `rings`. */
export interface MapFeature {
  layer: string;
  tags: Record<string, string | number | boolean>;
  point?: LatLon;
  line?: LatLon[];
  /** The outline, then any holes. They need not be closed. */
  rings?: LatLon[][];
  /** By default a road's class decides, and all else is at zoom 14 only. */
  minZoom?: number;
}

const ROAD_MIN_ZOOMS = { motorway: 4, trunk: 5, primary: 7, secondary: 9, tertiary: 11, minor: 13 };
const RAMP_MIN_ZOOM = 9;
const TAG_MIN_ZOOMS = { oneway: 12, service: 12, layer: 9, access: 9, foot: 9, bicycle: 9 };
const CUTTING = { extent: 4096, buffer: 64, tolerance: 1, maxZoom: 15, indexMaxZoom: 0 };

export function street(line: LatLon[], tags: MapFeature['tags'] = {}): MapFeature {
  return { layer: 'transportation', tags: { class: 'minor', ...tags }, line };
}

/** A street and, as tiles have it, its name on a line of its own. */
export function namedStreet(name: string, line: LatLon[], tags = {}): MapFeature[] {
  const road = street(line, tags);
  const names = { name, 'name:latin': name, class: road.tags.class };
  return [road, { layer: 'transportation_name', tags: names, line }];
}

/** The schema gives 5 m to a building of unknown height. */
export function building(outline: LatLon[], heightM = 5): MapFeature {
  const tags = { render_height: heightM, render_min_height: 0 };
  return { layer: 'building', tags, rings: [outline] };
}

function minZoomOf({ layer, tags, minZoom }: MapFeature): number {
  const ofRoad = layer === 'transportation' ? ROAD_MIN_ZOOMS[tags.class] : undefined;
  return minZoom ?? Math.max(ofRoad ?? DETAIL_ZOOM, tags.ramp ? RAMP_MIN_ZOOM : 0);
}

function geoJsonOf({ tags, point, line, rings }: MapFeature, z: number) {
  const pair = ({ lat, lon }: LatLon) => [lon, lat];
  const geometry = point
    ? { type: 'Point', coordinates: pair(point) }
    : line
      ? { type: 'LineString', coordinates: line.map(pair) }
      : { type: 'Polygon', coordinates: rings.map((ring) => [...ring, ring[0]].map(pair)) };
  const kept = Object.entries(tags).filter(([name]) => z >= (TAG_MIN_ZOOMS[name] ?? 0));
  return { type: 'Feature', geometry, properties: Object.fromEntries(kept) };
}

/** The part of the features that lies in a tile. It has no bytes if there is none. */
export function writeTile(features: MapFeature[], { z, x, y }: TileId): Uint8Array {
  const shown = features.filter((feature) => z >= minZoomOf(feature));
  const layers = [...new Set(shown.map(({ layer }) => layer))].flatMap((name) => {
    const own = shown.filter(({ layer }) => layer === name).map((one) => geoJsonOf(one, z));
    const whole = new GeoJSONVT({ type: 'FeatureCollection', features: own }, CUTTING);
    const tile = whole.getTile(z, x, y);
    return tile?.features.length ? [[name, tile]] : [];
  });
  return fromGeojsonVt(Object.fromEntries(layers), { version: 2, extent: CUTTING.extent });
}

/** A planet that holds these features, or those that a function gives for each tile. */
export function tileSetOf(
  features: MapFeature[] | ((id: TileId) => MapFeature[]),
  about: Partial<TileSet> = {},
): TileSet {
  return {
    version: '20260112_001001_pt',
    credit: '© OpenMapTiles © OpenStreetMap contributors',
    minZoom: 0,
    maxZoom: DETAIL_ZOOM,
    tile: async (id) => writeTile(Array.isArray(features) ? features : features(id), id),
    ...about,
  };
}
