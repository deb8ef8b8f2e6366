import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundsContain, readWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { FAULTS, testServices } from '../../../../packages/workspace/src/test-support/services.ts';
import { smallTown } from '../../../../packages/world/src/test-support/maps.ts';
import { eventually, folderWith, testBridge } from '../test-support/bridge.ts';

const town = smallTown();
const ORDER = { path: 'worlds/town.world.json', bounds: town.box(-200, -200, 200, 200) };

async function setUp(files = {}) {
  const places = [{ ...town.origin, street: 'Hauptstraße', housenumber: '3', city: 'Lüttenau' }];
  const rig = await testServices({ elements: town.elements, places });
  const bridge = await testBridge({ services: rig.services, workspace: folderWith(files) });
  async function order(body) {
    const answer = await bridge.request('POST /api/places/worlds', { body });
    return answer.status === 200 ? answer.body.trim().split('\n').map(JSON.parse) : answer;
  }
  return { ...rig, bridge, order };
}

test('a search gives places with a box to fetch', async () => {
  const { bridge } = await setUp();
  const { body } = await bridge.request('GET /api/places?q=haupt&lat=48.01&lon=11.02');
  expect(body).toMatchObject([
    { name: 'Hauptstraße 3', description: 'Lüttenau', lat: 48, lon: 11 },
  ]);
  expect(boundsContain(body[0].bounds, town.at(900, -900))).toBe(true);
  expect(await bridge.request('GET /api/places?q=')).toMatchObject({ status: 400 });
});

test('an order reports its progress and ends with a world in the workspace', async () => {
  const { bridge, order } = await setUp();
  const lines = await order(ORDER);
  expect(lines[0]).toEqual({ type: 'progress', message: 'Waiting for Overpass', share: 0 });
  expect(lines.at(-1)).toEqual({ type: 'done', path: ORDER.path, notices: expect.any(Array) });
  const world = readWorld(readFileSync(join(bridge.workspace, ORDER.path)));
  expect([world.name, world.data.buildings.length, world.groundM(town.origin)]).toEqual([
    'town',
    9,
    12,
  ]);
});

test('an order that cannot be met is refused before anything is downloaded', async () => {
  const { overpass, order } = await setUp({ 'old.world.json': '' });
  const statusOf = async (changes) => (await order({ ...ORDER, ...changes })).status;
  expect(await statusOf({ path: 'old.world.json' })).toBe(412);
  expect(await statusOf({ path: '../new.world.json' })).toBe(403);
  expect(await statusOf({ path: 'new.gpx' })).toBe(400);
  expect(await statusOf({ terrain: 'ground.tif' })).toBe(400);
  expect(await statusOf({ bounds: town.box(0, 0, 20_000, 20_000) })).toBe(400);
  expect(overpass.requests).toEqual([]);
});

test('a failure is the last line, and leaves the workspace as it was', async () => {
  const { bridge, terrarium, order } = await setUp();
  terrarium.faults.push(FAULTS.status(500));
  expect((await order(ORDER)).at(-1)).toEqual({
    type: 'error',
    error: expect.stringMatching(/answered 500/),
  });
  expect(readdirSync(bridge.workspace)).toEqual([]);
  expect((await order({ ...ORDER, terrain: false })).at(-1).type).toBe('done');
});

test('closing the request ends the download', async () => {
  const { bridge, overpass } = await setUp();
  overpass.faults.push(FAULTS.hang);
  const controller = new AbortController();
  const request = { method: 'POST', body: JSON.stringify(ORDER), signal: controller.signal };
  await fetch(`${bridge.url}/api/places/worlds`, request);
  await eventually(() => overpass.open).toBe(1);
  controller.abort();
  await eventually(() => overpass.open).toBe(0);
  expect(readdirSync(bridge.workspace)).toEqual([]);
});
