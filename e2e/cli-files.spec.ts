import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { BIN, fusedFixes, ROOT, shortWalk, test } from './support/command.ts';

const EXAMPLE = join(ROOT, 'examples/helsinki-walk.scenario.json');

const route = Array.from({ length: 6 }, () => ({ lat: 10, lon: 20, dwellS: 86_400 }));
const WEEK = shortWalk({ devices: [{ id: 'phone', followStreets: false, route }] });

test('two runs of a scenario are byte-identical, and another seed gives another', async ({
  terminal,
}) => {
  const [first, , other] = await Promise.all([
    terminal.run(['simulate', EXAMPLE]),
    terminal.run(['simulate', EXAMPLE, '-o', 'second'], { TZ: 'Asia/Kathmandu', LC_ALL: 'fi_FI' }),
    terminal.run(['simulate', EXAMPLE, '--seed', '2']),
  ]);
  expect(fusedFixes(first).length).toBeGreaterThan(600);
  expect(terminal.read('second').equals(Buffer.from(first))).toBe(true);
  expect(fusedFixes(other)[100]).not.toEqual(fusedFixes(first)[100]);
});

test('a run goes through a gzipped trace, KML, GPX and a pipe with its points intact', async ({
  terminal,
}) => {
  terminal.write('walk.scenario.json', shortWalk());
  await terminal.run('simulate walk.scenario.json --signal perfect -o out/walk.trace.jsonl.gz');
  const trace = JSON.parse(await terminal.run('inspect out/walk.trace.jsonl.gz --json'));
  expect(trace).toMatchObject({ kind: 'trace', start: { lat: 10, lon: 20 }, lengthM: 111 });

  await terminal.run('convert out/walk.trace.jsonl.gz -o walk.KML');
  const inspect = terminal.start('inspect - --json');
  inspect.child.stdin.end(await terminal.run('convert walk.KML --to gpx'));
  const { points, start, end, durationS } = trace;
  const track = JSON.parse((await inspect.ended).stdout);
  expect(track).toMatchObject({ kind: 'track', points, start, end, durationS });

  await terminal.run('simulate walk.scenario.json --signal perfect -o direct.gpx');
  expect(JSON.parse(await terminal.run('inspect direct.gpx --json'))).toEqual(track);
});

test.describe('bad input gets one line with the cause and the remedy, and exit code 2', () => {
  const atSea = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.14, lon: 24.97 },
  ];
  const files = {
    'walk.scenario.json': shortWalk(),
    'broken.scenario.json': '{ "format": "wayfield-scenario",\n  "version": 1,\n  "devices": [',
    'misspelt.scenario.json': shortWalk({ sede: 1 }),
    'sea.scenario.json': shortWalk({ world: 'helsinki', devices: [{ id: 'a', route: atSea }] }),
    'cut.osm': '<osm version="0.6"><node id="1" lat="10" lon="20"/><node id="2" la',
    'cut.world.json': readFileSync(join(ROOT, 'public/worlds/helsinki.world.json')).subarray(
      0,
      999,
    ),
  };

  for (const [command, cause] of [
    ['simulate broken.scenario.json -o out', /broken\.scenario\.json: .*JSON/],
    ['simulate misspelt.scenario.json -o out', /misspelt\.scenario\.json: .*sede/],
    ['simulate sea.scenario.json -o out', /Waypoint 2: No street .* Move the waypoint/],
    ['simulate walk.scenario.json --world cut.world.json -o out', /cut\.world\.json: .*truncated/],
    ['world build cut.osm -o out', /cut\.osm: .*(truncated|cut)/],
    ['simulate missing.gpx', /Cannot read missing\.gpx: there is no such file/],
    ['convert walk.scenario.json --to doc', /no format "doc"\. Choose from trace, gpx/],
    ['play walk.scenario.json --to nmea:0 --from 59:00', /The run ends at 01:\d\d, before 59:00/],
    ['play walk.scenario.json --to nmea:0 --speed 0', /from 0\.1 to 100/],
    ['set 151.2,-33.9 --to nmea:0', /is not a position/],
    ['simulat', /Did you mean simulate/],
  ] as const) {
    test(command, async ({ terminal }) => {
      for (const [name, contents] of Object.entries(files)) terminal.write(name, contents);
      const { code, stdout, stderr } = await terminal.start(command).ended;
      expect(stderr).toMatch(cause);
      expect(stderr).toMatch(/^wayfield: .+\. .+\.\n$/);
      expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
      expect(readdirSync(terminal.folder)).not.toContain('out');
    });
  }
});

test('a reader that closes the pipe ends the command quietly', async ({ terminal }) => {
  terminal.write('week.scenario.json', WEEK);
  const { child, ended } = terminal.start('simulate week.scenario.json');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  const { code, stderr } = await ended;
  expect(code).toBe(0);
  expect(stderr).not.toContain('EPIPE');
});

test('Ctrl-C while writing leaves the old file and nothing else', async ({ terminal }) => {
  test.skip(process.platform === 'win32', 'Windows has no signals to send');
  terminal.write('week.scenario.json', WEEK);
  terminal.write('out/run.trace.jsonl', 'old');
  const files = () => readdirSync(join(terminal.folder, 'out'));
  const simulate = terminal.start('simulate week.scenario.json -o out/run.trace.jsonl');
  await expect.poll(files, { timeout: 60_000 }).toHaveLength(2);
  await simulate.interrupt();
  expect(simulate.child.signalCode).toBe('SIGINT');
  expect(files()).toEqual(['run.trace.jsonl']);
  expect(String(terminal.read('out/run.trace.jsonl'))).toBe('old');
});

test('a pack gives the same run in a folder that holds nothing else', async ({ terminal }) => {
  const park = [24.9455, 24.9485].map((lon) => ({ lat: 60.16755, lon }));
  terminal.write(
    'walk.scenario.json',
    shortWalk({ world: 'helsinki', devices: [{ id: 'phone', route: park }] }),
  );
  await terminal.run('pack walk.scenario.json --from 00:30 --to 01:30 -o a.wayfield.zip');
  const [packed, whole] = await Promise.all([
    terminal.run('convert a.wayfield.zip --to trace'),
    terminal.run('simulate walk.scenario.json'),
  ]);
  const places = (trace: string) => fusedFixes(trace).map(({ lat, lon }) => [lat, lon]);
  expect(places(packed)).toEqual(places(whole).slice(30, 91));

  await terminal.run('unpack a.wayfield.zip');
  expect(await terminal.run('simulate a/run.scenario.json')).toContain('"name":"helsinki"');
});

test('no command succeeds whose output is lost, and a closed pipe hides no failure', async ({
  terminal,
}) => {
  test.skip(process.platform !== 'linux', 'Needs /dev/full');
  terminal.write('walk.scenario.json', shortWalk());
  const shell = (script) =>
    terminal.spawn('bash', ['-c', `w() { "$0" "${BIN}" "$@"; }; ${script}`, process.execPath])
      .ended;
  const lost = await Promise.all([
    shell('w inspect walk.scenario.json --json >/dev/full'),
    shell('w --help >/dev/full'),
    shell('w simulate walk.scenario.json >/dev/full'),
    // One write, of which only the first part fits.
    shell('ulimit -f 1; w manual tracks >cut.txt'),
  ]);
  for (const { code, stderr } of lost) {
    expect([code, stderr.match(/Cannot write the output/g)?.length], stderr).toEqual([2, 1]);
  }
  terminal.write('rules.json', [{ count: 'arrived', exactly: 1 }]);
  const piped = await Promise.all(
    ['manual tracks', 'check rules.json walk.scenario.json'].map((words) =>
      shell(`set -o pipefail; w ${words} | true`),
    ),
  );
  expect(piped.map(({ code }) => code)).toEqual([0, 1]);
});
