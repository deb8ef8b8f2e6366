import { distanceM, Mover } from '@wayfield/trace-format';
import { FileWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { TestMap } from '../../../world/src/test-support/maps.ts';
import { scenarioOf } from '../test-support/runs.ts';
import { laidOnStreets, sidestepsOf, wayOf } from './street-fit.ts';
import { transformScenario } from './transform.ts';

// A grid of streets, and a one-way road that leaves it for good.
const map = new TestMap();
const LINES_M = [-600, -450, -300, -150, 0, 150, 300, 450, 600];
for (const atM of LINES_M) {
  map.way(
    LINES_M.map((eastM) => [eastM, atM]),
    { highway: 'residential' },
  );
  map.way(
    LINES_M.map((northM) => [atM, northM]),
    { highway: 'residential' },
  );
}
map.way(
  [
    [0, 0],
    [75, 20],
    [75, 1500],
  ],
  { highway: 'primary', oneway: 'yes' },
);
const world = new FileWorld((await map.build()).data);
const route = [
  [-300, -300],
  [0, -300],
  [0, 0],
  [-300, 0],
  [-300, -300],
].map((each) => map.at(...each));
const scenario = scenarioOf({ mode: 'drive', route });

test('a loop moved onto a street that leads nowhere starts on the next one', async () => {
  const start = map.at(75, 75);
  const { setup, notices } = await transformScenario(
    { scenario, world },
    { moveTo: { ...start, world } },
  );
  const { stops, lengthM } = wayOf(setup.scenario.devices[0], world);
  expect(distanceM(stops[0], start)).toBeLessThan(100);
  expect(Math.abs(lengthM / 1200 - 1)).toBeLessThan(0.15);
  expect(notices[0]).toMatch(/leads nowhere/);
});

test('a sidestep moves its stop by a block, and never the start', () => {
  const old = wayOf(scenario.devices[0], world);
  const sidesteps = sidestepsOf(old);
  expect(sidesteps.every(({ stop }) => distanceM(stop, route[0]) > 100)).toBe(true);
  const east = [route[1], route[2]].map((stop) => ({ stop, bearingDeg: 90 }));
  const { stops } = laidOnStreets(old, new Mover(route[0], route[0]), east, world);
  expect(distanceM(stops[0], route[0])).toBeLessThan(1);
  expect(map.metres(stops[1])[0]).toBeCloseTo(150, -1);
});
