import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tileAt, tileKey } from '@wayfield/world';
import { expect, onTestFinished, test, vi } from 'vitest';
import { terrariumServer } from '../../../../packages/workspace/src/test-support/service-doubles.ts';
import { forTest } from '../../../../packages/workspace/src/test-support/services.ts';
import {
  archiveOf,
  country,
  tileServer,
} from '../../../../packages/workspace/src/test-support/tile-server.ts';
import { folderWith, scenarioText, testBridge, WALK } from '../test-support/bridge.ts';

const { tiles, townAt } = country({ columns: 1, rows: 1 });
const ID = tileAt(townAt(0, 0).centre, 14);
const TILE = `GET /api/tiles/${tileKey(ID)}`;

test('no request leaves before consent, which is remembered by server', async () => {
  const [server, other] = [forTest(await tileServer(tiles)), forTest(await tileServer(tiles))];
  const cache = folderWith();
  const bridgeOn = ({ url }) => testBridge({ services: { tiles: url, cache } });
  const { request } = await bridgeOn(server);
  const answer = (consent) => request('PUT /api/tiles/consent', { body: { consent } });
  const standing = { source: 'server', server: new URL(server.url).host };

  expect((await request('GET /api/tiles')).body).toEqual(standing);
  expect((await request(TILE)).status).toBe(403);
  expect((await answer(false)).body).toEqual({ ...standing, consent: false });
  expect((await request(TILE)).status).toBe(403);
  expect(server.requests).toEqual([]);

  expect((await answer(true)).body.map).toMatchObject({ version: tiles.version, maxZoom: 14 });
  const sent = await fetch((await bridgeOn(server)).url + TILE.slice(4));
  expect(Buffer.from(await sent.arrayBuffer()).equals(await tiles.tile(ID))).toBe(true);
  expect((await (await bridgeOn(other)).request(TILE)).status).toBe(403);
  for (const id of ['1/2/0', '14/1.5/1', '15/0/0']) {
    expect((await request(`GET /api/tiles/${id}`)).status).toBe(400);
  }
});

test('a file needs no consent, and a source that is off or faulty says so', async () => {
  const folder = folderWith({ 'a.pmtiles': await archiveOf(tiles, [ID]) });
  async function tried(setting: string) {
    const { request } = await testBridge({ services: { tiles: setting } });
    return [(await request('GET /api/tiles')).body, (await request(TILE)).status];
  }
  expect(await tried(join(folder, 'a.pmtiles'))).toMatchObject([{ source: 'file', map: {} }, 200]);
  expect(await tried('none')).toEqual([{ source: 'none' }, 404]);
  expect(await tried(join(folder, 'b.pmtiles'))).toEqual([
    { source: 'file', problem: expect.stringMatching(/no such file/) },
    404,
  ]);
});

test('hills from a server need consent, even under a file', async () => {
  const hills = forTest(await terrariumServer(() => 7));
  const cache = folderWith({ 'a.pmtiles': await archiveOf(tiles, [ID]) });
  const services = { tiles: join(cache, 'a.pmtiles'), terrarium: hills.url, cache };
  const { request } = await testBridge({ services });
  expect((await request('GET /api/tiles')).body.server).toBe(new URL(hills.url).host);
  expect([(await request('GET /api/heights/1/0/0')).status, hills.requests]).toEqual([403, []]);
  await request('PUT /api/tiles/consent', { body: { consent: true } });
  expect((await request('GET /api/heights/1/0/0')).headers['content-type']).toBe('image/png');
});

test('a scenario that is pinned by request then loads with no server', async () => {
  const server = forTest(await tileServer(tiles));
  // Threads read the environment.
  vi.stubEnv('WAYFIELD_TILES', server.url);
  vi.stubEnv('WAYFIELD_CACHE', folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  const devices = [{ id: 'phone', route: [townAt(0, 0).at(0, 0), townAt(0, 0).at(100, 100)] }];
  const workspace = folderWith({ [WALK]: scenarioText({ world: 'earth', devices }) });
  const { request, command } = await testBridge({ workspace });
  const pin = (path) => request('POST /api/pin', { body: { path } });
  const lines = (await pin(WALK)).body.trim().split('\n').map(JSON.parse);
  expect(lines[0]).toMatchObject({ type: 'progress', message: expect.stringMatching(/tiles/) });
  expect(lines.at(-1)).toMatchObject({ type: 'done', path: 'walk.pin.zip' });
  expect(readdirSync(workspace)).toContain('walk.pin.zip');
  server.requests.length = 0;
  await command({ type: 'load', path: WALK });
  expect(server.requests).toEqual([]);
  expect((await pin('../out.scenario.json')).status).toBe(403);
});
