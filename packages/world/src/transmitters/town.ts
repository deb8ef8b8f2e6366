import type { LatLon } from '@wayfield/trace-format';
import type { Venue } from '../build/landmarks.ts';
import type { Bounds, Building, Street } from '../model.ts';

export interface GridSquare {
  row: number;
  column: number;
  middle: LatLon;
  areaM2: number;
}

/** What transmitters are invented from. */
export interface Town {
  /** Which square of about `spacingM` a place is in. Without it, the grid is fixed to the Earth. */
  squareAt?(place: LatLon, spacingM: number): GridSquare;
  bounds: Bounds;
  buildings: Building[];
  streets: Street[];
  venues: Venue[];
  /** Above sea level. A transmitter's height counts from it, a building's from its own base. */
  groundM(place: LatLon): number;
}
