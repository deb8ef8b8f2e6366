import type { LatLon } from '@wayfield/trace-format';
import type { WorldData } from './model.ts';
import { Obstacles, type Patching } from './rays/obstacles.ts';
import type { Viewpoint } from './rays/viewpoint.ts';
import { Spans } from './terrain/spans.ts';
import type { Relief } from './terrain/terrain.ts';

/** What a signal passes through. */
export interface Scenery {
  /** Fixes invented transmitters and shadowing. */
  readonly seed: number;
  /**
   * Above sea level. Given a level, it is the ground that a traveller's level counts from, which in
   * a tunnel or on a bridge is not the surface.
   */
  groundM(place: LatLon & { level?: number }): number;
  viewFrom(place: LatLon, altitudeM: number): Viewpoint;
}

export type RegionData = Pick<
  WorldData,
  'seed' | 'bounds' | 'groundM' | 'buildings' | 'streets' | 'transmitters' | 'measurements'
>;

/** All that a device can sense from some part of a world. Its indexes are built on first use. */
export class Region implements Scenery {
  readonly data: RegionData;
  readonly seed: number;
  readonly #relief: Relief | undefined;
  readonly #obstacles: Obstacles;
  #spans: Spans | undefined;

  constructor(data: RegionData, relief?: Relief, patching?: Patching) {
    this.data = data;
    this.seed = data.seed;
    this.#relief = relief;
    this.#obstacles = new Obstacles(data, relief, patching);
  }

  groundM(place: LatLon & { level?: number }): number {
    const relief = this.#relief;
    if (!relief) return this.data.groundM;
    const { lat, lon, level } = place;
    if (level === undefined || level > 0) return relief.heightM(place);
    this.#spans ??= new Spans(this.data.streets, relief);
    return this.#spans.heightM({ lat, lon, level }, relief.heightM(place));
  }

  viewFrom(place: LatLon, altitudeM: number): Viewpoint {
    return this.#obstacles.viewFrom(place, altitudeM);
  }
}
