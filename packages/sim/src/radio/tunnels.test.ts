import { distanceM } from '@wayfield/trace-format';
import { FileWorld } from '@wayfield/world';
import { describe, expect, test } from 'vitest';
import { rectangle, smallTown } from '../../../world/src/test-support/maps.ts';
import { eventsOf, only } from '../test-support/runs.ts';
import { locateByScans } from './locate.ts';

const BELOW = { tunnel: 'yes', layer: '-1' };

describe('a road tunnel with a pavement beside it, and a passage farther off', async () => {
  const map = smallTown();
  const northward = (eastM) => [-150, 150].map((northM) => [eastM, northM]);
  map.way(northward(0), { highway: 'primary', ...BELOW });
  map.way(northward(6), { highway: 'footway', name: 'Pavement', ...BELOW });
  map.way(northward(25), { highway: 'footway', name: 'Passage', ...BELOW });
  map.way(rectangle(200, 200, 20), { building: 'yes' });
  const world = new FileWorld((await map.build()).data);
  const heardAlong = (eastM, transmitters = []) => {
    const route = [-100, 100].map((northM) => map.at(eastM, northM, -1));
    const events = eventsOf({ followStreets: false, speedMps: 10, route }, { world, transmitters });
    return new Set(
      only(events, 'wifi').flatMap((scan) => scan.accessPoints.map(({ ssid }) => ssid)),
    );
  };

  test('has no invented WiFi, and none is heard in it', () => {
    expect(world.data.transmitters.map(({ ssid }) => ssid)).not.toContain('Pavement WiFi');
    expect(heardAlong(25)).toContain('Passage WiFi');
    expect(heardAlong(0)).toEqual(new Set());
  });

  test("lets a scenario's own access point be heard", () => {
    const { lat, lon } = map.at(0, 0);
    const own = { kind: 'wifi', bssid: '02:00:00:00:00:01', ssid: 'Own', lat, lon, heightM: -1 };
    expect(heardAlong(0, [own])).toEqual(new Set(['Own']));
  });
});

test('a fix from cells claims the way to the next site, and more if one site is all it hears', () => {
  const cells = [0, 0.007].map((lat, cellId) => {
    return { kind: 'cell', radio: 'lte', mcc: '001', mnc: '01', area: 1, cellId, lat, lon: 0 };
  });
  const claimM = (known, heard) =>
    locateByScans(known, { accessPoints: [], cells: heard }).accuracyM;
  const apartM = distanceM(...cells);
  expect(claimM(cells, cells) / apartM).toBeCloseTo(1.03, 2);
  expect(claimM(cells, [cells[0]])).toBeCloseTo(2 * apartM);
  expect(claimM([cells[0]], [cells[0]])).toBe(2000);
});
