import { setTimeout as delay } from 'node:timers/promises';
import { distanceM, moveBy } from '@wayfield/trace-format';
import { expect, onTestFinished, test } from 'vitest';
import { openSession } from './open-session.ts';

const HOME = { lat: 10, lon: 20 };
const [NORTH, EAST] = [moveBy(HOME, 0, 28), moveBy(HOME, 42, 0)];
const scenario = (rest = {}) => ({
  format: 'wayfield-scenario',
  version: 1,
  devices: [
    { id: 'courier', route: [HOME, NORTH] },
    { id: 'van', mode: 'drive', route: [HOME, NORTH] },
  ],
  ...rest,
});

async function open(options = {}, source = scenario()) {
  const session = await openSession(source, options);
  onTestFinished(() => session.close());
  return session;
}

async function savedEventsOf({ run }) {
  const saved = await open({}, JSON.parse(JSON.stringify(run.setup.scenario)));
  await saved.play();
  return saved.events;
}

test('the app hears each event of a run with goTos once, as its saved scenario has them', async () => {
  const heard = [];
  const session = await open({ onEvent: (event) => heard.push(event) });
  await session.playFor(5.25);
  await session.goTo(moveBy(HOME, -50, 0));
  await session.playFor(3);
  await session.goTo(EAST);
  await session.goTo(HOME, { device: 'van' });
  await session.playUntil('arrival');
  expect(distanceM(session.fix, EAST)).toBeLessThan(0.02);
  await session.goTo('10, 20');
  await session.play();
  expect(session.truth).toMatchObject({ ...HOME, speedMps: 0 });
  expect(heard).toEqual(session.events);
  expect(heard).toEqual(await savedEventsOf(session));

  const { distanceM: wholeM } = session;
  await session.seek('0:02');
  expect(session.distanceM).toBeLessThan(3);
  await session.playUntil({ arrival: true });
  expect([session.events, session.distanceM]).toEqual([
    heard.slice(0, session.events.length),
    wholeM,
  ]);
});

test('after a wait beyond the end, it sets off at the present time', async () => {
  const times = [];
  const session = await open({ onEvent: ({ timeMs }) => times.push(timeMs) });
  await session.playFor(100);
  await session.playUntil('arrival');
  times.length = 0;
  await session.goTo(HOME);
  expect(session.timeMs).toBe(100_000);
  await session.playUntil('arrival');
  expect(session.timeMs).toBe(122_000);
  expect(times.filter((timeMs) => timeMs > 0 && timeMs < 100_000)).toEqual([]);
  expect(session.events).toEqual(await savedEventsOf(session));
});

test.each([undefined, 100])('the app may send it while it plays, at speed %s', async (speed) => {
  const orders = [HOME, EAST];
  const onEvent = async ({ type, device, timeMs, speedMps }) => {
    const isIdle = type === 'truth' && device === 'courier' && timeMs > 0 && speedMps === 0;
    if (!isIdle || orders.length === 0) return;
    // An app takes a moment to answer.
    await delay(20);
    await session.goTo(orders.shift());
  };
  const session = await open({ speed, onEvent });
  await session.play();
  expect(distanceM(session.truth, EAST)).toBeLessThan(0.02);
});

test('a goTo that is refused changes nothing', async () => {
  const session = await open();
  await session.playFor(3);
  await expect(session.goTo('The Harbour')).rejects.toThrow('needs a world');
  await expect(session.goTo(EAST, { device: 'bus' })).rejects.toThrow('Choose from courier, van');
  await session.play();
  expect(session.events).toEqual(await savedEventsOf(await open()));
});
