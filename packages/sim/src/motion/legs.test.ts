import { distanceM, moveAlong, moveBy } from '@wayfield/trace-format';
import { MODES, STREET_MODES } from '@wayfield/world';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectSmooth, flawsOf, modesOf, plan, posesOf } from '../test-support/motions.ts';
import { eventsOf, helsinki, only } from '../test-support/runs.ts';

const HERE = { lat: 48, lon: 11 };
const CENTRE = { lat: 60.1685, lon: 24.9435 };

describe('over all modes and their changes, speed and bearing agree with the positions, and nothing jumps', () => {
  function devices(modes, origins, reachM) {
    const metres = fc.integer({ min: -reachM, max: reachM });
    const mode = fc.constantFrom(...modes);
    const waypoint = fc.record({
      eastM: metres,
      northM: metres,
      mode: fc.option(mode, { nil: undefined }),
      dwellS: fc.constantFrom(0, 0, 3),
    });
    const waypoints = fc.array(waypoint, { minLength: 2, maxLength: 6 });
    return fc
      .record({ mode, naturalPace: fc.boolean(), origin: fc.constantFrom(...origins), waypoints })
      .map(({ origin, waypoints: offsets, ...device }) => ({
        ...device,
        route: offsets.map(({ eastM, northM, ...rest }) => ({
          ...moveBy(origin, eastM, northM),
          ...rest,
        })),
      }));
  }

  test('in the open', () => {
    const origins = [HERE, { lat: -17, lon: 179.9995 }, { lat: 89.99, lon: -15 }];
    const property = fc.property(devices(MODES, origins, 400), (device) =>
      expectSmooth(plan(device)),
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('in a city', () => {
    const property = fc.property(devices([...STREET_MODES, 'fly'], [CENTRE], 250), (device) =>
      expectSmooth(plan(device, helsinki)),
    );
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('a van', () => {
  const [depot, kerb, door, next] = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.1679, lon: 24.9462 },
    { lat: 60.1675, lon: 24.948, mode: 'walk', dwellS: 20 },
    { lat: 60.1665, lon: 24.9432 },
  ];
  const shifts = {
    'is walked back to': [depot, kerb, door, { ...kerb, mode: 'walk' }, next],
    'is fetched, though no waypoint says so': [depot, kerb, door, next],
  };

  test.each(Object.entries(shifts))('waits where it was parked, and %s', (_, route) => {
    const shift = plan({ mode: 'drive', speedMps: 9, route }, helsinki);
    const poses = posesOf(shift);
    const walked = poses.filter(({ mode }) => mode === 'walk');
    expect(modesOf(poses)).toEqual(['drive', 'walk', 'drive']);
    expect(distanceM(walked.at(-1), shift.motion.poseAt(shift.arrivalsMs[1]))).toBeLessThan(0.01);
    expect(Math.max(...walked.map(({ speedMps }) => speedMps))).toBeCloseTo(1.4);
    expect(shift.arrivalsMs[2] - shift.arrivalsMs[1]).toBeLessThan(130_000);
    expectSmooth(shift);
  });

  test('counts no steps, and its driver does', () => {
    const device = { mode: 'drive', route: [depot, kerb, door], emit: { motion: 1 } };
    const { arrivalsMs } = plan(device, helsinki);
    const readings = only(eventsOf(device, { world: helsinki }), 'motion');
    expect(readings.findLast(({ timeMs }) => timeMs < arrivalsMs[1]).steps).toBe(0);
    expect(readings.at(-1).steps).toBeGreaterThan(120);
  });
});

test.each([
  [83, 12],
  [83, 25],
  [36, 40],
  [250, 12],
])('at %d m/s a bend of %d° between long legs needs no brakes', (speedMps, angleDeg) => {
  const bend = moveAlong(HERE, 90, 20_000);
  const route = [HERE, bend, moveAlong(bend, 90 + angleDeg, 20_000)];
  const drive = plan({ mode: 'drive', speedMps, route });
  const pose = drive.motion.poseAt(drive.arrivalsMs[1]);
  expect(pose.speedMps).toBeGreaterThan(0.97 * speedMps);
  expect(distanceM(pose, bend)).toBeLessThan(speedMps + 1);
});

test.each([1, -1])('a leg crosses the pole, and does not go round it (%d)', (side) => {
  const route = [10, -171].map((lon) => ({ lat: side * 89.8, lon }));
  const drive = plan({ mode: 'drive', speedMps: 100, route });
  expect(drive.lengthM).toBeCloseTo(44_676, -1);
  expect(Math.max(...posesOf(drive).map(({ lat }) => side * lat))).toBeGreaterThan(89.99);
  expect(flawsOf(drive).speedMps).toBeLessThan(0.3);
});

describe('a flight', () => {
  const [london, newYork] = [
    { lat: 51.47, lon: -0.45 },
    { lat: 40.64, lon: -73.78 },
  ];

  test('climbs, takes the great circle and lands', () => {
    const flight = plan({ mode: 'fly', route: [london, newYork] });
    const poses = posesOf(flight);
    expect(flight.lengthM / 1000).toBeCloseTo(5555, -0.5);
    expect(distanceM(poses[poses.length >> 1], { lat: 52.24, lon: -41.29 })).toBeLessThan(10_000);
    expect([0, 60, 3600].map((second) => poses[second].altitudeM)).toEqual([
      0,
      expect.closeTo(61, 0),
      11_000,
    ]);
    expect(poses.at(-1)).toMatchObject({
      ...newYork,
      lat: expect.closeTo(40.64),
      lon: expect.closeTo(-73.78),
      altitudeM: 0,
    });
    expectSmooth(flight, 0.5);
  });

  test('turns over a waypoint, and lands at one where it dwells', () => {
    const turn = moveAlong(HERE, 0, 400_000);
    const over = (dwellS) => {
      const route = [HERE, { ...turn, dwellS }, moveAlong(turn, 80, 400_000)];
      const { motion, arrivalsMs } = plan({ mode: 'fly', route });
      return motion.poseAt(arrivalsMs[1] + 1);
    };
    expect(over(0)).toMatchObject({ altitudeM: 11_000, speedMps: expect.closeTo(230, -1) });
    expect(over(60)).toMatchObject({ altitudeM: 0, speedMps: 0 });
  });
});
