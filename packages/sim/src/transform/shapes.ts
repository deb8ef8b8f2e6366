import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import type { Place } from '@wayfield/world';

const SAMPLES = 100;
const SAME_SPOT_M = 1;

export function lengthOfM(line: LatLon[]): number {
  return line.reduce((sumM, to, index) => sumM + distanceM(line[index - 1] ?? to, to), 0);
}

/** So many points at even distances along a line, its ends included. */
export function sampled(line: LatLon[], count: number): LatLon[] {
  const stepM = lengthOfM(line) / (count - 1);
  let [index, passedM] = [0, 0];
  return Array.from({ length: count }, (_, step) => {
    for (; index < line.length - 1; index++) {
      const [from, to] = [line[index]!, line[index + 1]!];
      const lengthM = distanceM(from, to);
      if (passedM + lengthM > step * stepM) {
        return interpolate(from, to, (step * stepM - passedM) / lengthM);
      }
      passedM += lengthM;
    }
    return line.at(-1)!;
  });
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** How far one line is from the other on average, seen from the one that strays more. */
export function shapeGapM(a: LatLon[], b: LatLon[]): number {
  const [one, other] = [sampled(a, SAMPLES), sampled(b, SAMPLES)];
  const gapM = (from: LatLon[], to: LatLon[]) =>
    mean(from.map((point) => Math.min(...to.map((each) => distanceM(point, each)))));
  return Math.max(gapM(one, other), gapM(other, one));
}

export function middleOf(points: LatLon[]): LatLon {
  return points.reduce((middle, point, index) => interpolate(middle, point, 1 / (index + 1)));
}

/** The mean distance of a line from its middle: a circle's radius. */
export function spreadM(line: LatLon[]): number {
  const points = sampled(line, SAMPLES);
  const middle = middleOf(points);
  return mean(points.map((point) => distanceM(middle, point)));
}

/** The start of `leaving`, as far as it goes back along `arriving`. */
export function sharedStretch(arriving: Place[], leaving: Place[]): Place[] {
  const [back, on] = [arriving.toReversed(), leaving].map((line) =>
    line.filter((to, index) => index === 0 || distanceM(line[index - 1]!, to) >= SAME_SPOT_M),
  ) as [Place[], Place[]];
  const parting = on.findIndex((to, at) => !back[at] || distanceM(back[at], to) >= SAME_SPOT_M);
  return parting < 0 ? on : on.slice(0, Math.max(1, parting));
}
