// What the fixture promises in any browser.

import { mergeTests } from '@playwright/test';
import { expect, test as walking } from 'wayfield/playwright';
import { shortWalk } from './command.ts';
import { DEPOT, test as tracking } from './tracker.ts';

export const test = mergeTests(tracking, walking);
export const START_MS = Date.parse('2026-06-01T09:00:00Z');
export const depotWalk = (faults = []) => shortWalk({ geofences: [DEPOT], faults });

const STAMPS = `seen.positions.map(({ timestamp }) => (timestamp - ${START_MS}) / 1000)`;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export function testAnyBrowser(): void {
  test.use({ scenario: depotWalk() });

  test('a geofence is reached with every fix, on time and with all fields', async ({
    page,
    wayfield,
  }) => {
    await page.goto('/');
    await expect(page.getByText('On the way')).toBeVisible();
    await wayfield.playUntil({ geofence: 'depot' });
    await expect(page.getByText('At the depot')).toBeVisible();

    const { positions, errors } = await page.evaluate('seen');
    const seconds = Array.from({ length: wayfield.timeMs / 1000 + 1 }, (_, second) => second);
    expect(seconds.length).toBeGreaterThan(20);
    expect(positions).toMatchObject(
      seconds.map((ticks) => ({
        ticks,
        timestamp: START_MS + ticks * 1000,
        now: START_MS + ticks * 1000,
      })),
    );
    expect(positions.at(-1)).toMatchObject({
      latitude: wayfield.fix.lat,
      longitude: 20,
      accuracy: 1,
      altitude: expect.any(Number),
      heading: 0,
      speed: expect.closeTo(1.4, 0),
    });
    expect(errors).toEqual([]);

    await wayfield.play();
    const enter = { type: 'geofence', transition: 'enter', basis: 'truth' };
    expect(wayfield).toHaveEventWithin('arrived', { seconds: 0, after: enter });
    expect(wayfield).toHaveEventsInOrder(['arrived', 'left']);
    expect(wayfield).toHaveEventCount('arrived', 1);
    expect(wayfield).toNeverHaveEvent('arrived', { after: 'left' });
  });

  for (const [leavesMs, firstS] of [
    [10_000, 10],
    [9_500, 9],
    [20_000, 20],
  ]) {
    test(`a page that moves on by itself at ${leavesMs} ms misses no fix`, async ({
      page,
      wayfield,
    }) => {
      await page.goto('/');
      // The document is slow to answer, so the next one is there first.
      await page.evaluate(`setTimeout(() => {
        location = '/next';
        fetch('/slow');
      }, ${leavesMs})`);
      await wayfield.playUntil('00:20');
      expect(await page.evaluate(`[location.pathname, ${STAMPS}]`)).toEqual([
        '/next',
        range(firstS, 20),
      ]);
    });
  }

  test('the test opens the prompt and answers it', async ({ page, wayfield }) => {
    await wayfield.setPermission('prompt');
    await page.goto('/');
    await wayfield.playFor(3);
    expect(await page.evaluate(STAMPS)).toEqual([]);
    await wayfield.setPermission('allow');
    await wayfield.playFor(1);
    await wayfield.setPermission('deny');
    await wayfield.playFor(1);
    const { happenings, errors } = await page.evaluate('seen');
    expect(happenings).toEqual([
      ['granted', 3],
      ['denied', 4],
    ]);
    expect([new Set(await page.evaluate(STAMPS)), new Set(errors)]).toEqual([
      new Set([3, 4]),
      new Set([1]),
    ]);
  });

  test.describe("with phones' habits", () => {
    test.use({
      scenario: depotWalk([
        { kind: 'permission-prompt', forS: 3 },
        { kind: 'errors', fromS: 5, forS: 6 },
        { kind: 'batched', fromS: 12, forS: 3, everyS: 3 },
        { kind: 'silence', fromS: 17, forS: 4 },
        { kind: 'restart', fromS: 25, forS: 1 },
        { kind: 'network', fromS: 28, forS: 5 },
        { kind: 'restart', fromS: 30, forS: 1 },
      ]),
    });

    test('each reaches the page, and a restart neither misses nor repeats a fix', async ({
      page,
      wayfield,
    }) => {
      const ask = `navigator.geolocation.getCurrentPosition(
        () => note('answered'), ({ code }) => note('error ' + code), { timeout: 2000 })`;
      await page.goto('/');
      await page.evaluate(ask);
      await wayfield.playUntil('00:18');
      await page.evaluate(ask);
      await wayfield.playUntil('00:24');
      const { happenings, errors } = await page.evaluate('seen');
      expect(happenings).toEqual([
        ['granted', 3],
        ['answered', 3],
        ['error 3', 20],
      ]);
      // The tracker starts a second watch when it is granted.
      // Neither has a `timeout`, so the fault's time-out is not for them.
      expect(errors).toEqual([2, 2, 2, 2]);
      expect([...new Set(await page.evaluate(STAMPS))]).toEqual([
        3,
        4,
        ...range(11, 16),
        ...range(21, 24),
      ]);

      await wayfield.playUntil('00:29');
      expect(await page.evaluate(STAMPS)).toEqual(range(25, 29));
      await wayfield.playUntil('00:32');
      expect(await page.evaluate(`[navigator.onLine, ${STAMPS}]`)).toEqual([false, range(30, 32)]);
    });
  });

  test.describe('on an iPhone', () => {
    test.use({
      scenario: shortWalk({ devices: [{ ...shortWalk().devices[0], platform: 'ios' }] }),
    });

    test('the browser says so, to the server and to the page', async ({ page }) => {
      const response = await page.goto('/');
      expect(await response.request().headerValue('user-agent')).toContain('iPhone');
      expect(await page.evaluate('[navigator.platform, navigator.userAgentData]')).toEqual([
        'iPhone',
        undefined,
      ]);
    });
  });

  test.describe('with faults', () => {
    const kinds = ['outage', 'network', 'background', 'rotation', 'permission-revoked'];
    const faults = [
      ...kinds.map((kind, index) => ({ kind, fromS: 5 + 5 * index, forS: 2 })),
      { kind: 'repeated', fromS: 30, forS: 1 },
      { kind: 'clock-skew', fromS: 31, forS: 1, offsetS: 100 },
      { kind: 'missing', fromS: 32, forS: 1 },
    ];
    test.use({ scenario: depotWalk(faults), viewport: { width: 400, height: 700 } });

    test('each reaches the page in its second', async ({ page, wayfield }) => {
      await page.goto('/');
      await wayfield.playUntil('00:20');
      expect(await page.evaluate('innerWidth')).toBe(700);
      await wayfield.playUntil('00:32');
      expect(await page.evaluate('innerWidth')).toBe(400);

      const { positions, errors, happenings } = await page.evaluate('seen');
      expect(errors).toEqual([2, 1]);
      expect(happenings).toEqual([
        ['offline', 10],
        ['online', 12],
        ['hidden', 15],
        ['visible', 17],
        ['turned 90', 20],
        ['turned 0', 22],
        ['denied', 25],
        ['granted', 27],
      ]);
      const stamps = positions.map(({ timestamp }) => (timestamp - START_MS) / 1000);
      expect(stamps.slice(3, 7)).toEqual([3, 4, 7, 8]);
      // It is hidden for two seconds, and on its return gets the newest fix at once.
      expect(stamps.filter((second) => second >= 14 && second <= 17)).toEqual([14, 16, 17]);
      expect(stamps.slice(-8)).toEqual([24, 27, 28, 29, 30, 30, 131, 32]);
      expect(positions.at(-1)).toMatchObject({ heading: null, speed: null, altitude: null });
    });
  });
}
