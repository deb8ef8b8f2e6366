import { bearingDeg, distanceM, moveBy, wrap180 } from '@wayfield/trace-format';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { helsinki, simulate } from '../test-support/runs.ts';
import { HANDLING } from './modes.ts';

const CENTRE = { lat: 60.1695, lon: 24.9452 };
const metres = fc.integer({ min: -350, max: 350 });
const place = fc.tuple(metres, metres).map(([eastM, northM]) => moveBy(CENTRE, eastM, northM));
const inTown = (device, rest) => simulate(device, { world: helsinki, signal: 'perfect', ...rest });
const across = [moveBy(CENTRE, -300, -200), moveBy(CENTRE, 300, 250)];

test.each(['walk', 'bike', 'drive'])('sent on by %s, nothing jumps and it arrives', (mode) => {
  const { brakingMps2, accelerationMps2 } = HANDLING[mode];
  const orders = fc.array(fc.tuple(fc.nat(40_000), place), { minLength: 1, maxLength: 3 });
  const property = fc.property(orders, (sendings) => {
    let [run, nowMs] = [inTown({ mode, route: across }), 0];
    for (const [afterMs, to] of sendings) {
      run = run.goTo('phone', (nowMs += afterMs), to);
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
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 12) });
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
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 20) });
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
