import { round2 } from '@wayfield/trace-format';
import { type Footprint, type Height, heightEstimator } from '../build/heights.ts';
import type { Point } from '../geometry/plane.ts';
import { areaM2 } from '../geometry/polygons.ts';
import { type Bounds, type Building, STOREY_HEIGHT_M } from '../model.ts';
import { EXTENT, type Layers } from './layers.ts';

/** OpenMapTiles gives a building that states only its storeys this much for each. */
const TILE_STOREY_M = 3.66;
/** What Planetiler and tilemaker write where the map states nothing. */
const UNKNOWN_M = [5, TILE_STOREY_M];
const MAX_HEIGHT_M = 900;
/** Measured heights fit a count of storeys by chance in about a quarter of cases. */
const COUNTED_SHARE = 0.6;
/** A sliver at the edge of a tile is no hut. */
const LEAST_CUT_AREA_M2 = 200;

/** They stand at sea level until the ground is known. */
export function buildingsOf(layers: Layers): Building[] {
  const shapes = layers.polygons('building').flatMap(({ properties, shape }) => {
    // Such an outline is replaced by its parts.
    const inside = properties.hide_3d ? undefined : layers.inside(shape);
    if (!inside) return [];
    const topM = round2(Number(properties.render_height));
    const isKnown = topM > 0 && topM <= MAX_HEIGHT_M && !UNKNOWN_M.includes(topM);
    const undersideM = Math.max(0, round2(Number(properties.render_min_height)) || 0);
    return { inside, corner: shape[0]![0]!, topM: isKnown ? topM : undefined, undersideM };
  });
  const heightOf = heightReader(shapes.flatMap(({ topM }) => topM ?? []));
  const footprints = shapes.map(({ inside: { polygon, isCut }, topM }): Footprint => ({
    kind: 'yes',
    centre: polygon[0][0]!,
    areaM2: Math.max(areaM2(polygon), isCut ? LEAST_CUT_AREA_M2 : 0),
    stated: topM === undefined ? undefined : heightOf(topM),
  }));
  const estimateM = heightEstimator(footprints);
  const idAt = idMaker(layers);
  const cutBy = edgesOf(layers);
  return shapes.map(({ inside: { polygon, isCut }, corner, undersideM }, index) => {
    const footprint = footprints[index]!;
    const minHeightM = heightOf(undersideM).heightM;
    const topM = footprint.stated?.heightM ?? estimateM(footprint);
    const heightM = round2(topM > minHeightM ? topM : minHeightM + STOREY_HEIGHT_M);
    return {
      id: idAt(corner),
      kind: footprint.kind,
      groundM: 0,
      heightSource: footprint.stated?.source ?? 'estimate',
      prisms: [{ polygon, minHeightM, heightM, ...(isCut && { cutBy }) }],
    };
  });
}

/** Where mappers mostly count storeys, those are given the height that a world file gives them. */
function heightReader(heightsM: number[]): (heightM: number) => Height {
  const storeysIn = (heightM: number) => Math.floor(heightM / TILE_STOREY_M + 0.01);
  const isCounted = (heightM: number) => {
    const countedM = round2(storeysIn(heightM) * TILE_STOREY_M);
    return heightM === countedM || heightM === Math.ceil(countedM);
  };
  const areCounted = heightsM.filter(isCounted).length > COUNTED_SHARE * heightsM.length;
  return (heightM) =>
    areCounted && isCounted(heightM)
      ? { heightM: storeysIn(heightM) * STOREY_HEIGHT_M, source: 'levels' }
      : { heightM, source: 'height' };
}

/** By a corner, so that a building keeps its routers when next week's map has others around it. */
function idMaker({ id: tile }: Layers): (corner: Point) => string {
  const counts = new Map<string, number>();
  return ([x, y]) => {
    const id = `t${tile.x}/${tile.y}/${Math.round(x)}/${Math.round(y)}`;
    const count = counts.get(id) ?? 0;
    counts.set(id, count + 1);
    return count > 0 ? `${id}.${count}` : id;
  };
}

/** Rounded as the corners that lie on them are. */
function edgesOf({ placeOf }: Layers): Bounds {
  const [northWest, southEast] = [placeOf([0, 0]), placeOf([EXTENT, EXTENT])];
  return { west: northWest.lon, south: southEast.lat, east: southEast.lon, north: northWest.lat };
}
