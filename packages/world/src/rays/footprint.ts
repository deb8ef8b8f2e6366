import { type LatLon, metresPerDegree, type Offset, wrap180 } from '@wayfield/trace-format';
import { type Building, isCut, type Prism } from '../model.ts';

/** Metres east and north of an origin. North stays north; scale is within 0.1% for 3 km at 60°. */
export class Frame {
  readonly #origin: LatLon;
  readonly #scale: Offset;

  constructor(origin: LatLon) {
    this.#origin = origin;
    this.#scale = metresPerDegree(origin.lat);
  }

  x(place: LatLon): number {
    return wrap180(place.lon - this.#origin.lon) * this.#scale.eastM;
  }

  y(place: LatLon): number {
    return (place.lat - this.#origin.lat) * this.#scale.northM;
  }
}

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** A prism in a frame. Heights are above sea level. */
export class Footprint implements Box {
  readonly building: Building;
  readonly bottomM: number;
  readonly topM: number;
  /** Whether there is room to stand below it. */
  readonly overhangs: boolean;
  /** Start x, start y, end x, end y of each wall, with the inside on the left. */
  readonly walls: number[] = [];
  /** Where those start in `walls` that are only the edge of a tile. */
  cuts: number[] | undefined;
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  constructor(building: Building, prism: Prism, frame: Frame) {
    this.building = building;
    this.overhangs = prism.minHeightM > 0;
    // On a slope the street may lie below the building's ground, and rays must not slip under it.
    this.bottomM = this.overhangs ? building.groundM + prism.minHeightM : -Infinity;
    this.topM = building.groundM + prism.heightM;
    for (const ring of prism.polygon) {
      ring.forEach((start, index) => {
        const end = ring[(index + 1) % ring.length]!;
        const [x, y] = [frame.x(start), frame.y(start)];
        if (isCut(prism, start, end)) (this.cuts ??= []).push(this.walls.length);
        this.walls.push(x, y, frame.x(end), frame.y(end));
        this.minX = Math.min(this.minX, x);
        this.minY = Math.min(this.minY, y);
        this.maxX = Math.max(this.maxX, x);
        this.maxY = Math.max(this.maxY, y);
      });
    }
  }

  /** By the even-odd rule, so a courtyard is outside. */
  covers(x: number, y: number): boolean {
    if (x < this.minX || x > this.maxX || y < this.minY || y > this.maxY) return false;
    const { walls } = this;
    let inside = false;
    for (let i = 0; i < walls.length; i += 4) {
      const startY = walls[i + 1]!;
      const endY = walls[i + 3]!;
      if (startY > y === endY > y) continue;
      const startX = walls[i]!;
      if (x < startX + ((y - startY) / (endY - startY)) * (walls[i + 2]! - startX))
        inside = !inside;
    }
    return inside;
  }
}
