// Edits that nobody made: whatever changes under an edit or a selection, it keeps to its item.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transmittersOf } from '@wayfield/sim';
import { transmitterId } from '@wayfield/world';
import { describe, expect, test, vi } from 'vitest';
import { eventually, scenarioText } from '../../../bridge/src/test-support/bridge.ts';
import { openWorld } from '../derived/files.ts';
import { castProblem } from '../derived/others.ts';
import { activeId, openScenario } from '../derived/scenario.ts';
import { allTransmitters } from '../derived/surroundings.ts';
import { changeTransmitter, switchTransmitter } from '../model/transmitters.ts';
import { reverseRoute } from '../model/route.ts';
import { chooseDevice, doc, select } from '../state/document.ts';
import { openEditor } from '../test-support/editor.ts';
import { editDevice, editScenario, redo, undo } from './edit.ts';
import { followDisk, save } from './files/autosave.ts';
import { openFile } from './files/open.ts';
import { importSurvey } from './files/survey.ts';
import { backOut, chooseTool, deleteSelection, dispatch } from './tools/toolbox.ts';

const at = (step: number) => ({ lat: 60.17, lon: Number((24.94 + step / 1000).toFixed(3)) });
const pointer = (place, ...hits) => ({ place, hits, metresPerPixel: 1, shift: false });
const walking = (route) => ({ devices: [{ id: 'phone', route }] });
const ITEMS = {
  waypoint: at,
  geofence: (n) => ({ id: `zone-${n}`, ...at(n), radiusM: 20 }),
  fault: (n) => ({ kind: 'outage', fromS: n, area: { ...at(n), radiusM: 20 } }),
  crowd: (n) => ({ id: `crowd${n}`, count: 2, area: { ...at(n), radiusM: 20 } }),
  transmitter: (n) => ({ kind: 'wifi', bssid: `02:00:00:00:00:0${n}`, ssid: 'A', ...at(n) }),
};

async function openWith(scenario, shown = []) {
  const editor = await openEditor(scenario, shown);
  async function changeOnDisk(changed) {
    await editor.write('own.scenario.json', scenarioText(changed));
    await save();
  }
  return { ...editor, changeOnDisk };
}

describe.each(Object.keys(ITEMS))('the third %s', (kind) => {
  const holding = (...numbers) =>
    kind === 'waypoint'
      ? walking(numbers.map(at))
      : { ...walking([at(0)]), [`${kind}s`]: numbers.map(ITEMS[kind]) };
  const list = () => doc.scenario[`${kind}s`] ?? doc.scenario.devices[0].route;
  const places = () => list().map((item) => item.area ?? item);
  const hit = () => ({ kind, index: 2, span: [1, 3], part: 'whole', transmitter: list()[2] });
  const click = () => dispatch((state) => state.click?.(pointer(at(3), hit())));

  test.each([
    ['another is removed', [2, 3, 4], [2, 4]],
    ['they are reordered', [3, 5, 4, 1, 2], [5, 4, 1, 2]],
    ['it is removed', [1, 2, 4, 5], [1, 2, 4, 5]],
  ])('is what Delete deletes, if anything, after %s on disk', async (_, onDisk, left) => {
    const { changeOnDisk } = await openWith(holding(1, 2, 3, 4));
    click();
    await changeOnDisk(holding(...onDisk));
    deleteSelection();
    expect(places()).toMatchObject(left.map(at));
    expect(doc.scenario.transmittersOff).toEqual([]);
  });

  test.each([
    ['another', [2, 3, 4], [2, 7, 4]],
    ['it', [1, 2, 4], [1, 2, 4]],
  ])('is all that a drag moves, while %s is removed on disk', async (_, onDisk, left) => {
    const { changeOnDisk } = await openWith(holding(1, 2, 3, 4));
    dispatch((state) => state.grab?.(pointer(at(3), hit())));
    dispatch((state) => state.move?.(pointer(at(5))));
    await changeOnDisk(holding(...onDisk));
    dispatch((state) => state.release?.(pointer(at(7))));
    expect(places()).toMatchObject(left.map(at));
  });
});

test('a selection goes through undo and redo with its waypoint, and ends with it', async () => {
  await openWith(walking([1, 2, 3].map(at)));
  const route = () => doc.scenario.devices[0].route;
  for (const takeBack of [undo, backOut]) {
    dispatch((state) => state.grab?.(pointer(at(5), { kind: 'leg', index: 1 })));
    if (takeBack === undo) dispatch((state) => state.release?.(pointer(at(5))));
    takeBack();
    deleteSelection();
    expect(route()).toEqual([1, 2, 3].map(at));
  }
  editDevice(reverseRoute);
  select({ kind: 'waypoint', index: 0 });
  for (const step of [undo, redo, undo]) {
    step();
    expect(route()[doc.selection.index]).toMatchObject(at(3));
  }
});

test('the chosen device, or member of a crowd, stays chosen', async () => {
  const cast = (...ids) => ({
    devices: ids.map((id, n) => ({ id, route: [at(n)] })),
    crowds: [{ id: 'rider', count: 3 }],
  });
  const { changeOnDisk } = await openWith(cast('a', 'b', 'c'));
  chooseDevice(1);
  await changeOnDisk(cast('b', 'c'));
  expect(activeId()).toBe('b');
  chooseDevice(3);
  await changeOnDisk(cast('a', 'b', 'c'));
  expect(activeId()).toBe('rider-2');
});

test('a stroke for a device that is removed meanwhile goes to no other', async () => {
  const [a, b] = ['a', 'b'].map((id, n) => ({ id, route: [at(n)] }));
  const { changeOnDisk } = await openWith({ devices: [a, b] });
  chooseTool('freehand');
  dispatch((state) => state.grab?.(pointer(at(3))));
  await changeOnDisk({ devices: [b] });
  dispatch((state) => state.release?.(pointer(at(5))));
  expect(doc.scenario.devices).toMatchObject([b]);
});

test('a crowd that cannot play is named, though none of its members is showing', async () => {
  const crowds = [{ id: 'rider', count: 2, area: { lat: 10, lon: 10, radiusM: 5 } }];
  await openWith({ world: 'helsinki', ...walking([at(0)]), crowds }, [castProblem]);
  await eventually(castProblem).toContain('No street lies in its area');
});

describe("a world's access point that is switched off", () => {
  const onAir = () => transmittersOf(openScenario(), openWorld()).map(transmitterId);
  const find = (id) => allTransmitters().find((each) => transmitterId(each) === id);
  const change = (id, changes) =>
    editScenario((scenario) =>
      changeTransmitter(scenario, find(id), { ...find(id), ...changes }, openWorld()),
    );
  const switchOff = (id) => editScenario((scenario) => switchTransmitter(scenario, id, false));
  const openHelsinki = async () => {
    await openWith({ world: 'helsinki', ...walking([at(0)]) }, [openWorld]);
    await eventually(() => Boolean(openWorld())).toBe(true);
    return allTransmitters().find(({ kind }) => kind === 'wifi').bssid;
  };
  const NEW_ID = '02:11:11:11:11:11';

  test('stays off when its changes are deleted', async () => {
    const id = await openHelsinki();
    change(id, { powerDbm: 3 });
    switchOff(id);
    select({ kind: 'transmitter', id });
    deleteSelection();
    expect(doc.scenario.transmitters).toEqual([]);
    expect(onAir().includes(id)).toBe(false);
  });

  test.each([{}, { powerDbm: 3 }])('stays off under a new BSSID, after %o', async (first) => {
    const id = await openHelsinki();
    editScenario(({ faults }) => faults.push({ kind: 'transmitter-down', id, fromS: 0 }));
    if (first.powerDbm) change(id, first);
    switchOff(id);
    change(id, { bssid: NEW_ID });
    expect(onAir().filter((each) => [id, NEW_ID].includes(each))).toEqual([]);
    expect(doc.scenario.faults).toMatchObject([{ id: NEW_ID }]);
  });

  test('stays off when real names are replaced, and the scenario keeps none', async () => {
    const [home, shop] = ['a4:00:00:00:00:01', 'a4:00:00:00:00:02'];
    async function survey(anonymize, ...rows) {
      const before = openWorld();
      const file = new File([['bssid,ssid,lat,lon,rssi', ...rows].join('\n')], 'survey.csv');
      await importSurvey(file, { anonymize, keepInvented: false }, { onProgress() {} });
      await eventually(() => [undefined, before].includes(openWorld())).toBe(false);
    }
    await openHelsinki();
    await survey(false, `${home},Home,60.17,24.94,-50`, `${shop},Shop,60.171,24.94,-50`);
    switchOff(home);
    change(shop, { powerDbm: 3 });
    editDevice((device) => (device.knownNetworks = ['Shop']));
    const renamed = `${shop},Bakery,60.171,24.94,-50`;
    await survey(true, renamed, 'a4:00:00:00:00:03,Cafe,60.172,24.94,-50');

    expect(JSON.stringify(doc.scenario)).not.toMatch(/a4:00|Home|Shop/);
    expect(doc.scenario.devices[0].knownNetworks).toEqual(['Network 2']);
    expect(
      transmittersOf(openScenario(), openWorld()).filter(({ kind }) => kind === 'wifi'),
    ).toMatchObject([{ ssid: 'Network 2', powerDbm: 3 }, { ssid: 'Network 3' }]);
  });
});

test("an edit of a finding's walk goes to a copy, and can be undone there", async () => {
  const { workspace, write } = await openWith({ ...walking([at(0)]), faults: [ITEMS.fault(1)] });
  const read = (path) => readFileSync(join(workspace, path), 'utf8');
  const walk = read('own.scenario.json');
  const stem = 'failure-3fa91c-outage-2';
  await write(`${stem}.scenario.json`, walk);
  await openFile(`${stem}.scenario.json`);
  vi.stubGlobal('addEventListener', () => {});
  followDisk();

  editScenario(({ faults }) => (faults[0].fromS = 9));
  await save();
  expect(read(`${stem}.scenario.json`)).toBe(walk);
  expect(JSON.parse(read(`${stem}-copy.scenario.json`)).faults).toMatchObject([{ fromS: 9 }]);
  undo();
  await save();
  expect(JSON.parse(read(doc.path)).faults).toMatchObject([{ fromS: 1 }]);
});
