import { InputError } from '@wayfield/trace-format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScenario, readScenario } from './parse.ts';

const phone = { id: 'phone', route: [{ lat: 60, lon: 25 }] };
const small = { format: 'wayfield-scenario', version: 1, devices: [phone] };
const withDevice = (device) => ({ devices: [{ ...phone, ...device }] });

test('all but the devices has a default', () => {
  expect(parseScenario(small)).toMatchObject({
    seed: 1,
    signal: 'realistic',
    devices: [{ mode: 'walk', followStreets: true, receiver: 'phone' }],
  });
});

test.each([
  [{ format: 'geojson' }, 'This is not a scenario'],
  [{ version: 2 }, 'Scenario version 2 is too new'],
  [{ devices: [] }, 'The scenario has no devices'],
  [{ devices: [phone, phone] }, 'have the id "phone"'],
  [withDevice({ mode: 'swim' }), 'devices[0].mode is "swim"'],
  [withDevice({ route: [{ lat: 95, lon: 25 }] }), 'devices[0].route[0].lat is 95'],
  [withDevice({ route: [{ lat: 60, lng: 25 }] }), 'devices[0].route[0] has no field "lng"'],
  [withDevice({ track: 'a.gpx' }), 'has both "route" and "track"'],
  [{ geofences: [{ id: 'a', lat: 60, lon: 25 }] }, 'neither a circle nor a polygon'],
])('names what is wrong with %j', (change, message) => {
  expect(() => parseScenario({ ...small, ...change })).toThrow(message);
});

test('broken JSON is placed by its line', () => {
  expect(() => readScenario('{\n"seed": 1\n"world": "a"}')).toThrow(/on line 3/);
});

test('damage anywhere gives a scenario or one line, never a crash', () => {
  const text = JSON.stringify(small, undefined, 1);
  const outcomeOf = (damaged) => {
    try {
      return readScenario(damaged).format;
    } catch (error) {
      return error instanceof InputError && !error.message.includes('\n') ? 'one line' : error;
    }
  };
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(8), fc.string(), (at, cut, insert) => {
      const damaged = text.slice(0, at) + insert + text.slice(at + cut);
      expect(outcomeOf(damaged)).toBeOneOf(['wayfield-scenario', 'one line']);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const startOf = (start) =>
  parseScenario({
    format: 'wayfield-scenario',
    version: 1,
    start,
    devices: [{ id: 'a', route: [{ lat: 1, lon: 2 }] }],
  }).start;

test.each([
  ['2025-05-14 08:00:00Z', '2025-05-14T08:00:00Z'],
  ['2025-05-14T08:00', '2025-05-14T08:00:00Z'],
  ['2025-05-14t08:00:00z', '2025-05-14T08:00:00Z'],
  ['2025-05-14 08:00:00.123456 UTC', '2025-05-14T08:00:00.123Z'],
  ['2025-05-14 10:00:00+02', '2025-05-14T10:00:00+02:00'],
  ['2025-05-14T03:00:00-0500', '2025-05-14T03:00:00-05:00'],
  ['20250514T080000Z', '2025-05-14T08:00:00Z'],
  ['Wed, 14 May 2025 08:00:00 GMT', '2025-05-14T08:00:00Z'],
  ['2025-05-14', '2025-05-14T00:00:00Z'],
  [1_747_209_600_000, '2025-05-14T08:00:00Z'],
])('a start of %j is %s', (start, iso) => expect(startOf(start)).toBe(iso));

test.each(['08:00', '03/04/2025 08:00', '2025-02-30T08:00:00Z', 'soon', '', 5])(
  'a start of %j is refused',
  (start) => expect(() => startOf(start)).toThrow('no date, or an ambiguous one'),
);
