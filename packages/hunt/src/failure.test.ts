import { expect, test } from 'vitest';
import { failureOf } from './failure.ts';

const OUTPUTS = {
  'Error: too far: 312 m': `file:///app/rules.js:9
  if (bad) throw new Error(complaint);
                 ^
Error: too far: 312 m
    at check (file:///app/rules.js:9:18)`,
  'Error: expect(locator).toHaveText(expected) failed': `Running 1 test using 1 worker
  ✘  1 arrive.spec.ts:5:1 › shows no error (1.2s)
    Error: expect(locator).toHaveText(expected) failed
        at /app/arrive.spec.ts:9:44
  1 failed`,
  'E       assert 2 == 1': `=== FAILURES ===
>       assert arrivals == 1
E       assert 2 == 1
test_walk.py:12: AssertionError`,
  'walk_test.go:31: got 2 arrivals': `--- FAIL: TestWalk (0.02s)
    walk_test.go:31: got 2 arrivals
FAIL`,
  'java.lang.AssertionError: expected:<1> but was:<2>': `There was 1 failure:
java.lang.AssertionError: expected:<1> but was:<2>
	at WalkTest.arrives(WalkTest.java:20)`,
  'the courier is lost': 'starting\nthe courier is lost\n',
  'Ended with 3': '',
};

test.each(Object.entries(OUTPUTS))('picks out "%s"', (message, output) => {
  expect(failureOf(output, 'Ended with 3').message).toBe(message);
});

test('failures are alike whatever their numbers, unless their words or places differ', () => {
  const signature = (text, line) => failureOf(`Error: ${text}\n at a.js:${line}:1`, '').signature;
  expect(signature('off by -3.5 m in 9f86d081ab', 7)).toBe(
    signature('off by 20 m in 60303ae22b', 7),
  );
  expect(signature('off by 20 m', 7)).not.toBe(signature('late by 20 s', 7));
  expect(signature('off by 20 m', 7)).not.toBe(signature('off by 20 m', 8));
});
