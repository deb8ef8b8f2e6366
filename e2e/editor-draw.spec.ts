import { expect } from '@playwright/test';
import { moveBy } from '@wayfield/trace-format';
import { position } from '../apps/web/src/model/route.ts';
import { shortWalk } from './support/command.ts';
import { CENTRE, EXAMPLE, PARK, test } from './support/editor.ts';

/** Metres east and north of the middle of the screen. */
const at = (eastM: number, northM: number) => moveBy(CENTRE, eastM, northM);
const near = ({ lat, lon }) => ({ lat: expect.closeTo(lat, 4), lon: expect.closeTo(lon, 4) });

test('draw: routes, geofences and transmitters, with one undo step a drag', async ({
  editor,
  page,
}) => {
  const { keyboard } = page;
  const route = async () => (await editor.saved()).devices[0].route;
  await editor.openWith();

  await test.step('drag a waypoint, drag the line, cancel, delete, undo and redo', async () => {
    const [moved, inserted] = [at(110, -60), at(0, -20)];
    await editor.drag([PARK[1], at(150, -100), moved]);
    expect(await route()).toMatchObject([PARK[0], near(moved)]);
    await keyboard.press('ControlOrMeta+z');
    expect(await route()).toEqual(PARK);
    await editor.simulated();

    await editor.drag([{ lat: 60.16755, lon: 24.947 }, inserted]);
    await editor.drag([inserted, at(50, 50)], () => keyboard.press('Escape'));
    expect(await route()).toMatchObject([PARK[0], near(inserted), PARK[1]]);
    await editor.type('Speed', '3');
    await editor.type('Level', '2');
    await editor.type('Dwell', 'long');
    await expect(editor.panel.getByRole('alert')).toHaveText('Type a number');
    await editor.panel.getByRole('radio', { name: 'Along streets' }).click();
    expect((await route())[1]).toMatchObject({ speedMps: 3, level: 2, followStreets: true });

    await keyboard.press('Delete');
    await keyboard.press('ControlOrMeta+z');
    expect(await route()).toHaveLength(3);
    await keyboard.press('ControlOrMeta+Shift+z');
    expect(await route()).toEqual(PARK);
  });

  await test.step('reverse, round trip and freehand', async () => {
    await editor.button('Reverse').click();
    await editor.button('Round trip').click();
    expect(await route()).toEqual([PARK[1], PARK[0], PARK[1]]);
    await keyboard.press('ControlOrMeta+z');
    await editor.button('Draw route').click();
    await editor.clickAt(PARK[1]);
    expect(await route()).toEqual([PARK[1], PARK[0], PARK[1]]);
    await editor.button('Draw freehand').click();
    const stroke = [at(150, -100), at(150, 0), at(250, 0)];
    await editor.drag(stroke);
    expect((await route()).slice(3)).toMatchObject(stroke.map(near));
  });

  await test.step('geofences', async () => {
    await editor.button('Circle geofence').click();
    await editor.drag([at(-200, 50), at(-140, 50)]);
    await editor.button('Polygon geofence').click();
    const corners = [at(0, 50), at(100, 50), at(50, 130)];
    await editor.clickAt(at(-50, 100));
    await keyboard.press('Backspace');
    for (const corner of [...corners, corners[0]]) await editor.clickAt(corner);
    expect((await editor.saved()).geofences).toMatchObject([
      { ...near(at(-200, 50)), radiusM: expect.closeTo(60, -1) },
      { polygon: corners.map(near) },
    ]);
  });

  await test.step('transmitters', async () => {
    for (const [index, kind] of ['cell', 'beacon', 'access point'].entries()) {
      await editor.button(`Place ${kind}`).click();
      await editor.clickAt(at(-60 + 40 * index, -170));
    }
    await editor.drag([at(20, -170), at(60, -170)]);
    await editor.type('Latitude', `60°10.1'N`);
    await expect(editor.panel.getByLabel('Latitude')).toHaveValue('60.1683333');
    await editor.type('Longitude', `geo:${at(60, -170).lat},${at(60, -170).lon}`);
    await editor.type('SSID', '<b>Café</b>');
    await editor.panel.getByRole('switch', { name: 'Transmitting' }).click();
    const { transmitters, transmittersOff } = await editor.saved();
    expect(transmitters).toMatchObject([
      { kind: 'cell' },
      { kind: 'ble' },
      { ssid: '<b>Café</b>', ...near(at(60, -170)) },
    ]);
    expect(transmittersOff).toEqual([transmitters[2].bssid]);
  });
});

test('draw: an edit goes to the item that it was begun on, or nowhere @slow', async ({
  editor,
  page,
  terminal,
}) => {
  const { keyboard, mouse } = page;
  const stops = [-200, -120, -40, 40, 120, 200].map((eastM) => position(at(eastM, 0)));
  const outages = [10, 60, 120].map((fromS) => ({ kind: 'outage', fromS, forS: 30 }));
  const field = (name: string) => editor.panel.getByRole('textbox', { name, exact: true });
  const bars = editor.timeline.locator('.fault-lane button');
  const route = async () => (await editor.saved()).devices[0].route;
  /** Another program's change. The last fault counts them, to show when it has arrived. */
  let forS = 30;
  async function write(waypoints: object[], faults = outages.slice(0, 2)) {
    const devices = [{ id: 'phone', followStreets: false, route: waypoints }];
    const last = { ...outages[2], forS: ++forS };
    terminal.write(EXAMPLE, shortWalk({ world: 'helsinki', devices, faults: [...faults, last] }));
    await expect(bars.last()).toHaveAccessibleName(new RegExp(`2:${forS}$`));
    await editor.simulated();
  }
  await editor.openWith();

  await test.step('a mistyped place', async () => {
    await write(stops);
    await editor.clickAt(stops[2]);
    await editor.type('Place', 'Senaatintroi');
    await expect(page.getByRole('alert').first()).toContainText('Senaatintroi');
    await editor.type('Place', '');
    expect.soft(await route()).toEqual(stops);
  });

  await test.step('typing, while the first waypoint is removed on disk', async () => {
    await write(stops);
    await editor.clickAt(stops[2]);
    await field('Dwell').fill('7');
    await write(stops.slice(1));
    await keyboard.press('Enter');
    expect.soft(await route()).toEqual(stops.slice(1).with(1, { ...stops[2], dwellS: 7 }));
  });

  await test.step('a drag, while one is removed after the press and one on the way', async () => {
    await write(stops);
    await mouse.move(...(await editor.pixelOf(stops[2])));
    await mouse.down();
    await write(stops.slice(1));
    await mouse.move(...(await editor.pixelOf(at(-40, 30))), { steps: 2 });
    await write(stops.slice(2));
    await mouse.move(...(await editor.pixelOf(at(-40, 60))), { steps: 2 });
    await mouse.up();
    expect.soft(await route()).toEqual([near(at(-40, 60)), ...stops.slice(3)]);
  });

  await test.step('Delete, after an insert is undone', async () => {
    await write(stops);
    await editor.drag([at(0, 0), at(0, 60)]);
    await keyboard.press('ControlOrMeta+z');
    await keyboard.press('Delete');
    expect.soft(await route()).toEqual(stops);
  });

  await test.step("a fault's bar, while the one before it is removed", async () => {
    await write(stops);
    const { x, y, width } = (await bars.nth(1).boundingBox())!;
    await mouse.move(x + width / 2, y + 5);
    await mouse.down();
    await mouse.move(x + width, y + 5);
    await write(stops, [outages[1]]);
    await mouse.move(x + 1.5 * width, y + 5);
    await mouse.up();
    expect
      .soft((await editor.saved()).faults)
      .toMatchObject([{ fromS: expect.closeTo(90, -1) }, { fromS: 120 }]);
  });

  await test.step('a title, while another file is dropped', async () => {
    terminal.write('other.json', shortWalk({ name: undefined }));
    await keyboard.press('Escape');
    await field('Title').fill('Half');
    await editor.drop('other.json');
    await expect(page).toHaveURL(/file=other/);
    await field('Title').press('Enter');
    expect.soft((await editor.saved('other.scenario.json')).name).toBeUndefined();
    await expect.poll(async () => (await editor.saved()).name).toBe('Half');
  });
});
