import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../workspace/src/test-support/files.ts';
import { openSession } from '../session/open-session.ts';
import { depotWalk } from '../test-support/depot-walk.ts';
import { mockLocation } from './index.ts';

const START_MS = Date.parse('2026-06-01T09:00:00Z');
const secondsAt = (unixMs) => (unixMs - START_MS) / 1000;

async function mocked(changes, options) {
  const session = await openSession(depotWalk(changes), options);
  onTestFinished(mockLocation(session));
  onTestFinished(() => session.close());
  return session;
}

/** What a request is told: the second of each position, and the second and code of each error. */
function told(method, options) {
  const answers = [];
  navigator.geolocation[method](
    ({ timestamp }) => answers.push(secondsAt(timestamp)),
    ({ code }) => answers.push(`error ${code}`),
    options,
  );
  return answers;
}

afterEach(() => vi.useRealTimers());

test('it is undone whole, and then follows no more', async () => {
  const before = Object.getOwnPropertyDescriptor(globalThis, 'navigator');
  const session = await openSession(depotWalk());
  const undo = mockLocation(session);
  const answers = told('watchPosition');
  await session.playFor(2);
  undo();
  await session.playFor(2);
  await session.close();
  expect(answers).toEqual([0, 1, 2]);
  expect(Object.getOwnPropertyDescriptor(globalThis, 'navigator')).toEqual(before);
  expect(globalThis.navigator?.geolocation).toBeUndefined();
  expect(globalThis.GeolocationPosition).toBeUndefined();
});

test('fake timers and their promises run in step with the fixes, also past the end', async () => {
  const session = await mocked();
  vi.useFakeTimers();
  const story = [];
  void (async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 750));
      story.push(`timer ${secondsAt(Date.now())}`);
    }
  })();
  navigator.geolocation.watchPosition(({ timestamp }) => story.push(secondsAt(timestamp)));
  await session.playFor(3);
  expect(story).toEqual([0, 'timer 0.75', 1, 'timer 1.5', 2, 'timer 2.25', 'timer 3', 3]);
  await session.playFor(597);
  expect(story.at(-1)).toBe('timer 600');
});

test.each(['real', 'fake'])('a cold start waits and then times out, on %s timers', async (kind) => {
  if (kind === 'fake') vi.useFakeTimers();
  const devices = [{ ...depotWalk().devices[0], gnssStart: 'cold' }];
  const session = await mocked({ devices }, { signal: 'realistic' });
  const [once, watch] = ['getCurrentPosition', 'watchPosition'].map((method) =>
    told(method, { timeout: 5000 }),
  );
  await session.playFor(4.9);
  expect([once, watch]).toEqual([[], []]);
  await session.playFor(0.1);
  expect([once, watch]).toEqual([['error 3'], ['error 3']]);
  await session.play();
  expect(once).toEqual(['error 3']);
  expect(watch.at(-1)).toBe(session.fix.timeMs / 1000);
});

test.each([
  ['allow', 'granted', 10],
  ['approximate', 'granted', 10],
  ['deny', 'denied', 'error 1'],
  ['dismiss', 'prompt', 'error 1'],
])(
  'a prompt holds a request past its timeout, until the answer %s',
  async (answer, state, result) => {
    const session = await mocked({ faults: [{ kind: 'permission-prompt', forS: 10, answer }] });
    const status = await navigator.permissions.query({ name: 'geolocation' });
    status.onchange = vi.fn();
    const answers = told('getCurrentPosition', { timeout: 1000 });
    await session.playFor(9);
    expect([status.state, answers]).toEqual(['prompt', []]);
    await session.playFor(3);
    expect([status.state, answers]).toEqual([state, [result]]);
    expect(status.onchange).toHaveBeenCalledTimes(state === 'prompt' ? 0 : 1);
  },
);

test('in a silence only a request that takes an old position gets one', async () => {
  const session = await mocked({ faults: [{ kind: 'silence', fromS: 5, forS: 20 }] });
  const watch = told('watchPosition');
  await session.playFor(10);
  const asked = [7000, 5000].map((maximumAge) =>
    told('getCurrentPosition', { maximumAge, timeout: 2000 }),
  );
  await session.playFor(15);
  expect(asked).toEqual([[4], ['error 3']]);
  expect(watch).toEqual([0, 1, 2, 3, 4, 25]);
});

test('what a callback throws fails the call that played', async () => {
  const session = await mocked();
  navigator.geolocation.watchPosition(({ timestamp }) =>
    expect(secondsAt(timestamp)).toBeLessThan(2),
  );
  await expect(session.playFor(3)).rejects.toThrow('expected 2 to be less than 2');
});

test('fake timers that start late have the time, and may be advanced by the test', async () => {
  await mocked({ faults: [{ kind: 'silence' }] });
  vi.useFakeTimers();
  const answers = told('getCurrentPosition', { timeout: 3000 });
  expect(Date.now()).toBe(START_MS);
  vi.advanceTimersByTime(2999);
  expect(answers).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(answers).toEqual(['error 3']);
});

test('a test answers the prompt, and changes its mind, also after the end', async () => {
  const session = await mocked({ faults: [{ kind: 'permission-prompt', answer: 'deny' }] });
  const status = await navigator.permissions.query({ name: 'geolocation' });
  const answers = told('watchPosition');
  await session.playFor(3.5);
  await session.setPermission('allow');
  await session.playFor(1);
  expect([status.state, answers]).toEqual(['granted', [3, 4]]);
  await session.setPermission('dismiss');
  expect([status.state, answers]).toEqual(['prompt', [3, 4, 'error 1']]);
  await session.setPermission('approximate');
  expect([status.state, session.fix.accuracyM]).toEqual(['granted', 2000]);

  vi.useFakeTimers();
  await session.playFor(100);
  await session.setPermission('deny');
  expect([status.state, secondsAt(Date.now())]).toEqual(['denied', 104.5]);
  await expect(session.setPermission('granted')).rejects.toThrow('Choose from prompt, allow');
});

test('faults that it cannot carry are named, and so is a missing await', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await mocked({
    faults: [
      { kind: 'restart', fromS: 5 },
      { kind: 'late' },
      { kind: 'locked' },
      { kind: 'locked', discard: true },
    ],
  });
  expect(warn.mock.calls).toEqual([['wayfield: the mock drops: restart; locked and discarded']]);
  expect(() => mockLocation(Promise.resolve())).toThrow('await openSession');
});

test('a hidden page gets no fix, and its requests wait for it to be back', async () => {
  const session = await mocked({ faults: [{ kind: 'background', fromS: 2, forS: 6 }] });
  const watched = told('watchPosition');
  await session.playFor(3);
  const asked = told('getCurrentPosition', { timeout: 1000 });
  await session.playFor(6);
  expect([watched, asked]).toEqual([[0, 1, 7, 8, 9], [7]]);
});

test('a time-out comes only to a request that asked for it, and never early', async () => {
  const faults = [{ kind: 'errors', error: 'timeout', fromS: 2, forS: 8, everyS: 2 }];
  const session = await mocked({ faults });
  const watches = [undefined, 60_000, 4000].map((timeout) => told('watchPosition', { timeout }));
  await session.playFor(10);
  expect(watches).toEqual([
    [0, 1, 10],
    [0, 1, 10],
    [0, 1, 'error 3', 'error 3', 10],
  ]);
});

const AT = '2026-06-01T09:00:0';
test.for(
  Object.entries({
    'log.json': JSON.stringify(
      [0, 1].map((at) => ({
        timestamp: START_MS + at * 1000,
        coords: {
          latitude: 52.5,
          longitude: 13.4 + at / 1e5,
          accuracy: 40,
          altitude: 80,
          altitudeAccuracy: 12,
        },
      })),
    ),
    'log.csv': `time,lat,lon,accuracy,altitude,vertical_accuracy\n${AT}0Z,52.5,13.4,40,80,12\n${AT}1Z,52.5,13.40001,40,80,12`,
    'Records.json': JSON.stringify({
      locations: [0, 1].map((at) => ({
        timestamp: `${AT}${at}Z`,
        latitudeE7: 525e6,
        longitudeE7: 134e6 + at,
        accuracy: 40,
        altitude: 80,
        verticalAccuracy: 12,
      })),
    }),
  }),
)('%s reaches the app with its own numbers', async ([name, text]) => {
  const session = await openSession(join(folderWith({ [name]: text }), name));
  onTestFinished(() => session.close());
  onTestFinished(mockLocation(session));
  const { coords } = await new Promise((done) => navigator.geolocation.getCurrentPosition(done));
  expect(coords.toJSON()).toMatchObject({ accuracy: 40, altitude: 80, altitudeAccuracy: 12 });
  // Sea level is 39.5 m above the ellipsoid in Berlin, and Timeline measures from the ellipsoid.
  expect(session.fix.altitudeM).toBeCloseTo(name === 'Records.json' ? 40.5 : 80, 0);
});
