import { encodeWorld, readWorld, FileWorld } from '@wayfield/world';
import { expect, test } from 'vitest';
import { TestMap } from '../../../world/src/test-support/maps.ts';
import { scenarioOf, simulate } from '../test-support/runs.ts';
import { planRoute } from './route.ts';

/** An avenue with a junction every 200 m, each with a light, and a crossing 15 m further on. */
const map = new TestMap();
const junctions = Array.from({ length: 20 }, (_, i) => 200 * (i + 1));
for (const eastM of junctions) {
  map.node([eastM, 0], { highway: 'traffic_signals' });
  map.node([eastM + 15, 0], { highway: 'crossing', crossing: 'traffic_signals' });
}
map.node([100, 40], { highway: 'traffic_signals' });
const points = [0, ...junctions.flatMap((eastM) => [eastM, eastM + 15]), 4200];
map.way(
  points.map((eastM) => [eastM, 0]),
  { highway: 'residential' },
);
const world = readWorld(Buffer.from(encodeWorld((await map.world()).data)));
const car = { mode: 'drive', trafficLights: true, route: [map.at(0, 0), map.at(4200, 0)] };

const plan = (device, seed?) => planRoute(scenarioOf(device).devices[0], world, seed);

/** Seconds of standing, by metres from the start. */
function waitsOf({ motion, arrivalsMs }) {
  const waits = new Map();
  for (let timeMs = 1000; timeMs < arrivalsMs.at(-1); timeMs += 1000) {
    const pose = motion.poseAt(timeMs);
    const [eastM] = map.metres(pose);
    if (pose.speedMps === 0) waits.set(eastM, (waits.get(eastM) ?? 0) + 1);
  }
  return waits;
}

test('the lights on streets reach the world file', () => {
  expect(world.data.trafficLights).toHaveLength(40);
});

test.each(['drive', 'bike'])('mode %s waits before about half of the junctions, once', (mode) => {
  const waits = [1, 2, 3, 4, 5].flatMap((seed) => [...waitsOf(plan({ ...car, mode }, seed))]);
  expect(waits.length).toBeGreaterThan(35);
  expect(waits.length).toBeLessThan(65);
  for (const [eastM, waitS] of waits) {
    expect(junctions).toContain(eastM + 6);
    expect(waitS).toBeLessThanOrEqual(45);
  }
});

test("the scenario's seed decides the waits", () => {
  const arrivalMs = (seed) => simulate(car, { world, seed }).arrivals('phone')[1].timeMs;
  expect(arrivalMs(2)).toBe(plan(car, 2).arrivalsMs[1]);
  expect(arrivalMs(2)).not.toBe(arrivalMs(1));
});

test('nobody waits unasked, or on foot', () => {
  expect(waitsOf(plan({ ...car, trafficLights: undefined })).size).toBe(0);
  expect(waitsOf(plan({ ...car, mode: 'run' })).size).toBe(0);
  expect(simulate({ ...car, mode: 'run' }, { world }).notices.join()).toMatch(
    'waits at no traffic',
  );
});

test('a world without lights says so, if they are asked for', () => {
  const dark = new FileWorld({ ...world.data, trafficLights: undefined });
  const noticesOf = (device) => simulate(device, { world: dark }).notices.join();
  expect(noticesOf(car)).toMatch('has no traffic lights');
  expect(noticesOf({ ...car, trafficLights: false })).not.toMatch('lights');
});
