import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Delivery, findChromium } from '@wayfield/targets';
import { chromium } from 'playwright-core';
import { QUIET_SWITCHES } from '../packages/targets/src/chromium/browser.ts';
import { batchOf, fixAt } from '../packages/targets/src/test-support/batches.ts';
import { atLeast, median, quantile, type Row } from './harness.ts';

const FIXES = 300;
const WARM_UP_FIXES = 10;
const EVERY_MS = 100;
const ON_TIME_MS = 50;

/** A fix's timestamp is when it fell due. The page reports at the end, so as to do nothing else meanwhile. */
const APP = `<script>
  const delaysMs = [];
  navigator.geolocation.watchPosition(({ timestamp, coords }) => {
    if (coords.longitude === 1) delaysMs.push(Date.now() - timestamp);
    if (coords.longitude === 2) fetch(location.pathname + '?' + delaysMs);
  });
</script>`;

/** The same page in the same headless Chromium, through each target. They get their fixes in turn. */
export default async function (): Promise<Row[]> {
  const folder = (process.env.WAYFIELD_STATE_DIR = await mkdtemp(join(tmpdir(), 'wayfield-')));
  const tab = await Delivery.open('tab:0');
  const server = createServer(({ url = '' }, response) => {
    const [path = '', report] = url.split('?');
    if (report) server.emit(path, report.split(',').map(Number));
    response.setHeader('content-type', 'text/html');
    response.end(`${path === '/tab' ? tab.status.tag : ''}${APP}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const driven = await Delivery.open(`chromium+headless:${url}/chromium`);
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: QUIET_SWITCHES,
  });
  try {
    await (await browser.newPage()).goto(`${url}/tab`);
    await tab.waitForReceiver();
    const reports = ['/tab', '/chromium'].map(
      async (path) => (await once(server, path))[0] as number[],
    );
    for (let index = -WARM_UP_FIXES; index <= FIXES; index++) {
      const lon = index < 0 ? 0 : index < FIXES ? 1 : 2;
      for (const delivery of [tab, driven]) {
        delivery.push(batchOf([fixAt(index + WARM_UP_FIXES, { lon })]));
        await delay(EVERY_MS / 2);
      }
    }
    const [ours, peer] = (await Promise.all(reports)).map((delaysMs) => {
      const onTime = delaysMs.filter((delayMs) => delayMs <= ON_TIME_MS).length;
      const spread = `median ${median(delaysMs)} ms, p99 ${quantile(delaysMs, 0.99)} ms`;
      return { onTime, text: `${onTime} of ${FIXES}, ${spread}` };
    });
    const check = `Fixes at 10 Hz that reach the page within ${ON_TIME_MS} ms, tab against chromium`;
    return [atLeast(check, ours!.onTime / peer!.onTime, 1, `${ours!.text}; ${peer!.text}`)];
  } finally {
    await Promise.all([tab.close(), driven.close(), browser.close()]);
    server.close().closeAllConnections();
    await rm(folder, { recursive: true });
  }
}
