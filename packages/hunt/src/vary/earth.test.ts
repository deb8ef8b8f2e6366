import { join } from 'node:path';
import { loadPlayable, pinScenario } from '@wayfield/workspace';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, scenarioText } from '../../../workspace/src/test-support/files.ts';
import { forTest } from '../../../workspace/src/test-support/services.ts';
import { country, tileServer } from '../../../workspace/src/test-support/tile-server.ts';
import { Dice } from './dice.ts';
import { Original } from './original.ts';
import { Palette } from './palette.ts';
import { scenarioOf } from './variant.ts';

test('a pin has room for the detours of the live map, and its variants find it', async () => {
  const { tiles, townAt } = country({ columns: 1, rows: 1 });
  const { at } = townAt(0, 0);
  const devices = [{ id: 'phone', route: [at(-400, -300), at(400, 300)] }];
  const folder = folderWith({ 'a.scenario.json': scenarioText({ world: 'earth', devices }) });
  const path = join(folder, 'a.scenario.json');
  async function detoursOn(source: string) {
    vi.stubEnv('WAYFIELD_TILES', source);
    vi.stubEnv('WAYFIELD_CACHE', folderWith());
    const palette = new Palette(await Original.open(path));
    const detours = Array.from({ length: 12 }, (_, i) => palette.route(new Dice(1, i), 'detour'));
    return { original: palette.original, changes: detours.flatMap(({ changes }) => changes) };
  }
  onTestFinished(() => void vi.unstubAllEnvs());

  const live = await detoursOn(forTest(await tileServer(tiles)).url);
  expect(live.changes).toHaveLength(12);
  await pinScenario(path);
  const { original, changes } = await detoursOn('none');
  expect(changes).toEqual(live.changes);

  const elsewhere = folderWith();
  for (const change of changes) {
    const text = original.textOf(scenarioOf(original, { changes: [change] }), elsewhere);
    const run = await loadPlayable(join(elsewhere, 'b.json'), { scenario: JSON.parse(text) });
    expect(run.header.world.version).toBe(tiles.version);
  }
});
