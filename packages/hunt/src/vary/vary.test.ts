import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isInside, Simulation } from '@wayfield/sim';
import { distanceM, exportTrace, moveAlong } from '@wayfield/trace-format';
import { loadPlayable } from '@wayfield/workspace';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../workspace/src/test-support/files.ts';
import { northWalk, originalOf } from '../test-support/originals.ts';
import { Dice } from './dice.ts';
import { contextDiversity, contextsOf } from './diversity.ts';
import { Palette } from './palette.ts';
import { suiteOf } from './suite.ts';
import { scenarioOf } from './variant.ts';
import { writeSuite } from './write-suite.ts';

const original = originalOf();
const palette = new Palette(original);
const runOf = (variant) => new Simulation(original.setupOf(scenarioOf(original, variant)));

test('context diversity sums the Hamming distances of consecutive samples', () => {
  const samples = (text) => text.split(' ').map((sample) => sample.split(','));
  expect(contextDiversity(samples('20,30,20,10 10,15,30,20 8,35,30,22'))).toBe(7);
  expect(contextDiversity(samples('20,30,35,40 25,33,38,40 25,33,35,40'))).toBe(4);
  expect(contextDiversity([])).toBe(0);
});

test('a context changes with the zone, the fix and the link', () => {
  const diversityWith = (...faults) => {
    const changes = faults.map((kind) => ({ kind, fromS: 10, forS: 5 }));
    const scenario = { ...scenarioOf(original, { changes }), signal: 'perfect' };
    const run = new Simulation(original.setupOf(scenario));
    return contextDiversity(contextsOf(run.events(), 'phone'));
  };
  expect(diversityWith()).toBe(2);
  expect(diversityWith('outage')).toBe(4);
  expect(diversityWith('outage', 'network')).toBe(6);
});

test('any draw makes a valid scenario, however short the run', () => {
  const palettes = [1, 8, 4000].map((dwellS) => {
    const devices = [{ id: 'phone', route: [{ lat: 10.0013, lon: 20, dwellS }] }];
    return new Palette(originalOf(northWalk({ devices })));
  });
  const property = fc.property(fc.integer(), fc.constantFrom(...palettes), (seed, each) => {
    const dice = new Dice(seed, 0);
    const { changes, profile } = each.route(dice, dice.pick(['detour', 'graze']));
    changes.push(each.seed(dice), each.fault(dice, profile));
    changes.push(...each.burst(dice, profile), ...each.providers(dice, profile));
    const motion = each.original.motionIn(scenarioOf(each.original, { changes }));
    expect(motion.durationMs).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([[[]], [['outage', 'network']]])(
  'any two providers are seen in all four states, skipping %j',
  (skip) => {
    const faults = new Palette(original, { skip }).providers(new Dice(1, 0), palette.profile);
    const kinds = [...new Set(faults.map(({ kind }) => kind))];
    const isOff = (kind, second) =>
      faults.some((f) => f.kind === kind && second >= f.fromS && second < f.fromS + f.forS);
    const seconds = Array.from({ length: palette.profile.durationS }, (_, second) => second);
    expect(kinds).toHaveLength(4 - skip.length);
    for (const a of kinds) {
      for (const b of kinds.filter((kind) => kind !== a)) {
        expect(new Set(seconds.map((s) => `${isOff(a, s)} ${isOff(b, s)}`)).size).toBe(4);
      }
    }
  },
);

const square = [0, 90, 180, 270].map((deg) => moveAlong({ lat: 10.0013, lon: 20 }, deg, 90));

test.each([northWalk().geofences[0], { id: 'stop', polygon: square }])(
  'a graze crosses the edge again and again, and ends where the route did',
  (geofence) => {
    const own = new Palette(originalOf(northWalk({ geofences: [geofence] })));
    const { motion, durationS } = own.route(new Dice(3, 0), 'graze').profile;
    const sides = Array.from({ length: durationS }, (_, s) => [
      isInside(geofence, motion.poseAt(s * 1000)),
    ]);
    expect(contextDiversity(sides)).toBeGreaterThanOrEqual(4);
    expect(distanceM(motion.poseAt(motion.durationMs), original.route.at(-1))).toBeLessThan(1);
  },
);

test('a cut keeps faults where they were on the ground', () => {
  const changes = [{ kind: 'outage', fromS: 50, forS: 40 }];
  const [whole, cut] = [runOf({ changes }), runOf({ changes, cut: { headS: 60, tailS: 100 } })];
  expect(cut.setup.scenario.faults).toMatchObject([{ fromS: 0, forS: 30 }]);
  expect(distanceM(cut.poseAt('phone', 30_000), whole.poseAt('phone', 90_000))).toBeLessThan(2);
  expect(Math.abs(whole.durationMs - 160_000 - cut.durationMs)).toBeLessThanOrEqual(3000);
});

test('a suite has every family, repeats from its seed, and names the signal that a test plays', () => {
  const suite = [...suiteOf(palette, 6, 1)];
  expect(
    suite
      .map(({ family }) => family)
      .sort()
      .join(' '),
  ).toBe('burst detour graze mix providers seed');
  for (const { family, scenario } of suite) {
    const { signal } = JSON.parse(palette.original.textOf(scenario, '.'));
    expect(signal).toBe(family === 'seed' ? 'realistic' : 'perfect');
    // What a report draws is what the file plays.
    expect(palette.original.setupOf(scenario).scenario.signal).toBe(signal);
  }
  expect([...suiteOf(palette, 1, 1)]).toEqual([suite[0]]);
  expect([...suiteOf(palette, 1, 2)]).not.toEqual([suite[0]]);
});

test('only the chosen kinds are used, and unknown ones are named', () => {
  const chosen = new Palette(original, { only: ['jump', 'late', 'detour'], skip: ['late'] });
  const kinds = [...suiteOf(chosen, 3, 1)].flatMap(({ changes }) => changes.map((c) => c.kind));
  expect(new Set(kinds)).toEqual(new Set(['jump', 'detour']));
  expect(() => new Palette(original, { skip: ['jumps'] })).toThrow('no change called "jumps"');
  expect(() => new Palette(original, { only: ['transmitter-down'] })).toThrow('Nothing is left');
});

test('variants of a track find it from their own folder, and can bend it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wayfield-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const walk = runOf({ changes: [] });
  const track = join(folder, 'walk.gpx');
  writeFileSync(track, [...exportTrace(walk.header, walk.events(), 'gpx')].join(''));

  const options = { count: 3, seed: 1, output: join(folder, 'a/b'), only: ['jump', 'detour'] };
  const runs = {};
  for await (const { family, file } of writeSuite(track, options)) {
    runs[family] = { run: await loadPlayable(file), text: readFileSync(file, 'utf8') };
  }
  expect(runs.mix.text).toContain('"../../walk.gpx"');
  expect(runs.mix.run.durationMs).toBe(walk.durationMs);
  expect(runs.detour.run.durationMs).toBeGreaterThan(walk.durationMs + 30_000);
});

test('a suite is written again over itself, but never over an edit', async () => {
  const folder = folderWith({ 'walk.csv': 'lat,lon\n60.17,24.94\n60.171,24.94\n' });
  async function vary() {
    const options = { count: 2, seed: 1, output: join(folder, 'variants'), only: ['jump'] };
    const files = [];
    for await (const { file } of writeSuite(join(folder, 'walk.csv'), options)) files.push(file);
    return files;
  }
  const [first, second] = await vary();
  expect(await vary()).toEqual([first, second]);

  rmSync(first);
  writeFileSync(second, 'edited');
  await expect(vary()).rejects.toThrow('exists, and differs');
  expect([existsSync(first), readFileSync(second, 'utf8')]).toEqual([false, 'edited']);
});
