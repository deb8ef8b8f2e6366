import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { freePort, startGpsd } from '../test-support/gpsd.ts';
import { requireProgram } from '../test-support/programs.ts';
import { fusedFixes, shortWalk, test } from './support/command.ts';

const PAGE_LINK = /The recording page is at (\S+)/;

test('records from gpsd the walk that its receiver makes', async ({ terminal }) => {
  const program = requireProgram(test, 'gpsd');
  terminal.write('walk.scenario.json', shortWalk({ signal: 'perfect' }));
  const play = terminal.start('play walk.scenario.json --to nmea+keep-speed:0 --speed 5 --loop');
  const gpsd = await startGpsd(program, Number(await play.says(/tcp:\/\/127\.0\.0\.1:(\d+)/)));
  try {
    await expect.poll(() => gpsd.fixes().length, { timeout: 30_000 }).toBeGreaterThan(0);
    const recorded = fusedFixes(await terminal.run(`record gpsd:${gpsd.port} --for 3`));
    const sent = fusedFixes(await terminal.run('simulate walk.scenario.json'));
    const first = sent.findIndex(({ lat }) => Math.abs(lat - recorded[0].lat) < 1e-6);
    expect(recorded.length).toBeGreaterThan(5);
    expect(recorded.slice(1, 5)).toMatchObject(
      sent.slice(first + 1, first + 5).map(({ lat, lon, speedMps, altitudeM }) => ({
        lat: expect.closeTo(lat, 6),
        lon: expect.closeTo(lon, 6),
        speedMps: expect.closeTo(speedMps, 1),
        altitudeM: expect.closeTo(altitudeM, 0),
      })),
    );
  } finally {
    await gpsd.stop();
  }
});

test('says so when there is no feed, or no fix in it', async ({ terminal }) => {
  expect(await terminal.start(`record nmea:${await freePort()} -o a`).ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^wayfield: Nothing answers at .*\n$/),
  });
  const silent = terminal.start('record - -o a');
  await silent.says(/Waiting for the first fix/);
  expect(await silent.interrupt()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No fix came'),
  });
  expect(readdirSync(terminal.folder)).toEqual([]);
});

test.describe('a page', () => {
  test.use({ permissions: ['geolocation'], ignoreHTTPSErrors: true });

  test('reports its geolocation over https, through a break in the network', async ({
    terminal,
    page,
    context,
  }) => {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=wayfield -keyout key -out cert';
    const openssl = requireProgram(test, 'openssl');
    execFileSync(openssl, request.split(' '), { cwd: terminal.folder, stdio: 'ignore' });
    const record = terminal.start('record page --port 0 --host --cert cert --key key -o walk');
    await page.goto(await record.says(PAGE_LINK));

    const cdp = await context.newCDPSession(page);
    async function moveTo(latitude: number, accuracy: number) {
      const position = {
        latitude,
        longitude: 24.95,
        accuracy,
        altitude: 40,
        speed: 1.5,
        heading: 90,
      };
      await cdp.send('Emulation.setGeolocationOverride', position);
      if (latitude === 60.17) await page.getByRole('button', { name: 'Start recording' }).click();
      await expect(page.locator('#accuracy')).toHaveText(`${accuracy} m`);
    }
    await moveTo(60.17, 16);
    await expect(page.locator('#saved')).toHaveText('1');
    await context.setOffline(true);
    await moveTo(60.171, 8);
    await expect(page.getByRole('status')).toContainText('does not answer');
    await page.getByRole('button', { name: 'Finish' }).click();
    await context.setOffline(false);
    await expect(page.getByRole('status')).toContainText('Saved');

    expect((await record.ended).code).toBe(0);
    // Sea level is 18 m above the ellipsoid here.
    const [altitudeM, accuracyM] = [expect.closeTo(22, 0), expect.closeTo(16, 0)];
    expect(fusedFixes(terminal.read('walk'))).toMatchObject([
      { lat: 60.17, lon: 24.95, timeMs: 0, speedMps: 1.5, bearingDeg: 90, altitudeM, accuracyM },
      { lat: 60.171 },
    ]);
    expect(JSON.parse(await terminal.run('inspect walk --json'))).toMatchObject({ points: 2 });
  });
});
