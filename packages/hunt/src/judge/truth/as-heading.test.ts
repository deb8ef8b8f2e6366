import { describe, expect, test } from 'vitest';
import { bearingDeg } from '@wayfield/trace-format';
import { expectSound, like, said } from '../../test-support/verdicts.ts';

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
