import { describe, expect, test } from 'vitest';
import { bearingDeg, distanceM, moveAlong } from '@wayfield/trace-format';
import { huntModel, START } from '../../test-support/model-page.ts';
import { numbersIn } from '../observations.ts';

const said = (open) => huntModel(open).said;
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

/** Passes with the checks of these kinds having told. */
function expectSound(open, ...kinds) {
  const hunt = huntModel(open);
  expect(hunt.said).toEqual([]);
  expect(hunt.told).toEqual(expect.arrayContaining(kinds));
}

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
});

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

describe('a heading', () => {
  const compass = (show, take) => () => {
    let [deg, last] = [0];
    return {
      onFix: (fix) => ([deg, last] = [take(fix, deg, last), fix]),
      show: () => (deg === null ? {} : show(deg)),
    };
  };
  const arrow = (deg) => ({ arrow: deg - 45 });
  const text = (deg) => ({ course: `${deg.toFixed()}°` });
  const kept = ({ headingDeg }, deg) => headingDeg ?? deg;

  test.each([
    ['kept', arrow, kept],
    ['hidden', text, ({ headingDeg }) => headingDeg],
    ['worked out', arrow, (fix, _, last) => fix.headingDeg ?? (last ? bearingDeg(last, fix) : 0)],
    ['greyed', (deg) => ({ arrow: deg, marks: [+!deg] }), ({ headingDeg }) => headingDeg ?? 0],
  ])('that the fixes lack may be %s', (_, show, take) =>
    expectSound(compass(show, take), 'swings-north'),
  );

  test('must not swing north', () => {
    expect(said(compass(arrow, ({ headingDeg }) => headingDeg ?? 0))).toEqual([
      'The page points an arrow to 0° on a heading of 70°, when the fixes have none',
    ]);
  });

  test('must not be written as a negative angle', () => {
    const signed = compass((deg) => text(deg > 180 ? deg - 360 : deg), kept);
    expect(said(signed)).toEqual(like(/"-70°" for a heading of 290°: a heading runs from 0/));
  });

  test("is wrong by a known mistake, and else may be the wind's or a target's", () => {
    const showing = (turn) => said(compass((deg) => text((turn(deg) + 360) % 360), kept));
    expect(showing((deg) => 90 - deg)).toEqual(like(/"40°" for a heading of 50°: .* from east/));
    expect([showing((deg) => 200 - deg), showing((deg) => deg - 9)]).toEqual([[], []]);
  });
});

describe('an arrival', () => {
  const door = moveAlong(moveAlong(START, 20, 45), 70, 110);
  const visit =
    ({ worstM = 100, marginM = 25, isSent = true, isFinal = false }) =>
    (send) => {
      let isThere = false;
      return {
        onFix(fix) {
          if (fix.accuracyM > worstM || (isThere && isFinal)) return;
          const wasThere = isThere;
          isThere = distanceM(door, fix) < 30 + (isThere ? marginM : 0);
          if (isThere && !wasThere && isSent) send({ type: 'arrived' });
        },
        show: () => ({ status: isThere ? 'Perillä' : 'Matkalla' }),
      };
    };

  test('is right with a limit and a margin, or if it has no consequence', () => {
    expectSound(visit({}), 'false-arrival');
    expectSound(visit({ worstM: Infinity, marginM: 0, isSent: false }), 'false-arrival');
  });

  test.each([
    [{ worstM: Infinity }, /"Perillä" 1\d\d m from where .* accuracy of 2000 m$/],
    [{ worstM: Infinity, isSent: false, isFinal: true }, /accuracy of 2000 m$/],
    [{ marginM: 0 }, /reports it \d+ times for one visit/],
  ])('is false: %#', (how, message) => expect(said(visit(how))).toEqual(like(message)));
});

test('a page with no number costs no further walk', () => {
  const { references } = huntModel(() => {
    let last = START;
    return {
      onFix: (fix) => (last = fix),
      show: (timeMs) => ({
        place: `${last.lat.toFixed(5)}, ${last.lon.toFixed(5)} ±5 m`,
        time: new Date(timeMs).toISOString(),
      }),
    };
  });
  expect(references.survey).toBeUndefined();
});
