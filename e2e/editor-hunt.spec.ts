import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { moveBy } from '@wayfield/trace-format';
import { PARK, test } from './support/editor.ts';

/** Its button writes to the server. Once started it goes red, and throws, at any error of the position. */
const APP = `<!doctype html><meta name="viewport" content="width=device-width">
<button id="track">Track me</button><p id="place"></p>
<script>
  track.onclick = () => {
    fetch('/trips', { method: 'POST' });
    navigator.geolocation.watchPosition(
      ({ coords }) => (place.textContent = coords.longitude.toFixed(5)),
      function giveUp() {
        document.body.style.background = 'red';
        throw new Error('No plan for this');
      },
    );
  };
</script>`;

async function serveApp() {
  const methods = new Set();
  const server = createServer(({ method }, response) => {
    methods.add(method);
    response.setHeader('content-type', 'text/html').end(APP);
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, methods };
}

/** Runs in the page. */
function isRed(picture: HTMLImageElement): boolean {
  const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
  pen.drawImage(picture, 0, 0, 1, 1);
  const [red, green] = pen.getImageData(0, 0, 1, 1).data;
  return red > 200 && green < 50;
}

test(
  'hunt: a finding opens during the hunt, outlasts the bridge, and replays without writing',
  { tag: '@slow' },
  async ({ editor, page, terminal }) => {
    test.slow();
    const hunt = editor.panel.getByRole('region', { name: 'Hunt' });
    const finding = hunt.getByRole('button', { name: /No plan for this/ });
    const showsBug = () => page.getByAltText('The app under test').evaluate(isRed);
    const patient = { timeout: 90_000 };
    const app = await serveApp();
    const devices = ['phone', 'rider'].map((id, at) => ({
      id,
      route: [PARK[at], moveBy(PARK[at], 100, 0)],
    }));
    await editor.openWith({ world: undefined, signal: 'perfect', devices });
    const card = await editor.connect('Headless Chromium', app.url);
    await card.getByLabel('Device').selectOption('rider');

    await editor.button('Find bugs').click();
    await expect(hunt).toContainText('Learning the page');
    await editor.button('Cancel').click();
    await expect(hunt).toContainText('No verdict: interrupted');

    await editor.button('Find bugs').click();
    await finding.click({ timeout: 400_000 });
    await expect(page).toHaveURL(/file=wayfield-hunt%2Ffailure-/);
    const { status, findings } = await (await fetch(`${editor.url}api/hunt`)).json();
    const [{ path, timeMs, test: written }] = findings;
    expect(status).toBe('running');
    expect(JSON.parse(String(terminal.read(path))).devices[0].id).toBe('rider');
    await expect(page.getByRole('region', { name: 'Finding' })).toContainText('at giveUp');
    await expect(page.getByRole('region', { name: 'Finding' })).not.toContainText('<anonymous>');
    await expect(editor.timeline.getByRole('button', { name: /The bug shows$/ })).toBeVisible();

    await editor.stopServing();
    await editor.serve();
    await page.reload();
    await editor.button('Replay').click();
    await expect.poll(() => editor.run(), patient).toMatchObject({ timeMs, status: 'paused' });
    await expect.poll(showsBug, patient).toBe(true);
    await expect(page.getByRole('region', { name: 'Finding' })).toContainText(/POST \S+\/trips/);
    expect(app.methods).toEqual(new Set(['GET']));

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
    await finding.click();
    await editor.button('All findings').click();
    await expect(hunt).toContainText(/failures? in .*, then interrupted/);
    await expect(hunt).toContainText('delivered a position');
  },
);
