import { expect, test } from 'vitest';
import { eventsOf } from '../test-support/runs.ts';

const route = [{ lat: 10, lon: 20, dwellS: 6 }];
const devices = [
  { id: 'phone', route, emit: { wifi: 1 } },
  { id: 'van', route: [{ ...route[0], lat: 10.00002 }], hotspot: { ssid: 'Van' } },
];

test.each([
  ['airplane', {}, '++--+++', '++--+++'],
  ['airplane', { area: { lat: 0, lon: 0, radiusM: 9 } }, '+++++++', '+++++++'],
  ['wifi-off', {}, '+++++++', '++--+++'],
  ['location-off', {}, '+++++++', '+++++++'],
])('others hear only the radios that %s %j leaves on', (kind, scope, beacon, hotspot) => {
  const faults = [{ kind, device: 'van', fromS: 2, forS: 2, ...scope }];
  const events = eventsOf({}, { devices, faults, signal: 'perfect' });
  const heard = (type, list) =>
    events
      .filter((event) => event.device === 'phone' && event.type === type)
      .map((event) => (event[list].length > 0 ? '+' : '-'))
      .join('');
  expect([heard('ble', 'beacons'), heard('wifi', 'accessPoints')]).toEqual([beacon, hotspot]);
});
