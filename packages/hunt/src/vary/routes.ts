import type { Geofence, Waypoint } from '@wayfield/sim';
import {
  bearingDeg,
  distanceM,
  interpolate,
  type LatLon,
  moveAlong,
  RAD_PER_DEG,
  roundCoordinate,
} from '@wayfield/trace-format';
import type { Dice } from './dice.ts';
import type { Original } from './original.ts';
import type { RouteChange } from './variant.ts';

const ASIDE_M = [40, 100, 200];
const DWELLS_S = [0, 20, 60];
const GRAZE_STEP_M = 8;
/** How far each step of a graze lies to one side of the edge. It waits at the one on the edge. */
const GRAZE_OFFSETS_M = [2, -2, 0, 2, -2];
/** An edge farther than this is approached by street. */
const NEAR_M = 150;
const FARTHEST_M = 2000;

const rounded = ({ lat, lon }: LatLon) => ({
  lat: roundCoordinate(lat),
  lon: roundCoordinate(lon),
});

/** A side trip between two waypoints, perhaps with a stop. */
export function detour(dice: Dice, { route }: Original): RouteChange {
  const index = dice.whole(1, Math.max(1, route.length - 1));
  const [from, to = from] = [route[index - 1]!, route[index]];
  const asideM = dice.pick(ASIDE_M);
  const awayDeg = bearingDeg(from, to) + dice.pick([-90, 90]);
  const place = moveAlong(interpolate(from, to, dice.share()), awayDeg, asideM);
  const waypoints = [
    { ...rounded(place), mode: to.mode, dwellS: dice.pick(DWELLS_S) || undefined },
  ];
  return {
    kind: 'detour',
    index,
    waypoints,
    about: `detour of ${asideM} m after waypoint ${index}`,
  };
}

/** A weave along a geofence's edge, which ends where the route would have. None if it is far. */
export function graze(dice: Dice, { route, setup }: Original): RouteChange | undefined {
  const geofence = dice.pick(setup.scenario.geofences);
  const share = dice.share();
  const dwellS = dice.pick(DWELLS_S) || undefined;
  const weave = GRAZE_OFFSETS_M.map((offsetM, step): Waypoint => {
    const { place, acrossDeg } = onEdge(geofence, share, step * GRAZE_STEP_M);
    const point = { ...rounded(moveAlong(place, acrossDeg, offsetM)), followStreets: false };
    return offsetM === 0 ? { ...point, dwellS } : point;
  });

  const apartM = route.map((waypoint) => distanceM(waypoint, weave[0]!));
  const nearestM = apartM.reduce((a, b) => Math.min(a, b));
  if (nearestM > FARTHEST_M) return undefined;
  const index = Math.max(1, Math.min(apartM.indexOf(nearestM) + 1, route.length - 1));
  const approach = apartM[index - 1]! > NEAR_M ? [rounded(weave[0]!)] : [];
  const about = `graze along the edge of ${geofence.id}`;
  const waypoints = [...approach, ...weave].map((each) => ({ ...each, mode: route[index]?.mode }));
  return { kind: 'graze', index, waypoints, about };
}

/** The place `alongM` further on than `share` of the way round. */
function onEdge(
  { lat = 0, lon = 0, radiusM = 1, polygon }: Geofence,
  share: number,
  alongM: number,
) {
  if (!polygon) {
    const acrossDeg = 360 * share + alongM / radiusM / RAD_PER_DEG;
    return { place: moveAlong({ lat, lon }, acrossDeg, radiusM), acrossDeg };
  }
  const side = Math.floor(share * polygon.length);
  const [from, to] = [polygon[side]!, polygon[(side + 1) % polygon.length]!];
  const along = (share * polygon.length + alongM / Math.max(1, distanceM(from, to))) % 1;
  return { place: interpolate(from, to, along), acrossDeg: bearingDeg(from, to) + 90 };
}
