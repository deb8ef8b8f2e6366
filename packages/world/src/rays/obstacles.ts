import { type LatLon, metresPerDegree, wrap180 } from '@wayfield/trace-format';
import { centreOf } from '../geometry/bounds.ts';
import type { Bounds, Building } from '../model.ts';
import type { Relief } from '../terrain/terrain.ts';
import { Footprint, Frame } from './footprint.ts';
import { Hills } from './hills.ts';
import { Viewpoint } from './viewpoint.ts';
import { WallGrid } from './wall-grid.ts';

export interface Patching {
  patchM: number;
  /** How far a ray sees at the least. */
  marginM: number;
}

const USUAL: Patching = { patchM: 2000, marginM: 1000 };
const MOST_PATCHES = 16;

interface Patch {
  frame: Frame;
  grid: WallGrid;
}

/**
 * Answers what stands between an antenna and the sky or a transmitter. The map is covered by
 * overlapping patches, each flat, indexed on first use and chosen by position alone, so the cost
 * and the precision of a ray do not depend on the size of the world.
 */
export class Obstacles {
  readonly #map: { buildings: Building[] };
  readonly #patchM: number;
  readonly #reachM: number;
  readonly #terrain: Relief | undefined;
  readonly #centre: LatLon;
  readonly #patchLatDeg: number;
  readonly #patches = new Map<number, Patch>();
  #emptyGrid: WallGrid | undefined;

  constructor(
    map: { buildings: Building[]; bounds: Bounds },
    terrain?: Relief,
    { patchM, marginM } = USUAL,
  ) {
    this.#terrain = terrain;
    this.#map = map;
    this.#patchM = patchM;
    this.#reachM = patchM / 2 + marginM;
    this.#centre = centreOf(map.bounds);
    this.#patchLatDeg = patchM / metresPerDegree(this.#centre.lat).northM;
  }

  viewFrom(place: LatLon, altitudeM: number): Viewpoint {
    const { grid, frame } = this.#patchAt(place);
    const hills = this.#terrain && new Hills(this.#terrain, place, altitudeM);
    return new Viewpoint(grid, frame, place, altitudeM, hills);
  }

  #patchAt(place: LatLon): Patch {
    const row = Math.round((place.lat - this.#centre.lat) / this.#patchLatDeg);
    const lat = Math.max(-89.99, Math.min(89.99, this.#centre.lat + row * this.#patchLatDeg));
    const patchLonDeg = this.#patchM / metresPerDegree(lat).eastM;
    const column = Math.round(wrap180(place.lon - this.#centre.lon) / patchLonDeg);
    const key = row * 2 ** 15 + column;
    let patch = this.#patches.get(key);
    if (!patch) {
      patch = this.#build(new Frame({ lat, lon: this.#centre.lon + column * patchLonDeg }));
      const [oldest] = this.#patches.keys();
      if (this.#patches.size >= MOST_PATCHES) this.#patches.delete(oldest!);
      this.#patches.set(key, patch);
    }
    return patch;
  }

  #build(frame: Frame): Patch {
    const reachM = this.#reachM;
    const box = { minX: -reachM, minY: -reachM, maxX: reachM, maxY: reachM };
    const inReach = (corner: LatLon) =>
      Math.abs(frame.y(corner)) < reachM && Math.abs(frame.x(corner)) < reachM;
    const footprints = this.#map.buildings.flatMap((building) =>
      building.prisms
        .filter((prism) => prism.polygon[0].some(inReach))
        .map((prism) => new Footprint(building, prism, frame)),
    );
    if (footprints.length > 0) return { frame, grid: new WallGrid(footprints, box) };
    return { frame, grid: (this.#emptyGrid ??= new WallGrid([], box)) };
  }
}
