import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matched } from './matching.ts';

const match = (before: string, after: string, isChanged = false) =>
  matched([...before], [...after], [String], () => isChanged)
    .map((source) => source ?? '-')
    .join('');

test.each([
  ['a round trip loses its start', 'abcba', 'bcba', false, '1234'],
  ['twins are in doubt once one is gone', 'xaya', 'az', false, '--'],
  ['one is changed where it stands', 'abc', 'aXc', true, '012'],
  ['one is replaced', 'abc', 'aXc', false, '0-2'],
  ['one is changed and another removed', 'abcd', 'bXd', true, '123'],
  ['two become one', 'abcd', 'aXd', true, '0-3'],
])('%s', (_, before, after, isChanged, sources) => {
  expect(match(before, after, isChanged)).toBe(sources);
});

test('no item is found twice, nor as another, and each without a twin is found', () => {
  const list = fc.array(fc.integer({ min: 0, max: 9 }));
  const property = fc.property(list, list, fc.boolean(), (before, after, isChanged) => {
    const sources = matched(before, after, [String], () => isChanged);
    const found = sources.filter((source) => source !== undefined);
    expect(new Set(found).size).toBe(found.length);
    after.forEach((item, index) => {
      const isLone = [before, after].every((all) => all.filter((n) => n === item).length === 1);
      if (isLone || (!isChanged && sources[index] !== undefined))
        expect(before[sources[index]]).toBe(item);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
