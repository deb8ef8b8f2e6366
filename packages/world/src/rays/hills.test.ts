import { expect, test } from 'vitest';
import { TestMap } from '../test-support/maps.ts';
import { directionOf } from './viewpoint.ts';

// A ridge 300 m high and 600 m to the east, with a flat top, beside a road on the antimeridian.
const map = new TestMap({ lat: -16.8, lon: 179.998 });
map.way(
  [
    [0, -100],
    [0, 100],
  ],
  { highway: 'primary' },
);
const ridgeM = (x) => Math.max(0, Math.min(300, 2 * (x - 450), 2 * (850 - x)));
const world = await map.world({ elevation: map.elevation(ridgeM) });
const view = world.viewFrom(map.at(0, 0), 1.5);

test('the skyline follows the ridge, and is level elsewhere', () => {
  const angleDeg = (distanceM) => (Math.atan(298.5 / distanceM) * 180) / Math.PI;
  expect(Math.abs(view.skylineDeg(90) - angleDeg(600))).toBeLessThan(1.5);
  expect(Math.abs(view.skylineDeg(45) - angleDeg(600 * Math.SQRT2))).toBeLessThan(1.5);
  expect([view.skylineDeg(0), view.skylineDeg(270)]).toEqual([0, 0]);
});

test('a satellite is hidden the more, the lower it is behind the ridge', () => {
  const edgeAt = (elevationDeg) => view.hills.edgeTowardsSqrtM(directionOf(90, elevationDeg));
  expect(edgeAt(28)).toBe(0);
  expect(edgeAt(20)).toBeGreaterThan(2);
  expect(edgeAt(10)).toBeCloseTo((298.5 - 600 * Math.tan(Math.PI / 18)) / Math.sqrt(600), -0.2);
});

test('a mast behind the ridge is hidden, and one on it is not', () => {
  const edgeSqrtM = view.hills.edgeBeforeSqrtM(map.at(1300, 0), 1.5);
  expect(edgeSqrtM / (298.5 * Math.sqrt(1300 / (600 * 700)))).toBeCloseTo(1, 1);
  expect(view.hills.edgeBeforeSqrtM(map.at(600, 0), 330)).toBe(0);
  expect(view.hills.edgeBeforeSqrtM(map.at(0, 0), 30)).toBe(0);
});

test('a level world has no hills to ask', async () => {
  expect((await map.world()).viewFrom(map.at(0, 0), 1.5).hills).toBeUndefined();
});
