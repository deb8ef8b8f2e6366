import { expect } from '@playwright/test';
import { fusedFixes, shortWalk, test } from './support/command.ts';

const FLEET = [
  'Wagen;Zeit;lat;lon',
  ...[0, 10, 20, 30].flatMap((s) => [
    `van;03/04/25 14:00:${s};48,1${s || '00'}1;11,5`,
    `bike;03/04/25 14:01:${s};48,2;11,5000${s}`,
  ]),
].join('\n');
const FLAGS =
  '--column device=Wagen --column time=Zeit --date-order day-first --time-zone Europe/Berlin';

test('flags, and the same options in a scenario, settle what a table leaves open', async ({
  terminal,
}) => {
  terminal.write('fleet.csv', FLEET);
  const refusal = await terminal.start('inspect fleet.csv --column time=Zeit').ended;
  expect(refusal).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/ambiguous.*--date-order/),
  });

  const summary = JSON.parse(await terminal.run(`inspect fleet.csv --json ${FLAGS}`));
  expect(summary).toMatchObject({
    devices: ['van', 'bike'],
    startTime: '2025-04-03T12:00:00Z',
    durationS: 90,
  });

  const fixes = fusedFixes(
    await terminal.run(`simulate fleet.csv --as recorded --since 14:00:20 --gap none ${FLAGS}`),
  );
  expect(fixes.map(({ device, timeMs }) => `${device} ${timeMs / 1000}`).join()).toBe(
    'van 0,van 10,bike 40,bike 50,bike 60,bike 70',
  );

  const reading = {
    device: 'bike',
    columns: { device: 'Wagen', time: 'Zeit' },
    dateOrder: 'month-first',
  };
  terminal.write(
    'a.scenario.json',
    shortWalk({ devices: [{ id: 'a', track: 'fleet.csv', reading }] }),
  );
  expect(await terminal.run('convert a.scenario.json --signal perfect --to csv')).toContain(
    '2025-03-04T14:01:00Z,48.2,11.5,',
  );
});

test('inspect lists what is odd, with its time and place', async ({ terminal }) => {
  const fixes = Array.from({ length: 20 }, (_, at) => ({
    timestamp: 1_750_000_000_000 + at * 1000,
    coords: { latitude: at === 9 ? 48.11 : 48.1 + at / 1e5, longitude: 11.5 },
  }));
  terminal.write('log.json', JSON.stringify(fixes));
  expect(await terminal.run('inspect log.json')).toMatch(
    /00:08 +2025-06-15T15:06:48Z +48\.10008,11\.50000 +jump +1,103 m in 1 s/,
  );
});

test('-o replaces no input, and promises no format that is not written', async ({ terminal }) => {
  const gpx = '<gpx><wpt lat="1" lon="2"/></gpx>';
  terminal.write('ride.gpx', gpx);
  terminal.write('a.scenario.json', shortWalk({ devices: [{ id: 'a', track: 'ride.gpx' }] }));
  for (const [command, cause] of [
    ['simulate ride.gpx -o ./ride.gpx', 'would replace the input'],
    ['convert a.scenario.json -o ride.gpx', 'would replace the input'],
    ['world build ride.gpx -o ride.gpx', 'would replace the input'],
    ['simulate ride.gpx -o ride.kmz', 'cannot be written in'],
    ['convert ride.gpx --to gpx -o ride.fit', 'cannot be written in'],
    ['pack ride.gpx -o ride.kmz', 'cannot be written in'],
    ['world build map.osm -o map.gpx', 'cannot be written in'],
  ]) {
    expect(await terminal.start(command).ended).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(String(terminal.read('ride.gpx'))).toBe(gpx);
});

test("transform's flags combine, and a bad value is named", async ({ terminal }) => {
  terminal.write('a.csv', 'time,lat,lon\n1700000000,48,11\n1700000050,48.001,11');
  const flags = '--reverse --move-to -33.85,151.2 --repeat 3 --duration 1m30s';
  await terminal.run(`transform a.csv ${flags} --start 2027-01-01T02:00:00+02:00 -o b.gpx`);
  const summary = JSON.parse(await terminal.run('inspect b.gpx --json'));
  expect(summary).toMatchObject({ startTime: '2027-01-01T00:00:00Z', durationS: 90 });
  const fixes = fusedFixes(await terminal.run('convert b.gpx --to trace'));
  expect(fixes[0]).toMatchObject({ lat: -33.85, lon: 151.2 });
  expect(fixes.at(-1).lat).toBeCloseTo(-33.851, 5);

  for (const [bad, message] of [
    ['--to gpx', 'Say what to change'],
    ['--repeat 1.5', '--repeat'],
    ['--duration soon', 'like 90, 02:30, 10m'],
    ['--start tomorrow', 'Give a date and time'],
  ]) {
    const refusal = await terminal.start(`transform a.csv ${bad}`).ended;
    expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});
