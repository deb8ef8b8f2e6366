// Learns from the survey what the numbers of a page stand for.

import { cannotTell, type Check, found, needs, type Verdict } from '../check.ts';
import type { References, WalkLog } from '../log.ts';
import { asAverage } from './as-average.ts';
import { asHeading } from './as-heading.ts';
import { asRange } from './as-range.ts';
import { asSpeed } from './as-speed.ts';
import { asTop } from './as-top.ts';
import { asTotal } from './as-total.ts';
import { truthAt } from './course.ts';
import { beginsAtZeroM } from './dropped-steps.ts';
import { type Field, fieldsIn } from './fields.ts';
import type { Gauge } from './gauge.ts';
import { landmarksOf } from './landmarks.ts';
import { remembered } from './remembered.ts';
import { surveyOf } from './survey.ts';

const READERS = [asSpeed, asAverage, asTop, asHeading, asTotal, asRange];
/** These are judged on the survey alone. */
const OF_SURVEY: Gauge['meaning'][] = ['average', 'range'];

/** Those that are wrong too. */
export const gaugesIn = remembered((log: WalkLog): Gauge[] => {
  const survey = surveyOf(log);
  if (!survey) return [];
  return [...fieldsIn(log).values()].flatMap((field) => {
    for (const read of READERS) {
      const gauge = read(field, survey);
      if (gauge) return gauge;
    }
    return [];
  });
});

/** Those that were right on the survey. */
export const gaugesOf = ({ survey }: References, meaning: Gauge['meaning']): Gauge[] =>
  (survey ? gaugesIn(survey) : []).filter((each) => each.meaning === meaning && !each.error);

/** Whether a variant's glances would be read. */
export const wantsGlances = (references: References) =>
  references.survey !== undefined &&
  (gaugesIn(references.survey).some(({ meaning }) => !OF_SURVEY.includes(meaning)) ||
    landmarksOf(references).length > 0);

/** A latitude or a longitude. */
export const isPlace = ({ samples }: Field, log: WalkLog) =>
  log.truth.length > 0 &&
  samples.every(({ value, timeMs }) => {
    const { lat, lon } = truthAt(log, timeMs);
    return [lat, lon].some((degrees) => Math.abs(Math.abs(value) - Math.abs(degrees)) < 0.01);
  });

/** Whether the page shows a speed, a length of 0, or a number that changes and is neither time nor place. */
export const hasNumbers = remembered((clean: WalkLog): boolean => {
  return [...fieldsIn(clean).values()].some((field) => {
    const dimension = field.samples[0]?.unit?.dimension;
    const changes = new Set(field.samples.map(({ value }) => value)).size > 1;
    if (dimension === 'speed' || beginsAtZeroM(field)) return true;
    return changes && dimension !== 'time' && !isPlace(field, clean);
  });
});

/** A check of any walk. What the clean walk shows is its own bug, and no variant's. */
export function walkCheck(check: (walk: WalkLog, references: References) => Verdict): Check {
  const on = (walk: WalkLog, references: References) =>
    walk.truth.length > 0 ? check(walk, references) : cannotTell('a recording has no truth');
  const onClean = (references: References) => on(references.clean, references);
  return {
    onClean,
    onVariant(walk, references) {
      const verdict = on(walk, references);
      const usual = verdict.answer === 'bug' && onClean(references);
      if (verdict.answer !== 'bug' || !usual || usual.answer !== 'bug') return verdict;
      const own = verdict.bugs.filter((bug) => usual.bugs.every(({ site }) => site !== bug.site));
      return own.length > 0 ? found(...own) : cannotTell('the clean walk shows the same');
    },
  };
}

/** A check of how the gauges with this meaning behave on a walk. */
export function gaugeCheck(
  meaning: Gauge['meaning'],
  check: (walk: WalkLog, gauges: Gauge[], survey: WalkLog) => Verdict,
): Check {
  return walkCheck((walk, references) => {
    const { clean, survey } = references;
    if (!survey && hasNumbers(clean)) return needs('survey');
    const gauges = gaugesOf(references, meaning);
    return survey && gauges.length > 0
      ? check(walk, gauges, survey)
      : cannotTell(`no ${meaning} was recognised`);
  });
}
