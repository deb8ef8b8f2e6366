import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findChromium } from '../packages/targets/src/chromium/find.ts';
import { BIN, fusedFixes, ROOT, test } from './support/command.ts';

const GUIDE = readFileSync(join(ROOT, 'docs/guides/reproduce-a-complaint.md'), 'utf8');
const PROGRAMS = { wayfield: BIN, playwright: join(ROOT, 'node_modules/@playwright/test/cli.js') };

test('the guide leads from a log to a test that fails until the app is mended @slow', async ({
  terminal,
}) => {
  mkdirSync(join(terminal.folder, 'node_modules'));
  symlinkSync(ROOT, join(terminal.folder, 'node_modules/wayfield'));
  terminal.write('package.json', { type: 'module' });
  const use = { launchOptions: { executablePath: await findChromium() } };
  terminal.write('playwright.config.js', `export default ${JSON.stringify({ use, timeout: 0 })}`);
  for (const [, name, text] of GUIDE.matchAll(/Save this as `(.*?)`.*?```\w+\n(.*?)```/gs)) {
    terminal.write(name, text);
  }
  const type = (line) => {
    const local = line.replace(/npx (\w+)/g, (_, name) => `node "${PROGRAMS[name]}"`);
    return terminal.spawn('sh', ['-c', local], { FORCE_COLOR: '0' }).ended;
  };
  const commands = [...GUIDE.matchAll(/```sh\n(.*?)\n```/gs)].flatMap(([, all]) => all.split('\n'));
  expect(commands.length).toBeLessThan(10);

  const results = [];
  for (const line of commands) results.push(await type(line));
  const [, inspected, tested] = results;
  expect(
    results.map(({ code }) => code),
    JSON.stringify(results),
  ).toEqual([0, 0, 1, 0]);
  expect(inspected.stdout).toMatch(/jump +385 m.*\n.*650 m/);
  expect(tested.stdout).toContain('Received: "Arrived"');

  const packed = fusedFixes(await terminal.run('convert arrival.wayfield.zip --to trace'));
  expect(packed).toHaveLength(19);
  expect(packed[7]).toMatchObject({ timeMs: 70_000, accuracyM: 650 });

  const app = String(terminal.read('app.html'));
  terminal.write('app.html', app.replace('awayM < 40', 'awayM < 40 && coords.accuracy <= 100'));
  expect((await type(commands[2])).stdout).toContain('1 passed');
});
