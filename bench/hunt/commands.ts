// What only the installed command can show: its pace beside Playwright's, and the tests that it writes.

import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { usualScenario } from '../../packages/hunt/src/page/walks.ts';
import { atMost, type Row } from '../harness.ts';
import { buildPage, PACKAGES } from './packages/index.ts';
import { isWanted, serveFolder } from './rig.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TIMED_RUNS = { page: 30, command: 6 };

/** A project that has Wayfield and Playwright installed. */
async function inProject(act) {
  const cwd = await mkdtemp(join(tmpdir(), 'wayfield-'));
  await mkdir(join(cwd, 'node_modules'));
  await symlink(ROOT, join(cwd, 'node_modules/wayfield'), 'junction');
  await symlink(join(ROOT, 'node_modules/.bin'), join(cwd, 'node_modules/.bin'), 'junction');
  await writeFile(join(cwd, 'package.json'), '{ "type": "module" }');
  const run = (program, ...words) =>
    new Promise((resolve) =>
      execFile(program, words, { cwd }, (error) => resolve(error?.code ?? 0)),
    );
  const hunt = (...words) => run(process.execPath, join(ROOT, 'bin/wayfield.js'), 'hunt', ...words);
  try {
    return await act({ cwd, run, hunt });
  } finally {
    await rm(cwd, { recursive: true });
  }
}

const entryCalled = (wanted: string) => PACKAGES.find(({ name }) => name === wanted);

/** The time of one variant more: a hunt of one variant is taken from a longer one. */
export function pace(): Promise<Row[]> {
  return inProject(async ({ cwd, hunt }) => {
    const server = await serveFolder(join(ROOT, 'examples/demo-app'));
    await writeFile(join(cwd, 'walk.scenario.json'), JSON.stringify(usualScenario()));
    await writeFile(
      join(cwd, 'walk.spec.js'),
      `import { test } from 'wayfield/playwright';
      test('walks', async ({ page, wayfield }) => {
        await page.goto('${server.url}');
        await wayfield.play();
      });`,
    );
    async function eachMs(runs: number, ...words: string[]) {
      const timesMs = [];
      for (const count of [1, 1 + runs]) {
        const startMs = performance.now();
        const code = await hunt('walk.scenario.json', '--runs', `${count}`, ...words);
        if (code !== 0) throw new Error(`The hunt with ${words.join(' ')} ended with ${code}`);
        timesMs.push(performance.now() - startMs);
      }
      return (timesMs[1] - timesMs[0]) / runs;
    }
    const pageMs = await eachMs(TIMED_RUNS.page, '--url', server.url);
    const commandMs = await eachMs(TIMED_RUNS.command, '--', 'npx', 'playwright', 'test');
    server.close();
    const detail = `${Math.round(pageMs)} and ${Math.round(commandMs)} ms`;
    return [
      atMost('A variant, over one with "npx playwright test"', pageMs / commandMs, 0.2, detail),
    ];
  });
}

/** The mended version takes the buggy one's place, where the two share a page. */
export async function writtenTests(): Promise<Row[]> {
  const rows = [];
  for (const entry of PACKAGES.filter(({ name, bug }) => bug && isWanted(name))) {
    const mended = entryCalled(entry.bug.mendedBy);
    if (mended.page !== entry.page) continue;
    const server = await serveFolder(await buildPage(entry));
    const measured = await inProject(async ({ cwd, run, hunt }) => {
      if ((await hunt('--url', server.url, '--bail', '-o', 'out')) !== 1) return 'no finding';
      const test = join(
        'out',
        (await readdir(join(cwd, 'out'))).find((name) => name.endsWith('.ts')),
      );
      console.error(await readFile(join(cwd, test), 'utf8'));
      const before = await run('npx', 'playwright', 'test', test);
      server.show(await buildPage(mended));
      const after = await run('npx', 'playwright', 'test', test);
      return `${before ? 'fails' : 'passes'}, then ${after ? 'fails' : 'passes'}`;
    });
    server.close();
    const target = 'fails, then passes';
    const check = `The written test, on ${entry.name} and on ${mended.name}`;
    rows.push({ check, measured, target, met: measured === target });
  }
  return rows;
}
