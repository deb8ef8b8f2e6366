import { distanceM } from '@wayfield/trace-format';
import { FileWorld } from '@wayfield/world';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TestMap } from '../../../world/src/test-support/maps.ts';
import { expectSmooth, modesOf, plan, posesOf } from '../test-support/motions.ts';

// Two shores, with a ferry between their streets and a metro beside it.
const map = new TestMap();
const along = (northM, ...eastM) => eastM.map((each) => [each, northM]);
map.way(along(0, -600, -300), { highway: 'residential' });
map.way(along(0, 300, 600), { highway: 'residential' });
map.way(along(0, -300, 300), { route: 'ferry', motor_vehicle: 'yes', duration: '00:04' });
map.way(along(40, -600, -250), { railway: 'subway' });
map.way(along(40, -250, 250), { railway: 'subway', tunnel: 'yes', layer: '-1' });
map.way(along(40, 250, 600), { railway: 'subway' });
const world = new FileWorld((await map.build()).data);
const to = (eastM, rest = {}) => ({ ...map.at(eastM, 0), ...rest });

test.each(['walk', 'bike', 'drive'])(
  'by %s, one boards the ferry, sails at its pace and goes on',
  (mode) => {
    const trip = plan({ mode, route: [to(-400), to(400, { speedMps: 9 })] }, world);
    const poses = posesOf(trip);
    const aboard = poses.filter((pose) => pose.mode === 'boat');
    expect(modesOf(poses)).toEqual([mode, 'boat', mode]);
    expect(trip.lengthM).toBeCloseTo(800, -1);
    expect(Math.max(...aboard.map(({ speedMps }) => speedMps))).toBeCloseTo(2.5);
    expectSmooth(trip);
  },
);

test('a passenger walks to the track, rides through its tunnel, and walks on', () => {
  const route = [to(-550), to(-400), to(400, { mode: 'rail' }), to(550)];
  const poses = posesOf(plan({ route }, world));
  const riding = poses.filter(({ mode }) => mode === 'rail');
  expect(modesOf(poses)).toEqual(['walk', 'rail', 'walk']);
  expect(new Set(riding.map((pose) => map.metres(pose)[1]))).toEqual(new Set([40]));
  expect(new Set(riding.map(({ level }) => level))).toEqual(new Set([0, -1]));
  expect(distanceM(poses.at(-1), to(550))).toBeLessThan(0.1);
});

test('a train is left in its tunnel, though the map has no stairs', () => {
  const route = [to(-400), to(230, { mode: 'rail', level: -1 }), to(550, { mode: 'walk' })];
  const trip = plan({ route }, world);
  expect(trip.motion.poseAt(trip.arrivalsMs[1] - 1).level).toBe(-1);
  expect(posesOf(trip).at(-1)).toMatchObject({ level: 0, mode: 'walk' });
});

test('nothing jumps between streets, rails, water and air', () => {
  const waypoint = fc.record({
    eastM: fc.oneof(fc.integer({ min: -420, max: -280 }), fc.integer({ min: 280, max: 420 })),
    mode: fc.constantFrom('walk', 'run', 'bike', 'drive', 'rail', 'boat', 'fly'),
  });
  const property = fc.property(fc.array(waypoint, { minLength: 2, maxLength: 5 }), (waypoints) => {
    const route = waypoints.map(({ eastM, mode }) => to(eastM, { mode }));
    expectSmooth(plan({ route }, world));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
