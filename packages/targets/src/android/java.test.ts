// @module-tag slow
// The Java in android/, driven by the real driver, against Android's own location service.

import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { compile, dexHelper, fitToJvm, HELPER_DEX } from '../../../../android/toolchain.ts';
import { requireProgram } from '../../../../test-support/programs.ts';
import { deliver, fixAt, noFixAt, PATIENTLY } from '../test-support/batches.ts';
import { openTarget } from '../test-support/open.ts';
import { APP_PORT } from './signals/app-feed.ts';
import { cells, HOSTILE_SSIDS, LTE, scanOf } from './test-support/events.ts';
import { phoneWithJava, playFaults } from './test-support/java-phone.ts';
import { attachPhone } from './test-support/rigs.ts';

const FIRST_DOWNLOAD_LIMIT_MS = 600_000;
const RELEASES = [10, 14] as const;
const outDir = mkdtempSync(join(tmpdir(), 'wayfield-'));
/** The flags of a JVM for each release. */
const android = {};

beforeEach(async (context) => {
  for (const program of ['javac', 'mvn']) requireProgram(context, program);
  if (android[14]) return;
  for (const part of ['helper', 'radio', 'test'] as const) await compile(part, outDir);
  for (const release of RELEASES) android[release] = await fitToJvm(release, outDir);
}, FIRST_DOWNLOAD_LIMIT_MS);

afterAll(() => rmSync(outDir, { recursive: true }));

test('helper.dex is built from its source (if not: npx tsx android/build.ts)', async () => {
  await dexHelper(outDir, join(outDir, 'helper.dex'));
  expect(readFileSync(join(outDir, 'helper.dex')).equals(readFileSync(HELPER_DEX))).toBe(true);
});

test("Android's own verifier takes helper.dex, and it has no call that Android 8 cannot link", (context) => {
  const listing = String(execFileSync(requireProgram(context, 'dexdump'), ['-d', HELPER_DEX]));
  expect(listing).toContain("DEX version '038'");
  expect(listing).toContain('dev.wayfield.helper.Main.main:([Ljava/lang/String;)V');
  expect(listing).not.toMatch(/invoke-(custom|polymorphic)/);
});

const WHOLE = '10 of 10, 0 s, 0 s';
const EXTREMES = 'null-island pole antimeridian zero-accuracy huge-accuracy speed altitude';
const SILENT = 'outage location-off silence errors permission-revoked permission-prompt';
const HEARD = [
  // It comes first, to a listener that has had nothing yet.
  [{ kind: 'cached', fromS: 0 }, '1 of 1, 3600 s, 3600 s'],
  [{ kind: 'cached' }, '0 of 1'],
  ...'noise drift jump shift flipping missing restart'.split(' ').map((kind) => [{ kind }, WHOLE]),
  ...EXTREMES.split(' ').map((value) => [{ kind: 'extreme', value }, WHOLE]),
  ...SILENT.split(' ').map((kind) => [{ kind }, '0 of 0']),
  [{ kind: 'approximate' }, '1 of 1, 0 s, 0 s'],
  [{ kind: 'frozen', timestamp: 'fresh' }, WHOLE],
  [{ kind: 'frozen', timestamp: 'old' }, '0 of 10'],
  [{ kind: 'late', delayS: 3 }, '7 of 7, 3 s, 3 s'],
  [{ kind: 'batched', everyS: 5 }, '5 of 5, 5 s, 5 s'],
  [{ kind: 'out-of-order' }, '8 of 9, 0 s, 0 s'],
  [{ kind: 'repeated' }, '10 of 20, 0 s, 0 s'],
  [{ kind: 'clock-skew', offsetS: 3600 }, '10 of 10, 0 s, -3600 s'],
  [{ kind: 'clock-skew', offsetS: -3600 }, '10 of 10, 0 s, 3600 s'],
];

describe.each(RELEASES)('on Android %i', (release) => {
  test('an app gets every field from each provider, also when the service is busy', async () => {
    const { device, calls, heard } = await phoneWithJava(android[release], { busyMs: 20 });
    const receipts = [];
    const delivery = await openTarget('android', { onReceipt: (_, one) => receipts.push(one) });
    const fields = {
      lat: 60.17,
      lon: 24.94,
      accuracyM: 10,
      altitudeAccuracyM: 4,
      speedMps: 1.5,
      bearingDeg: 30,
    };

    await deliver(delivery, fixAt(0));
    expect(receipts[0].arrived).toEqual({ ...fields, altitudeM: expect.closeTo(12, 3) });
    // The geoid lies about 18 m above the ellipsoid in Helsinki.
    const heights = {
      ellipsoidHeightM: expect.closeTo(30, 0),
      ...(release === 14 && { altitudeM: 12 }),
    };
    await expect.poll(heard, PATIENTLY).toMatchObject(
      ['gps', 'network', 'fused'].map((provider) => ({
        provider,
        ...fields,
        ...heights,
        isMock: true,
      })),
    );

    await deliver(delivery, noFixAt(1));
    expect(receipts[1].confirmed).toEqual(['outage']);
    expect(calls('setTestProviderLocation')).toHaveLength(3);

    const bare = { type: 'fix', device: 'phone', provider: 'fused', lat: -1e-7, lon: 180 };
    await deliver(delivery, { ...bare, timeMs: 2000 });
    expect(receipts[2].arrived).toEqual({ lat: -1e-7, lon: 180, accuracyM: 5 });

    // From before the device had started.
    await deliver(delivery, fixAt(9000, { measuredMs: 0 }));
    expect(delivery.status).toMatchObject({ state: 'delivering', sent: 3 });
    expect(calls('addTestProvider')).toHaveLength(3);

    const removals = () => calls('removeTestProvider').length;
    const before = removals();
    await device.setPlugged(false);
    await expect.poll(removals, PATIENTLY).toBeGreaterThanOrEqual(before + 3);
  });

  test('a listener gets of each fault what docs/android.md says', async () => {
    const faults = HEARD.map(([fault]) => fault);
    const rows = await playFaults(android[release], faults);
    expect(faults.map((fault, index) => [fault, rows[index]])).toEqual(HEARD);
  });
});

test('on Android 9 the fused provider, which would stay off, is left alone', async () => {
  const { calls } = await phoneWithJava(android[10], { 'ro.build.version.sdk': 28 });
  const delivery = await openTarget('android');
  await deliver(delivery, fixAt(0));
  expect(delivery.status.arrived).toMatchObject({ offsetM: 0 });
  expect(calls('addTestProvider')).toMatchObject([{ provider: 'gps' }, { provider: 'network' }]);
});

test('the helper plays on where it may not read back', async () => {
  await phoneWithJava(android[14], { refuse: 'getLastLocation' });
  const delivery = await openTarget('android');
  await deliver(delivery, fixAt(0));
  expect(delivery.status).toMatchObject({ state: 'delivering', arrived: undefined });
  expect(delivery.status.detail).toContain('does not tell its position back');
});

test('the helper says why it cannot start, and leaves no provider behind', async () => {
  const { calls } = await phoneWithJava(android[10], { refuse: 'setTestProviderEnabled' });
  const delivery = await openTarget('android+via=helper');
  await expect(delivery.waitForReceiver()).rejects.toThrow('SecurityException: uid 2000');
  expect(calls('removeTestProvider')).toMatchObject([{ provider: 'gps' }]);
});

test('the radio library gives an app real scan results and cells, then its own again', async () => {
  const device = await attachPhone();
  const delivery = await openTarget('android+app');
  const neighbour = { ...LTE, serving: false };
  await deliver(delivery, scanOf(...HOSTILE_SSIDS), fixAt(0));
  expect(delivery.status.detail).toContain('No app with the radio library');

  const main = ['dev.wayfield.test.RadioApp', device.reverses.get(APP_PORT)];
  const app = spawn(
    'java',
    ['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', ...android[14], ...main],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void app.kill());
  let newest;
  createInterface(app.stdout).on('line', (line) => (newest = JSON.parse(line)));
  const seen = () => expect.poll(() => newest, PATIENTLY);

  await seen().toEqual({
    cells: 'real',
    scans: scanOf(...HOSTILE_SSIDS).accessPoints.map((one) => ({
      ...one,
      wifiSsid: one.ssid,
      rssiDbm: Math.round(one.rssiDbm),
    })),
  });

  await deliver(
    delivery,
    cells(
      { ...LTE, pci: 301, rsrqDb: -11.4, sinrDb: 6, bars: 3 },
      { ...neighbour, radio: 'nr', mnc: '001', cellId: 2 ** 36 - 1, signalDbm: -85, rsrqDb: -12 },
      { ...neighbour, radio: 'umts', signalDbm: -90 },
      { ...neighbour, radio: 'gsm', signalDbm: -105 },
    ),
  );
  const UNAVAILABLE = 2 ** 31 - 1;
  await seen().toMatchObject({
    cells: [
      {
        type: 'CellInfoLte',
        network: '00101',
        identity: [7, 99, 301],
        isRegistered: true,
        dbm: -100,
        level: 3,
        quality: [-11, 6],
      },
      {
        type: 'CellInfoNr',
        network: '001001',
        identity: [7, 2 ** 36 - 1, UNAVAILABLE],
        isRegistered: false,
        dbm: -85,
        level: 2,
        quality: [-12, UNAVAILABLE],
      },
      { type: 'CellInfoWcdma', identity: [7, 99], dbm: -90, level: 3 },
      { type: 'CellInfoGsm', identity: [7, 99], dbm: -105, level: 1 },
    ],
  });

  await delivery.restore();
  await seen().toEqual({ scans: 'real', cells: 'real' });
  expect(device.reverses.size).toBe(0);
});
