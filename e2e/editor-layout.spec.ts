import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator } from '@playwright/test';
import { distanceM, offsetBetween } from '@wayfield/trace-format';
import { EXAMPLE, PARK, test } from './support/editor.ts';

test('layout: one click plays, all fits 1280 × 720, and playback outlives the editor', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.button('Play').click();
  await expect(page.getByRole('timer')).not.toContainText('0:00 /');

  const toolbar = page.getByRole('toolbar', { name: 'Tools' });
  expect(await editor.map.boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 720 });
  expect((await toolbar.boundingBox())!.height).toBeLessThan(50);
  for (const part of [toolbar, editor.panel, editor.timeline])
    await expect(part).toBeInViewport({ ratio: 1 });

  await editor.connect('Headless Chromium');
  await page.close();
  const sent = async () =>
    (await (await fetch(`${editor.url}api/agents`)).json())[0].targets[0].sent;
  const [{ timeMs }, sentBefore] = [await editor.run(), await sent()];
  await expect.poll(async () => (await editor.run()).timeMs).toBeGreaterThan(timeMs + 1500);
  await expect.poll(sent).toBeGreaterThan(sentBefore);
});

test('layout: the tests’ watch notices what is off the window, or covered', async ({
  editor,
  page,
  illegible,
}) => {
  await editor.openWith({ world: undefined });
  await page.addStyleTag({
    content: '.notices { translate: -50% } .panel { margin-bottom: -60px }',
  });
  await editor.choose('Export', 'Save trace');
  await expect.poll(() => [...illegible].join()).toMatch(/panel.* is under card timeline/);
  await expect.poll(() => [...illegible].join()).toMatch(/notice.* leaves the window/);
  await page.close();
  illegible.clear();
});

test('layout: axe finds nothing serious in either theme, and the keyboard does it all @slow', async ({
  editor,
  page,
}) => {
  const { keyboard } = page;
  async function audit() {
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect.soft(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }
  async function tabTo(control: Locator) {
    for (let presses = 0; presses < 60; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press('Tab');
    }
    await expect(control).toBeFocused();
  }
  await editor.openWith({ faults: [{ kind: 'jump', fromS: 20, forS: 30 }] });
  await audit();

  await keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText(
    'Play or pause',
  );
  await audit();
  await keyboard.press('Escape');

  await test.step('a route is extended by name, and a waypoint edited', async () => {
    await keyboard.press('2');
    await keyboard.press('/');
    await keyboard.type('senaatintori');
    await audit();
    await keyboard.press('Enter');
    await tabTo(editor.panel.getByRole('button', { name: /^3/ }));
    await keyboard.press('Enter');
    await tabTo(page.getByRole('textbox', { name: 'Dwell' }));
    await keyboard.type('12\n');
    expect((await editor.saved()).devices[0].route[2]).toMatchObject({
      lat: expect.closeTo(60.1695, 2),
      dwellS: 12,
    });
  });

  await test.step('the timeline and the menus', async () => {
    await editor.simulated();
    await tabTo(page.getByRole('slider', { name: 'Playhead' }));
    await keyboard.press('PageUp');
    await expect.poll(async () => (await editor.run())?.timeMs).toBe(10_000);
    await tabTo(editor.timeline.getByRole('button', { name: /^Jump/ }));
    await keyboard.press('ArrowRight');
    await keyboard.press('Enter');
    expect((await editor.saved()).faults[0].fromS).toBe(21);

    await tabTo(editor.button(/^File:/));
    await keyboard.press('Enter');
    await expect(page.getByRole('menuitem').first()).toBeFocused();
    await keyboard.press('d');
    await expect(page.getByRole('menuitem', { name: 'Dark theme' })).toBeFocused();
    await keyboard.press('Enter');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await audit();
  });

  await tabTo(page.getByRole('tab', { name: 'Scenario' }));
  for (const shown of ['Satellites', 'Connected']) {
    await keyboard.press('ArrowRight');
    await expect(editor.panel.getByRole('region', { name: shown })).toBeVisible();
    await audit();
  }
});

test('fly: drag, wheel, orbit, keys, top-down, follow and search @slow', async ({
  editor,
  page,
}) => {
  const { mouse, keyboard } = page;
  const camera = (key: string) => expect.poll(() => editor.camera()[key]);
  const metresFrom = (place) => expect.poll(() => distanceM(editor.camera(), place));
  await editor.openWith();
  const start = editor.camera();

  await editor.drag([start, { ...start, lat: start.lat + 0.001 }]);
  await expect.poll(() => offsetBetween(start, editor.camera()).northM).toBeCloseTo(-111, -1);
  await mouse.wheel(0, -300);
  await camera('rangeM').toBeLessThan(600);

  await mouse.down({ button: 'right' });
  await mouse.move(700, 70, { steps: 2 });
  await mouse.up({ button: 'right' });
  await camera('tiltDeg').toBeGreaterThan(10);
  expect(editor.camera().headingDeg).toBeGreaterThan(10);
  await keyboard.press('t');
  await expect.poll(() => editor.camera()).toMatchObject({ tiltDeg: 0, headingDeg: 0 });

  const before = editor.camera();
  await editor.hold('w', () => expect(editor.map).toHaveAttribute('aria-busy', 'true'));
  await camera('lat').toBeGreaterThan(before.lat);

  await keyboard.press('l');
  await metresFrom(PARK[0]).toBeLessThan(1);
  await editor.scrubTo(100);
  await metresFrom(PARK[0]).toBeGreaterThan(100);

  for (const [query, place] of [
    ['opintop', { lat: 60.171, lon: 24.9475 }],
    [`60°10'04"N 24°56'24"E`, { lat: 60.16778, lon: 24.94 }],
  ] as const) {
    await keyboard.press('/');
    await page.getByRole('combobox', { name: 'Search' }).fill(query);
    await keyboard.press('Enter');
    await metresFrom(place).toBeLessThan(130);
  }
  await expect(editor.button('Follow the device')).toHaveAttribute('aria-pressed', 'false');
  expect(page.url()).toContain(EXAMPLE);
});

for (const [width, height] of [
  [1024, 700],
  [1920, 1080],
]) {
  for (const colorScheme of ['light', 'dark'] as const) {
    test.describe(`at ${width} px, ${colorScheme}`, { tag: '@slow' }, () => {
      test.use({ viewport: { width, height }, colorScheme });

      test('layout: errors can be read', async ({ editor, page, terminal }) => {
        await editor.openWith({ faults: [{ kind: 'outage', fromS: 5000 }] });
        await editor.panel.getByRole('button', { name: /^Outage/ }).click();
        await editor.type('For', '0');
        terminal.write('.files/broken.gpx', '<gpx><trk><trkseg><trkpt lat=');
        await editor.drop('.files/broken.gpx');
        await editor.stopServing();
        for (const text of ['broken.gpx', 'bridge is not running', 'at least 1']) {
          await expect(page.getByText(text).first()).toBeInViewport({ ratio: 1 });
        }
      });
    });
  }
}
