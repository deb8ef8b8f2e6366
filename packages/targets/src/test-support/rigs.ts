import { fromW3c } from '@wayfield/location';
import { expect, onTestFinished } from 'vitest';
import { freePort, startGpsd, type Gpsd } from '../../../../test-support/gpsd.ts';
import { requireProgram } from '../../../../test-support/programs.ts';
import { ANDROID_RIGS } from '../android/test-support/rigs.ts';
import { APPIUM_RIGS } from '../appium/test-support/rigs.ts';
import { BACKEND_RIGS } from '../backends/test-support/rigs.ts';
import { IOS_RIGS } from '../ios/test-support/rigs.ts';
import { PATIENTLY } from './batches.ts';
import { runChromium, confineFirefox } from './browsers.ts';
import { openTarget } from './open.ts';
import { servePages } from './pages.ts';
import type { Rig, Sighting } from './rig.ts';

const PERMISSION_DENIED = 1;
const RADIUS_68_PER_SIGMA = 1.51;

export const RIGS: Record<string, Rig> = {
  chromium: () => launchedBrowser('chromium'),

  async 'chromium+attach'() {
    const { url, reports } = await servePages();
    const { page, spec } = await runChromium();
    const delivery = await openTarget(spec);
    await page.goto(url);
    // Restoring takes the permission away, which the page is right to hear of.
    const seen = () => reports.filter(({ error }) => error !== PERMISSION_DENIED).map(fromPage);
    return { delivery, seen, signalsOutage: true };
  },

  async firefox(test) {
    await confineFirefox(test);
    return launchedBrowser('firefox');
  },

  async tab() {
    const delivery = await openTarget('tab');
    const { url, reports, addToHead } = await servePages();
    addToHead(delivery.status.tag);
    await (await runChromium()).page.goto(url);
    await delivery.waitForReceiver();
    // Restoring hands the watch to the browser, which has not been given the permission.
    const seen = () => reports.filter(({ error }) => error !== PERMISSION_DENIED).map(fromPage);
    return { delivery, seen, signalsOutage: true };
  },

  async nmea(test) {
    const program = requireProgram(test, 'gpsd');
    const port = await freePort();
    const delivery = await openTarget(`nmea:${port}`);
    const gpsd = await startGpsd(program, port);
    onTestFinished(() => gpsd.stop());
    await expect.poll(() => delivery.status.detail, PATIENTLY).toBeUndefined();
    return { delivery, seen: () => fromGpsd(gpsd), signalsOutage: true };
  },

  ...ANDROID_RIGS,
  ...IOS_RIGS,
  ...APPIUM_RIGS,
  ...BACKEND_RIGS,
};

async function launchedBrowser(kind: string) {
  const { url, reports } = await servePages();
  const delivery = await openTarget(`${kind}+headless:${url}`);
  return { delivery, seen: () => reports.map(fromPage), signalsOutage: true };
}

function fromPage(report): Sighting {
  return report.error ? 'outage' : { ...fromW3c(report), unixMs: report.timestamp };
}

function fromGpsd(gpsd: Gpsd): Sighting[] {
  const fixes = new Set(gpsd.fixes());
  return gpsd.reports
    .filter((report) => fixes.has(report) || report.mode === 1)
    .map(({ mode, lat, lon, time, altMSL: altitudeM, speed: speedMps, track: bearingDeg }) => {
      if (mode === 1) return 'outage';
      const errors = gpsd.reports.find((report) => report.class === 'GST' && report.time === time);
      const accuracyM = errors?.lat * RADIUS_68_PER_SIGMA;
      return { lat, lon, unixMs: Date.parse(time), altitudeM, speedMps, bearingDeg, accuracyM };
    });
}
