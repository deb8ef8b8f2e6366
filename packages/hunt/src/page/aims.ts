// The variants that put to the test what a page has been seen to show. Chance would rarely draw them.

import { type FaultInput, faultSchema } from '@wayfield/sim';
import { bearingDeg, distanceM, wrap180 } from '@wayfield/trace-format';
import type { Change } from '../vary/variant.ts';
import type { References, WalkLog } from '../judge/log.ts';
import { during, truthAt } from '../judge/truth/course.ts';
import type { Gauge } from '../judge/truth/gauge.ts';
import { gaugesOf } from '../judge/truth/gauges.ts';
import { type Landmark, landmarksOf } from '../judge/truth/landmarks.ts';

/** A page has found its feet by then. */
const EARLIEST_S = 12;
const A_RECEIVER: Change = { kind: 'seed', seed: 2, receiver: 'phone' };

type Pose = WalkLog['truth'][number];

const faults = (...all: FaultInput[]): Change[] => all.map((each) => faultSchema.parse(each));
const stop = (fromS: number, forS: number) => ({ kind: 'speed', factor: 0, fromS, forS }) as const;

export function aimsAt(references: References): Change[][] {
  const { clean } = references;
  const has = (meaning: Gauge['meaning']) => gaugesOf(references, meaning).length > 0;
  const [landmark] = references.survey ? landmarksOf(references) : [];
  if (clean.truth.length === 0) return [];
  return [
    ...(has('total') ? atTotal(clean) : []),
    ...(has('speed') ? atSpeed(clean) : []),
    ...(has('top speed') ? atTopSpeed() : []),
    ...(has('heading') ? atHeading(clean) : []),
    ...(landmark ? atLandmark(clean, landmark) : []),
  ];
}

function atTotal(clean: WalkLog): Change[][] {
  const fromS = bestStartS(clean, 60, ({ speedMps }) => speedMps ?? 0, 30);
  return [
    [A_RECEIVER, ...faults(stop(EARLIEST_S, 150))],
    faults({ kind: 'jump', distanceM: 30_000, fromS, forS: 3 }),
    faults({ kind: 'jump', distanceM: 300, accuracyM: 400, fromS, forS: 20 }),
    faults({ kind: 'outage', fromS, forS: 60 }),
  ];
}

function atSpeed(clean: WalkLog): Change[][] {
  const fromS = bestStartS(clean, 6, ({ speedMps }) => Math.min(1, speedMps ?? 0)) + 5;
  const span = { fromS, forS: 75 };
  return [
    faults({ kind: 'silence', ...span }, stop(fromS + 1, span.forS)),
    faults({ kind: 'frozen', timestamp: 'old', ...span }, stop(fromS + 1, span.forS)),
    // A page that works the speed out divides by the time between two fixes.
    faults(
      { kind: 'missing', fields: ['speed'], fromS, forS: 10 },
      { kind: 'repeated', fromS, forS: 10 },
    ),
  ];
}

/** A fix from a wrongly placed router has no speed, so a page may work one out. */
function atTopSpeed(): Change[][] {
  const span = { fromS: 2 * EARLIEST_S, forS: 3 };
  return [
    faults(
      { kind: 'jump', distanceM: 30_000, ...span },
      { kind: 'missing', fields: ['speed'], ...span },
    ),
  ];
}

function atHeading(clean: WalkLog): Change[][] {
  const offNorth = ({ speedMps, headingDeg }: Pose) =>
    speedMps ? Math.min(45, Math.abs(wrap180(headingDeg ?? 0))) : 0;
  const fromS = bestStartS(clean, 18, offNorth) + 6;
  return [faults({ kind: 'missing', fields: ['bearing'], fromS, forS: 12 })];
}

function atLandmark(clean: WalkLog, { timeMs }: Landmark): Change[][] {
  const [start, inside] = [clean.truth[0]!, truthAt(clean, timeMs + 2000)];
  const way = {
    distanceM: Math.round(distanceM(start, inside)),
    bearingDeg: Math.round(bearingDeg(start, inside)),
  };
  // The edge lies in the last seconds before the message.
  const creep = { fromS: Math.max(0, Math.floor(timeMs / 1000) - 7), forS: 420 };
  return [
    faults(stop(0, 60), { kind: 'jump', ...way, accuracyM: 2000, fromS: 10, forS: 15 }),
    faults({ kind: 'speed', factor: 0.015, ...creep }, { kind: 'noise', sigmaM: 3, ...creep }),
  ];
}

/** When the first of the stretches begins that score best, with `restS` of the walk still to come. */
function bestStartS(
  { truth }: WalkLog,
  forS: number,
  score: (pose: Pose) => number,
  restS = 0,
): number {
  const lastS = Math.min(600, truth.at(-1)!.timeMs / 1000 - forS - restS);
  let best = { fromS: EARLIEST_S, sum: 0 };
  for (let fromS = EARLIEST_S; fromS <= lastS; fromS++) {
    const poses = during(truth, { fromMs: fromS * 1000, toMs: (fromS + forS) * 1000 });
    const sum = poses.reduce((all, pose) => all + score(pose), 0);
    if (sum > 1.02 * best.sum) best = { fromS, sum };
  }
  return best.fromS;
}
