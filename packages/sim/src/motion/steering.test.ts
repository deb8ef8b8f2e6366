import { distanceM, moveBy } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { antennaAt } from '../antenna.ts';
import { fixErrors, helsinki, simulate } from '../test-support/runs.ts';
import { Steering } from './steering.ts';

const SQUARE = { lat: 60.1695, lon: 24.9522 };
const planned = () =>
  simulate({ followStreets: false, route: [SQUARE, moveBy(SQUARE, -30, 0)] }, { world: helsinki });

test('a teleport resets the receiver', () => {
  const route = [10, 10.001].map((lat) => ({ lat, lon: 20 }));
  const { simulation, steering } = simulate({ route, followStreets: false }).steer('phone', 20_000);
  steering.teleport(20_000, { lat: 10.0028, lon: 20, level: 0 });
  steering.release(40_000);
  const after = fixErrors([...simulation.events()]).slice(21);
  expect(after).toHaveLength(20);
  expect(Math.max(...after.map(({ errorM }) => errorM))).toBeLessThan(15);
});

test.each([
  ['walk', { speedMps: 1.4, altitudeM: 0 }],
  ['fly', { speedMps: 230, altitudeM: 11_000 }],
])('a driver who is steered on a leg by %s keeps its pace and height', (mode, expected) => {
  const route = [SQUARE, { ...moveBy(SQUARE, 0, 4000 * expected.speedMps), mode }];
  const run = simulate({ mode: 'drive', speedMps: 9, route, emit: { truth: false } });
  const helm = new Steering({ device: 'phone', inputs: [] }, 2_000_000);
  helm.control(2_000_000, { throttle: 1, turn: 0.2 });
  helm.release(2_030_000);
  expect(run.under(helm).poseAt('phone', 2_020_000)).toMatchObject({ mode, ...expected });
});

test('walls stop a walker who is steered at them', () => {
  const { simulation, steering } = planned().steer('phone', 5000);
  steering.control(5000, { throttle: 1, turn: 0 });
  const poses = Array.from({ length: 200 }, (_, index) => simulation.poseAt('phone', index * 1000));
  expect(distanceM(poses.at(-1), SQUARE)).toBeGreaterThan(40);
  expect(poses.filter((pose) => antennaAt(pose, helsinki).view.indoors)).toEqual([]);
});

test('taking over keeps the past, and the finished run replays what was sent live', () => {
  const before = planned();
  const { simulation, steering } = before.steer('phone', 5000);
  const cursor = simulation.cursorAt(0);
  const live = cursor.advanceTo(5000);
  expect(live).toEqual(before.cursorAt(0).advanceTo(5000));
  steering.control(5000, { throttle: 1, turn: -0.3 });
  live.push(...cursor.advanceTo(9000));
  steering.teleport(9400, { ...moveBy(SQUARE, 20, 0), level: 0 });
  live.push(...cursor.advanceTo(10_000));
  expect(distanceM(simulation.poseAt('phone', 10_000), moveBy(SQUARE, 20, 0))).toBeLessThan(1);
  steering.release(12_000);
  live.push(...cursor.advanceTo(Infinity));
  expect([...simulation.events()]).toEqual(live);
});

describe('as data', () => {
  const north = { followStreets: false, route: [10, 10.001].map((lat) => ({ lat, lon: 20 })) };
  const run = (inputs, rest = {}) =>
    simulate(north, { signal: 'perfect', steering: [{ device: 'phone', inputs }], ...rest });
  const turned = [
    { atS: 10, throttle: 1, turn: 1 },
    { atS: 11, throttle: 1 },
    { atS: 40, release: true },
  ];

  test('what is saved at any moment plays what was sent live, whatever the faults', () => {
    const unit = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 1000);
    const act = fc.record({
      afterMs: fc.nat(2500),
      throttle: unit,
      turn: unit,
      jumps: fc.boolean(),
    });
    const speed = fc.record({
      kind: fc.constant('speed'),
      factor: fc.constantFrom(0, 0.3, 1, 7),
      fromS: fc.nat(10),
      forS: fc.constantFrom(1, 30),
    });
    const device = { ...north, emit: { fix: 0.25, motion: 0.13, sky: false } };
    const property = fc.property(fc.array(act), speed, fc.nat(5000), (acts, fault, fromMs) => {
      const faults = [fault, { kind: 'noise', fromS: 6 }];
      const { simulation, steering } = simulate(device, { faults }).steer('phone', fromMs);
      const cursor = simulation.cursorAt(0);
      const live = cursor.advanceTo(fromMs);
      let timeMs = fromMs;
      for (const { afterMs, jumps, ...controls } of acts) {
        if (jumps) steering.teleport(timeMs, { lat: 10 + controls.turn / 100, lon: 20, level: 0 });
        else steering.control(timeMs, controls);
        live.push(...cursor.advanceTo((timeMs += afterMs)));
      }
      const saved = JSON.parse(JSON.stringify([steering.steeredUntil(timeMs)]));
      const replayed = [...simulate(device, { faults, steering: saved }).events()];
      expect(replayed.filter((event) => event.timeMs <= timeMs)).toEqual(live);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('a speed fault changes the pace once, and not the way', () => {
    const [plain, quick] = [run(turned), run(turned, { faults: [{ kind: 'speed', factor: 2 }] })];
    expect([plain.durationMs, quick.durationMs]).toEqual([40_000, 20_000]);
    const pose = plain.poseAt('phone', 30_000);
    expect(quick.poseAt('phone', 15_000)).toEqual({ ...pose, speedMps: 2 * pose.speedMps });
  });

  test('a teleport is never on its way, and is seen at the very end', () => {
    const simulation = run([
      { atS: 10, lat: 11, lon: 21 },
      { atS: 10, release: true },
    ]);
    expect(
      [10_000, 10_050, 10_100].map((ms) => Math.round(simulation.poseAt('phone', ms).lon * 100)),
    ).toEqual([2000, 2000, 2100]);
    expect(simulation.durationMs).toBe(11_000);
    expect(simulation.arrivals('phone')).toHaveLength(1);
  });

  test('steering again keeps what came before, and drops what came after', () => {
    const { simulation, steering } = run(turned).steer('phone', 20_000);
    steering.release(25_000);
    expect(simulation.setup.scenario.steering[0].inputs.map(({ atS }) => atS)).toEqual([
      10, 11, 20, 25,
    ]);
    expect(simulation.poseAt('phone', 20_000)).toEqual(run(turned).poseAt('phone', 20_000));
  });

  test("a crowd's member can be steered beyond its crowd's end", () => {
    const crowds = [{ id: 'walker', count: 1, durationS: 5 }];
    const steering = [{ device: 'walker-1', inputs: [{ atS: 30, ...SQUARE }] }];
    const simulation = simulate(
      { route: [{ ...SQUARE, dwellS: 1 }] },
      { world: helsinki, crowds, steering },
    );
    expect(simulation.poseAt('walker-1', simulation.durationMs)).toMatchObject(SQUARE);
  });

  test.each([
    [[{ device: 'van', inputs: turned }], /steering\[0\] names the device "van".*phone/],
    [[0, 1].map(() => ({ device: 'phone', inputs: turned })), 'a second time'],
    [[{ device: 'phone', inputs: turned.toReversed() }], 'inputs[1] is earlier'],
    [[{ device: 'phone', inputs: [{ atS: 1, lat: 5 }] }], 'with "lat" and "lon"'],
    [[{ device: 'phone', inputs: [{ atS: 1e9, release: true }] }], 'the limit is 7'],
  ])('refuses %j', (steering, message) => {
    expect(() => simulate(north, { steering })).toThrow(message);
  });
});
