// Positions are WGS84. Offsets use the ellipsoid's curvature at the mean latitude, which is within
// 0.01% of the geodesic up to 50 km below 70° latitude. A line of more than a degree, which near a
// pole may be short, is a great circle.

export interface LatLon {
  lat: number;
  lon: number;
}

export interface Offset {
  eastM: number;
  northM: number;
}

export const RAD_PER_DEG = Math.PI / 180;
export const EQUATOR_RADIUS_M = 6_378_137;
export const ECCENTRICITY_SQUARED = 6.69437999014e-3;
const FLATTENING = 1 / 298.257223563;
/** Within this, a line that is straight in degrees is the shortest to one part in 50,000. */
const LOCAL_DEG = 1;

/** An angle brought into [0, 360). */
export function wrap360(angleDeg: number): number {
  return angleDeg >= 0 && angleDeg < 360 ? angleDeg : ((angleDeg % 360) + 360) % 360;
}

/** An angle, or a longitude, brought into [-180, 180). */
export function wrap180(angleDeg: number): number {
  return angleDeg >= -180 && angleDeg < 180 ? angleDeg : wrap360(angleDeg + 180) - 180;
}

/** The length of one degree of longitude and of latitude. */
export function metresPerDegree(lat: number): Offset {
  const cosLat = Math.cos(lat * RAD_PER_DEG);
  const flattening = 1 - ECCENTRICITY_SQUARED * (1 - cosLat * cosLat);
  const primeVerticalM = (EQUATOR_RADIUS_M * RAD_PER_DEG) / Math.sqrt(flattening);
  return {
    eastM: primeVerticalM * cosLat,
    northM: (primeVerticalM * (1 - ECCENTRICITY_SQUARED)) / flattening,
  };
}

export function offsetBetween(from: LatLon, to: LatLon): Offset {
  const scale = metresPerDegree((from.lat + to.lat) / 2);
  return {
    eastM: wrap180(to.lon - from.lon) * scale.eastM,
    northM: (to.lat - from.lat) * scale.northM,
  };
}

/** The inverse of `offsetBetween`. */
export function moveBy(from: LatLon, eastM: number, northM: number): LatLon {
  const scale = metresPerDegree(from.lat + northM / metresPerDegree(from.lat).northM / 2);
  return {
    lat: Math.max(-90, Math.min(90, from.lat + northM / scale.northM)),
    lon: wrap180(from.lon + eastM / scale.eastM),
  };
}

export function moveAlong(from: LatLon, headingDeg: number, lengthM: number): LatLon {
  const headingRad = headingDeg * RAD_PER_DEG;
  return moveBy(from, lengthM * Math.sin(headingRad), lengthM * Math.cos(headingRad));
}

function isLocal(from: LatLon, to: LatLon): boolean {
  return (
    Math.abs(to.lat - from.lat) <= LOCAL_DEG && Math.abs(wrap180(to.lon - from.lon)) <= LOCAL_DEG
  );
}

export function distanceM(from: LatLon, to: LatLon): number {
  if (!isLocal(from, to)) return greatCircleM(from, to);
  const { eastM, northM } = offsetBetween(from, to);
  return Math.sqrt(eastM * eastM + northM * northM);
}

/** Clockwise from true north, in [0, 360). */
export function bearingOf({ eastM, northM }: Offset): number {
  return wrap360(Math.atan2(eastM, northM) / RAD_PER_DEG);
}

/** Of the shortest way, at a fraction of it: along a great circle the bearing keeps changing. */
export function bearingDeg(from: LatLon, to: LatLon, fraction = 0): number {
  return isLocal(from, to)
    ? bearingOf(offsetBetween(from, to))
    : onGreatCircle(from, to, fraction).bearingDeg;
}

/** A point on the shortest way between two others. */
export function interpolate(from: LatLon, to: LatLon, fraction: number): LatLon {
  if (!isLocal(from, to)) return onGreatCircle(from, to, fraction).place;
  return {
    lat: from.lat + (to.lat - from.lat) * fraction,
    lon: wrap180(from.lon + wrap180(to.lon - from.lon) * fraction),
  };
}

/** The angle that two points of a sphere span, and the azimuth of the second from the first. */
function arcBetween(fromRad: number, toRad: number, eastDeg: number) {
  const eastRad = eastDeg * RAD_PER_DEG;
  const [sinFrom, cosFrom] = [Math.sin(fromRad), Math.cos(fromRad)];
  const [sinTo, cosTo] = [Math.sin(toRad), Math.cos(toRad)];
  const east = cosTo * Math.sin(eastRad);
  const north = cosFrom * sinTo - sinFrom * cosTo * Math.cos(eastRad);
  const up = sinFrom * sinTo + cosFrom * cosTo * Math.cos(eastRad);
  return { arcRad: Math.atan2(Math.hypot(east, north), up), azimuthRad: Math.atan2(east, north) };
}

function onGreatCircle(from: LatLon, to: LatLon, fraction: number) {
  const fromRad = from.lat * RAD_PER_DEG;
  const { arcRad, azimuthRad } = arcBetween(fromRad, to.lat * RAD_PER_DEG, to.lon - from.lon);
  const [sinLat, cosLat] = [Math.sin(fromRad), Math.cos(fromRad)];
  const [east, north] = [Math.sin(azimuthRad), Math.cos(azimuthRad)];
  const [sin, cos] = [Math.sin(fraction * arcRad), Math.cos(fraction * arcRad)];
  const [x, y, z] = [
    cosLat * cos - sinLat * north * sin,
    east * sin,
    sinLat * cos + cosLat * north * sin,
  ];
  return {
    place: {
      lat: Math.atan2(z, Math.hypot(x, y)) / RAD_PER_DEG,
      lon: wrap180(from.lon + Math.atan2(y, x) / RAD_PER_DEG),
    },
    bearingDeg: bearingOf({ eastM: cosLat * east, northM: cosLat * north * cos - sinLat * sin }),
  };
}

/** Lambert's formula for long lines on the ellipsoid. */
function greatCircleM(from: LatLon, to: LatLon): number {
  const reducedRad = ({ lat }: LatLon) => Math.atan((1 - FLATTENING) * Math.tan(lat * RAD_PER_DEG));
  const [fromRad, toRad] = [reducedRad(from), reducedRad(to)];
  const { arcRad } = arcBetween(fromRad, toRad, to.lon - from.lon);
  const [meanRad, halfRad] = [(fromRad + toRad) / 2, (toRad - fromRad) / 2];
  // Neither ratio exceeds 1, but at a pole or an antipode rounding may say so.
  const squared = (over: number, under: number) => Math.min(1, (over / under) ** 2) || 0;
  const x = squared(Math.sin(meanRad) * Math.cos(halfRad), Math.cos(arcRad / 2));
  const y = squared(Math.cos(meanRad) * Math.sin(halfRad), Math.sin(arcRad / 2));
  const shortfall = x * (arcRad - Math.sin(arcRad)) + y * (arcRad + Math.sin(arcRad));
  return EQUATOR_RADIUS_M * (arcRad - (FLATTENING / 2) * shortfall);
}
