import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, scenarioText, testBridge, WALK } from './test-support/bridge.ts';

const PAGE = 'http://127.0.0.1:1/';

test('a hunt reads and writes nothing outside the workspace', async () => {
  const outside = folderWith({ 'app.html': '', 'a.gpx': '', 'a.world.json': '' });
  const workspace = folderWith({
    [WALK]: scenarioText(),
    'track.scenario.json': scenarioText({
      devices: [{ id: 'phone', track: join(outside, 'a.gpx') }],
    }),
    'world.scenario.json': scenarioText({ world: join(outside, 'a.world.json') }),
  });
  const bridge = await testBridge({ workspace });
  async function expectRefusal(order = {}) {
    const body = { page: PAGE, path: WALK, ...order };
    const answer = await bridge.request('POST /api/hunt', { body });
    expect(answer.status).toBe(403);
    expect(JSON.stringify(answer.body)).toContain('leads outside the workspace');
  }

  await expectRefusal({ path: 'track.scenario.json' });
  await expectRefusal({ path: 'world.scenario.json' });
  await expectRefusal({ page: pathToFileURL(join(outside, 'app.html')).href });
  symlinkSync(join(outside, 'app.html'), join(workspace, 'linked.html'));
  await expectRefusal({ page: join(workspace, 'linked.html') });
  mkdirSync(join(outside, 'results'));
  symlinkSync(join(outside, 'results'), join(workspace, 'wayfield-hunt'), 'junction');
  await expectRefusal();

  expect(readdirSync(join(outside, 'results'))).toEqual([]);
  expect((await bridge.request('GET /api/hunt')).body).toBeNull();
});
