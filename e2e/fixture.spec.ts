import { expect } from 'wayfield/playwright';
import { shortWalk } from './support/command.ts';
import { depotWalk, START_MS, test, testAnyBrowser } from './support/fixture-tests.ts';

testAnyBrowser();

test('a fix is ready for a page that never asks for the fixture', async ({ page }) => {
  await page.goto('/');
  const ask = () =>
    new Promise((resolve) =>
      navigator.geolocation.getCurrentPosition((p) =>
        resolve([p.coords.latitude, p.timestamp, p instanceof GeolocationPosition]),
      ),
    );
  expect(await page.evaluate(ask)).toEqual([10, START_MS, true]);
  // Time stands still, but what is put off for no time still runs.
  expect(await page.evaluate('new Promise((done) => setTimeout(() => done(Date.now())))')).toBe(
    START_MS,
  );
});

test('step and seek move every tab and frame, also after a reload', async ({
  page,
  context,
  wayfield,
}) => {
  await page.goto('/');
  await page.evaluate(
    () =>
      new Promise((onload) =>
        document.documentElement.append(
          Object.assign(document.createElement('iframe'), { src: '/frame', onload }),
        ),
      ),
  );
  const tab = await context.newPage();
  await tab.goto('/');
  const expectAllAt = async (second) => {
    const unixMs = START_MS + second * 1000;
    for (const frame of [...page.frames(), tab]) {
      await expect
        .poll(() => frame.evaluate('seen.positions.at(-1)'))
        .toMatchObject({ latitude: wayfield.fix.lat, timestamp: unixMs, now: unixMs });
    }
  };
  await wayfield.step();
  await expectAllAt(1);
  await wayfield.seek('01:00');
  await expectAllAt(60);
  await wayfield.seek({ timeMs: 10_000 });
  await tab.reload();
  await expectAllAt(10);
  expect(await page.evaluate('seen.positions.length')).toBe(4);
});

test('a page follows a device that is sent on, and hears each fix once', async ({
  page,
  wayfield,
}) => {
  await page.goto('/');
  await wayfield.playFor(5);
  await wayfield.goTo('10, 20.0002');
  await wayfield.playUntil('arrival');
  const positions: { timestamp: number }[] = await page.evaluate('seen.positions');
  expect(positions.at(-1)).toMatchObject({ latitude: 10, now: START_MS + wayfield.timeMs });
  expect(positions.map(({ timestamp }) => (timestamp - START_MS) / 1000)).toEqual([
    ...positions.keys(),
  ]);
});

test('a page that moves on by itself misses no fix', async ({ page, wayfield }) => {
  await page.goto('/');
  await page.evaluate(`setTimeout(() => (location = '/next'), 10_000)`);
  await wayfield.playUntil('00:20');
  await expect(page).toHaveURL('/next');
  const stamps = await page.evaluate('seen.positions.map(({ timestamp }) => timestamp)');
  expect(stamps).toEqual(Array.from({ length: 11 }, (_, i) => START_MS + (10 + i) * 1000));
});

test('a page that begins to leave and then stays misses no fix', async ({ page, wayfield }) => {
  await page.route('/export', (route) =>
    route.fulfill({ headers: { 'content-disposition': 'attachment' }, body: 'x' }),
  );
  await page.goto('/');
  await page.evaluate(`setTimeout(() => (location = '/export'), 2500)`);
  await wayfield.playFor(5);
  const stamps = await page.evaluate('seen.positions.map(({ timestamp }) => timestamp)');
  expect(stamps).toEqual([0, 1, 2, 3, 4, 5].map((second) => START_MS + second * 1000));
});

test('a page on an insecure origin, or on none, is given positions too', async ({ page }) => {
  await page.route('http://app.invalid/', (route) => route.fulfill({ body: '' }));
  for (const url of ['http://app.invalid/', 'about:blank', 'data:text/html,']) {
    await page.goto(url);
    const ask = `new Promise((done) => navigator.geolocation.getCurrentPosition(done, done))`;
    expect(await page.evaluate(`${ask}.then(({ coords }) => coords.latitude)`), url).toBe(10);
  }
});

test('a clock that is not the one we know is named', async ({ page, context, wayfield }) => {
  await context.addInitScript('__pwClock.controller.runFor = async () => {}');
  await page.goto('/');
  await expect(wayfield.step()).rejects.toThrow("Playwright's clock did not advance when told to");
});

test.describe('on a slow link', () => {
  test.use({ scenario: depotWalk([{ kind: 'network', condition: 'gprs', fromS: 5 }]) });

  test('time waits for a server, and the link delays a fetch', async ({ page, wayfield }) => {
    await page.goto('/');
    await page.evaluate(`
      const timed = (ask) => async (from = Date.now()) => tell('answer', { tookMs: (await ask(), Date.now() - from) });
      const byFetch = async () => (await fetch('/slow', { signal: AbortSignal.timeout(2000) })).json();
      const byXhr = () => new Promise((onload) => {
        const request = Object.assign(new XMLHttpRequest(), { onload });
        request.open('GET', '/slow');
        request.send();
      });
      setTimeout(timed(byFetch), 1000);
      setTimeout(timed(byXhr), 2000);
      setTimeout(timed(byFetch), 6300);`);
    await wayfield.playFor(10);
    expect(wayfield.appEvents.map(({ tookMs }) => tookMs)).toEqual([0, 0, 700]);
    expect(test.info().annotations).toContainEqual({
      type: 'wayfield',
      description: 'chromium drops: the speed of network gprs',
    });
  });
});

test.describe('for an hour', () => {
  const route = [
    { lat: 10, lon: 20 },
    { id: 'far', lat: 10.046, lon: 20 },
  ];
  test.use({ scenario: shortWalk({ devices: [{ id: 'phone', followStreets: false, route }] }) });

  test('every fix and every tick of a timer arrives', async ({ page, wayfield }) => {
    await page.goto('/');
    await wayfield.playUntil({ waypoint: 'far' });
    const seconds = Math.floor(wayfield.timeMs / 1000);
    expect(seconds).toBeGreaterThan(3600);
    expect(await page.evaluate('[seen.positions.length, seen.ticks]')).toEqual([
      seconds + 1,
      seconds,
    ]);
  });
});

test.describe('on the real clock', () => {
  test.use({
    playback: { speed: 20 },
    scenario: depotWalk([{ kind: 'network', condition: 'edge' }]),
  });

  test('speed agrees with movement, and the link is slowed', async ({ page, wayfield }) => {
    const fromMs = Date.now();
    await page.goto('/');
    await wayfield.playUntil('00:20');
    const moving = await page.evaluate('seen.positions.filter(({ speed }) => speed > 0)');
    expect(moving).toHaveLength(20);
    expect(moving.at(-1).speed).toBeCloseTo(wayfield.fix.speedMps * 20);
    expect(moving.at(-1).timestamp).toBeGreaterThanOrEqual(fromMs + 1000);
    const timed = `(async (from) => (await fetch('/'), Date.now() - from))(Date.now())`;
    expect(await page.evaluate(timed)).toBeGreaterThanOrEqual(390);
  });
});

test('related walks keep a sound outcome and expose a brittle one', async ({
  expectSameOutcome,
}) => {
  const outcome =
    (expression) =>
    async ({ page, wayfield }) => {
      await page.goto('/');
      await wayfield.playUntil({ geofence: 'depot' });
      return page.evaluate(expression);
    };
  await expectSameOutcome(outcome('[isAtDepot, seen.positions.at(-1).latitude]'), { tolerance: 0 });
  await expect(
    expectSameOutcome(outcome('seen.positions.length'), { relations: ['resampled'] }),
  ).rejects.toThrow(/unchanged: \d+\nresampled: \d+/);
});
