import { join } from 'node:path';
import { expect } from '@playwright/test';
import { moveBy } from '@wayfield/trace-format';
import { PARK, test } from './support/editor.ts';

/** It goes red, and throws, at any error of the position. */
const APP = `<!doctype html><meta name="viewport" content="width=device-width"><p id="place"></p>
<script>
  navigator.geolocation.watchPosition(
    ({ coords }) => (place.textContent = coords.longitude.toFixed(5)),
    () => {
      document.body.style.background = 'red';
      throw new Error('No plan for this');
    },
  );
</script>`;

/** Runs in the page. */
function isRed(picture: HTMLImageElement): boolean {
  const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
  pen.drawImage(picture, 0, 0, 1, 1);
  const [red, green] = pen.getImageData(0, 0, 1, 1).data;
  return red > 200 && green < 50;
}

test(
  'hunt: from the button, through a cancel, to the bug in the phone and its test',
  { tag: '@slow' },
  async ({ editor, page, terminal }) => {
    test.slow();
    const hunt = editor.panel.getByRole('region', { name: 'Hunt' });
    terminal.write('app.html', APP);
    const route = [PARK[0], moveBy(PARK[0], 100, 0)];
    await editor.openWith({
      world: undefined,
      signal: 'perfect',
      devices: [{ id: 'phone', route }],
    });
    await editor.connect('Headless Chromium', join(terminal.folder, 'app.html'));

    await editor.button('Find bugs').click();
    await expect(hunt.getByRole('progressbar')).toBeVisible();
    await expect(hunt).toContainText('Learning the page');
    await editor.button('Cancel').click();
    await expect(hunt).toContainText(/cancelled/i);

    await editor.panel.getByRole('switch', { name: 'Stop at the first' }).click();
    await editor.button('Find bugs').click();
    await hunt.getByRole('button', { name: /No plan for this/ }).click({ timeout: 400_000 });

    await expect(page).toHaveURL(/file=wayfield-hunt%2Ffailure-/);
    await expect(editor.timeline.getByRole('button', { name: /The bug shows$/ })).toBeVisible();
    await expect
      .poll(() => page.getByAltText('The app under test').evaluate(isRed), { timeout: 60_000 })
      .toBe(true);
    const [{ path, timeMs, test: written }] = (await (await fetch(`${editor.url}api/hunt`)).json())
      .findings;
    await expect.poll(() => editor.run()).toMatchObject({ timeMs });
    expect((await editor.run()).durationMs).toBeLessThan(70_000);

    await editor.button('Show its test').click();
    await expect(page.getByRole('textbox', { name: 'The test' })).toHaveValue(
      String(terminal.read(written.path)),
    );
    expect(written.text).toContain('uncaught-error');
    await page.keyboard.press('Escape');

    const walk = String(terminal.read(path));
    const bar = (await editor.timeline.locator('.fault-lane button').first().boundingBox())!;
    await page.mouse.move(bar.x + bar.width / 2, bar.y + bar.height / 2);
    await page.mouse.down();
    await page.mouse.move(bar.x + bar.width / 2 + 150, bar.y + bar.height / 2, { steps: 3 });
    await page.mouse.up();
    await editor.notice('-copy.scenario.json');
    await expect(editor.timeline.locator('.fault-lane')).toBeVisible();
    await editor.button('End presentation').click();
    expect((await editor.saved(path.replace('.scenario', '-copy$&'))).faults).not.toEqual(
      JSON.parse(walk).faults,
    );
    expect(String(terminal.read(path))).toBe(walk);
    await editor.tab('Targets');
    await hunt.getByRole('button', { name: /No plan for this/ }).click();
    await editor.button('All findings').click();
    await expect(hunt).toContainText('1 bug in');
  },
);
