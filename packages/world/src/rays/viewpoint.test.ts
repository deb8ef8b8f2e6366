import { RAD_PER_DEG } from '@wayfield/trace-format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rectangle, TestMap } from '../test-support/maps.ts';
import { directionOf } from './viewpoint.ts';

// A street 20 m wide that runs north, between a 20 m front to the east and a 40 m one to the west.
const map = new TestMap({ lat: -16.8, lon: 179.9999 });
map.way(rectangle(10, -100, 30, 200), { building: 'yes', height: '20', name: 'East' });
map.way(rectangle(-40, -100, 30, 200), { building: 'yes', height: '40', name: 'West' });
map.way(rectangle(-5, 150, 10), { building: 'roof', height: '6', min_height: '4', name: 'Canopy' });
const world = await map.world();
const viewAt = (eastM, northM, altitudeM = 0) => world.viewFrom(map.at(eastM, northM), altitudeM);

test('the skyline is where the roofs are', () => {
  const view = viewAt(0, 0);
  expect(view.skylineDeg(90)).toBeCloseTo(Math.atan(2) / RAD_PER_DEG, 1);
  expect(view.skylineDeg(270)).toBeCloseTo(Math.atan(4) / RAD_PER_DEG, 1);
  expect(view.skylineDeg(180)).toBe(0);
});

test('a reflection is longer by twice the way to the wall, as seen along the ray', () => {
  const [view, direction] = [viewAt(0, 0), directionOf(90, 45)];
  expect(view.obstruction(direction).building.name).toBe('East');
  const { building, extraPathM, arrival } = view.reflection(direction);
  expect(building.name).toBe('West');
  expect(extraPathM).toBeCloseTo(2 * 10 * Math.SQRT1_2, 1);
  expect(arrival.east).toBeCloseTo(-1);
});

test('a wall that lies in shadow reflects nothing', () => {
  expect(viewAt(0, 0).reflection(directionOf(90, 25))).toBeUndefined();
});

test('a canopy hides the zenith, but not the horizon', () => {
  const view = viewAt(0, 155, 1.5);
  expect(view.indoors).toBeUndefined();
  expect(view.obstruction(directionOf(0, 80)).building.name).toBe('Canopy');
  expect(view.obstruction(directionOf(0, 5))).toBeUndefined();
});

test('walls and metres indoors are counted', () => {
  const inside = viewAt(15, 0, 1.5);
  expect([inside.indoors.name, inside.depthM]).toEqual(['East', expect.closeTo(5, 1)]);
  expect(inside.penetration(map.at(-50, 0), 1.5)).toEqual({
    walls: 3,
    indoorM: expect.closeTo(35, 1),
  });
});

test('among any boxes, a ray stops where trying each box says', async () => {
  const sides = fc.integer({ min: 3, max: 18 });
  const plots = fc.sample(fc.tuple(sides, sides, fc.integer({ min: 3, max: 60 })), {
    seed: 1,
    numRuns: 100,
  });
  const boxes = plots.map(([widthM, depthM, heightM], index) => {
    const [x, y] = [20 * (index % 10) - 99, 20 * Math.floor(index / 10) - 99];
    return { x, y, widthM, depthM, heightM };
  });
  const town = new TestMap();
  for (const { x, y, widthM, depthM, heightM } of boxes) {
    town.way(rectangle(x, y, widthM, depthM), { building: 'yes', height: String(heightM) });
  }
  const world = await town.world();

  /** The nearest hit on boxes grown by `marginM`, which stands for the rounding of their corners. */
  function nearestM([fromX, fromY], { east, north, slope }, marginM) {
    const span = (low, sizeM, step) =>
      [(low - marginM) / step, (low + sizeM + marginM) / step].toSorted((a, b) => a - b);
    const hits = boxes.map(({ x, y, widthM, depthM, heightM }) => {
      const [xs, ys] = [span(x - fromX, widthM, east), span(y - fromY, depthM, north)];
      const [inM, outM] = [Math.max(xs[0], ys[0]), Math.min(xs[1], ys[1])];
      return inM > 0 && inM < outM && inM * slope < heightM ? inM : Infinity;
    });
    return Math.min(...hits);
  }

  const lane = fc.integer({ min: -6, max: 6 }).map((index) => 20 * index);
  const degrees = (most) => fc.integer({ min: 1, max: 10 * most }).map((tenths) => tenths / 10);
  fc.assert(
    fc.property(fc.tuple(lane, lane), degrees(360), degrees(70), (from, azimuthDeg, upDeg) => {
      const direction = directionOf(azimuthDeg, upDeg);
      const hit = world.viewFrom(town.at(...from), 0).obstruction(direction);
      expect(hit?.distanceM ?? Infinity).toBeGreaterThanOrEqual(nearestM(from, direction, 0.03));
      expect(hit?.distanceM ?? Infinity).toBeLessThanOrEqual(nearestM(from, direction, -0.03));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
