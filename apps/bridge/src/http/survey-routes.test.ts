import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWorld, readWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { smallTown } from '../../../../packages/world/src/test-support/maps.ts';
import { folderWith, testBridge } from '../test-support/bridge.ts';

const SURVEY = 'bssid,ssid,lat,lon,rssi\na4:00:00:00:00:01,Home,48,11,-50';

async function setUp() {
  const town = encodeWorld((await smallTown().build()).data);
  const bridge = await testBridge({ workspace: folderWith({ 'town.world.json': town }) });
  async function post(query, body = SURVEY) {
    const answer = await fetch(`${bridge.url}/api/surveys?${query}`, { method: 'POST', body });
    return answer.ok ? JSON.parse((await answer.text()).trim().split('\n').at(-1)) : answer.status;
  }
  const namesIn = (path) =>
    readWorld(readFileSync(join(bridge.workspace, path)))
      .data.transmitters.filter(({ kind }) => kind === 'wifi')
      .map(({ ssid }) => ssid);
  return { post, namesIn, files: () => readdirSync(bridge.workspace) };
}

test('a posted survey makes a new world, or changes the one that it is for', async () => {
  const { post, namesIn } = await setUp();
  expect(await post('world=town.world.json&path=new.world.json&anonymize=true')).toEqual({
    type: 'done',
    path: 'new.world.json',
    notices: [expect.stringMatching(/^Added 1 access point, in place of/)],
    aliases: expect.objectContaining({ ssids: [['Home', 'Network 1']] }),
  });
  expect(namesIn('new.world.json')).toEqual(['Network 1']);
  await post('world=town.world.json&path=town.world.json');
  expect(namesIn('town.world.json')).toEqual(['Home']);
});

test('a refused survey is named, however long it is, and nothing is written', async () => {
  const { post, files } = await setUp();
  const query = 'world=town.world.json&path=new.world.json&name=notes.txt';
  expect(await post(query, 'Buy milk\n'.repeat(2e6))).toEqual({
    type: 'error',
    error: expect.stringMatching(/^notes.txt: No header/),
  });
  expect(await post('world=helsinki&path=town.world.json')).toBe(412);
  expect(await post('world=helsinki&path=../out.world.json')).toBe(403);
  expect(await post('world=../out.world.json&path=new.world.json')).toBe(403);
  expect(files()).toEqual(['town.world.json']);
});
