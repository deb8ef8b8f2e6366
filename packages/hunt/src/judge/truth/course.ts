// What really happened on a walk, and what the page was told of it.

import { distanceM, type LatLon } from '@wayfield/trace-format';
import { toldIn, type WalkLog } from '../log.ts';
import { remembered } from './remembered.ts';

export interface Span {
  fromMs: number;
  toMs: number;
}

interface Timed {
  timeMs: number;
}

export const fixesIn = remembered((log: WalkLog) =>
  toldIn(log).flatMap((told) => ('fix' in told ? { ...told.fix, timeMs: told.timeMs } : [])),
);

export type ToldFix = ReturnType<typeof fixesIn>[number];

export const during = <Each extends Timed>(all: Each[], { fromMs, toMs }: Span) =>
  all.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= toMs);

export const latestAt = <Each extends Timed>(all: Each[], atMs: number) =>
  all.findLast(({ timeMs }) => timeMs <= atMs);

export const spanOf = (all: Timed[]): Span => ({
  fromMs: all[0]!.timeMs,
  toMs: all.at(-1)!.timeMs,
});

export const lengthMs = ({ fromMs, toMs }: Span) => toMs - fromMs;

export const truthAt = ({ truth }: WalkLog, timeMs: number) => latestAt(truth, timeMs) ?? truth[0]!;

/** Each item with the one after it. */
export const pairsOf = <Each>(all: Each[]) =>
  all.slice(1).map((next, at) => [all[at]!, next] as const);

export const pathM = (places: LatLon[]) =>
  pairsOf(places).reduce((sumM, [from, to]) => sumM + distanceM(from, to), 0);

export const travelledM = ({ truth }: WalkLog, span: Span) => pathM(during(truth, span));

export function averageMps(log: WalkLog, toMs: number, countsStops: boolean): number {
  const span = { fromMs: 0, toMs };
  const steps = pairsOf(during(log.truth, span)).filter(([from]) => countsStops || from.speedMps);
  const timeMs = steps.reduce((sumMs, [from, to]) => sumMs + to.timeMs - from.timeMs, 0);
  return timeMs && (1000 * travelledM(log, span)) / timeMs;
}

export const topMps = ({ truth }: WalkLog, toMs: number) =>
  during(truth, { fromMs: 0, toMs }).reduce((most, each) => Math.max(most, each.speedMps ?? 0), 0);

/** Faster than any page's own limit for a train or a car. */
export const LEAP = { leastM: 1000, leastMps: 100 };

/** The steps between two fixes that are far longer than what was travelled, and by how much. */
export const leapsIn = (log: WalkLog) =>
  pairsOf(fixesIn(log)).flatMap(([from, to]) => {
    const leapM = distanceM(from, to) - travelledM(log, { fromMs: from.timeMs, toMs: to.timeMs });
    return leapM < LEAP.leastM ? [] : { from, to, leapM };
  });

/** The unbroken runs of items that each `belong`, with the first of their run. */
export function runsOf<Each>(all: Each[], belongs: (each: Each, first: Each) => boolean): Each[][] {
  const runs: Each[][] = [[]];
  for (const each of all) {
    const run = runs.at(-1)!;
    if (belongs(each, run[0] ?? each)) run.push(each);
    else runs.push(belongs(each, each) ? [each] : []);
  }
  return runs.filter(({ length }) => length > 0);
}

/** Whether the user did nothing in the span, and no fault was on but these. `speed` is no trouble. */
export function hasOnly({ faults, acts }: WalkLog, span: Span, ...kinds: string[]): boolean {
  const isOn = ({ fromMs, toMs }: Span) => fromMs <= span.toMs && toMs > span.fromMs;
  return (
    during(acts, span).length === 0 &&
    faults.filter(isOn).every(({ kind }) => kind === 'speed' || kinds.includes(kind))
  );
}

/** The faults that take the fixes from a page that is open, allowed and watching. */
export const LOSSES = ['outage', 'silence', 'errors'];
