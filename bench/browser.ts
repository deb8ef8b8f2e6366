// What the editor's benchmarks share.

import { once } from 'node:events';
import type { Browser, Page } from '@playwright/test';
import type { LatLon } from '@wayfield/trace-format';
import express, { type Express } from 'express';
import { median } from './harness.ts';

const ROUNDS = 5;
const ORBIT_MS = 8000;

type Show = (page: Page) => Promise<unknown>;

/** The globe alone from the same height, with every effect off. */
const emptyViewer = ({ lat, lon }: LatLon) => `<!doctype html>
<link rel="stylesheet" href="Widgets/widgets.css"><script src="Cesium.js"></script>
<div id="map" style="position: fixed; inset: 0"></div>
<script>
  const earth = Cesium.TileMapServiceImageryProvider.fromUrl('Assets/Textures/NaturalEarthII');
  const { scene, camera } = new Cesium.Viewer('map', {
    baseLayer: Cesium.ImageryLayer.fromProviderAsync(earth), baseLayerPicker: false,
    geocoder: false, skyBox: false, skyAtmosphere: false, msaaSamples: 1,
    orderIndependentTranslucency: false, contextOptions: { webgl: { antialias: false } },
  });
  scene.fog.enabled = scene.globe.showGroundAtmosphere = false;
  camera.setView({ destination: Cesium.Cartesian3.fromDegrees(${lon}, ${lat}, 900) });
  scene.globe.tileLoadProgressEvent.addEventListener((left) => (map.ariaBusy = left > 0));
</script>`;

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

export const settled = (page: Page, selector: string) =>
  page.waitForFunction(`document.querySelector('${selector}[aria-busy=false]')`);

/** In a new context, so with a cold cache. */
export async function withPage<Result>(browser: Browser, work: (page: Page) => Promise<Result>) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(180_000);
  return work(page).finally(() => page.close());
}

/** The median time of each, in turns. */
export async function loadingMs(browser: Browser, shows: Show[]): Promise<number[]> {
  const timesMs = shows.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, show] of shows.entries())
      timesMs[index].push(await withPage(browser, (page) => elapsedMs(() => show(page))));
  }
  return timesMs.map(median);
}

export const secondsText = (...timesMs: number[]) =>
  timesMs.map((each) => `${(each / 1000).toFixed(1)} s`).join(', ');

/** Serves a page whose `#map` says when it is drawn. */
export async function withSite<Result>(site: Express, work: (show: Show) => Promise<Result>) {
  const server = site.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return work(async (page) => {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await settled(page, '#map');
  }).finally(() => server.close());
}

export function withEmptyViewer<Result>(above: LatLon, work: (show: Show) => Promise<Result>) {
  const site = express()
    .get('/', (_, response) => response.send(emptyViewer(above)))
    .use(express.static('node_modules/cesium/Build/Cesium'));
  return withSite(site, work);
}

export async function orbitingFrameMs(page: Page): Promise<number> {
  await page.keyboard.down('e');
  const frames = await page.evaluate(`new Promise((resolve) => {
    const endMs = performance.now() + ${ORBIT_MS};
    const count = (frames) =>
      performance.now() < endMs ? requestAnimationFrame(() => count(frames + 1)) : resolve(frames);
    count(0);
  })`);
  await page.keyboard.up('e');
  return ORBIT_MS / Number(frames);
}
