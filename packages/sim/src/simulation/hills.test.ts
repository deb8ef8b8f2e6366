import { FileWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { TestMap } from '../../../world/src/test-support/maps.ts';
import { mean, only, simulate } from '../test-support/runs.ts';

// A road climbs along a valley whose sides rise at 45° to 400 m. A mast stands in the next valley.
const map = new TestMap();
map.way(
  [
    [0, -500],
    [0, 500],
  ],
  { highway: 'primary' },
);
const valleyM = (x, y) => 800 + y / 10 + Math.max(0, 400 - Math.abs(Math.abs(x) - 450));
const silent = ({ data }) => new FileWorld({ ...data, transmitters: [] });
const hilly = silent(await map.build({ elevation: map.elevation(valleyM) }));
const level = silent(await map.build());
const { lat, lon } = map.at(1000, 0);
const mast = { kind: 'cell', radio: 'lte', mcc: '244', mnc: '05', area: 1, cellId: 7, lat, lon };

function drive(world) {
  const device = { mode: 'drive', route: [map.at(0, -100), map.at(0, 100)] };
  const simulation = simulate(device, { world, transmitters: [mast] });
  return { simulation, events: [...simulation.events()] };
}

test('the altitude follows the ground', () => {
  const truths = only(drive(hilly).events, 'truth');
  expect([truths[0].altitudeM, truths.at(-1).altitudeM]).toEqual([
    expect.closeTo(790, 0),
    expect.closeTo(810, 0),
  ]);
});

test('the sides of a valley hide satellites, and the explanation says so', () => {
  const [inValley, onPlain] = [drive(hilly), drive(level)];
  const used = ({ events }) => only(events, 'sky')[5].satellites.filter((each) => each.used).length;
  const accuracyM = ({ events }) => mean(only(events, 'gnss').map((fix) => fix.accuracyM));
  expect(used(inValley)).toBeLessThan(0.8 * used(onPlain));
  expect(accuracyM(inValley)).toBeGreaterThan(accuracyM(onPlain));
  const { summary, skylineDeg } = inValley.simulation.explain('phone', 5000);
  expect(summary).toMatch(/satellites direct; \d+ behind hills$/);
  expect(skylineDeg[18]).toBeGreaterThan(38);
});

test('a mast behind the ridge is much weaker, or lost', () => {
  const loudestDbm = ({ events }) => {
    const heard = only(events, 'cell').flatMap(({ cells }) => cells);
    return Math.max(-140, ...heard.map(({ signalDbm }) => signalDbm));
  };
  expect(loudestDbm(drive(hilly))).toBeLessThan(loudestDbm(drive(level)) - 20);
});
