import { InputError } from '../input-error.ts';
import { checkPointCount } from '../limits.ts';
import type { TrackPoint } from '../track.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const GOES_ON = 32;
/** Of the kinds of third value. The others are a floor's number, or the writer's own. */
const HEIGHTS = [2, 3];

/** HERE's flexible polyline, which begins by saying how many decimals and values its points have. */
export function decodeFlexiblePolyline(encoded: string): TrackPoint[] {
  let at = 0;
  const broken = () =>
    new InputError(`The flexible polyline is broken at character ${at}`, 'Save the reply again');
  const nextCount = () => {
    for (let count = 0, weight = 1; ; weight *= GOES_ON) {
      const code = ALPHABET.indexOf(encoded[at++] ?? ' ');
      if (code < 0) throw broken();
      count += (code % GOES_ON) * weight;
      if (code < GOES_ON) return count;
    }
  };
  const nextStep = (zigzag = nextCount()) => (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2);

  if (nextCount() !== 1) throw broken();
  const header = nextCount();
  const [scale, third, thirdScale] = [10 ** (header & 15), (header >> 4) & 7, 10 ** (header >> 7)];
  const points: TrackPoint[] = [];
  for (let lat = 0, lon = 0, height = 0; at < encoded.length;) {
    const point: TrackPoint = {
      lat: (lat += nextStep()) / scale,
      lon: (lon += nextStep()) / scale,
    };
    if (third > 0) height += nextStep();
    if (HEIGHTS.includes(third)) point.altitudeM = height / thirdScale;
    checkPointCount(points.push(point));
  }
  return points;
}
