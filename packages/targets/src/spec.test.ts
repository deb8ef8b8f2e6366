import { expect, test } from 'vitest';
import { describeTarget } from './offers.ts';
import { resolveSpec } from './spec.ts';

test('all after the first colon is the address', () => {
  expect(
    resolveSpec(' courier=Chromium+Headless:http://localhost:3000/?a=b+c ').spec,
  ).toMatchObject({
    device: 'courier',
    kind: 'chromium',
    options: new Map([['headless', '']]),
    address: 'http://localhost:3000/?a=b+c',
  });
});

test('link events are carried only when asked for', () => {
  expect(describeTarget('chromium').capabilities.carries).not.toContain('link');
  expect(describeTarget('chromium+link').capabilities.carries).toContain('link');
});

test.for([
  ['', 'is not a target'],
  ['http://localhost:3000', 'put chromium: before its URL'],
  ['crome', 'Choose from'],
  ['chromium+hedless', 'has no option "+hedless". Choose from +headless'],
  ['chromium+headless=yes:3000', 'takes no value'],
  ['firefox+headless', 'like firefox+headless:http://localhost:3000'],
  ['chromium+attach+phone', 'cannot apply'],
  ['chromium:./missing.html', 'is not a URL'],
  ['nmea+wait', 'Write +wait=SECONDS'],
  ['nmea+wait=-1', 'is not a time to wait'],
  ['nmea:70000', 'is not a port'],
])('%j is refused with a remedy', ([spec, message]) => {
  expect(() => resolveSpec(spec)).toThrow(message);
});
