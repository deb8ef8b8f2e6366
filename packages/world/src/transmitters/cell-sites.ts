// Where invented cell sites stand: one to each square of a grid that is fixed to the Earth, not to
// the map, so that a change to the map moves only the site of its own square.
import { distanceM, type LatLon, metresPerDegree } from '@wayfield/trace-format';
import { boundsContain } from '../geometry/bounds.ts';
import { areaM2, pointInside } from '../geometry/polygons.ts';
import { SpatialIndex } from '../geometry/spatial-index.ts';
import type { Building, Prism } from '../model.ts';
import { totalFloorAreaM2 } from './floors.ts';
import type { GridSquare, Town } from './town.ts';

export interface Site {
  downtown: boolean;
  /** Of the site's square. */
  row: number;
  column: number;
  place: LatLon;
  heightM: number;
}

/** A roof, or a spot by a street for a free-standing mast. */
interface Spot {
  place: LatLon;
  roofM: number;
  floorAreaM2: number;
}

const DOWNTOWN_SPACING_M = 400;
const SUBURB_SPACING_M = 1000;
/** Floor area over ground area from which a square counts as downtown. */
const DOWNTOWN_PLOT_RATIO = 0.7;
const SUBURB_CLEARANCE_M = 600;
const MIN_ROOF_M = 12;
const MIN_ROOF_AREA_M2 = 100;
/** From higher up a site would overshoot its own streets. */
const MAX_ROOF_M = 70;
/** A roof one metre higher is worth standing this much farther from the middle of the square. */
const DETOUR_PER_HEIGHT = 4;
const ANY_ROOF_DETOUR_M = 100;
const ROOF_MAST_M = 3;
const FREE_MAST_M = 30;
/** Every so many points of a street is choice enough for a mast. */
const VERGE_STRIDE = 4;

export function findSites({ buildings, streets, bounds, groundM, squareAt }: Town): Site[] {
  const verges = streets
    .filter(({ level, structure }) => level === 0 && !structure)
    .flatMap(({ points }) => points.filter((_, i) => i % VERGE_STRIDE === 0))
    .map((place): Spot => ({ place, roofM: 0, floorAreaM2: 0 }));
  const roofs = buildings.map((building) => roofOf(building, groundM));
  const spots = [...roofs, ...verges].filter(({ place }) => boundsContain(bounds, place));
  const downtown = squaresOf(spots, DOWNTOWN_SPACING_M, squareAt)
    .filter((square) => plotRatio(square) >= DOWNTOWN_PLOT_RATIO)
    .map((square) => siteIn(square, true));
  const taken = new SpatialIndex(downtown, ({ place }) => [place]);
  const suburban = squaresOf(spots, SUBURB_SPACING_M, squareAt)
    .map((square) => siteIn(square, false))
    .filter(({ place }) => taken.near(place, SUBURB_CLEARANCE_M, 1).length === 0);
  return [...downtown, ...suburban];
}

/** The highest roof with room for a site, so not a spire. */
function roofOf(building: Building, groundM: Town['groundM']): Spot {
  const roomyM = ({ polygon, heightM }: Prism) =>
    areaM2(polygon) < MIN_ROOF_AREA_M2 ? 0 : heightM;
  const roof = building.prisms.reduce((a, b) => (roomyM(b) > roomyM(a) ? b : a));
  const place = pointInside(roof.polygon);
  const roofM = roof.heightM + (building.groundM - groundM(place));
  return { place, roofM, floorAreaM2: totalFloorAreaM2(building) };
}

interface Square extends GridSquare {
  spots: Spot[];
}

function squareOfEarth(place: LatLon, spacingM: number): GridSquare {
  const rowDeg = spacingM / metresPerDegree(45).northM;
  const row = Math.floor((place.lat + 90) / rowDeg);
  const lat = (row + 0.5) * rowDeg - 90;
  const columns = Math.max(1, Math.round((360 * metresPerDegree(lat).eastM) / spacingM));
  const column = Math.floor(((place.lon + 180) / 360) * columns);
  const middle = { lat, lon: ((column + 0.5) / columns) * 360 - 180 };
  return { row, column, middle, areaM2: spacingM ** 2 };
}

function squaresOf(spots: Spot[], spacingM: number, squareAt = squareOfEarth): Square[] {
  const squares = new Map<number, Square>();
  for (const spot of spots) {
    const found = squareAt(spot.place, spacingM);
    const key = found.row * 2 ** 20 + found.column;
    const square = squares.get(key) ?? { ...found, spots: [] };
    square.spots.push(spot);
    squares.set(key, square);
  }
  return [...squares.values()].sort((a, b) => a.row - b.row || a.column - b.column);
}

function plotRatio(square: Square): number {
  return square.spots.reduce((sum, spot) => sum + spot.floorAreaM2, 0) / square.areaM2;
}

function siteIn({ row, column, middle, spots }: Square, downtown: boolean): Site {
  const merit = ({ place, roofM }: Spot) => worthOfRoofM(roofM) - distanceM(place, middle);
  const { place, roofM } = spots.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  const heightM = roofM >= MIN_ROOF_M ? roofM + ROOF_MAST_M : FREE_MAST_M;
  return { downtown, row, column, place, heightM };
}

/** How far from the middle of a square a roof is worth going, against a mast by the street. */
function worthOfRoofM(roofM: number): number {
  if (roofM < MIN_ROOF_M) return roofM === 0 ? 0 : -ANY_ROOF_DETOUR_M;
  return ANY_ROOF_DETOUR_M + (roofM > MAX_ROOF_M ? 0 : DETOUR_PER_HEIGHT * roofM);
}
