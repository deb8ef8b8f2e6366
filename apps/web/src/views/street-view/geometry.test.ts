import { floorAltitudeM, HAND_HEIGHT_M, parseScenario, Simulation } from '@wayfield/sim';
import { distanceM } from '@wayfield/trace-format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { helsinki } from '../../../../../packages/world/src/test-support/maps.ts';
import { useLook } from './look.ts';
import { heardIn, rayTo } from './rays.ts';
import { Site, towards } from './site.ts';
import { vantageOf } from './vantage.ts';

const world = helsinki();
const site = new Site({ lat: 60.169, lon: 24.945 }, world);

const outdoors = world.data.streets
  .filter(({ level, kind }) => level === 0 && kind === 'residential')
  .map(({ points }) => ({ ...points[0], level: 0 }))
  .filter((place) => !world.viewFrom(place, floorAltitudeM(place, world) + 1.6).indoors);

function raysAt(place) {
  const devices = [{ id: 'phone', followStreets: false, route: [place] }];
  const scenario = parseScenario({ format: 'wayfield-scenario', version: 1, devices });
  const { satellites } = new Simulation({ scenario, world }).explain('phone', 0);
  return satellites.map((each) => rayTo(each, site.onFloor(place, HAND_HEIGHT_M), site));
}

const rays = outdoors.filter((_, index) => index % 8 === 0).flatMap(raysAt);
const raysOf = (path) => rays.filter(({ satellite }) => satellite.path === path);
const headingOf = ({ points: [from, to] }) => to.clone().sub(from).normalize();

test('a direction is clockwise from north, and a point leads back to its place', () => {
  expect([...towards(90, 0)].map(Math.round)).toEqual([1, 0, expect.closeTo(0)]);
  expect(towards(0, 0).z).toBeCloseTo(-1);
  expect(distanceM(site.placeOf(site.point(outdoors[0], 0)), outdoors[0])).toBeLessThan(0.001);
});

test('a reflected ray turns on the drawn wall of the building that the simulator names', () => {
  expect(raysOf('reflected').length).toBeGreaterThan(30);
  for (const ray of raysOf('reflected')) {
    const [antenna, bounce] = ray.points;
    const mirror = site.building(ray.satellite.building.id);
    const wallM = site.rangeToM([mirror], antenna, headingOf(ray));
    expect(Math.abs(wallM - antenna.distanceTo(bounce))).toBeLessThan(0.3);
  }
});

test('blocked rays end on a drawn wall and direct ones meet none, but for a graze', () => {
  const isStopped = (ray) => {
    const near = site.buildingsNear(site.placeOf(ray.points[0]), 200);
    return site.rangeToM(near, ray.points[0], headingOf(ray)) !== undefined;
  };
  const share = (some, holds) => some.filter(holds).length / some.length;
  expect(share(raysOf('blocked'), ({ wall }) => wall)).toBeGreaterThan(0.98);
  expect(share(raysOf('direct'), isStopped)).toBeLessThan(0.02);
});

test('the camera is never in a building or under the street', () => {
  const between = (min, max) => fc.integer({ min, max });
  const views = [between(0, 359), between(-75, 85), between(3, 150)];
  fc.assert(
    fc.property(fc.constantFrom(...outdoors), ...views, (place, headingDeg, pitchDeg, rangeM) => {
      const look = { ...useLook.getState(), pitchDeg, rangeM };
      const camera = vantageOf({ site, pose: place }, headingDeg, look);
      expect(site.buildingAt(camera)).toBeUndefined();
      expect(camera.y).toBeGreaterThan(world.data.groundM + 0.5);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the serving cell is prominent though another is stronger, and strangers are left out', () => {
  const [weak, strong] = world.data.transmitters.filter(({ kind }) => kind === 'cell');
  const cells = [
    { ...strong, signalDbm: -70, serving: false },
    { ...weak, signalDbm: -80, serving: true },
    { ...weak, cellId: 1, signalDbm: -90, serving: false },
  ];
  expect(heardIn({ cell: { cells } }, world.data.transmitters)).toEqual([
    { transmitter: weak, signalDbm: -80, isProminent: true },
    { transmitter: strong, signalDbm: -70, isProminent: false },
  ]);
});
