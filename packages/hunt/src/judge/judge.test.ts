import { describe, expect, test } from 'vitest';
import { logOf, placeLine, referencesOf, withSequel } from '../test-support/logs.ts';
import { BAD_VALUE } from './checks/bad-value.ts';
import { coverageOf } from './coverage.ts';
import { bugsIn, judge, needsIn } from './judge.ts';

const sound = referencesOf();
const answers = (verdicts) => new Set(Object.values(verdicts).map(({ answer }) => answer));
const kinds = (...logs) => bugsIn(judge(...logs)).map(({ kind }) => kind);
const thrown = () => ({ errors: [{ name: 'TypeError', message: 'x is null', stack: '' }] });
const gone = () => ({ usage: { watches: 0 } });
const stuck = () => ({ lines: [placeLine(0)] });

test('a sound page passes every check that needs no truth or error, and one that was told nothing passes none', () => {
  const failed = (verdicts) =>
    Object.keys(verdicts).filter((kind) => verdicts[kind].answer !== 'pass');
  const ofTruth = ['wrong-total', 'false-record', 'swings-north', 'stale-as-live', 'false-arrival'];
  const ofErrors = ['retry-loop', 'silent-refusal', 'dead-start', 'endless-wait'];
  expect(failed(judge(sound))).toEqual(['wrong-value', 'wrong-unit', 'wrong-position', ...ofTruth]);
  expect(failed(judge(sound, logOf()))).toEqual([...ofErrors, ...ofTruth]);
  const untold = logOf(() => ({ told: [] }));
  expect(answers(judge(sound, untold))).toEqual(new Set(['cannot tell']));
});

test.each([
  ['uncaught-error', thrown],
  ['dialog', () => ({ dialogs: ['Oh'] })],
  ['bad-value', () => ({ badLines: [{ place: 'p', text: 'NaN km/h' }] })],
  ['bad-value', () => ({ requests: [{ method: 'GET', url: 'http://a/?v=NaN', body: '' }] })],
  ['pile-up', (index) => ({ usage: { watches: index + 1 } })],
  ['watch-gone', gone],
  ['stops-following', stuck],
])('finds %s, and nothing else', (kind, spoil) => {
  expect(kinds(sound, withSequel(logOf(spoil)))).toEqual([kind]);
});

test.each([
  ['Infinity km/h', true],
  ['Altitude: nullm', true],
  ['Kurs null°', true],
  ['Error: [object GeolocationPositionError]', true],
  ['&pm;5&nbsp;m', true],
  ['<iframe src="/?lat=1&amp;lon=2">', false],
  ['5:60 /km', true],
  [`Pace 4'60"`, true],
  ['Scale 1:60 000', false],
  ['Infinity Tower', false],
  ['"speed": null', false],
  ['null Meter', false],
])('%s is a value that was never computed: %s', (text, isBad) => {
  expect(BAD_VALUE.test(text)).toBe(isBad);
});

test('a page may keep asking for a better fix, but not for one that it has', () => {
  const asking = (accuracyM) =>
    logOf((index, { told: [told] }) => ({
      usage: { calls: 10 * (index + 1) },
      told: [{ ...told, fix: { ...told.fix, accuracyM } }],
    }));
  expect(kinds(sound, asking(5))).toEqual(['pile-up']);
  expect(kinds(sound, asking(2000))).toEqual([]);
});

test('after a hang no other check passes, and an error explains a lost watch', () => {
  const { hang, ...rest } = judge(sound, logOf(undefined, { looks: [], hang: 'silence' }));
  expect([hang.answer, ...answers(rest)]).toEqual(['bug', 'cannot tell']);
  const both = logOf(() => ({ ...thrown(), ...gone() }));
  expect(kinds(sound, withSequel(both))).toEqual(['uncaught-error']);
});

test('a check asks for the log that it lacks', () => {
  expect(needsIn(judge(sound, logOf(gone)))).toEqual(['sequel']);
  const throwing = referencesOf(thrown);
  expect(needsIn(judge(throwing))).toEqual(['idle']);
  expect(kinds({ ...throwing, idle: logOf(), again: logOf(thrown) })).toEqual(['uncaught-error']);
  expect(kinds({ ...throwing, idle: logOf(thrown), again: logOf(thrown) })).toEqual([]);
});

test('a dialog after a refusal or a failed start is no bug', () => {
  const after = (errorCode, look) => {
    const alerted = { dialogs: ['Oh'], told: [{ timeMs: 0, errorCode }] };
    return kinds(
      sound,
      logOf((index) => (index === look ? alerted : {})),
    );
  };
  expect([after(1, 3), after(2, 0), after(2, 3)]).toEqual([[], [], ['dialog']]);
});

test('a page never follows only if it knows another place', () => {
  const logs = { ...referencesOf(stuck), parked: logOf(stuck), driven: logOf(stuck) };
  const answer = (more) => judge({ ...logs, ...more })['never-follows'].answer;
  expect(answer({ elsewhere: logOf() })).toBe('bug');
  expect(answer({ elsewhere: logOf(stuck) })).toBe('cannot tell');
  expect(answer({ driven: logOf() })).toBe('pass');
});

test('recovery is not judged before the page has had its chance', () => {
  for (const more of [{ calmMs: 110_000 }, { backMs: 110_000 }, { isLeftOn: false }]) {
    expect(judge(sound, withSequel(logOf(gone, more)))['watch-gone'].answer).toBe('cannot tell');
  }
});

test('bad values in different lines are different findings, whatever their numbers', () => {
  const signatureOf = (text) =>
    bugsIn(
      judge(
        sound,
        logOf(() => ({ badLines: [{ place: 'p', text }] })),
      ),
    )[0].signature;
  expect(signatureOf('Fare NaN EUR')).not.toBe(signatureOf('NaN km/h'));
  expect(signatureOf('NaN km/h at 12 m')).toBe(signatureOf('NaN km/h at 7 m'));
});

describe('a line that came with trouble and stays', () => {
  const showing =
    (text) =>
    (_, { lines }) => ({ lines: [...lines, { place: 'p#status', text }] });
  function answerTo(text, { notice, sequel, usage, references = sound } = {}) {
    const notices = [{ place: 'p#status', text, label: '', ...notice }];
    const log = logOf((...look) => ({ ...showing(text)(...look), notices, usage }));
    return judge(references, withSequel(log, sequel))['error-stays'].answer;
  }

  test.each([
    'Location unavailable',
    'GPS signal was lost',
    'Ubicación no disponible',
    '位置情報を取得できません',
  ])('is a bug in any words: %s', (text) => expect(answerTo(text)).toBe('bug'));

  test('is none if it fades, counts, can be closed, or is a dated or a listed record', () => {
    expect([
      answerTo('Sin señal', { sequel: { later: { lines: [] } } }),
      answerTo('1 fallo', { sequel: { retold: showing('2 fallos')(0, { lines: [] }) } }),
      answerTo('Sin señal', { notice: { hasButton: true } }),
      answerTo('Sin señal', { notice: { isRow: true } }),
      answerTo('Sin señal a las 12:30'),
    ]).toEqual(Array(5).fill('pass'));
  });

  test('is a bug also if a time-out takes its place after the walk', () => {
    const [later, retold] = ['Tiempo agotado', 'Sin señal'].map((text) =>
      showing(text)(0, { lines: [] }),
    );
    expect(answerTo('Sin señal', { sequel: { later, retold } })).toBe('bug');
  });

  test('may be true of a page that has fallen back to low accuracy', () => {
    expect(answerTo('Usando la red', { usage: { wantsAccuracy: false } })).toBe('cannot tell');
  });

  test('under a standing caption, is a bug only where a status shows', () => {
    const given = (usual, waiting) => ({
      references: { ...referencesOf(showing(usual)), idle: logOf(showing(waiting)) },
    });
    expect(answerTo('状態：圏外', given('状態：追跡中', '状態：待機中'))).toBe('bug');
    expect(answerTo('前回：圏外', given('前回：なし', '前回：なし'))).toBe('cannot tell');
  });
});

test('what was tested is counted, by variant and by check', () => {
  const tried = (log, hasDelivered = true) => ({ verdicts: judge(sound, log), hasDelivered });
  const deaf = tried(
    logOf(() => ({ told: [] }), { isLeftOn: false }),
    false,
  );
  const { variants, checks } = coverageOf(judge(sound), [
    deaf,
    tried(logOf(undefined, { isLeftOn: false })),
  ]);
  expect(variants).toEqual([
    { hasDelivered: false, isJudged: false },
    { hasDelivered: true, isJudged: true },
  ]);
  const byKind = Object.fromEntries(checks.map((check) => [check.kind, check]));
  expect(byKind).toMatchObject({
    hang: { asked: 2, told: 1 },
    'never-follows': { asked: 1, told: 1 },
    'watch-gone': { told: 0, why: expect.stringMatching(/^the tracking could not be switched on/) },
  });
});
