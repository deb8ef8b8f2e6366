import { expect } from '@playwright/test';
import { distanceM, type LatLon, moveBy } from '@wayfield/trace-format';
import { PALETTES } from '../apps/web/src/views/map/palette.ts';
import { fusedFixes, shortWalk } from './support/command.ts';
import { PARK, test } from './support/editor.ts';

const START_MS = 1.7e12;
const ABROAD = { lat: 10, lon: 20 };

function gpx(places: LatLon[], everyMs = 1000): string {
  const points = places.map(({ lat, lon }, index) => {
    const time = new Date(START_MS + everyMs * index).toISOString();
    return `<trkpt lat="${lat}" lon="${lon}"><ele>77</ele><time>${time}</time></trkpt>`;
  });
  return `<gpx><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`;
}

/** A minute's walk east, with one fix 300 m aside. */
const walkFrom = (start: LatLon) =>
  Array.from({ length: 60 }, (_, second) => moveBy(start, 1.4 * second, second === 30 ? 300 : 0));

test('drop: a broken file, two surveys, one with its track, and a pack @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const wifi = editor.panel.getByRole('region', { name: 'WiFi' });
  await editor.openWith();

  terminal.write('.files/broken.gpx', '<gpx><trk><trkseg><trkpt lat=');
  await editor.drop('.files/broken.gpx');
  await editor.notice('broken.gpx');

  await test.step('measured access points replace the invented ones', async () => {
    const wigle = [0, 10, 20].map((eastM) => {
      const { lat, lon } = moveBy(PARK[0], eastM, 0);
      return `00:11:22:33:44:55,Kappeli,[ESS],2024-05-01 10:00:${10 + eastM},6,-55,${lat},${lon},10,4,WIFI`;
    });
    const header =
      'MAC,SSID,AuthMode,FirstSeen,Channel,RSSI,CurrentLatitude,CurrentLongitude,AltitudeMeters,AccuracyMeters,Type';
    terminal.write('.files/drive.csv', ['WigleWifi-1.4', header, ...wigle].join('\n'));
    const aware = [1, 5, 9].map(
      (second) => `${START_MS + 1000 * second},phone,00:11:22:33:44:66,Lab,[ESS],2412,-50,`,
    );
    terminal.write(
      '.files/wifi.csv',
      ['timestamp,device_id,bssid,ssid,security,frequency,rssi,label', ...aware].join('\n'),
    );
    terminal.write('.files/walk.gpx', gpx(walkFrom(PARK[0])));
    await editor.tab('Signals');
    await expect(wifi.getByRole('button').first().getByTitle('invented')).toBeVisible();

    await editor.drop('.files/drive.csv', '.files/wifi.csv');
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText('drive.csv');
    await editor.button('Import').click();
    await expect(dialog).toContainText('wifi.csv');
    await dialog.locator('[type=file]').setInputFiles(`${terminal.folder}/.files/walk.gpx`);
    await expect(dialog.getByLabel('Positions').locator(':checked')).toHaveText('walk.gpx');
    await editor.button('Import').click();
    await expect(wifi).toContainText('Lab');
    await expect(
      wifi.getByRole('button', { name: /Kappeli/ }).getByTitle('measured'),
    ).toBeVisible();
    expect((await editor.saved()).world).toMatch(/^helsinki-surveyed/);
  });

  await test.step('a pack comes back with its world', async () => {
    const download = page.waitForEvent('download');
    await editor.choose('Export', 'Pack');
    await (await download).saveAs(`${terminal.folder}/.files/shared.wayfield.zip`);
    await editor.drop('.files/shared.wayfield.zip');
    await expect(page).toHaveURL(/file=shared%2F/);
    await editor.simulated();
    await expect(editor.panel).toContainText('Kappeli');
  });
});

test('drop: a recording stays one until it is made a route, of up to 10,000 points @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const title = editor.button(/^File:/);
  await editor.openWith({ world: undefined });

  await test.step('each of two tracks gets its own scenario, and the world that it is in', async () => {
    terminal.write('.files/abroad.gpx', gpx(walkFrom(ABROAD)));
    terminal.write('.files/home.gpx', gpx(walkFrom(PARK[0])));
    await editor.drop('.files/abroad.gpx', '.files/home.gpx');
    await expect(title).toContainText('home');
    const [abroad, home] = [
      await editor.saved('abroad.scenario.json'),
      await editor.saved('home.scenario.json'),
    ];
    expect([abroad.world, abroad.devices[0].track]).toEqual([undefined, 'abroad.gpx']);
    expect(home).toMatchObject({
      world: 'helsinki',
      devices: [{ track: 'home.gpx', as: 'recorded' }],
    });
  });

  await test.step('it has its date, heights and timing, and its oddity is marked', async () => {
    const trace = await terminal.run('simulate home.scenario.json');
    expect(Date.parse(JSON.parse(trace.split('\n')[0]).start)).toBe(START_MS);
    expect(fusedFixes(trace).at(-1)).toMatchObject({ timeMs: 59_000, altitudeM: 77 });
    await expect(editor.timeline.getByRole('button', { name: /^0:(29|30) Jump/ })).toBeVisible();
    await expect.poll(() => editor.painted('scenario', PALETTES.light.fault)).toBeGreaterThan(50);
  });

  await test.step('as a route it takes a mode and a pace', async () => {
    const lengthS = async () =>
      Number(await editor.timeline.getByRole('slider').getAttribute('aria-valuemax'));
    await editor.button('Make it an editable route').click();
    await expect.poll(lengthS).toBeGreaterThan(400);
    await editor.panel.getByRole('radio', { name: 'Bike' }).click();
    await expect.poll(lengthS).toBeLessThan(250);
    await editor.type('Pace', '1');
    await expect.poll(lengthS).toBeGreaterThan(600);
    expect(JSON.parse(String(terminal.read('abroad.scenario.json'))).devices[0].track).toBe(
      'abroad.gpx',
    );
  });

  terminal.write('.files/empty.scenario.json', shortWalk({ devices: [{ id: 'phone' }] }));
  await editor.drop('.files/empty.scenario.json');
  await expect(editor.timeline).toContainText('Draw a route for “phone”');

  await test.step('a long track', async () => {
    const places = Array.from({ length: 10_000 }, (_, index) =>
      moveBy(ABROAD, 0.3 * index, 200 * Math.sin(index / 1000)),
    );
    terminal.write('.files/long.gpx', gpx(places, 20));
    await editor.drop('.files/long.gpx');
    await expect(title).toContainText('long');
    await editor.button('Make it an editable route').click();
    await editor.panel.getByRole('radio', { name: 'Drive' }).click();
    const { route } = (await editor.saved('long.scenario.json')).devices[0];
    expect(route).toHaveLength(10_000);
    await page.keyboard.press('t');
    await expect
      .poll(() => editor.camera())
      .toMatchObject({ tiltDeg: 0, lat: expect.closeTo(10, 2) });
    await expect.poll(() => editor.painted('scenario', PALETTES.light.ink)).toBeGreaterThan(0);
    await editor.drag([route[0], moveBy(route[0], 0, -300)]);
    const edited = (await editor.saved('long.scenario.json')).devices[0].route;
    expect(distanceM(edited[0], route[0])).toBeCloseTo(300, -2);
    expect(edited.slice(2000)).toEqual(route.slice(2000));
  });
});
