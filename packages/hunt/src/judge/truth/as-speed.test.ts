import { describe, expect, test } from 'vitest';
import { huntModel } from '../../test-support/model-page.ts';
import { expectSound, like, said } from '../../test-support/verdicts.ts';

describe('a speed', () => {
  const isFresh = (fix, timeMs) => fix && timeMs - fix.atMs < 10_000;
  /** Goes blank once its fix is old, unless `more` shows something else for that. */
  const speedometer =
    (format, { take = (_, fix) => fix.speedMps ?? 0, more } = {}) =>
    () => {
      let [mps, last] = [0];
      return {
        onFix: (fix) => ([mps, last] = [take(mps, fix), fix]),
        show: (timeMs) => ({
          speed: (more ? last : isFresh(last, timeMs)) ? format(mps) : '–',
          ...(last && more?.(last, timeMs)),
        }),
      };
    };
  const kmh = (mps) => `${(mps * 3.6).toFixed(1)} km/h`;
  const clock = (s) => `${Math.floor(s / 60)}:${String(Math.floor(s % 60)).padStart(2, '0')}`;
  const smoothed = (share) => ({ take: (mps, fix) => mps + share * (fix.speedMps - mps) });

  test.each([
    ['with a decimal comma', (mps) => `Tempo: ${kmh(mps).replace('.', ',')}`],
    ['rounded down', (mps) => `${Math.floor(mps * 2.237)} mph`],
    ['rounded to fives', (mps) => `${5 * Math.floor((mps * 3.6) / 5)} km/t`],
    ['in Cyrillic', (mps) => `${(mps * 3.6).toFixed(0)} км/ч`],
    ['in a word', (mps) => `${(mps * 1.944).toFixed(1)} solmua`],
    ['as a pace', (mps) => (mps ? `${clock(1000 / mps)} /km` : '–')],
    ['smoothed', kmh, smoothed(0.2)],
    ['with a limit', kmh, { take: (mps, { speedMps }) => (speedMps > 7 ? mps : speedMps) }],
  ])('is right %s', (_, format, how) =>
    expectSound(speedometer(format, how), 'wrong-value', 'stale-as-live'),
  );

  test('is not known if it is smoothed for long', () => {
    const mph = (mps) => `${Math.round(mps * 2.237)} mph`;
    for (const how of [smoothed(0.05), smoothed(0.03)]) {
      const hunt = huntModel(speedometer(mph, how));
      expect(hunt.said).toEqual([]);
      expect(hunt.told).not.toContain('wrong-value');
    }
  });

  test.each([
    [
      (mps) => `速度 ${mps.toFixed(1)}km/h`,
      /"速度 9.0km\/h" for a speed of 32.4 km\/h: .* for m\/s$/,
    ],
    [(mps) => `${Math.round(mps * 2)} mph`, /"18 mph" for a speed of 20.1 mph: it is 11% low$/],
    [(mps) => ({ text: (mps * 3.6).toFixed(), caption: 'Fart (kn)' }), /of 17.5 kn: .* for km\/h$/],
    [() => '0,0 km/h', /"0,0 km\/h" for a speed of 32.4 km\/h: it is always 0$/],
    [
      kmh,
      /speed of 0 km\/h: it does not fall to 0$/,
      { take: (mps, fix) => (fix.speedMps > 1 ? fix.speedMps : mps) },
    ],
  ])('is wrong: %#', (format, message, how) => {
    const { bugs } = huntModel(speedometer(format, how));
    expect(bugs).toMatchObject([{ message: like(message)[0], place: 'speed', on: 'survey' }]);
  });

  test('is not a 5 that stands in a sentence', () => {
    const more = (fix) => ({ help: 'Warns after 5 seconds', accuracy: `${fix.atMs % 7} m` });
    expect(said(speedometer(() => '', { more }))).toEqual([]);
  });

  test('may be 0 from the start, until a recording begins', () => {
    expect(said(() => ({ onFix() {}, show: () => ({ speed: '0 km/h' }) }))).toEqual([]);
  });

  test('is stale with no sign of it, or with one for silence alone', () => {
    const { bugs } = huntModel(speedometer(kmh, { more: () => ({}) }));
    expect(bugs.map(({ message }) => message)).toEqual(
      like(
        /"5.0 km\/h" at a true 0 km\/h, with no sign that no fix has come for 6\d s/,
        /fix is 6\d s old/,
      ),
    );
    expect(bugs[0].signature).toBe(bugs[1].signature);
    expect(bugs[0].chart.points).toContainEqual({ timeMs: bugs[0].timeMs, shown: 5, truth: 0 });
    const more = (fix, timeMs) => timeMs - fix.timeMs > 5000 && { warning: 'Données anciennes' };
    expect(said(speedometer(kmh, { more }))).toEqual(like(/its fix is 6\d s old/));
  });

  test.each([
    ['a message', (fix, timeMs) => timeMs - fix.atMs > 60_000 && { warning: '信号なし' }],
    ['a message that goes', (fix, timeMs) => isFresh(fix, timeMs) && { status: 'En vivo' }],
    ['a style', (fix, timeMs) => ({ marks: [isFresh(fix, timeMs) ? 1 : 2] })],
    ['an age', (fix, timeMs) => ({ age: `vor ${Math.round((timeMs - fix.atMs) / 1000)} s` })],
    ["the fix's time", (fix) => ({ time: `12:${clock(600 + fix.atMs / 1000)}` })],
  ])('may be kept with %s', (_, more) => expectSound(speedometer(kmh, { more }), 'stale-as-live'));
});
