import { moveBy } from '@wayfield/trace-format';
import { describe, expect, test } from 'vitest';
import { eventsOf, fixErrors, helsinki, mean, median, only } from '../test-support/runs.ts';
import { vectorErrorsDb } from '../test-support/vectors.ts';

const HERE = { lat: 48, lon: 11 };
const east = (metres) => moveBy(HERE, metres, 0);
const router = (digit, place, rest = {}) => ({
  kind: 'wifi',
  bssid: `02:00:00:00:00:0${digit}`,
  ssid: 'Office',
  ...place,
  ...rest,
});
const mast = (cellId, place, rest = {}) => ({
  kind: 'cell',
  radio: 'lte',
  mcc: '001',
  mnc: '01',
  area: 1,
  cellId,
  ...place,
  ...rest,
});
const standing = (place, rest = {}) => ({ route: [{ ...place, dwellS: 300 }], ...rest });
const changes = (values) => values.filter((value, index) => value !== values[index - 1]);
const levelsDbm = (events) =>
  only(events, 'wifi').flatMap(({ accessPoints }) => accessPoints.map(({ rssiDbm }) => rssiDbm));

test('path loss matches the 3GPP and ITU values', () => {
  expect(Math.max(...vectorErrorsDb())).toBeLessThan(0.01);
});

describe('WiFi', () => {
  const heardAt = (place, transmitter, rest) =>
    levelsDbm(eventsOf(standing(place), { transmitters: [transmitter], ...rest }));

  test('is weaker farther away and in a higher band', () => {
    const near = mean(heardAt(east(5), router(1, HERE)));
    expect(mean(heardAt(east(50), router(1, HERE)))).toBeLessThan(near - 15);
    expect(mean(heardAt(east(5), router(1, HERE, { frequencyMhz: 5180 })))).toBeCloseTo(
      near - 6.5,
      0,
    );
  });

  test('fades and misses beacons, around a level that belongs to the place', () => {
    const [first, second] = [1, 2].map((seed) => heardAt(east(150), router(1, HERE), { seed }));
    expect(first).not.toEqual(second);
    expect(first.length).toBeLessThan(61);
    expect(Math.abs(mean(first) - mean(second))).toBeLessThan(1.5);
  });

  test('loses most to floors, then to walls', () => {
    const inside = { lat: 60.1682, lon: 24.9422 };
    const own = router(1, moveBy(inside, 4, 0));
    const transmittersOff = helsinki.data.transmitters.flatMap(({ bssid }) => bssid ?? []);
    const on = (level, world) =>
      mean(heardAt({ ...inside, level }, own, { world, transmittersOff, signal: 'perfect' }));
    expect(on(1, helsinki)).toBeLessThan(on(0, helsinki) - 8);
    expect(on(0, helsinki)).toBeLessThan(on(0, undefined) + 8);
  });

  test('is throttled to four scans in two minutes', () => {
    const scans = only(eventsOf(standing(HERE, { wifiThrottling: true })), 'wifi');
    expect(scans.slice(0, 5).map(({ timeMs }) => timeMs / 1000)).toEqual([0, 5, 10, 15, 120]);
  });

  test('roams between the routers of a known network, and to no other', () => {
    const transmitters = [
      router(1, HERE),
      router(2, east(70), { ssid: 'Cafe' }),
      router(3, east(140)),
    ];
    const device = { route: [HERE, east(140)], knownNetworks: ['Office'] };
    const joined = only(eventsOf(device, { transmitters }), 'wifi').flatMap(
      ({ accessPoints }) => accessPoints.find((each) => each.joined)?.bssid.at(-1) ?? [],
    );
    expect(changes(joined)).toEqual(['1', '3']);
  });
});

describe('cells', () => {
  const drive = (toM, transmitters, rest) =>
    eventsOf({ mode: 'drive', route: [east(100), east(toM)], ...rest }, { transmitters });
  const serving = (events) => only(events, 'cell').map(({ cells }) => cells[0]?.cellId);

  test('hand over without flapping, though fading swaps their order', () => {
    const events = eventsOf(standing(east(400)), {
      transmitters: [mast(1, HERE), mast(2, HERE)],
    });
    const strongest = only(events, 'cell').map(
      ({ cells }) => cells.toSorted((a, b) => b.signalDbm - a.signalDbm)[0].cellId,
    );
    expect(changes(serving(events)).length).toBeLessThan(changes(strongest).length / 5);
    const passing = serving(drive(1400, [mast(1, HERE), mast(2, east(1500))]));
    expect([passing[0], passing.at(-1)]).toEqual([1, 2]);
  });

  test('send forwards, not backwards', () => {
    const levelDbm = (azimuthDeg) =>
      only(drive(120, [mast(1, HERE, { azimuthDeg })]), 'cell').at(-1).cells[0].signalDbm;
    expect(levelDbm(90) - levelDbm(270)).toBeGreaterThan(15);
  });

  test("serve only the SIM's network", () => {
    const masts = [mast(1, HERE), mast(2, east(500), { mnc: '02' })];
    expect(changes(serving(drive(300, masts, { cellNetwork: '001-02' })))).toEqual([2]);
  });

  test('give a link that slows and then ends deep underground', () => {
    const route = [0, -8].map((level) => ({ lat: 60.1695, lon: 24.9522, level, dwellS: 10 }));
    const events = eventsOf({ route, followStreets: false }, { world: helsinki });
    const links = only(events, 'link');
    expect(links[0]).toMatchObject({ online: true, via: 'cell' });
    expect(links.at(-1).online).toBe(false);
    expect(only(events, 'cell').at(-1).cells).toEqual([]);
  });
});

test('network fixes in the city are good to some tens of metres', () => {
  const route = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.1688, lon: 24.9452 },
  ];
  const errors = fixErrors(eventsOf({ route }, { world: helsinki }), 'network');
  expect(median(errors.map(({ errorM }) => errorM))).toSatisfy((m) => m > 5 && m < 50);
});

test('with no map, a phone that is online has a cell', () => {
  for (const world of [undefined, helsinki]) {
    const events = eventsOf({ route: [{ ...HERE, dwellS: 3 }], followStreets: false }, { world });
    expect(only(events, 'link')).toMatchObject([{ online: true }]);
    expect(only(events, 'cell').map(({ cells }) => cells.length)).toEqual([1, 1, 1, 1]);
  }
});
