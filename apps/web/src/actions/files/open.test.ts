import { readFileSync } from 'node:fs';
import { readWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { eventually } from '../../../../bridge/src/test-support/bridge.ts';
import { useChores } from '../../state/chores.ts';
import { doc } from '../../state/document.ts';
import { useNotices } from '../../state/notices.ts';
import { view } from '../../state/view.ts';
import { openEditor } from '../../test-support/editor.ts';
import { importFile } from './import.ts';
import { openFile } from './open.ts';

const STANDING = { devices: [{ id: 'phone', route: [{ lat: 60, lon: 25 }] }] };
const lastNotice = () => useNotices.getState().notices.at(-1);

test('a trace opens in the world that it was made in, whatever the files are called', async () => {
  const editor = await openEditor(STANDING);
  const helsinki = JSON.parse(readFileSync('public/worlds/helsinki.world.json', 'utf8'));
  const town = { ...helsinki, name: 'Old Town', buildings: [], streets: [] };
  const surveyed = JSON.stringify({ ...town, transmitters: [] });
  await editor.write('old-town.world.json', JSON.stringify(town));
  await editor.write('b.world.json', surveyed);
  async function worldFor(hash: string) {
    const header = { format: 'wayfield-trace', version: 1, world: { name: town.name, hash } };
    const fix = { type: 'fix', timeMs: 0, device: 'phone', provider: 'fused', lat: 60, lon: 25 };
    const lines = [{ ...header, start: '2026-01-01T00:00:00Z' }, fix];
    await editor.write('run.trace.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
    await openFile('run.trace.jsonl');
    return doc.scenario.world;
  }
  expect(await worldFor(readWorld(Buffer.from(surveyed)).hash)).toBe('b.world.json');
  expect(await worldFor('0000000000000000')).toMatch(/\.world\.json$/);
  expect(lastNotice().text).toContain('It is shown in another version');
});

test('a dropped extract shows that it is being built, and can be cancelled', async () => {
  const editor = await openEditor(STANDING);
  const shown: string[] = [];
  const stop = useChores.subscribe(({ chores: [chore] }) => {
    if (chore) shown.push(chore.text);
    chore?.cancel();
  });
  await importFile(new File(['<?xml version="1.0"?><osm version="0.6"></osm>'], 'town.osm'));
  stop();
  expect(shown).toEqual(['Building a world from town.osm']);
  expect(useChores.getState().chores).toEqual([]);
  expect((await editor.request('GET /api/files/town.world.json')).status).toBe(404);
});

test('a guess about a dropped track offers its setting, and names no flag', async () => {
  await openEditor(STANDING);
  const rows = [0, 1, 2].map((s) => `2026-01-01 10:00:0${s},${10 + s / 1e5},20`);
  await importFile(new File([['time,lat,lon', ...rows].join('\n')], 'walk.csv'));
  expect(lastNotice().text).toBe('The times name no zone, and were read as UTC.');
  lastNotice().action.run();
  await eventually(() => view.drops).toMatchObject([{ setting: 'timeZone' }]);
});
