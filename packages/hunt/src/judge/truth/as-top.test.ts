import { describe, expect, test } from 'vitest';
import { distanceM } from '@wayfield/trace-format';
import { expectSound, like, said } from '../../test-support/verdicts.ts';

describe('a top speed', () => {
  const record =
    ({ factor = 3.6, mostMps = Infinity } = {}) =>
    () => {
      let [top, last] = [0];
      return {
        onFix(fix) {
          const mps =
            fix.speedMps ?? (last ? (1000 * distanceM(last, fix)) / (fix.atMs - last.atMs) : 0);
          [top, last] = [mps > mostMps ? top : Math.max(top, mps), fix];
        },
        show: () => ({ top: `Max ${(top * factor).toFixed(1)} km/h` }),
      };
    };

  test('is right if it leaves out what nobody could do', () =>
    expectSound(record({ mostMps: 80 }), 'wrong-value', 'false-record'));

  test.each([
    [{ factor: 1 }, /"Max 9.0 km\/h" for a top speed of 32.4 km\/h: the figure is that for m\/s$/],
    [{}, /"Max 10\d{4}.\d km\/h" for a top speed of 5.04 km\/h: it kept a leap between two fixes$/],
  ])('is wrong: %#', (how, message) => expect(said(record(how))).toEqual(like(message)));
});
