import { expect, onTestFinished, test } from 'vitest';
import { eventually, scenarioText } from '../../../bridge/src/test-support/bridge.ts';
import { setupFiles } from '../derived/files.ts';
import { giveRoute } from '../model/devices.ts';
import { moveCamera, useCamera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { openEditor } from '../test-support/editor.ts';
import { editScenario } from './edit.ts';
import { openFile } from './files/open.ts';
import { frameOpenedFiles } from './framing.ts';

const IN_VIEW = { target: { lat: -33, lon: 151 }, rangeM: 5000, headingDeg: 0, tiltDeg: 0 };
const TRACKED = { devices: [{ id: 'phone', track: 'walk.track.csv' }] };
const EMPTY = { world: 'helsinki', devices: [{ id: 'phone' }] };
const routeAt = (place) => (scenario) => giveRoute(scenario, 'phone', [place]);
const reseed = (scenario) => (scenario.seed = 7);

/** The edit comes before anything that the scenario names has been read. */
async function editWhileLoading(scenario: object, edit) {
  const editor = await openEditor({ devices: [{ id: 'phone' }] });
  const rows = [0, 1, 2].map((s) => `2026-01-01T10:00:0${s}Z,${10 + s / 1e5},20`);
  await editor.write('walk.track.csv', ['time,lat,lon', ...rows].join('\n'));
  await editor.write('next.scenario.json', scenarioText(scenario));
  moveCamera(IN_VIEW);
  onTestFinished(frameOpenedFiles(doc.path));
  await openFile('next.scenario.json');
  expect(useCamera.getState()).toEqual(IN_VIEW);
  editScenario(edit);
}

test.each([
  ['a track that is made a route', TRACKED, routeAt({ lat: 10, lon: 20 }), 10],
  ['a track that gets another seed', TRACKED, reseed, 10],
  ['the world of an empty scenario that gets another seed', EMPTY, reseed, 60.17],
])('%s while it loads comes into view', async (_, scenario, edit, lat) => {
  await editWhileLoading(scenario, edit);
  await eventually(() => useCamera.getState().target.lat).toBeCloseTo(lat, 1);
});

test('whoever begins a route while an empty scenario loads keeps their view', async () => {
  await editWhileLoading(EMPTY, routeAt(IN_VIEW.target));
  await eventually(setupFiles).toBeDefined();
  expect(useCamera.getState()).toEqual(IN_VIEW);
});
