// A top speed that is right on the survey, and keeps a leap that no traveller could make.

import { cannotTell, found } from '../check.ts';
import { fixesIn, LEAP, leapsIn, topMps } from '../truth/course.ts';
import { bugOfGauge, doing, valuesOn } from '../truth/gauge.ts';
import { gaugeCheck } from '../truth/gauges.ts';
import { withUnit } from '../truth/units.ts';

export const falseRecord = gaugeCheck('top speed', (walk, gauges) => {
  const [leap] = leapsIn(walk);
  if (!leap) return cannotTell('the walk has no leap');
  const toldMps = Math.max(...fixesIn(walk).map(({ speedMps }) => speedMps ?? 0));
  return found(
    ...gauges.flatMap((gauge) => {
      const shown = valuesOn(walk, gauge).at(-1);
      // A speed that the phone itself reports may be believed.
      if (!shown || shown.value < Math.max(LEAP.leastMps, 2 * toldMps)) return [];
      const { timeMs } = shown;
      const truth = withUnit(gauge.unit, topMps(walk, timeMs));
      const said = `The page ${doing(gauge, shown)} for a top speed of ${truth}: it kept a leap between two fixes`;
      return bugOfGauge('false-record', said, { log: walk, gauge, timeMs, about: 'leap' });
    }),
  );
});
