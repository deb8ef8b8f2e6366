import { distanceM } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { standingStill } from '../playback/hold.ts';
import { fixErrors, only, simulate } from '../test-support/runs.ts';
import { coarsened } from './coarse.ts';

/** 111 m due north, in 81 s. */
const north = { followStreets: false, route: [10, 10.001].map((lat) => ({ lat, lon: 20 })) };
const run = (...faults) => simulate(north, { signal: 'perfect', faults });
const during = (fault, ...others) => [
  ...run({ fromS: 20, forS: 10, ...fault }, ...others).events(),
];
const secondsOf = (events) => events.map(({ timeMs }) => timeMs / 1000);
/** What the fused provider says from second `fromS` up to `toS`. */
const told = (events, fromS, toS) =>
  events
    .filter(
      ({ provider, timeMs }) =>
        provider === 'fused' && timeMs >= fromS * 1000 && timeMs <= toS * 1000,
    )
    .map(({ timeMs, reason = 'fix' }) => `${timeMs / 1000} ${reason}`);

describe('a prompt', () => {
  test.each([
    ['allow', true, undefined, ['30 fix', '31 fix']],
    ['deny', false, undefined, ['30 permission revoked']],
    ['dismiss', false, 'dismissed', ['30 permission revoked']],
    ['approximate', true, 'approximate', ['30 fix']],
  ])('makes requests wait, and the answer %s holds', (answer, permission, consent, then) => {
    const events = during({ kind: 'permission-prompt', answer });
    expect(
      only(events, 'status').map((each) => [each.timeMs, each.permission, each.consent]),
    ).toEqual([
      [0, true, undefined],
      [20_000, false, 'prompt'],
      [30_000, permission, consent],
    ]);
    expect(told(events, 20, 31)).toEqual(['20 acquiring', ...then]);
  });

  test('takes back the answer to an earlier one', () => {
    const again = { kind: 'permission-prompt', fromS: 50, forS: 2 };
    const events = during({ kind: 'permission-prompt', answer: 'deny' }, again);
    expect(told(events, 30, 52)).toEqual(['30 permission revoked', '50 acquiring', '52 fix']);
  });
});

describe('approximate location', () => {
  test('is a bare point now and then, from every provider, whatever else is wrong', () => {
    const events = during({ kind: 'approximate', forS: 50, everyS: 20 }, { kind: 'noise' });
    const fixes = events.filter(
      ({ type, timeMs }) => type === 'fix' && timeMs >= 20_000 && timeMs < 70_000,
    );
    expect(secondsOf(only(fixes, 'fused'))).toEqual([20, 40, 60]);
    for (const fix of fixes) {
      expect(Object.keys(fix).slice(4)).toEqual(['lat', 'lon', 'accuracyM']);
      expect(fix).toMatchObject({ lat: fixes[0].lat, lon: fixes[0].lon, accuracyM: 2000 });
    }
  });

  test('lies on the grid near the truth, anywhere on Earth', () => {
    const degrees = (most) => fc.integer({ min: -most * 1e4, max: most * 1e4 }).map((n) => n / 1e4);
    fc.assert(
      fc.property(degrees(90), degrees(180), fc.nat(), (lat, lon, key) => {
        const coarse = coarsened({ lat, lon }, 2000, key);
        expect(distanceM(coarse, { lat, lon })).toBeLessThan(4000);
        expect(Math.abs(coarse.lon)).toBeLessThanOrEqual(180);
        const rows = (coarse.lat * 111_000) / 2000;
        expect(rows).toBeCloseTo(Math.round(rows), 2);
      }),
      { seed: 1 },
    );
  });
});

test('a cached fix is old and far off, and comes even before a cold receiver has any', () => {
  const faults = [{ kind: 'cached' }];
  const events = [...simulate({ ...north, gnssStart: 'cold' }, { faults }).events()];
  expect(told(events, 0, 30)).toEqual(['0 fix', '5 acquiring', '30 fix']);
  const [{ fix, errorM }] = fixErrors(events, 'fused');
  expect(fix.measuredMs).toBe(-3_600_000);
  expect(errorM).toBeCloseTo(5000, -1);
});

test('a cached fix waits for permission', () => {
  const events = during({ kind: 'cached' }, { kind: 'permission-prompt', forS: 25 });
  expect(told(events, 0, 30)).toEqual(['0 acquiring', '25 fix', '30 fix']);
});

test('fixes flip between the truth and a place that stays put', () => {
  const errors = fixErrors(during({ kind: 'flipping', everyS: 2 }), 'fused');
  const away = errors.filter(({ errorM }) => errorM > 1);
  expect(secondsOf(away.map(({ fix }) => fix))).toEqual([20, 21, 24, 25, 28, 29]);
  expect(new Set(away.map(({ fix }) => `${fix.lat} ${fix.lon}`)).size).toBe(1);
  expect(away[0].errorM).toBeCloseTo(185, 0);
});

test.each([
  [[], [20, 21, 22, 23, 24, 25, 26, 27, 28, 29]],
  [[{ kind: 'outage', fromS: 22, forS: 4 }], [20, 21, 26, 27, 28, 29]],
])('a batch loses no fix, with %j', (others, measuredS) => {
  const held = only(during({ kind: 'batched', everyS: 4 }, ...others), 'fused').filter(
    (fix) => 'measuredMs' in fix,
  );
  expect(held.map(({ measuredMs }) => measuredMs / 1000)).toEqual(measuredS);
  expect(new Set(secondsOf(held))).toEqual(new Set([24, 28, 30]));
});

test('errors come one after another, with no fix between', () => {
  const events = during({ kind: 'errors', everyS: 4 });
  expect(told(events, 20, 30)).toEqual([
    '20 unavailable',
    '24 timeout',
    '28 unavailable',
    '30 fix',
  ]);
});

test('an outage is told to an app that was still waiting for its first fix', () => {
  const faults = [{ kind: 'outage', fromS: 5, forS: 5 }];
  const events = [...simulate({ ...north, gnssStart: 'cold' }, { faults }).events()];
  expect(told(events, 0, 20)).toEqual(['0 acquiring', '5 outage']);
});

test('a silence has no fix and no error', () => {
  const events = during({ kind: 'silence' }, { kind: 'outage', fromS: 22, forS: 2 });
  expect(told(events, 19, 30)).toEqual(['19 fix', '30 fix']);
});

test.each(['silence', 'batched', 'errors', 'cached', 'approximate'])(
  'a pause does not end %s',
  (kind) => {
    const simulation = run({ kind, fromS: 20, forS: 10 });
    const heldAt = (timeMs) => standingStill(simulation.cursorAt(timeMs).present());
    expect(heldAt(25_000)).toEqual([]);
    expect(only(heldAt(35_000), 'fused')).toHaveLength(1);
  },
);

test('each restart is counted', () => {
  const events = during({ kind: 'restart' }, { kind: 'restart', fromS: 25 });
  expect(only(events, 'status').map(({ timeMs, restarts }) => [timeMs, restarts])).toEqual([
    [0, undefined],
    [20_000, 1],
    [25_000, 2],
  ]);
});

describe('a locked phone', () => {
  const lockedOn = (platform, fault) => [
    ...simulate(
      { ...north, platform },
      { faults: [{ kind: 'locked', fromS: 5, forS: 70, ...fault }] },
    ).events(),
  ];
  const storyOf = (events) =>
    events
      .filter(({ type }) => type === 'status')
      .map(
        ({ timeMs, locked = 'on', discarded }) => `${timeMs / 1000} ${discarded ? 'anew' : locked}`,
      );

  test.each([
    [undefined, {}, ['0 on', '5 throttled', '65 frozen', '75 on']],
    ['ios', {}, ['0 on', '5 frozen', '75 on']],
    ['ios', { freezeAfterS: 3, discard: true }, ['0 on', '5 throttled', '8 frozen', '75 anew']],
  ])('on %s with %j', (platform, fault, story) => {
    expect(storyOf(lockedOn(platform, fault))).toEqual(story);
  });

  test('neither it nor a platform changes what is sensed', () => {
    const sensed = (events) =>
      [...events].filter(({ type }) => type !== 'status' && type !== 'fault');
    const plain = sensed(simulate(north).events());
    expect(sensed(lockedOn('android'))).toEqual(plain);
    expect(sensed(simulate({ ...north, platform: 'ios' }).events())).toEqual(plain);
  });
});
