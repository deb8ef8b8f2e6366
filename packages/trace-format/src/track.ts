import type { LatLon } from './geodesy.ts';

export interface TrackPoint extends LatLon {
  altitudeM?: number;
  /** In a file that gives times without a date, it counts from 1970-01-01. */
  unixMs?: number;
  /** When the fix reached whoever logged it, if the file says. */
  receivedUnixMs?: number;
  speedMps?: number;
  bearingDeg?: number;
  accuracyM?: number;
  altitudeAccuracyM?: number;
  /** There was no fix between the point before and this one. */
  afterOutage?: boolean;
}

/** Another tool's recording or route, as it stood in the file: times may be partial or missing. */
export interface Track {
  name?: string;
  /** What the file calls the device, if it says. */
  device?: string;
  points: TrackPoint[];
  /** Waypoints or a route: a plan to move along, in which a long interval is no outage. */
  isPlan?: boolean;
  /** Any longer silence is an outage; none is if `false`. If absent, the recording's rhythm tells. */
  gapS?: number | false;
  /** How far ahead of UTC the file's own clock is, if it says. */
  utcOffsetMin?: number;
  /** The file's heights were above the ellipsoid, and have been turned into altitudes. */
  wasEllipsoidal?: boolean;
  /** What the reader left out or decided, for the user to see. */
  notices: string[];
}
