import { type Device, journeyOf, type Simulation, type Waypoint } from '@wayfield/sim';
import { roundCoordinate } from '@wayfield/trace-format';
import type { Span } from './trim-trace.ts';

/** The waypoints visited within the span, with a new one wherever it cuts a leg. */
export function trimRoute(
  device: Device,
  { fromMs, toMs }: Span,
  simulation: Simulation,
): Waypoint[] {
  const { arrivalsMs } = journeyOf(device, simulation.setup);
  const visits = (device.route ?? []).map((waypoint, index) => {
    const arriveMs = arrivalsMs[index] ?? 0;
    return { waypoint, arriveMs, leaveMs: arriveMs + 1000 * (waypoint.dwellS ?? 0) };
  });

  function cutAt(timeMs: number): Waypoint[] {
    const next = visits.find(({ leaveMs }) => leaveMs >= timeMs);
    if (next ? next.arriveMs <= timeMs : timeMs > fromMs) return [];
    const { lat, lon, level } = simulation.poseAt(device.id, timeMs);
    const { mode, speedMps, followStreets } = next?.waypoint ?? {};
    const place = { lat: roundCoordinate(lat), lon: roundCoordinate(lon) };
    return [{ ...place, level: level || undefined, mode, speedMps, followStreets }];
  }

  const visited = visits
    .filter(({ arriveMs, leaveMs }) => leaveMs >= fromMs && arriveMs <= toMs)
    .map(({ waypoint, arriveMs, leaveMs }) => {
      const dwellMs = Math.min(leaveMs, toMs) - Math.max(arriveMs, fromMs);
      return { ...waypoint, dwellS: Math.round(dwellMs) / 1000 || undefined };
    });
  return [...cutAt(fromMs), ...visited, ...cutAt(toMs)];
}
