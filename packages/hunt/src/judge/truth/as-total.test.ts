import { describe, expect, test } from 'vitest';
import { distanceM } from '@wayfield/trace-format';
import { huntModel, logOfPause, START } from '../../test-support/model-page.ts';
import { expectSound, like, said } from '../../test-support/verdicts.ts';
import { latestAt } from './course.ts';
import { fieldsIn } from './fields.ts';

describe('a total', () => {
  const km = (metres) => `${(metres / 1000).toFixed(2).replace('.', ',')} km`;
  const SOUND = {
    leastM: 10,
    worstM: 50,
    mostMps: 60,
    mostGapMs: Infinity,
    measure: distanceM,
    forgets: true,
  };
  const odometer =
    (format, how = {}) =>
    (send) => {
      const {
        leastM,
        worstM,
        mostMps,
        mostGapMs,
        measure,
        forgets,
        share = 1,
        countsOn,
        warmsUpS = 0,
      } = { ...SOUND, ...how };
      let [metres, isPaused, seconds, readyS, anchor, last, place] = [0, false, 0, 0];
      return {
        onPress: () => (
          (isPaused = !isPaused),
          (readyS = seconds + warmsUpS),
          forgets && (anchor = undefined)
        ),
        onFix(fix) {
          if (!isPaused) seconds++;
          if ((isPaused && !countsOn) || seconds < readyS || fix.accuracyM > worstM) return;
          if (last && distanceM(last, fix) > (mostMps * (fix.atMs - last.atMs)) / 1000) return;
          if (last && fix.atMs - last.atMs > mostGapMs) anchor = place = undefined;
          last = fix;
          const mix = (axis) =>
            place ? place[axis] + share * (fix[axis] - place[axis]) : fix[axis];
          place = { lat: mix('lat'), lon: mix('lon') };
          const stepM = measure((anchor ??= place), place);
          if (stepM >= leastM) [metres, anchor] = [metres + stepM, place];
          if (!format) send({ metres });
        },
        show: () => ({
          total: format?.(metres) ?? '',
          time: new Date(seconds * 1000).toISOString().slice(11, 19),
        }),
      };
    };

  test.each([
    ['in kilometres', km],
    ['in strides of 40 m', (metres) => `${Math.round(metres)} m`, { leastM: 40 }],
    [
      'in feet, with thousands',
      (metres) => `${Math.round(metres / 0.3048).toLocaleString('de')} ft`,
    ],
    [
      'with a unit that changes',
      (m) => (m < 500 ? `${Math.round(m)} m` : `${(m / 1000).toFixed(3)} km`),
    ],
    ['in Arabic', (metres) => `${(metres / 1000).toLocaleString('ar-EG')} كم`],
    ['from smoothed fixes', km, { share: 0.12 }],
    ['in a request', undefined],
  ])('is right %s', (_, format, how) =>
    expectSound(odometer(format, how), 'wrong-value', 'wrong-total'),
  );

  test('is not the distance from a place, nor the farthest', () => {
    const { said: messages, told } = huntModel(() => {
      let [awayM, mostM] = [0, 0];
      return {
        onFix: (fix) => (mostM = Math.max(mostM, (awayM = distanceM(START, fix)))),
        show: () => ({ away: `${awayM.toFixed()} m`, most: `${mostM.toFixed()} m` }),
      };
    });
    expect(messages).toEqual([]);
    expect(told).not.toContain('wrong-total');
  });

  const counting = (counts) => () => {
    let [metres, last] = [0];
    return {
      onFix(fix) {
        const stepM = distanceM(last ?? fix, fix);
        if (counts(stepM, fix)) metres += stepM;
        last = fix;
      },
      show: () => ({ total: km(metres) }),
    };
  };

  test.each([
    [2.5, 2],
    [4, 3],
    [10, 9],
  ])('must not drop each step of under %d m', (leastM, speedMps) => {
    expect(said(counting((stepM) => stepM >= leastM))).toContainEqual(
      expect.stringMatching(
        `: it counts nothing at ${speedMps} m/s, unless the fixes are 5 s apart$`,
      ),
    );
  });

  test('may be meant for drives alone, or wait for a recording to begin', () => {
    expect(said(counting((_, { speedMps }) => speedMps > 4))).toEqual([]);
    expect(said(counting(() => false))).toEqual([]);
  });

  const flat = (a, b) => Math.hypot(a.lat - b.lat, a.lon - b.lon) * 111_320;
  test.each([
    [(metres) => km(metres).replace('km', 'mi'), {}, /for a distance of 0.5\d+ mi: .* for km$/],
    [(metres) => `${(0.89 * metres).toFixed()} m`, { leastM: 2 }, /of 8\d\d m: it is 11% low$/],
    [km, { measure: flat }, /for a distance of .* km: it counts too much$/],
    [km, { leastM: 0 }, /grew by 0.0\d+ km in 1\d\d s at a standstill$/],
    [undefined, { leastM: 0 }, /sends [\d.]+ to \/log after .* at a standstill$/],
    [km, { mostMps: Infinity }, /"30,\d+ km" after 0.\d+ km: it counted a leap of 30 km/],
    [km, { worstM: 500 }, /counted the way to a fix with an accuracy of 0.4 km$/],
    [km, { forgets: false }, /counted the 0.06\d* km that were travelled while it was paused$/],
    [km, { forgets: false, warmsUpS: 12 }, /while it was paused$/],
    [km, { countsOn: true }, /while it was paused$/],
    [km, { mostGapMs: 20_000 }, /left out the 0.08\d* km that were travelled in 61 s with no fix$/],
  ])('is wrong: %#', (format, how, message) =>
    expect(said(odometer(format, how))).toEqual(like(message)),
  );

  /** The first press stops it, and the second begins a new run. */
  const restarting = (forgets) => () => {
    let [metres, shown, isOn, anchor] = [0, 0, true];
    return {
      onPress() {
        if (!(isOn = !isOn)) return;
        shown = 0;
        if (forgets.includes('total')) metres = 0;
        if (forgets.includes('place')) anchor = undefined;
      },
      onFix(fix) {
        const stepM = distanceM((anchor ??= fix), fix);
        if (!isOn || fix.accuracyM > 50 || stepM > 1000 || stepM < 10) return;
        [shown, anchor] = [(metres += stepM), fix];
      },
      show: () => ({ total: `${shown.toFixed()} m` }),
    };
  };

  test('that is begun anew must forget its last figure and its last place', () => {
    const anew = like(/it was set back \d+.* m ago, and counts what came before$/);
    expect(said(restarting(['total', 'place']))).toEqual([]);
    expect(said(restarting(['total']))).toEqual(anew);
    expect(said(restarting(['place']))).toEqual(expect.arrayContaining(anew));
  });

  test.each([
    ['paused', odometer(km, { forgets: false }), odometer(km), 0.01],
    ['set back', restarting(['total']), restarting(['total', 'place']), 10],
  ])('that was %s is held against what a sound page shows then', (_, wrong, sound, step) => {
    const [{ message, timeMs, chart }] = huntModel(wrong).bugs;
    const [{ samples }] = fieldsIn(logOfPause(sound)).values();
    const rightAt = (atMs) => latestAt(samples, atMs).value;
    // The sound page holds a step back, drops one at the press, and rounds.
    const slack = 3 * step;
    const stated = Number(/ after ([\d.]+) /.exec(message)[1]);
    expect(Math.abs(stated - rightAt(timeMs))).toBeLessThan(slack);
    for (const point of chart.points)
      expect(Math.abs(point.truth - rightAt(point.timeMs))).toBeLessThan(slack);
  });
});
