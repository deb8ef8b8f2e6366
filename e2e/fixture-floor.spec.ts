import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findChromium } from '../packages/targets/src/chromium/find.ts';
import { OLDEST_PLAYWRIGHT } from '../packages/testing/src/fixture/version.ts';
import { ROOT, shortWalk, test } from './support/command.ts';
import { install, packed, succeed } from './support/install.ts';

test.describe.configure({ timeout: 400_000 });

const FIXTURE_TESTS = [
  'e2e/fixture.spec.ts',
  ...['command', 'fixture-tests', 'tracker'].map((name) => `e2e/support/${name}.ts`),
  'test-support/environment.ts',
];

test(
  "the fixture's tests pass in a project that pins the oldest Playwright",
  { tag: '@slow' },
  async ({ terminal }) => {
    terminal.write('package.json', { private: true, type: 'module' });
    await install(terminal, '--save-exact', `@playwright/test@${OLDEST_PLAYWRIGHT}`);
    await install(terminal, await packed(terminal));
    for (const path of FIXTURE_TESTS) cpSync(join(ROOT, path), join(terminal.folder, path));
    const use = { launchOptions: { executablePath: await findChromium() } };
    terminal.write(
      'playwright.config.js',
      `export default ${JSON.stringify({ use, timeout: 120_000 })}`,
    );

    expect(await succeed(terminal, 'npx', 'playwright', '--version')).toContain(OLDEST_PLAYWRIGHT);
    expect(await succeed(terminal, 'npx', 'playwright', 'test')).toMatch(/\d\d passed/);
    // The command drives a browser with its own, newer driver.
    terminal.write('walk.scenario.json', shortWalk());
    terminal.write('page.html', '<script>navigator.geolocation.watchPosition(() => {})</script>');
    const play = 'wayfield play walk.scenario.json --speed 50 --to chromium+headless:page.html';
    await succeed(terminal, 'npx', ...play.split(' '));
  },
);

test(
  'the command installs beside an older one still, which only the fixture refuses',
  { tag: '@slow' },
  async ({ terminal }) => {
    terminal.write('package.json', { private: true, type: 'module' });
    await install(terminal, '--save-exact', '@playwright/test@1.45.3');
    await install(terminal, await packed(terminal));
    terminal.write('walk.scenario.json', shortWalk());
    await succeed(terminal, 'npx', 'wayfield', 'inspect', 'walk.scenario.json');
    terminal.write(
      'a.spec.js',
      `import { test } from 'wayfield/playwright';
    test.use({ scenario: 'walk.scenario.json' });
    test('walks', ({ wayfield }) => wayfield.play());`,
    );
    const { stdout } = await terminal.spawn('npx', ['playwright', 'test']).ended;
    expect(stdout).toContain(`needs Playwright ${OLDEST_PLAYWRIGHT} or newer, and this is 1.45.3`);
  },
);
