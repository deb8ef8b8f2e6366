import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'wayfield/playwright';
import { findChromium } from '../packages/targets/src/chromium/find.ts';
import { ROOT, shortWalk, test as inTerminal } from './support/command.ts';
import { START_MS, test } from './support/fixture-tests.ts';

const walker = (id, lon) => ({
  id,
  followStreets: false,
  route: [10, 10.0001].map((lat) => ({ lat, lon })),
});

test.describe('with two devices', () => {
  const faults = [{ kind: 'network', device: 'b', fromS: 3, forS: 2 }];
  test.use({ scenario: shortWalk({ devices: [walker('a', 20), walker('b', 21)], faults }) });

  test('each is a user of its own, and no clock gets a second ahead', async ({
    page,
    wayfield,
  }) => {
    await expect(wayfield.pageFor('c')).rejects.toThrow('Choose from a, b');
    await wayfield.playFor(1);
    const other = await wayfield.pageFor('b', { locale: 'fi' });
    const ticks = [];
    for (const each of [page, other]) {
      await each.goto('/');
      each.on('request', (request) => ticks.push(Number(request.url().split('?')[1])));
      await each.evaluate(`setInterval(() => fetch('/blank?' + Date.now()).catch(() => {}), 1000)`);
    }
    await other.evaluate(`localStorage.user = 'b'; document.cookie = 'user=b'`);
    // The walks are over after some ten seconds.
    await wayfield.playFor(19);
    const seconds = ticks.map((unixMs) => (unixMs - START_MS) / 1000);
    expect(seconds).toEqual(Array.from({ length: 38 }, (_, index) => 2 + (index >> 1)));

    await wayfield.setPermission('deny', { device: 'b' });
    const state = `[seen.positions[0]?.longitude, seen.errors, localStorage.user, document.cookie]`;
    expect(await page.evaluate(state)).toEqual([20, [], undefined, '']);
    expect(await other.evaluate(state)).toEqual([21, [1], 'b', 'user=b']);
    expect(await page.evaluate('seen.happenings')).toEqual([]);
    expect(await other.evaluate('seen.happenings[0]')).toEqual(['offline', 3]);

    const [again, late] = [await wayfield.pageFor('b'), await wayfield.pageFor('a')];
    await Promise.all([again.goto('/blank'), late.goto('/blank')]);
    expect(await again.evaluate('[localStorage.user, navigator.language]')).toEqual(['b', 'fi']);
    expect(await late.evaluate('Date.now()')).toBe(START_MS + 20_000);
  });
});

test.describe('with platforms', () => {
  const devices = ['ios', 'android', undefined].map((platform, index) => ({
    ...walker(`p${index}`, 20),
    platform,
  }));
  test.use({ scenario: shortWalk({ devices }) });

  test("each page says that it is its device's phone", async ({ page, wayfield }) => {
    const pages = [page, await wayfield.pageFor('p1'), await wayfield.pageFor('p2')];
    const names = await Promise.all(pages.map((each) => each.evaluate('navigator.userAgent')));
    expect(names).toEqual([
      expect.stringMatching(/iPhone/),
      expect.stringMatching(/Android/),
      expect.not.stringMatching(/iPhone|Android/),
    ]);
  });
});

inTerminal("the guide's test passes as it is written @slow", async ({ terminal }) => {
  const guide = readFileSync(join(ROOT, 'docs/guides/test-several-phones.md'), 'utf8');
  const [, code] = /```ts\n(.*?)```/s.exec(guide);
  expect(code.trim().split('\n').length).toBeLessThan(30);
  mkdirSync(join(terminal.folder, 'node_modules'));
  symlinkSync(ROOT, join(terminal.folder, 'node_modules/wayfield'), 'junction');
  terminal.write('package.json', { type: 'module' });
  terminal.write('ride.spec.ts', code);
  const use = { launchOptions: { executablePath: await findChromium() } };
  terminal.write('playwright.config.js', `export default ${JSON.stringify({ use, timeout: 0 })}`);
  const cli = join(ROOT, 'node_modules/@playwright/test/cli.js');
  const { stdout } = await terminal.spawn(process.execPath, [cli, 'test']).ended;
  expect(stdout).toContain('1 passed');
});
