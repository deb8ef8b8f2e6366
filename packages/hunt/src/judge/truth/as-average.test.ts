import { describe, expect, test } from 'vitest';
import { distanceM } from '@wayfield/trace-format';
import { huntModel } from '../../test-support/model-page.ts';
import { expectSound, like, said } from '../../test-support/verdicts.ts';
import { numbersIn } from '../observations.ts';

describe('an average speed', () => {
  const averaging =
    (format, countsStops = true) =>
    () => {
      let [metres, seconds, last] = [0, 0];
      return {
        onFix(fix) {
          metres += distanceM(last ?? fix, fix);
          seconds += +(countsStops || fix.speedMps > 0);
          last = fix;
        },
        show: () => ({ mean: metres > 20 ? format(metres / seconds) : '–' }),
      };
    };
  const kmh = (mps) => `Ø ${(3.6 * mps).toFixed(1)} km/h`;
  const pace = (s) => `${Math.floor(s / 60)}:${String(Math.floor(s % 60)).padStart(2, '0')} /km`;

  test.each([true, false])('is right, with its stops: %s', (countsStops) => {
    expectSound(averaging(kmh, countsStops), 'wrong-value');
    expectSound(
      averaging((mps) => kmh(0.92 * mps), countsStops),
      'wrong-value',
    );
    expectSound(
      averaging((mps) => pace(1000 / mps), countsStops),
      'wrong-value',
    );
  });

  test.each([
    [(mps) => kmh(mps / 3.6), /for an average speed of 1\d.\d km\/h: the figure is that for m\/s$/],
    [(mps) => pace(1609 / mps), /the figure is that for mph$/],
  ])('is wrong: %#', (format, message) => expect(said(averaging(format))).toEqual(like(message)));

  test('that is not recognised is named so', () => {
    const numbersOf = (format) => numbersIn(huntModel(averaging(format)).references);
    expect(numbersOf(kmh)).toEqual(like(/km\/h" in mean was judged as an average speed$/));
    expect(numbersOf((mps) => kmh(mps * mps))).toEqual(like(/km\/h" in mean was not recognised$/));
  });
});
