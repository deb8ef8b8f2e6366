import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { getExecOutput } from '@actions/exec';
import { expect } from '@playwright/test';
import { TEST_ENVIRONMENT } from '../test-support/environment.ts';
import { requireProgram } from '../test-support/programs.ts';
import { BIN, ROOT, shortWalk, test } from './support/command.ts';

const node = (script: string) => ['--', process.execPath, '--input-type=module', '-e', script];
const play = (flags: string, script: string) => [
  ...`play walk.scenario.json ${flags}`.split(' '),
  ...node(script),
];
const playUntil = (body: object) => `
  const body = '${JSON.stringify(body)}';
  const answer = await fetch(process.env.WAYFIELD_API + '/run/play-until', { method: 'POST', body });
  console.log(JSON.stringify(await answer.json()));`;

/** Takes so many uploads and refuses the rest. A GET of /count tells how many it has taken. */
async function backend(accepted = Infinity) {
  let count = 0;
  const server = createServer(({ url }, response) => {
    if (url !== '/count' && count >= accepted) response.statusCode = 422;
    else if (url !== '/count') count++;
    response.end(`${count}`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test.beforeEach(({ terminal }) => terminal.write('walk.scenario.json', shortWalk()));

test('commands start after the first fix, step runs of their own side by side, and give their code', async ({
  terminal,
}) => {
  const job = async (until: string, code: number) => {
    const url = await backend();
    const script = `console.log(String(await (await fetch('${url}/count')).json() > 0));
      ${playUntil({ until, wait: true })} process.exit(${code});`;
    const ended = await terminal.start(play(`--to http:${url} --paused --speed 100`, script)).ended;
    const [hadFix, state] = ended.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return [hadFix, state.timeMs, ended.code];
  };
  expect(await Promise.all([job('00:10', 0), job('00:20', 7)])).toEqual([
    [true, 10_000, 0],
    [true, 20_000, 7],
  ]);
});

test('the command may be the first client of a feed, which then plays', async ({ terminal }) => {
  const script = `
    const [{ targets }] = await (await fetch(process.env.WAYFIELD_API + '/agents')).json();
    const feed = (await import('node:net')).connect(/:(\\d+)\\.$/.exec(targets[0].detail)[1], '127.0.0.1');
    feed.on('data', (data) => /,1000\\.06/.test(data) && process.exit());`;
  await terminal.run(play('--to nmea:0 --speed 50 --from 1:00', script));
});

test('refused fixes fail a strict run, and a refused first fix starts no command', async ({
  terminal,
}) => {
  const run = async (accepted: number, flags: string, words: string[] = []) => {
    const line = `play walk.scenario.json --to http:${await backend(accepted)} --speed 100 ${flags}`;
    return terminal.start([...line.trim().split(' '), ...words]).ended;
  };
  const stepping = node(playUntil({ until: '00:10' }));
  const [lax, strict, around, never] = await Promise.all([
    run(1, ''),
    run(1, '--strict'),
    run(1, '--strict --paused', stepping),
    run(0, '--paused', stepping),
  ]);
  expect([lax.code, strict.code, around.code, never.code]).toEqual([0, 1, 1, 1]);
  expect(around.stderr).toMatch(/\d+ of the fixes did not reach http:.*422/);
  expect(never).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('The first fix did not reach'),
  });
});

test('under a hunt the command steps each variant, also if it loads the original itself', async ({
  terminal,
}) => {
  const script = `
    const body = JSON.stringify({ type: 'load', path: 'walk.scenario.json' });
    await fetch(process.env.WAYFIELD_API + '/run/commands', { method: 'POST', body });
    const trace = await (await fetch(process.env.WAYFIELD_API + '/run/export')).text();
    if (trace.includes('"no-fix"')) throw new Error('The signal was lost');`;
  terminal.write('walk.scenario.json', shortWalk({ signal: 'perfect' }));
  const hunt = 'hunt walk.scenario.json --only outage --runs 2 --bail --shrink 0 --'.split(' ');
  const words = [...hunt, process.execPath, BIN, ...play('--paused', script)];
  expect(await terminal.start(words).ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Error: The signal was lost'),
  });
});

const DAEMON = `const daemon = (await import('node:child_process'))
  .spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { stdio: 'inherit', detached: true });
  console.log(String(daemon.pid));`;

for (const [ending, script, exitCode] of [
  ['fails', 'process.exit(3)', 3],
  [
    'is interrupted',
    `process.on('SIGINT', () => process.exit(130)).kill(process.ppid, 'SIGINT'); setInterval(() => {}, 1000)`,
    130,
  ],
] as const) {
  test(`a GitHub step does not wait for the daemon of a command that ${ending}`, async ({
    terminal,
  }) => {
    test.skip(exitCode === 130 && process.platform === 'win32', 'Windows has no signals to send');
    const words = [BIN, ...play(`--to http:${await backend()}`, `${DAEMON} ${script}`)];
    const env = { ...process.env, ...TEST_ENVIRONMENT };
    let debugLines = '';
    const step = await getExecOutput(`"${process.execPath}"`, words, {
      cwd: terminal.folder,
      env,
      silent: true,
      listeners: { debug: (line) => (debugLines += line) },
      ignoreReturnCode: true,
    });
    process.kill(parseInt(step.stdout));
    expect(step.exitCode).toBe(exitCode);
    expect(debugLines).not.toMatch(/STDIO streams did not close/);
  });
}

test('a reader that leaves neither hides the failure of a command, nor hangs it', async ({
  terminal,
}) => {
  test.skip(process.platform === 'win32', 'It needs a POSIX shell');
  const codeOf = async (script: string, pipe: string) => {
    const line = `{ "$0" "$1" play walk.scenario.json -- sh -c '${script}' ${pipe}; echo $? >&3; } 3>&2 | head -1`;
    const { stderr } = await terminal.spawn('sh', ['-c', line, process.execPath, BIN]).ended;
    return stderr.trim().split('\n').at(-1);
  };
  expect(
    await Promise.all([
      codeOf('echo a; sleep 1; echo b; exit 3', ''),
      codeOf('yes | head -c 9000000 >&2; exit 4', '2>&1'),
      codeOf('yes; exit 5', ''),
    ]),
  ).toEqual(['3', '4', '5']);
});

test('a command that does not exist, or lacks its --, is named', async ({ terminal }) => {
  for (const [words, problem] of [
    ['-- no-such-runner', 'There is no command "no-such-runner"'],
    ['--to nmea:0 other.gpx', '"other.gpx" is one word too many'],
    ['--to nmea:0 --paused', '--paused needs a command'],
  ]) {
    const ended = await terminal.start(`play walk.scenario.json ${words}`).ended;
    expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
});

test.describe('the pytest example', () => {
  const walk = join(ROOT, 'examples/pytest/walk.scenario.json');
  const env = { PYTHONDONTWRITEBYTECODE: '1' };
  function pytest(name: string) {
    requireProgram(test, 'chromedriver');
    const words = ['-qs', '-p', 'no:cacheprovider', '-k', name, join(ROOT, 'examples/pytest')];
    return [
      'play',
      walk,
      '--paused',
      '--speed',
      '100',
      '--strict',
      '--',
      requireProgram(test, 'pytest-3'),
      ...words,
    ];
  }

  test("gives Selenium's page 100 of 100 fixes", async ({ terminal }) => {
    expect(await terminal.run(pytest('every_fix'), env)).toContain('100 of 100 fixes');
  });

  test('can be hunted', { tag: '@slow' }, async ({ terminal }) => {
    const hunt = ['hunt', walk, '--only', 'noise', '--runs', '1', '--', process.execPath, BIN];
    const { code, stderr } = await terminal.start([...hunt, ...pytest('bakery')], env).ended;
    expect(code, stderr).toBe(0);
    expect(stderr).toContain('2 runs in all');
  });
});
