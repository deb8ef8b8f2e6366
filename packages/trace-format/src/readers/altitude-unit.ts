import { distanceM } from '../geodesy.ts';
import type { Track } from '../track.ts';
import { median, sampleOf } from '../tracks/statistics.ts';
import { M_PER_FOOT } from '../units.ts';

/** The speeds above which a traveller may be an aircraft, and is one unless it is a train. */
const [TAKE_OFF_MPS, FLYING_MPS] = [25, 60];
/** No airliner or business jet flies higher, and few railways run above the second. */
const [CEILING_M, HIGHLAND_M] = [16_000, 1500];

interface Signs {
  /** The table has a column such as `callsign`. */
  isOfAircraft: boolean;
  /** Its speeds are in m/s or km/h. */
  isMetric: boolean;
}

/** Altitudes with no stated unit are metres, unless they are a flight's, which are usually feet. */
export function settleAltitudeUnit({ points, notices }: Track, signs: Signs): void {
  const speedsMps = sampleOf(1, points.length).flatMap((at) => {
    const [from, to] = [points[at - 1]!, points[at]!];
    const durationS = Math.abs((to.unixMs ?? NaN) - (from.unixMs ?? NaN)) / 1000;
    return durationS > 0 ? distanceM(from, to) / durationS : [];
  });
  // Of the faster half, since a flight's log may be mostly taxiing.
  const usualMps = median(speedsMps) ?? 0;
  const speedMps = median(speedsMps.filter((each) => each >= usualMps)) ?? 0;
  const highest = points.reduce((most, { altitudeM = 0 }) => Math.max(most, altitudeM), 0);
  const isFlying = speedMps > FLYING_MPS;
  if (
    (isFlying && highest > CEILING_M && highest * M_PER_FOOT < CEILING_M) ||
    (signs.isOfAircraft && !signs.isMetric && speedMps > TAKE_OFF_MPS && highest > 0)
  ) {
    for (const point of points) point.altitudeM &&= point.altitudeM * M_PER_FOOT;
    notices.push(
      "The altitudes name no unit, and were read as a flight's feet; if they are metres, give --altitude-unit m",
    );
  } else if (isFlying && highest > HIGHLAND_M) {
    notices.push(
      'The altitudes of this flight name no unit, and were read as metres; if they are feet, give --altitude-unit ft',
    );
  }
}
