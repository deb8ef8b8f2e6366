import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { type Browser, chromium, type Page } from '@playwright/test';
import { shortWalk, Terminal } from '../e2e/support/command.ts';
import { Editor, PARK } from '../e2e/support/editor.ts';
import { findChromium } from '../packages/targets/src/chromium/find.ts';
import { referenceFile } from '../validate/reference-data.ts';
import {
  elapsedMs,
  loadingMs,
  orbitingFrameMs,
  secondsText,
  settled,
  withEmptyViewer,
  withPage,
} from './browser.ts';
import { atMost, type Row } from './harness.ts';

const IDLE_MS = 5000;
const CITIES = {
  helsinki: { world: 'helsinki', route: PARK },
  vancouver: {
    world: 'vancouver.world.json',
    route: [
      { lat: 49.2827, lon: -123.1207 },
      { lat: 49.284, lon: -123.1185 },
    ],
  },
};

/** Every frame of WebGL or of a plain canvas begins with one of these calls. */
const COUNT_FRAMES = `window.frameCount = 0;
for (const [owner, name] of [
  [WebGL2RenderingContext.prototype, 'clear'],
  [CanvasRenderingContext2D.prototype, 'clearRect'],
]) {
  owner[name] = new Proxy(owner[name], {
    apply: (...call) => (window.frameCount++, Reflect.apply(...call)),
  });
}`;

async function showCity(page: Page, url: string, city: keyof typeof CITIES): Promise<void> {
  const [{ lat, lon }] = CITIES[city].route;
  await page.goto(`${url}?file=${city}.scenario.json#${lat},${lon},900,0,45`);
  await settled(page, '[aria-label=Timeline]');
  await settled(page, '[aria-label=Map]');
}

async function startRow(browser: Browser, url: string): Promise<Row> {
  const [oursMs, emptyMs] = await withEmptyViewer(PARK[0], (showGlobe) =>
    loadingMs(browser, [(page) => showCity(page, url, 'helsinki'), showGlobe]),
  );
  const check = 'The city on screen, against an empty Cesium viewer';
  return atMost(check, oursMs / emptyMs, 1.5, secondsText(oursMs, emptyMs));
}

async function frameRow(browser: Browser, url: string): Promise<Row> {
  const frameMs = (city: keyof typeof CITIES) =>
    withPage(browser, (page) => showCity(page, url, city).then(() => orbitingFrameMs(page)));
  const [largeMs, smallMs] = [await frameMs('vancouver'), await frameMs('helsinki')];
  const detail = `${largeMs.toFixed(0)} ms, ${smallMs.toFixed(0)} ms`;
  return atMost('A frame of an orbit, Vancouver against Helsinki', largeMs / smallMs, 2, detail);
}

async function idleRow(page: Page, url: string): Promise<Row> {
  await page.addInitScript(COUNT_FRAMES);
  await showCity(page, url, 'helsinki');
  await delay(1000);
  const before = await page.evaluate('frameCount');
  await delay(IDLE_MS);
  const frames = (await page.evaluate('frameCount')) - before;
  const check = `Frames in ${IDLE_MS / 1000} idle seconds`;
  return { check, measured: String(frames), target: 'none', met: before > 0 && frames === 0 };
}

/** What the main thread computed would still come once the workers are closed. */
async function workerRows(editor: Editor, url: string): Promise<Row[]> {
  const { page } = editor;
  await showCity(page, url, 'helsinki');
  const fieldMs = await elapsedMs(async () => {
    await editor.choose('Layers', 'GNSS accuracy');
    await settled(page, '[aria-label=Field]');
  });
  await Promise.all(page.workers().map((worker) => worker.evaluate('setTimeout(close)')));
  await editor.choose('Layers', 'WiFi');
  await editor.button('Reverse').click();
  await delay(2 * fieldMs);
  const waiting = page.locator('[aria-label=Field], [aria-label=Timeline]');
  const done = 2 - (await waiting.and(page.locator('[aria-busy=true]')).count());
  return [
    {
      check: 'A field of GNSS accuracy, at its finest',
      measured: `${(fieldMs / 1000).toFixed(1)} s`,
    },
    {
      check: 'Of a field and a route, computed without the workers',
      measured: String(done),
      target: 'none',
      met: done === 0,
    },
  ];
}

export default async function (): Promise<Row[]> {
  execFileSync('npm', ['run', '--silent', 'build'], { stdio: 'inherit' });
  const terminal = new Terminal();
  const browser = await chromium.launch({ executablePath: await findChromium() });
  try {
    const map = referenceFile('samples/osm/vancouver-large.osm.pbf');
    await terminal.run(['world', 'build', map, '-o', CITIES.vancouver.world]);
    for (const [city, { world, route }] of Object.entries(CITIES)) {
      terminal.write(`${city}.scenario.json`, shortWalk({ world, devices: [{ id: 'a', route }] }));
    }
    const url = await terminal.start('--port 0 --no-open').says(/Wayfield is at (\S+)/);
    return [
      await startRow(browser, url),
      await frameRow(browser, url),
      await withPage(browser, (page) => idleRow(page, url)),
      ...(await withPage(browser, (page) => workerRows(new Editor(page, terminal), url))),
    ];
  } finally {
    await browser.close();
    await terminal.close();
  }
}
