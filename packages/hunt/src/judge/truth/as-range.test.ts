import { describe, expect, test } from 'vitest';
import { distanceM, moveAlong } from '@wayfield/trace-format';
import { START } from '../../test-support/model-page.ts';
import { expectSound, like, said } from '../../test-support/verdicts.ts';

describe('the distance from a place', () => {
  const finder =
    (format, awayM = 300, measure = distanceM) =>
    () => {
      const target = moveAlong(START, 100, awayM);
      let last = START;
      return { onFix: (fix) => (last = fix), show: () => ({ to: format(measure(last, target)) }) };
    };
  const m = (metres) => `Noch ${metres.toFixed()} m`;
  const km = (metres) => `${(metres / 1000).toFixed(2)} km`;
  const flat = (a, b) => Math.hypot(a.lat - b.lat, a.lon - b.lon) * 111_320;
  const swapped = (...ends) => distanceM(...ends.map(({ lat, lon }) => ({ lat: lon, lon: lat })));

  test.each([
    [m, 0],
    [m, 300],
    [km, 40_000],
    [(metres) => `${(metres / 0.3048).toFixed()} ft`, 900],
  ])('is right: %#', (format, awayM) => expectSound(finder(format, awayM), 'wrong-value'));

  test.each([0, 300, 5000])('may allow for the bends of a road, from %d m', (awayM) =>
    expect(said(finder((metres) => m(1.3 * metres), awayM))).toEqual([]),
  );

  test.each([
    [(metres) => km(metres).replace('km', 'mi'), 3000, distanceM, /of [\d.]+ mi: .* that for km$/],
    [m, 300, flat, /of \d+ m: it takes a degree of longitude to be as long as one of latitude$/],
    [(metres) => m(0.621 * metres), 300, distanceM, /it is 38% low$/],
    [m, 300, swapped, /it swaps latitude and longitude$/],
  ])('is wrong: %#', (format, awayM, measure, message) =>
    expect(said(finder(format, awayM, measure))).toEqual(like(message)),
  );
});
