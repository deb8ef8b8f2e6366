import { readFileSync } from 'node:fs';
import { parseScenario } from '@wayfield/sim';
import { expect, test } from 'vitest';
import type { FieldGrid } from '../model/field.ts';
import { Engine } from './engine.ts';
import type { Preview } from './preview.ts';

const BOUNDS = { west: 24.944, south: 60.167, east: 24.946, north: 60.168 };
const route = [
  { lat: 60.1695, lon: 24.9477 },
  { lat: 60.171, lon: 24.9475, level: -1 },
];
const scenario = parseScenario({
  format: 'wayfield-scenario',
  version: 1,
  devices: [{ id: 'phone', route }],
});
const engine = new Engine();
engine.open(
  { world: readFileSync('public/worlds/helsinki.world.json'), named: {} },
  { sameWorld: false },
);

test('a field comes coarse first, and a newer one ends it', async () => {
  const [stale, fresh]: FieldGrid[][] = [[], []];
  let next: Promise<void> | undefined;
  await engine.field(scenario, { kind: 'wifi' }, BOUNDS, (grid) => {
    stale.push(grid);
    next = engine.field(
      scenario,
      { kind: 'cell' },
      BOUNDS,
      (each) => fresh.push(each) > 1 && engine.cancel(),
    );
  });
  await next;
  expect(stale).toHaveLength(1);
  expect(fresh.map(({ kind }) => kind)).toEqual(['cell', 'cell']);
  expect(fresh[1].values.length).toBeGreaterThan(4 * fresh[0].values.length);
});

test('a walk into a tunnel has marks for its outage and its handovers', async () => {
  let preview: Preview | undefined;
  await engine.preview({ scenario, device: 'phone' }, (latest) => (preview = latest));
  const { complete, marks, durationMs } = preview!;
  expect(complete).toBe(true);
  expect(marks).toContainEqual(expect.objectContaining({ kind: 'outage', endMs: durationMs }));
  expect(marks).toContainEqual(expect.objectContaining({ kind: 'handover' }));
});

test('a waypoint with no street near it gives straight legs and the reason', async () => {
  const [plan] = await engine.plan([
    { ...scenario.devices[0], route: [route[0], { lat: 60.1, lon: 24.9 }] },
  ]);
  expect(plan).toMatchObject({
    legs: [[route[0], { lat: 60.1 }]],
    problem: expect.stringMatching(/street/),
  });
});
