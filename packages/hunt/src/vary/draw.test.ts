import { FAULT_KINDS } from '@wayfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { causeOf, PAGE_ODDS } from '../page/odds.ts';
import { northWalk, originalOf } from '../test-support/originals.ts';
import { Dice } from './dice.ts';
import { Draw } from './draw.ts';
import { scenarioOf } from './variant.ts';

const original = originalOf();
const firstOf = (count, choice, known = {}) => {
  const schedule = new Draw(original, choice, PAGE_ODDS).schedule({
    extras: PAGE_ODDS.extras,
    ...known,
  });
  return Array.from({ length: count }, (_, index) => schedule(new Dice(1, index)));
};
const kindsOf = (variants) => variants.map((changes) => changes.map(({ kind }) => kind).join());

test('a page meets every kind of trouble before any mix', () => {
  const met = new Set(firstOf(PAGE_ODDS.openers.length).flat().map(causeOf));
  const usual = FAULT_KINDS.filter((kind) => PAGE_ODDS.weightOf(kind) > 0);
  const due = [...usual, ...PAGE_ODDS.extras].map((kind) => causeOf({ kind }));
  expect(due.filter((cause) => !met.has(cause))).toEqual([]);
});

test('platforms take turns, and only what is allowed and possible is drawn', () => {
  const choice = { only: ['repeated', 'outage', 'zoom', 'drag'], also: ['shift'] };
  const aimed = [[{ kind: 'jump' }], [{ kind: 'outage' }, { kind: 'repeated' }]];
  expect(kindsOf(firstOf(5, choice, { extras: ['zoom', 'platform'], aimed }))).toEqual([
    'platform,outage',
    'platform,zoom',
    'repeated',
    'platform,shift',
    'outage,repeated',
  ]);
  expect(kindsOf(firstOf(60, { skip: ['errors'] }, { extras: [] })).join()).not.toMatch(
    /platform|drag|errors/,
  );
});

test('a page that asks only once meets each fault as it starts, and the steps later', () => {
  const choice = { only: ['missing', 'twice'] };
  const startsS = (asksOnce) =>
    firstOf(2, choice, { extras: ['twice'], asksOnce }).map(([{ kind, fromS }]) => [
      kind,
      fromS > 0,
    ]);
  expect(Object.fromEntries(startsS(true))).toEqual({ twice: true, missing: false });
  expect(Object.fromEntries(startsS(false))).toEqual({ twice: true, missing: true });
});

test('any variant of a page is a valid scenario, however short the walk', () => {
  const draws = [1, 8, 400].map((dwellS) => {
    const devices = [{ id: 'phone', route: [{ lat: 10.0013, lon: 20, dwellS }] }];
    const short = originalOf(northWalk({ devices }));
    return {
      short,
      schedule: new Draw(short, {}, PAGE_ODDS).schedule({ extras: PAGE_ODDS.extras }),
    };
  });
  const property = fc.property(fc.integer(), fc.nat(60), (seed, index) => {
    for (const { short, schedule } of draws) {
      const changes = schedule(new Dice(seed, index));
      expect(changes).not.toEqual([]);
      expect(short.motionIn(scenarioOf(short, { changes })).durationMs).toBeGreaterThan(0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
