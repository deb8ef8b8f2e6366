import { distanceM, InputError, type TimedPoint } from '@wayfield/trace-format';
import type { Mode, World } from '@wayfield/world';
import { PACE_MPS } from './modes.ts';
import type { TimedPoint as PathPoint } from './track.ts';

/** A track this much faster than its mode was probably made in another. */
const TOO_FAST = 3;

/** A track moved onto the streets of a world, whose ground also gives the altitudes. */
export function snapped(
  points: TimedPoint[],
  mode: Mode,
  world: World | undefined,
): { points: PathPoint[]; notices: string[] } {
  if (!world) throw new InputError('Snapping to streets needs a world', 'Name one, or do not snap');
  if (mode === 'fly') throw new InputError('A flight keeps to no streets', 'Do not snap it');
  const { places, offStreet } = world.match(points, mode);
  const notices: string[] = [];
  if (offStreet > 0) {
    notices.push(
      `Left ${offStreet} of the track's ${points.length} points as recorded: no street for mode "${mode}" fits them`,
    );
  }
  const speedMps = meanSpeedMps(points);
  if (mode !== 'drive' && speedMps > TOO_FAST * PACE_MPS[mode]) {
    notices.push(
      `The track was snapped to the ways for mode "${mode}", but moves at ${Math.round(3.6 * speedMps)} km/h: check the mode`,
    );
  }
  return { points: offStreet === points.length ? points : places, notices };
}

function meanSpeedMps(points: TimedPoint[]): number {
  const lengthM = points.reduce((sum, to, i) => sum + distanceM(points[i - 1] ?? to, to), 0);
  return (1000 * lengthM) / points.at(-1)!.timeMs;
}
