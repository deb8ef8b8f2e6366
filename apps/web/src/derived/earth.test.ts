import { distanceM } from '@wayfield/trace-format';
import { expect, onTestFinished, test, vi } from 'vitest';
import { terrariumServer } from '../../../../packages/workspace/src/test-support/service-doubles.ts';
import {
  country,
  tileServer,
} from '../../../../packages/workspace/src/test-support/tile-server.ts';
import { eventually, folderWith } from '../../../bridge/src/test-support/bridge.ts';
import { editScenario } from '../actions/edit.ts';
import { consentToTiles } from '../state/planet.ts';
import { useView } from '../state/view.ts';
import { openEditor } from '../test-support/editor.ts';
import { freshPreview, plans, runProblem } from './run.ts';
import { activeDevice } from './scenario.ts';
import { allTransmitters, worldNow } from './surroundings.ts';

const land = country({ columns: 1, rows: 1 });
const town = land.townAt(0, 0);
const heightM = ({ lat }) => 300 + 10_000 * (lat - town.centre.lat);

async function openOnEarth(route: object[], shown: (() => unknown)[]) {
  const [tiles, hills] = [await tileServer(land.tiles), await terrariumServer(heightM)];
  vi.stubEnv('WAYFIELD_TILES', tiles.url);
  vi.stubEnv('WAYFIELD_TERRARIUM', hills.url);
  vi.stubEnv('WAYFIELD_CACHE', folderWith({}));
  onTestFinished(() => void [tiles.close(), hills.close(), vi.unstubAllEnvs()]);
  const scenario = { world: 'earth', signal: 'realistic', devices: [{ id: 'phone', route }] };
  const editor = await openEditor(scenario, shown);
  await consentToTiles(true);
  return editor;
}

test('the preview is the run that the bridge plays, hills and all', async () => {
  const route = [town.at(100, 100), town.at(100, 140)];
  const editor = await openOnEarth(route, [freshPreview, worldNow, allTransmitters]);
  await eventually(() => freshPreview()?.complete).toBe(true);
  const { body } = await editor.request('POST /api/export?format=trace', {
    body: { path: 'own.scenario.json' },
  });
  const fixes = body
    .trim()
    .split('\n')
    .map(JSON.parse)
    .filter(({ type, provider }) => type === 'fix' && provider === 'fused');
  const { lat, lon } = fixes.at(-1);
  expect(freshPreview().samples.at(-1).fix).toEqual({ lat, lon });

  useView.setState({ streetView: true });
  await eventually(worldNow).toBeDefined();
  const uphill = town.at(100, 400);
  expect(worldNow().groundM(uphill)).toBeCloseTo(heightM(uphill), 0);
  await eventually(() => allTransmitters().length).toBeGreaterThan(10);
});

test('a name is found round the waypoint before it, and one that is not is told of', async () => {
  await openOnEarth([town.at(300, 0), { place: town.name }], [plans, runProblem]);
  await eventually(() => plans()[0]?.lengthM).toBeCloseTo(300, -1);
  expect(distanceM(activeDevice().route[1], town.centre)).toBeLessThan(2);
  editScenario(({ devices }) => (devices[0].route[1].place = 'Atlantis'));
  await eventually(runProblem).toContain('no place called "Atlantis"');
});
