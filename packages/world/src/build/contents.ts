import { InputError, type LatLon } from '@wayfield/trace-format';
import { boundsContain } from '../geometry/bounds.ts';
import { builtOver } from '../geometry/built-over.ts';
import { clipLine } from '../geometry/clip.ts';
import { Plane } from '../geometry/plane.ts';
import type { Bounds, Building, Rules, Street } from '../model.ts';
import type { Extract } from '../osm/extract.ts';
import { findBuildings } from './buildings.ts';
import { findExtent } from './extent.ts';
import { findRules, rulesOn } from './rules.ts';
import { findStreets, numbering } from './streets.ts';
import { findTransit, gangways } from './transit.ts';

export interface Contents {
  bounds: Bounds;
  /** At sea level so far. */
  buildings: Building[];
  streets: Street[];
  transit: Street[];
  rules: Rules;
  /** Buildings of which the extract holds too little. */
  incomplete: number;
  /** Buildings and streets that lie far from the rest. */
  strays: number;
}

/** The buildings and streets that touch `wanted`, or else those of the area that the map covers. */
export function findContents(extract: Extract, wanted?: Bounds): Contents {
  const { buildings, incomplete } = findBuildings(extract);
  const { numbers, numberOf } = numbering();
  const streets = findStreets(extract, numberOf, builtOver(buildings));
  const transit = findTransit(extract, numberOf);
  const kept = wanted
    ? { ...within(wanted, { buildings, streets, transit }), incomplete: 0, strays: 0 }
    : { ...withoutStrays(extract, { buildings, streets, transit }), incomplete };
  return {
    ...kept,
    transit: [...kept.transit, ...gangways(kept.transit, kept.streets)],
    rules: rulesOn([...kept.streets, ...kept.transit], findRules(extract, numbers)),
  };
}

type Things = Pick<Contents, 'buildings' | 'streets' | 'transit'>;

function withoutStrays(extract: Extract, { buildings, streets, transit }: Things) {
  // Rails and ferries run far beyond a town, so they set the bounds only if nothing else does.
  const lines = buildings.length + streets.length > 0 ? streets : transit;
  const { bounds, reach } = findExtent(
    joined(buildings.map(cornersOf)),
    joined(lines.map(({ points }) => points)),
    extract.statedBounds,
  );
  const inReach = (place: LatLon) => boundsContain(reach, place);
  const kept = {
    buildings: buildings.filter((building) => cornersOf(building).every(inReach)),
    streets: streets.filter(({ points }) => points.some(inReach)),
    transit: transit.filter(({ points }) => points.some(inReach)),
  };
  const strays = buildings.length - kept.buildings.length + streets.length - kept.streets.length;
  return { bounds, ...kept, strays };
}

function within(bounds: Bounds, all: Things) {
  const plane = Plane.over(bounds);
  const box = plane.boxOf(bounds);
  const touches = (line: LatLon[]) =>
    line.some((place) => boundsContain(bounds, place)) ||
    clipLine(
      line.map((place) => plane.point(place)),
      box,
    ).length > 0;
  const buildings = all.buildings.filter(({ prisms }) =>
    prisms.some(({ polygon: [outline] }) => touches(outline)),
  );
  const streets = all.streets.filter(({ points }) => touches(points));
  const transit = all.transit.filter(({ points }) => touches(points));
  if (buildings.length + streets.length + transit.length > 0)
    return { bounds, buildings, streets, transit };
  const { west, south, east, north } = bounds;
  throw new InputError(
    `The map has no buildings and no streets within ${west},${south},${east},${north}`,
    'Check that the area is mapped, and that a box is WEST,SOUTH,EAST,NORTH, longitudes first',
  );
}

/** Every corner and bend inside the bounds. */
export function placesOf({ bounds, buildings, streets }: Contents): LatLon[] {
  const lines = [...buildings.map(cornersOf), ...streets.map(({ points }) => points)];
  return joined(lines).filter((place) => boundsContain(bounds, place));
}

export function cornersOf({ prisms }: Building): LatLon[] {
  return joined(prisms.map(({ polygon: [outline] }) => outline));
}

/** Like `flat`, which takes ten times as long over a city's points. */
function joined(lines: LatLon[][]): LatLon[] {
  const points: LatLon[] = [];
  for (const line of lines) for (const point of line) points.push(point);
  return points;
}
