// A total that is right on the survey, and counts what nobody travelled or drops what they did.

import { distanceM } from '@wayfield/trace-format';
import { cannotTell, found } from '../check.ts';
import type { WalkLog } from '../log.ts';
import { riseIn } from '../truth/as-total.ts';
import {
  during,
  fixesIn,
  hasOnly,
  latestAt,
  LEAP,
  leapsIn,
  lengthMs,
  LOSSES,
  pairsOf,
  pathM,
  runsOf,
  type Span,
  spanOf,
  type ToldFix,
  travelledM,
  truthAt,
} from '../truth/course.ts';
import { fieldsIn } from '../truth/fields.ts';
import {
  bugOfGauge,
  doing,
  type Gauge,
  type Uncounted,
  type Value,
  valuesOn,
} from '../truth/gauge.ts';
import { gaugeCheck } from '../truth/gauges.ts';
import { SECOND, withUnit } from '../truth/units.ts';

interface Total {
  values: Value[];
  holdsM: number;
  /** Says a length in its unit. */
  say(lengthM: number): string;
}

/** An occasion to go wrong, and what the total did if it took it. */
type Occasion = { timeMs: number; wrong?: string; uncountedM?: Uncounted };
type Rule = (walk: WalkLog, total: Total, all: Total[]) => Occasion[];

/** Smoothing has caught up by then. */
const LAG_MS = 10_000;
/** A page may distrust its first fixes after a pause for this long. */
const WARM_UP_MS = 25_000;
const STANDSTILL = { leastMs: 45_000, leastM: 25, timesSpread: 2 };
/** From a mast. Any page that adds up steps must leave these out. */
const VAGUE_M = 300;
const LEAST_GAP_MS = 20_000;
const LEAST_MISCOUNT_M = 30;

/** A real receiver wanders by a metre a second, which any threshold or test of speed keeps out. */
const standstill: Rule = (walk, { values, holdsM, say }) =>
  runsOf(walk.truth, ({ speedMps }) => speedMps === 0).flatMap((run) => {
    const span = { ...spanOf(run), fromMs: run[0]!.timeMs + LAG_MS };
    const fixes = during(fixesIn(walk), span);
    if (lengthMs(span) < STANDSTILL.leastMs || !hasOnly(walk, span)) return [];
    const wanderedM = pathM(fixes);
    if (wanderedM < STANDSTILL.leastM) return [];
    const spreadM = Math.max(...fixes.map((fix) => distanceM(fix, fixes[0]!)));
    const riseM = riseIn(values, span);
    const leastM = Math.max(STANDSTILL.leastM, STANDSTILL.timesSpread * spreadM, wanderedM / 2);
    const wrong = `it grew by ${say(riseM)} in ${seconds(span)} at a standstill`;
    return { timeMs: span.toMs, ...(riseM - holdsM >= leastM && { wrong }) };
  });

/** Only the first, as a page may come to believe a leap that lasts, and then rightly count the way back. */
const leap: Rule = (walk, { values, say }) => {
  const [first] = leapsIn(walk);
  if (!first) return [];
  const { from, to, leapM } = first;
  // The page may have refused the fixes since its total last rose.
  const rose = pairsOf(values).findLast(([a, b]) => b.timeMs <= to.timeMs && b.value > a.value);
  const sinceMs = Math.min(from.timeMs, rose?.[0].timeMs ?? fixesIn(walk)[0]!.timeMs);
  const toMs = Math.min(sinceMs + (1000 * leapM) / LEAP.leastMps, to.timeMs + 2 * LAG_MS);
  const seen = during(values, { fromMs: to.timeMs + 1, toMs });
  const riseTo = ({ timeMs }: Value) => riseIn(values, { fromMs: from.timeMs, toMs: timeMs });
  const counted = seen.find((each) => riseTo(each) >= leapM / 2);
  const wrong = counted && `it counted a leap of ${say(distanceM(from, to))} between two fixes`;
  return seen.length > 0 ? [{ timeMs: (counted ?? seen[0]!).timeMs, wrong }] : [];
};

/** Fixes that own to being vague, among good ones, take a total out and back. */
const vague: Rule = (walk, { values, holdsM, say }) =>
  runsOf(fixesIn(walk), ({ accuracyM }) => accuracyM >= VAGUE_M).flatMap((run) => {
    const [first] = run as [ToldFix];
    const span = { fromMs: first.timeMs - 1, toMs: run.at(-1)!.timeMs + 2 * LAG_MS };
    const offM = distanceM(first, truthAt(walk, first.timeMs));
    const isSeen = values[0]!.timeMs < span.fromMs && values.at(-1)!.timeMs >= span.toMs;
    const isTried =
      isSeen && offM >= VAGUE_M / 2 && offM < LEAP.leastM && hasOnly(walk, span, 'jump');
    const isCounted = riseIn(values, span) - travelledM(walk, span) - holdsM >= offM;
    const wrong = `it counted the way to a fix with an accuracy of ${say(first.accuracyM)}`;
    return isTried ? { timeMs: span.toMs, ...(isCounted && { wrong }) } : [];
  });

/** The user's two presses were a pause if they held the total back, or the page's stopwatch. */
const pause: Rule = (walk, { values, holdsM, say }, all) =>
  pairsOf(pressesIn(walk)).flatMap(([off, on]) => {
    const span = { fromMs: off.timeMs + LAG_MS / 2, toMs: on.timeMs - 1 };
    const whole = { fromMs: off.timeMs, toMs: on.timeMs + WARM_UP_MS };
    const [pausedM, wholeM] = [travelledM(walk, span), travelledM(walk, whole)];
    const isAlone = hasOnly({ ...walk, acts: [] }, whole) && during(walk.acts, whole).length === 2;
    const isBegunAnew = lastFallIn(during(values, { ...whole, fromMs: off.timeMs - LAG_MS }));
    if (!isAlone || isBegunAnew || pausedM < Math.max(LEAST_MISCOUNT_M, 3 * holdsM)) return [];
    const rests = (total: Total) => riseIn(total.values, span) === 0;
    const isPaused = riseIn(values, span) === 0 || (!all.some(rests) && stopsClock(walk, span));
    // Before the first rise, the presses may be those that start the page.
    if (!isPaused || riseIn(values, { fromMs: 0, toMs: off.timeMs }) <= 0) return [];
    const uncountedM = (atMs: number) =>
      travelledM(walk, { ...whole, toMs: Math.min(atMs, on.timeMs) });
    const skippedM = uncountedM(on.timeMs);
    const isCounted = riseIn(values, whole) >= wholeM - skippedM / 2;
    const wrong = `it counted the ${say(skippedM)} that were travelled while it was paused`;
    return { timeMs: whole.toMs, uncountedM, ...(isCounted && { wrong }) };
  });

/** A total that a press has set back counts from that press, and nothing of the run before. */
const anew: Rule = (walk, { values, holdsM, say }) => {
  const fall = lastFallIn(values);
  const fromMs = pressesIn(walk).findLast(({ timeMs }) => fall && timeMs <= fall.timeMs)?.timeMs;
  if (!fall || fromMs === undefined) return [];
  const startMs = pressesIn(walk).at(-1)!.timeMs;
  const shown = values.find(({ timeMs }) => timeMs >= startMs + LAG_MS);
  if (!shown || !hasOnly({ ...walk, acts: [] }, { fromMs, toMs: shown.timeMs })) return [];
  const rose = values.findLast(
    ({ timeMs, value }) => timeMs >= fall.timeMs && value <= fall.value,
  )!;
  // It may have counted from any press before its last low.
  const sinceMs = pressesIn(walk).findLast(({ timeMs }) => timeMs <= rose.timeMs)!.timeMs;
  const sinceM = travelledM(walk, { fromMs: sinceMs, toMs: shown.timeMs });
  const isCounted = shown.value - fall.value - sinceM >= Math.max(LEAST_MISCOUNT_M, 3 * holdsM);
  const wrong = `it was set back ${say(sinceM)} ago, and counts what came before`;
  // The run before ended at the first press that the total stood still after.
  const stop = pressesIn(walk).find(
    ({ timeMs }) => riseIn(values, { fromMs: timeMs, toMs: fall.timeMs - 1 }) === 0,
  );
  const uncountedM = (atMs: number) =>
    atMs < fall.timeMs
      ? travelledM(walk, { fromMs: stop?.timeMs ?? atMs, toMs: atMs })
      : travelledM(walk, { fromMs: 0, toMs: Math.min(atMs, sinceMs) });
  return [{ timeMs: shown.timeMs, uncountedM, ...(isCounted && { wrong }) }];
};

/** The straight line between the fixes on either side is the least that was travelled. */
const gap: Rule = (walk, { values, holdsM, say }) =>
  pairsOf(fixesIn(walk)).flatMap(([from, to]) => {
    const span = { fromMs: from.timeMs, toMs: to.timeMs };
    const whole = { ...span, toMs: to.timeMs + 3 * LAG_MS };
    if (lengthMs(span) < LEAST_GAP_MS || !hasOnly(walk, whole, ...LOSSES)) return [];
    const gapM = Math.min(distanceM(from, to), travelledM(walk, span));
    const isSeen = values.at(-1)!.timeMs >= whole.toMs;
    if (!isSeen || gapM < Math.max(LEAST_MISCOUNT_M, 3 * holdsM)) return [];
    const [riseM, afterM] = [
      riseIn(values, whole),
      travelledM(walk, { ...whole, fromMs: to.timeMs }),
    ];
    // One that has stopped or begun anew has another fault, or none.
    const goesOn = riseM > 0 && riseM >= afterM / 2 - holdsM && riseIn(values, span) >= 0;
    const wrong = `it left out the ${say(gapM)} that were travelled in ${seconds(span)} with no fix`;
    return {
      timeMs: whole.toMs,
      ...(goesOn && riseM - afterM < gapM / 4 && riseM < gapM + afterM / 2 - holdsM && { wrong }),
    };
  });

const RULES = { standstill, leap, vague, pause, anew, gap };

export const wrongTotal = gaugeCheck('total', (walk, gauges) => {
  const totals = gauges
    .map((gauge) => totalOf(walk, gauge))
    .filter(({ values }) => values.length > 0);
  const occasions = totals.flatMap((total) =>
    Object.entries(RULES).flatMap(([about, rule]) =>
      rule(walk, total, totals).map((occasion) => ({ ...occasion, ...total, about })),
    ),
  );
  if (occasions.length === 0) return cannotTell('the walk has no long stop, leap, pause or gap');
  return found(
    ...occasions.flatMap(({ gauge, values, wrong, about, say, uncountedM, ...occasion }) => {
      if (!wrong) return [];
      const shown = latestAt(values, occasion.timeMs)!;
      const { timeMs } = shown;
      const wayM = travelledM(walk, { fromMs: 0, toMs: timeMs }) - (uncountedM?.(timeMs) ?? 0);
      const said = `The page ${doing(gauge, shown)} after ${say(wayM)}: ${wrong}`;
      return bugOfGauge('wrong-total', said, { log: walk, gauge, timeMs, about, uncountedM });
    }),
  );
});

function totalOf(walk: WalkLog, gauge: Gauge) {
  const say = (lengthM: number) => withUnit(gauge.unit, lengthM);
  return { gauge, values: valuesOn(walk, gauge), holdsM: gauge.holdsM!, say };
}

const lastFallIn = (values: Value[]) =>
  pairsOf(values).findLast(([a, b]) => b.value < a.value / 2)?.[1];

const pressesIn = ({ acts }: WalkLog) =>
  acts.filter(({ kind, isDone }) => kind === 'press' && isDone);

function stopsClock(walk: WalkLog, span: Span): boolean {
  return [...fieldsIn(walk).values()].some(({ samples }) => {
    const countIn = (part: Span) => new Set(during(samples, part).map(({ value }) => value)).size;
    const before = { fromMs: span.fromMs - 2 * LAG_MS, toMs: span.fromMs };
    return samples[0]?.unit === SECOND && countIn(before) > 2 && countIn(span) === 1;
  });
}

const seconds = (span: Span) => `${Math.round(lengthMs(span) / 1000)} s`;
