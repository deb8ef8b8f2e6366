// @module-tag slow
// What holds for a page in any browser that we launch.

import { describe, expect, test } from 'vitest';
import { freePort } from '../../../../test-support/gpsd.ts';
import { Delivery } from '../delivery/delivery.ts';
import { batchOf, deliver, fixAt, noFixAt, PATIENTLY } from '../test-support/batches.ts';
import { confineChromium, confineFirefox } from '../test-support/browsers.ts';
import { openTarget, setEnv } from '../test-support/open.ts';
import { servePages } from '../test-support/pages.ts';

describe.each([
  { kind: 'chromium', confine: confineChromium },
  { kind: 'firefox', confine: confineFirefox },
])('$kind', ({ kind, confine }) => {
  async function launch(context, scripts) {
    const asked = await confine(context);
    const { url, reports } = await servePages(scripts);
    const delivery = await openTarget(`${kind}+headless:${url}`);
    const from = (path) =>
      expect.poll(() => reports.filter(({ page }) => page === path), PATIENTLY);
    return { delivery, from, asked };
  }

  test('a page gets the meanings of the W3C, and errors only in an outage', async (context) => {
    const { delivery, from } = await launch(context, {
      '/': `ask(); navigator.geolocation.watchPosition(() => {}, () => (location = '/next'))`,
      '/next': 'watch(); navigator.geolocation.watchPosition(() => setTimeout(ask))',
    });
    await deliver(delivery, fixAt(0));
    await from('/').toMatchObject([
      {
        latitude: 60.17,
        longitude: 24.94,
        accuracy: 10,
        // The geoid is about 18 m above the ellipsoid in Helsinki.
        altitude: expect.closeTo(30, 0),
        altitudeAccuracy: 4,
        heading: 30,
        speed: 1.5,
      },
    ]);
    expect(delivery.status.arrived).toMatchObject({ lat: 60.17, lon: 24.94, offsetM: 0 });

    await deliver(delivery, fixAt(1));
    expect(delivery.status.arrived).toMatchObject({ lat: fixAt(1).lat });

    await deliver(delivery, noFixAt(1));
    await from('/next').toMatchObject([{ error: 2 }]);
    await deliver(delivery, fixAt(2, { speedMps: 0, altitudeM: undefined }));
    const standing = { latitude: fixAt(2).lat, speed: 0, heading: null, altitude: null };
    await from('/next').toMatchObject([
      { error: 2 },
      { via: 'watch', ...standing },
      { via: 'ask', ...standing },
    ]);
  });

  test('a new tab and a frame of another site follow, and nothing calls home', async (context) => {
    const { delivery, from, asked } = await launch(context, {
      '/': `navigator.geolocation.getCurrentPosition(() => open('/tab'))`,
      '/tab': `watch(); document.write('<iframe allow="geolocation" src="//localhost:$PORT/frame">')`,
      // Shows that the proxy is in use, and gives the browser time to call.
      '/frame': `watch(); setTimeout(() => fetch('http://end.invalid/'), 2000)`,
    });
    const fixes = [];
    for (const second of [0, 1]) {
      await deliver(delivery, fixAt(second));
      fixes.push({ latitude: fixAt(second).lat });
      for (const path of ['/tab', '/frame']) await from(path).toMatchObject(fixes);
    }
    await delivery.restore();
    await expect.poll(() => asked, PATIENTLY).toContain('http://end.invalid/');
    expect(new Set(asked)).toEqual(new Set(['http://end.invalid/']));
  });

  test('the background, a rotation and a revoked permission reach a page', async (context) => {
    const { delivery, from } = await launch(context, {
      '/': `document.onvisibilitychange = () => post({ hidden: document.hidden, isAway: document.hidden && !document.hasFocus() });
        screen.orientation.onchange = () => post({ angle: screen.orientation.angle });
        navigator.permissions.query({ name: 'geolocation' }).then((status) => {
          status.onchange = () => status.state === 'granted' && watch();
          watch();
        })`,
    });
    const usual = { permission: true, foreground: true, orientation: 'portrait' };
    const status = (second, changes) => ({
      ...fixAt(second),
      type: 'status',
      provider: undefined,
      ...usual,
      ...changes,
    });
    await deliver(delivery, fixAt(0));
    await from('/').toHaveLength(1);
    await deliver(delivery, status(1, { foreground: false, orientation: 'landscape' }), fixAt(1));
    await deliver(delivery, status(2, { permission: false }), noFixAt(2));
    await deliver(delivery, status(3), fixAt(3));
    await from('/').toMatchObject([
      { latitude: fixAt(0).lat },
      { hidden: true, isAway: true },
      { angle: 90 },
      { hidden: false },
      { angle: 0 },
      { error: 1 },
      { latitude: fixAt(3).lat },
    ]);
  });

  test('each error is told, a silence times out, and a restart reloads', async (context) => {
    const { delivery, from } = await launch(context, {
      '/': `post({ isLoaded: true }); watch();
        screen.orientation.onchange = () =>
          navigator.geolocation.getCurrentPosition(...handlers('ask'), { timeout: 50 })`,
    });
    const at = (second) => ({ device: 'phone', timeMs: second * 1000 });
    const status = { type: 'status', permission: true, foreground: true, orientation: 'landscape' };
    await deliver(delivery, fixAt(0));
    await deliver(delivery, noFixAt(1));
    await deliver(delivery, noFixAt(2));
    delivery.push(batchOf([noFixAt(2)], { kind: 'hold' }));
    await delivery.flush();
    await deliver(delivery, { ...noFixAt(3), reason: 'timeout' });
    await deliver(delivery, fixAt(4));
    await deliver(delivery, { ...at(5), type: 'fault', index: 0, kind: 'silence', active: true });
    await deliver(delivery, { ...at(5), ...status });
    await from('/').toHaveLength(6);
    await deliver(
      delivery,
      { ...at(6), ...status, orientation: 'portrait', restarts: 1 },
      fixAt(6),
    );
    await from('/').toMatchObject([
      { isLoaded: true },
      { latitude: fixAt(0).lat },
      ...[2, 2].map((error) => ({ error })),
      { latitude: fixAt(4).lat },
      { via: 'ask', error: 3 },
      { isLoaded: true },
      { latitude: fixAt(6).lat },
    ]);
  });

  test('a login in the address logs in, and the page can fetch', async (context) => {
    await confine(context);
    const { url, reports } = await servePages({ '/': 'post({ url: document.URL })' }, 'ada:p@ss 1');
    await openTarget(`${kind}+headless:${url.replace('//', '//ada:p%40ss%201@')}`);
    await expect.poll(() => reports, PATIENTLY).toMatchObject([{ url }]);
  });

  test('an app that is not running is named', async (context) => {
    await confine(context);
    const url = `http://127.0.0.1:${await freePort()}/`;
    await expect(Delivery.open(`${kind}+headless:${url}`)).rejects.toThrow(
      new RegExp(`could not open ${url} \\(\\w+_CONNECTION_REFUSED\\). Start the app first`),
    );
  });

  test.runIf(process.platform === 'linux')('with no display, +headless is suggested', async () => {
    setEnv('DISPLAY', '');
    setEnv('WAYLAND_DISPLAY', '');
    await expect(Delivery.open(kind)).rejects.toThrow(`Use ${kind}+headless:URL`);
  });

  test('a setting that names no program is named', async () => {
    const variable = `WAYFIELD_${kind.toUpperCase()}`;
    setEnv(variable, '/no/such/browser');
    await expect(Delivery.open(`${kind}+headless:1`)).rejects.toThrow(
      `${variable} names /no/such/browser`,
    );
  });
});
