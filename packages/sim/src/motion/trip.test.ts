import { bearingDeg, distanceM, moveBy, wrap180 } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { helsinki, simulate } from '../test-support/runs.ts';
import { unlessRefused } from '../unless-refused.ts';
import { HANDLING } from './modes.ts';

const CENTRE = { lat: 60.1695, lon: 24.9452 };
const metres = fc.integer({ min: -350, max: 350 });
const place = fc.tuple(metres, metres).map(([eastM, northM]) => moveBy(CENTRE, eastM, northM));
const inTown = (device, rest) => simulate(device, { world: helsinki, signal: 'perfect', ...rest });
const across = [moveBy(CENTRE, -300, -200), moveBy(CENTRE, 300, 250)];

test.each(['walk', 'bike', 'drive'])('sent on by %s, nothing jumps and it arrives', (mode) => {
  const { brakingMps2, accelerationMps2 } = HANDLING[mode];
  const orders = fc.array(fc.tuple(fc.nat(40_000), place), { minLength: 1, maxLength: 3 });
  const property = fc.property(orders, fc.boolean(), (sendings, naturalPace) => {
    let [run, nowMs] = [inTown({ mode, route: across, naturalPace, trafficLights: true }), 0];
    for (const [afterMs, to] of sendings) {
      const from = run.poseAt('phone', (nowMs += afterMs));
      // Some scraps of street join no others.
      fc.pre(unlessRefused(() => helsinki.route(from, { ...to, level: 0 }, mode)) !== undefined);
      run = run.goTo('phone', nowMs, to);
      for (let timeMs = Math.max(0, nowMs - 100); timeMs < nowMs + 15_000; timeMs += 100) {
        const [a, b] = [run.poseAt('phone', timeMs), run.poseAt('phone', timeMs + 100)];
        const meanMps = (a.speedMps + b.speedMps) / 2;
        expect(Math.abs(10 * distanceM(a, b) - meanMps)).toBeLessThan(0.2);
        expect(10 * Math.abs(b.speedMps - a.speedMps)).toBeLessThan(
          1.5 * Math.max(brakingMps2, accelerationMps2),
        );
        if (Math.min(a.speedMps, b.speedMps) < 1) continue;
        expect(Math.abs(wrap180(b.bearingDeg - a.bearingDeg))).toBeLessThan(35);
        expect(Math.abs(wrap180(bearingDeg(a, b) - b.bearingDeg))).toBeLessThan(25);
      }
    }
    const end = run.poseAt('phone', run.arrivalMs('phone'));
    const door = helsinki.snap({ ...sendings.at(-1)[1], level: 0 }, mode);
    expect(distanceM(end, door)).toBeLessThan(0.6);
    expect([end.speedMps, run.durationMs]).toEqual([0, run.arrivalMs('phone')]);
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test('sent to where it was going, a car neither slows down nor goes round the block', () => {
  const planned = inTown({ mode: 'drive', route: across });
  for (let timeMs = 500; timeMs < planned.durationMs; timeMs += 3000) {
    const { durationMs } = planned.goTo('phone', timeMs, across[1]);
    expect(Math.abs(durationMs - planned.durationMs)).toBeLessThan(0.05 * planned.durationMs);
  }
});

test('what was played, with any goTos and steering, is what its saved scenario plays', () => {
  const near = fc.tuple(metres, metres).map(([e, n]) => moveBy(CENTRE, e / 9, n / 9));
  const act = fc.record({
    afterMs: fc.oneof(fc.nat(300), fc.nat(30_000)),
    device: fc.constantFrom('phone', 'van'),
    kind: fc.constantFrom('goTo', 'goTo', 'goTo', 'steer', 'teleport'),
    to: near,
  });
  const fault = fc.constantFrom(
    { kind: 'speed', factor: 2.5 },
    { kind: 'speed', factor: 0, fromS: 4, forS: 9 },
    { kind: 'late' },
    { kind: 'noise', fromS: 6 },
  );
  const emit = { fix: 0.5, sky: false, wifi: false, cell: false };
  const devices = [
    { id: 'phone', route: [CENTRE, moveBy(CENTRE, 8, 0)], emit },
    { id: 'watch', follows: 'phone', emit },
    { id: 'van', mode: 'drive', route: [CENTRE, moveBy(CENTRE, 0, 30)], emit },
  ];
  const acts = fc.array(act, { minLength: 1, maxLength: 5 });
  const property = fc.property(acts, fc.uniqueArray(fault), (all, faults) => {
    let [run, nowMs] = [inTown({}, { devices, faults }), 0];
    const live = run.cursorAt(0).advanceTo(0);
    const playTo = (timeMs) => {
      live.push(...run.cursorAt(nowMs + 1).advanceTo(timeMs));
      nowMs = Math.min(timeMs, run.durationMs);
    };
    for (const { afterMs, device, kind, to } of all) {
      const { helm } = run.setup;
      if (kind === 'goTo') run = run.goTo(device, nowMs, to);
      else if (!helm && nowMs + 1000 < run.durationMs && !faults.some((f) => f.kind === 'late')) {
        const { simulation, steering } = run.steer(device, nowMs);
        if (kind === 'steer') steering.control(nowMs, { throttle: 1, turn: 0.2 });
        else steering.teleport(nowMs, { ...to, level: 0 });
        run = simulation;
      }
      playTo(nowMs + afterMs);
    }
    if (run.setup.helm) run = run.goTo(run.setup.helm.device, nowMs, CENTRE);
    playTo(Infinity);
    const { steering } = JSON.parse(JSON.stringify(run.setup.scenario));
    expect([...inTown({}, { devices, faults, steering }).events()]).toEqual(live);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a courier walks in, and goes back for the van when sent on', () => {
  const driven = inTown({ mode: 'drive', route: across });
  const van = driven.poseAt('phone', driven.durationMs);
  const door = { ...moveBy(van, -90, -70), mode: 'walk' };
  const walked = driven.goTo('phone', driven.durationMs, door);
  const run = walked.goTo('phone', walked.durationMs + 60_000, CENTRE);
  const poses = Array.from({ length: (run.durationMs - driven.durationMs) / 1000 }, (_, second) =>
    run.poseAt('phone', driven.durationMs + 1000 * (second + 1)),
  );
  const driving = poses.findIndex(
    ({ mode, speedMps }, at) => at > 10 && mode === 'drive' && speedMps > 0,
  );
  expect(Math.max(...poses.slice(0, driving).map(({ speedMps }) => speedMps))).toBe(1.4);
  expect(distanceM(poses[driving], van)).toBeLessThan(10);
  expect(poses.slice(driving).every(({ mode }) => mode === 'drive')).toBe(true);
});

test('a passenger finishes the ride first', () => {
  const pier = moveBy(CENTRE, 600, 0);
  const planned = simulate({ route: [CENTRE, { ...pier, mode: 'boat' }, moveBy(pier, 50, 0)] });
  const run = planned.goTo('phone', 20_000, moveBy(pier, 0, 70));
  const landedMs = planned.arrivals('phone')[1].timeMs;
  expect(run.poseAt('phone', landedMs)).toMatchObject(planned.poseAt('phone', landedMs));
  expect(run.durationMs - landedMs).toBeLessThan(90_000);
});

test('a car keeps to one-way streets, also when it is sent to just behind itself', () => {
  const planned = inTown({ mode: 'drive', route: across });
  let checked = 0;
  for (let timeMs = 10_000; timeMs < planned.durationMs; timeMs += 7000) {
    const behind = planned.poseAt('phone', timeMs - 3000);
    const run = planned.goTo('phone', timeMs, behind);
    for (let atMs = timeMs; atMs < run.durationMs; atMs += 1000) {
      const [a, b] = [atMs, atMs + 300].map((ms) => run.poseAt('phone', ms));
      const isOnStreet = (pose) => distanceM(pose, helsinki.snap(pose, 'drive')) < 0.02;
      if (a.speedMps < 3 || !isOnStreet(a) || !isOnStreet(b)) continue;
      // Against a one-way street, the lawful way between the two is round the block.
      const way = helsinki.route(a, b, 'drive');
      expect(Math.max(...way.map((point) => distanceM(point, a)))).toBeLessThan(10);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(200);
});

describe('the place', () => {
  const walk = inTown({ route: across });

  test('may be a name, which the scenario keeps beside its position', () => {
    const { steering } = walk.goTo('phone', 5000, 'Senaatintori').setup.scenario;
    const { lat, lon } = helsinki.find('Senaatintori');
    const position = { lat: expect.closeTo(lat, 6), lon: expect.closeTo(lon, 6) };
    expect(steering[0].inputs).toEqual([{ atS: 5, goTo: { id: 'Senaatintori', ...position } }]);
  });

  test.each([
    ['Nowhere Square', /Nowhere Square/],
    [{ lat: 91, lon: 0 }, /is not a place/],
    [undefined, /is not a place/],
    [{ ...CENTRE, mode: 'skate' }, /Check "mode"/],
    [{ ...CENTRE, mode: 'boat' }, /goTo at 00:05: No ferry line/],
    [{ lat: 10, lon: 10 }, /Device "phone": goTo at 00:05: No street .* outside the world/],
  ])('%j is refused', (to, message) => {
    expect(() => walk.goTo('phone', 5000, to)).toThrow(message);
  });

  test('is reached in a straight line where there is no world', () => {
    const run = simulate({ route: [CENTRE] }).goTo('phone', 0, moveBy(CENTRE, 140, 0));
    expect(run.durationMs).toBeGreaterThan(100_000);
    expect(run.durationMs).toBeLessThan(105_000);
  });
});
