// A speed, a distance or a heading that is wrong on the survey, where every fix is right.

import type { Bug } from '../bug.ts';
import { cannotTell, type Check, found, needs } from '../check.ts';
import { linesIn, type WalkLog } from '../log.ts';
import { during, fixesIn, latestAt } from '../truth/course.ts';
import { dropsSteps, stallsIn } from '../truth/dropped-steps.ts';
import { fieldsIn } from '../truth/fields.ts';
import { bugOfGauge, doing, type Gauge, MEANINGS, trueValueAt, valuesOn } from '../truth/gauge.ts';
import { gaugesIn, hasNumbers } from '../truth/gauges.ts';
import { messageOf } from '../truth/signs.ts';
import { surveyOf } from '../truth/survey.ts';
import { withUnit } from '../truth/units.ts';

export const wrongValue: Check = {
  onClean({ clean, survey, sparse, idle }) {
    if (!survey)
      return hasNumbers(clean) ? needs('survey') : cannotTell('no number was recognised');
    const gauges = gaugesIn(survey);
    const has = (meaning: Gauge['meaning']) => gauges.some((each) => each.meaning === meaning);
    let zero = has('speed') ? undefined : zeroIn(survey);
    // With no total that runs, it may wait for a recording to begin, unless a fix brought it up.
    if (zero && !has('total')) {
      if (!idle) return needs('idle');
      const { place } = zero;
      const { text } = valuesOn(survey, zero).at(-1)!;
      if (linesIn(idle).map(messageOf).includes(messageOf({ place, text }))) zero = undefined;
    }
    const stalls = stallsIn(survey);
    if (stalls.length > 0 && !sparse) return needs('sparse');
    const short = stalls.flatMap((stall) => dropsSteps(stall, survey, sparse!));
    const all = [...short, ...gauges, ...(zero ? [zero] : [])];
    if (all.length === 0) return cannotTell('no number was recognised');
    return found(...all.flatMap((gauge) => (gauge.error ? bugOf(survey, gauge, gauge.error) : [])));
  },
};

/** A figure with a speed's unit that is 0 on every leg, though the fixes have a speed. */
function zeroIn(log: WalkLog): Gauge | undefined {
  const { legs = [] } = surveyOf(log) ?? {};
  if (!fixesIn(log).some(({ speedMps }) => speedMps)) return undefined;
  for (const { samples, ...field } of fieldsIn(log).values()) {
    const ends = legs.map((leg) => during(samples, leg).at(-1));
    const { unit, timeMs = 0 } = ends.at(-1) ?? {};
    const isZero = ends.every(Boolean) && samples.every(({ value }) => value === 0);
    if (isZero && field.source === 'text' && unit?.dimension === 'speed') {
      return { ...field, meaning: 'speed', unit, error: { timeMs, how: 'it is always 0' } };
    }
  }
  return undefined;
}

function bugOf(log: WalkLog, gauge: Gauge, { timeMs, how }: Gauge['error'] & {}): Bug {
  const shown = latestAt(valuesOn(log, gauge), timeMs)!;
  const truth = withUnit(gauge.unit, trueValueAt(log, gauge, shown.timeMs));
  const said = `The page ${doing(gauge, shown)} for ${MEANINGS[gauge.meaning]} of ${truth}: ${how}`;
  const about = gauge.meaning;
  return { ...bugOfGauge('wrong-value', said, { log, gauge, timeMs, about }), on: 'survey' };
}
