// Wherever an address is given, its secret reaches its own server and nothing else.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { startAgent } from '@wayfield/agent';
import { startBridge } from '@wayfield/bridge';
import { heldPosition } from '@wayfield/sim';
import { diagnose, resetDevices } from '@wayfield/targets';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startAppium } from '../../../packages/targets/src/appium/test-support/double.ts';
import { webServer } from '../../../packages/targets/src/backends/test-support/servers.ts';
import { deliver, fixAt } from '../../../packages/targets/src/test-support/batches.ts';
import {
  isolateJournal,
  openTarget,
  setEnv,
} from '../../../packages/targets/src/test-support/open.ts';
import { freePort } from '../../../test-support/gpsd.ts';
import { testBridge, WALK } from '../../bridge/src/test-support/bridge.ts';
import { play } from './play.ts';
import { withoutSecrets } from './quoted-secrets.ts';

const SEED = { seed: 19, numRuns: 40 };
const secrets = fc.stringMatching(/^[A-Z][a-z]\d[A-Za-z\d]{6,20}$/);
const placings = fc.constantFrom(
  (host, secret) => `ada:${secret}@${host}/`,
  (host, secret) => `${secret}@${host}`,
  (host, secret) => `${host}/?zugang=${secret}`,
  (host, secret) => `${host}/hooks/${secret}`,
  (host, secret) => `${host}/#t=${secret}`,
  (host, secret) => `ada:${secret}/x@${host}`,
  (host, secret) => `ada:${secret}@${host}0000`,
);

function journal() {
  const folder = process.env.WAYFIELD_STATE_DIR;
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
  return names.map((name) => readFileSync(join(folder, name), 'utf8'));
}

test('no line, answer, socket message or file holds the secret of a target', async () => {
  isolateJournal();
  // A browser then fails before it starts, with its address in the remedy.
  for (const name of ['CHROMIUM', 'FIREFOX']) setEnv(`WAYFIELD_${name}`, 'none');
  const echo = await webServer(({ path, headers }, response) => {
    response.writeHead(400).end(`No ${path} for ${headers.authorization}`);
    return 400;
  });
  const [web, closed] = [new URL(echo.url).host, `127.0.0.1:${await freePort()}`];
  const starts = fc.constantFrom(
    ...['http:http://', 'http:', 'traccar:http://', 'http:ftp://', 'http://', 'nmea:', ''].map(
      (start) => [start, web],
    ),
    ...['chromium:http://', 'firefox:', 'crome:http://', 'http+nothing:', 'ios-simulator:'].map(
      (start) => [start, web],
    ),
    ...['owntracks:mqtt://', 'chromium+attach:http://', 'appium:'].map((start) => [start, closed]),
    ['appium:http://', (await startAppium('phone')).host],
  );
  const said = [];
  const notify = (line) => said.push(line);
  const bridge = await testBridge({ notify });
  const editor = await bridge.join('/editor');
  editor.socket.onAny((...message) => said.push(message));
  const agent = await startAgent({ bridgeUrl: bridge.url, allow: 'anything', notify });
  onTestFinished(() => agent.close());
  await bridge.command({ type: 'load', path: WALK }, { type: 'step' });

  const property = fc.asyncProperty(
    starts,
    placings,
    secrets,
    async ([start, host], place, secret) => {
      const spec = start + place(host, secret);
      said.length = 0;
      said.push(await bridge.request('POST /api/targets', { body: { spec } }));
      said.push(
        await bridge.request('POST /api/run/commands', { body: { type: 'step', wait: true } }),
      );
      said.push(await bridge.request('GET /api/agents'), journal());
      said.push(await bridge.request('DELETE /api/targets', { body: { spec } }));
      said.push(
        await play(heldPosition({ lat: 1, lon: 2 }), { to: [spec], notify }).catch((e) => e),
      );
      const everything = inspect(said, { depth: 20, maxArrayLength: null, maxStringLength: null });
      expect(everything).not.toContain(secret);
      expect(everything).not.toContain(btoa(`ada:${secret}`));
    },
  );
  await fc.assert(property, { ...SEED, numRuns: 80, endOnFailure: true });
});

test("nor that of a bridge's or a Redis's address", async () => {
  const host = `127.0.0.1:${await freePort()}`;
  const property = fc.asyncProperty(placings, secrets, async (place, secret) => {
    const said = [];
    const notify = (line) => said.push(line);
    const address = place(host, secret);
    await startAgent({ bridgeUrl: `ftp://${address}`, allow: [], notify }).catch(notify);
    await startBridge({ workspace: '.', port: 0, redis: address, notify }).catch(notify);
    expect(said).toHaveLength(2);
    expect(inspect(said)).not.toContain(secret);
  });
  await fc.assert(property, { ...SEED, numRuns: 12 });
});

test('nor does a message that quotes a mistyped word', () => {
  const starts = fc.constantFrom('--too=http:http://', 'phone=chromium:https://', 'http://');
  const property = fc.property(starts, placings, secrets, (start, place, secret) => {
    const word = start + place('localhost:3000', secret);
    const said = withoutSecrets(`'${word}' or me@2x.gpx`, ['play', 'me@2x.gpx', word]);
    expect(said).not.toContain(secret);
    expect(said).toContain(`'${start}`);
    expect(said).toContain('me@2x.gpx');
  });
  fc.assert(property, SEED);
});

test('an agent offers masked targets, opens them whole, and tells them apart', async () => {
  const [server, bridge] = [await webServer(), await testBridge()];
  const keys = ['First1key', 'Second2key'];
  const [one, two] = keys.map((key) => `http:${server.url}/?key=${key}`);
  const agent = await startAgent({ bridgeUrl: bridge.url, allow: [one, two], notify() {} });
  onTestFinished(() => agent.close());
  const listed = async () => (await bridge.request('GET /api/agents')).body[0];
  const shown = `http:${server.url}/?key=***`;
  await expect.poll(listed).toMatchObject({ offers: [{ spec: shown }, { spec: shown }] });
  for (const spec of [shown, two]) await bridge.request('POST /api/targets', { body: { spec } });
  await bridge.command({ type: 'load', path: WALK }, { type: 'seek', timeMs: 0, wait: true });
  expect((await listed()).targets).toMatchObject([{ spec: shown }, { spec: `${shown}2` }]);
  expect(new Set(server.accepted.map(({ path }) => path.split('=')[1]))).toEqual(new Set(keys));
  await expect(openTarget(shown)).rejects.toThrow('has *** in place of its password or token');
});

test('reset is given a password again, as the journal keeps none', async () => {
  const basePath = '/token/Secret123/wd/hub';
  const { host, device, authorizations } = await startAppium('phone', { basePath });
  const spec = `appium:http://qa:Secret123@${host}${basePath}`;
  await deliver(await openTarget(spec), fixAt(0));
  expect(inspect([journal(), await diagnose([])])).not.toContain('Secret123');
  expect(await resetDevices({ force: true, to: [spec] })).toMatchObject([{ finding: 'Restored.' }]);
  expect([device.isFaked, authorizations.size]).toEqual([false, 1]);
});
