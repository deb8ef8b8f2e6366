import { interpolate, type LatLon } from '@wayfield/trace-format';
import type { World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Phase } from './phases.ts';
import { ABOVE_THE_MAP_M, floorAltitudeM, type Pose } from './pose.ts';

/** On average. An airliner so takes 23 minutes to climb, and 31 to descend. */
const CLIMB_MPS = 8;
const DESCENT_MPS = 6;
/** From a drone's ceiling to an airliner's level, which it has at 230 m/s. */
const CRUISE_M = { lowest: 120, highest: 11_000, perSquareMps: 0.21 };
/** The map is kept a little higher up than it is asked, since a climb is only sampled. */
const COVERED_M = ABOVE_THE_MAP_M + 100;
const SAMPLE_MS = 5000;

/** From a standstill to the next. */
interface Flight {
  timeMs: number;
  endMs: number;
  fastestMps: number;
}

type Progress = Omit<Pose, 'altitudeM'>;

/**
 * The poses of a route while it is in the air, and none in between. A hop too short to reach its
 * cruising height turns back lower.
 */
export function inFlight(
  phases: Phase[],
  progressAt: (timeMs: number) => Progress,
  world?: World,
): (timeMs: number) => Pose | undefined {
  const flights = flightsIn(phases).map((flight) => {
    const timesMs = [flight.endMs];
    for (let ms = flight.endMs - SAMPLE_MS; ms > flight.timeMs; ms -= SAMPLE_MS) timesMs.push(ms);
    timesMs.push(flight.timeMs);
    const places = timesMs.map(progressAt);
    coverWhereLow(
      places,
      timesMs.map((ms) => heightM(flight, ms)),
      world,
    );
    const [toM, fromM] = [places[0]!, places.at(-1)!].map((end) =>
      floorAltitudeM({ ...end, level: 0 }, world),
    );
    return { ...flight, fromM: fromM!, toM: toM! };
  });

  return (timeMs) => {
    const flight = flights[lastAtOrBefore(flights, timeMs)];
    if (!flight || timeMs >= flight.endMs) return undefined;
    const progress = progressAt(timeMs);
    const aloftM = heightM(flight, timeMs);
    // Low down it keeps its height over the hills, and high up it knows nothing of them.
    const share = (timeMs - flight.timeMs) / (flight.endMs - flight.timeMs);
    const levelledM = flight.fromM + share * (flight.toM - flight.fromM);
    const nearness = 1 - aloftM / ABOVE_THE_MAP_M;
    const { lat, lon } = progress;
    const hillM = nearness > 0 ? nearness * ((world?.groundM({ lat, lon }) ?? 0) - levelledM) : 0;
    return { ...progress, aloftM, altitudeM: levelledM + hillM + aloftM };
  };
}

function flightsIn(phases: Phase[]): Flight[] {
  const flights: Flight[] = [];
  phases.forEach(({ segment, timeMs, speedMps, accelerationMps2 }, index) => {
    if (segment.mode !== 'fly' || (speedMps === 0 && accelerationMps2 === 0)) return;
    if (speedMps === 0 || flights.length === 0)
      flights.push({ timeMs, endMs: timeMs, fastestMps: 0 });
    const flight = flights.at(-1)!;
    flight.endMs = phases[index + 1]!.timeMs;
    flight.fastestMps = Math.max(flight.fastestMps, speedMps);
  });
  return flights;
}

function heightM({ timeMs, endMs, fastestMps }: Flight, atMs: number): number {
  const { lowest, highest, perSquareMps } = CRUISE_M;
  const reachableM = (endMs - timeMs) / 1000 / (1 / CLIMB_MPS + 1 / DESCENT_MPS);
  const topM = Math.min(reachableM, highest, Math.max(lowest, perSquareMps * fastestMps ** 2));
  const roomM = Math.min(CLIMB_MPS * (atMs - timeMs), DESCENT_MPS * (endMs - atMs)) / 1000;
  const share = Math.min(1, roomM / topM);
  return topM * share * share * (3 - 2 * share);
}

/** Covers the parts of a path from which the ground is sensed. Heights run evenly between places. */
export function coverWhereLow(places: LatLon[], heightsM: ArrayLike<number>, world?: World): void {
  if (!world) return;
  let part: LatLon[] = [];
  places.forEach((place, index) => {
    const [beforeM, nowM] = [heightsM[index - 1] ?? heightsM[0]!, heightsM[index]!];
    if (beforeM < COVERED_M !== nowM < COVERED_M)
      part.push(interpolate(places[index - 1]!, place, (COVERED_M - beforeM) / (nowM - beforeM)));
    if (nowM < COVERED_M) part.push(place);
    else if (part.length > 0) {
      world.cover(part);
      part = [];
    }
  });
  world.cover(part);
}
