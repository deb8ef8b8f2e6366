// A speed that is right until the user chooses another unit.

import { cannotTell, type Check, found, needs } from '../check.ts';
import { during, pairsOf, truthAt } from '../truth/course.ts';
import { fieldsIn } from '../truth/fields.ts';
import { allows, bugOfGauge, doing, howOff, unitMeant, valuesOf } from '../truth/gauge.ts';
import { gaugesOf, hasNumbers } from '../truth/gauges.ts';
import { withUnit } from '../truth/units.ts';

export const wrongUnit: Check = {
  onClean(references) {
    const { clean, survey, switched } = references;
    if (!survey && hasNumbers(clean)) return needs('survey');
    const gauges = gaugesOf(references, 'speed');
    if (gauges.length === 0) return cannotTell('no speed was recognised');
    if (!switched) return needs('switched');
    const presses = switched.acts.filter(({ aim, isDone }) => aim === 'units' && isDone);
    if (presses.length === 0) return cannotTell('the page has no control for its units');

    const timesMs = [...presses, switched.looks.at(-1)!].map(({ timeMs }) => timeMs);
    const bugs = gauges.flatMap((gauge) =>
      pairsOf(timesMs).flatMap(([fromMs, toMs]) => {
        const samples = fieldsIn(switched).get(gauge.key)?.samples ?? [];
        const [before, last] = during(samples, { fromMs: fromMs + 1, toMs: toMs - 1 }).slice(-2);
        if (!last?.unit || !last.value || last.value !== before!.value) return [];
        const { unit, timeMs } = last;
        const shown = valuesOf([last], unit)[0]!;
        const trueMps = truthAt(switched, timeMs).speedMps!;
        const [ratio, slack] = [shown.value / trueMps, shown.step / trueMps];
        if (allows([ratio - slack, ratio + slack])) return [];
        // With the unit as it was, the press may have done something else.
        if (unit === gauge.unit && !unitMeant(unit, ratio)) return [];
        const said = `The page ${doing(gauge, shown)} for a speed of ${withUnit(unit, trueMps)}, once its unit is switched: ${howOff(unit, ratio)}`;
        const details = { log: switched, gauge: { ...gauge, unit }, timeMs, about: 'speed' };
        return { ...bugOfGauge('wrong-unit', said, details), on: 'switched' as const };
      }),
    );
    return found(...bugs);
  },
};
