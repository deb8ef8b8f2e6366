// The natural pace beside real recordings. One statistic is taken of both, so its biases cancel.

import { readFileSync } from 'node:fs';
import { parseScenario, planRoute } from '@wayfield/sim';
import { distanceM, type LatLon, moveBy, readRecording } from '@wayfield/trace-format';
import type { Mode } from '@wayfield/world';
import { quantile, type Row } from '../bench/harness.ts';
import { referenceFile } from './reference-data.ts';

/** `spanS` is the part of a recording that is in this mode, as its speeds suggest. */
const RECORDINGS: { mode: Mode; file: string; spanS?: [number, number]; isFitted?: true }[] = [
  { mode: 'walk', file: 'multi-track.gpx', spanS: [0, 2450], isFitted: true },
  { mode: 'walk', file: 'gnsslogger-pixel6.txt' },
  { mode: 'walk', file: 'ios-tokyo.gpx', spanS: [8500, 11_000] },
  { mode: 'run', file: 'garmin-connect-run.gpx', isFitted: true },
  { mode: 'run', file: 'gx-track.kml' },
  { mode: 'bike', file: 'garmin-edge500-ride.fit', isFitted: true },
  { mode: 'bike', file: 'garmin-edge520.tcx' },
  { mode: 'drive', file: 'iblue747-logger.csv', spanS: [8300, 12_400], isFitted: true },
  { mode: 'drive', file: 'garmin-etrex-car.gpx' },
];
/** Speeds are means over this long, which takes out most of a receiver's noise. */
const WINDOW_S = 10;
/** What changes more slowly than this is the road or the day, and not the wander. */
const TREND_S = 90;
/** Slower than this share of the usual speed is a stop or a corner, which the route has itself. */
const CRUISING = 0.6;
const LONGEST_GAP_S = 20;
const TOLERANCE = { fitted: 1.2, other: 2 };

type Sample = LatLon & { atS: number; altitudeM?: number };

export default async function (): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { mode, file, spanS, isFitted } of RECORDINGS) {
    const seconds = bySecond(await read(file, spanS));
    const [real, ours] = [wanderOf(seconds), wanderOf(bySecond(simulated(mode)))];
    const tolerance = isFitted ? TOLERANCE.fitted : TOLERANCE.other;
    const isNear = (a: number, b: number) => Math.max(a / b, b / a) <= tolerance;
    const describe = ({ spread, memoryS }: typeof real) =>
      `${(100 * spread).toFixed(1)}%, ${memoryS} s`;
    rows.push(
      {
        check: `${mode}, ${file} (${isFitted ? 'fitted' : 'not fitted'}): spread, correlation time`,
        measured: `${describe(ours)}; real ${describe(real)}`,
        target: `within a factor of ${tolerance}`,
        met: isNear(ours.spread, real.spread) && isNear(ours.memoryS, real.memoryS),
      },
      { check: `${mode}, ${file}: log speed per gradient`, measured: slopesOf(seconds) },
    );
  }
  return rows;
}

async function read(file: string, [fromS, toS] = [0, Infinity]): Promise<Sample[]> {
  const bytes = readFileSync(referenceFile(`samples/tracks/${file}`));
  const recording = await readRecording(bytes, file);
  const points = recording.kind === 'track' ? recording.track.points : [];
  return points
    .map((point) => ({ ...point, atS: (point.unixMs! - points[0]!.unixMs!) / 1000 }))
    .filter(({ atS }) => atS >= fromS && atS <= toS);
}

function simulated(mode: Mode): Sample[] {
  const from = { lat: 48, lon: 11 };
  const route = [from, moveBy(from, 0, mode === 'walk' ? 30_000 : 100_000)];
  const devices = [{ id: 'phone', mode, naturalPace: true, route }];
  const scenario = parseScenario({ format: 'wayfield-scenario', version: 1, devices });
  const { motion } = planRoute(scenario.devices[0]!);
  const length = motion.durationMs / 1000;
  return Array.from({ length }, (_, atS) => ({ ...motion.poseAt(1000 * atS), atS }));
}

/** The way gone and the altitude at each second. NaN in a gap. */
function bySecond(samples: Sample[]) {
  const seconds: { alongM: number; altitudeM: number }[] = [];
  let alongM = 0;
  samples.slice(1).forEach((to, index) => {
    const from = samples[index]!;
    const [lengthM, riseM] = [distanceM(from, to), to.altitudeM! - from.altitudeM!];
    for (let atS = Math.ceil(from.atS); atS < to.atS; atS++) {
      const share =
        to.atS - from.atS > LONGEST_GAP_S ? NaN : (atS - from.atS) / (to.atS - from.atS);
      seconds.push({
        alongM: alongM + share * lengthM,
        altitudeM: from.altitudeM! + share * riseM,
      });
    }
    alongM += lengthM;
  });
  return seconds;
}

type Seconds = ReturnType<typeof bySecond>;

function mean(values: number[]): number {
  const known = values.filter(Number.isFinite);
  return known.reduce((sum, value) => sum + value, 0) / known.length;
}

/** NaN near a stop. */
function logSpeeds(seconds: Seconds, windowS: number): number[] {
  const speeds = seconds
    .slice(windowS)
    .map((to, at) => (to.alongM - seconds[at]!.alongM) / windowS);
  const usualMps = quantile(
    speeds.filter((mps) => mps > 0.5),
    0.5,
  );
  const isCruising = (at: number) =>
    speeds
      .slice(Math.max(0, at - WINDOW_S), at + WINDOW_S)
      .every((mps) => mps > CRUISING * usualMps);
  return speeds.map((mps, at) => (isCruising(at) ? Math.log(mps) : NaN));
}

/** The deviation from the trend, and the time in which its autocorrelation falls to 1/e. */
function wanderOf(seconds: Seconds) {
  const logs = logSpeeds(seconds, WINDOW_S);
  const off = logs.map(
    (log, at) => log - mean(logs.slice(Math.max(0, at - TREND_S), at + TREND_S)),
  );
  const covariance = (lagS: number) => mean(off.map((each, at) => each * off[at + lagS]!));
  let memoryS = 1;
  while (covariance(memoryS) > covariance(0) / Math.E) memoryS++;
  return { spread: Math.sqrt(covariance(0)), memoryS };
}

/** Least squares on each side of the level, over half a minute. */
function slopesOf(seconds: Seconds): string {
  const pairs = logSpeeds(seconds, 30).map((log, at) => {
    const [from, to] = [seconds[at]!, seconds[at + 30]!];
    return { log, gradient: (to.altitudeM - from.altitudeM) / (to.alongM - from.alongM) };
  });
  const side = (sign: number) => {
    const own = pairs.filter(({ log, gradient }) => sign * gradient >= 0 && Number.isFinite(log));
    const middle = mean(own.map(({ gradient }) => gradient));
    const moment = (of: (pair: (typeof own)[number]) => number) =>
      mean(own.map((pair) => (pair.gradient - middle) * of(pair)));
    return (-moment(({ log }) => log) / moment(({ gradient }) => gradient)).toFixed(1);
  };
  return `real ${side(1)} uphill, ${side(-1)} downhill`;
}
