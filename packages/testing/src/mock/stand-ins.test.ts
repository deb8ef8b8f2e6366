import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openSession } from '../session/open-session.ts';
import { depotWalk } from '../test-support/depot-walk.ts';
import * as Location from './expo-location.ts';
import * as TaskManager from './expo-task-manager.ts';
import { mockLocation } from './index.ts';
import Geolocation from './react-native-geolocation.ts';

const secondOf = ({ timestamp }) => (timestamp - Date.parse('2026-06-01T09:00:00Z')) / 1000;

const ACCESS_POINTS = [1, 2, 3].map((at) => ({
  kind: 'wifi',
  bssid: `02:00:00:00:00:0${at}`,
  ssid: 'depot',
  lat: 10,
  lon: 20 + at / 1e4,
}));

async function mocked(faults = [], options = {}, more = {}) {
  const session = await openSession(depotWalk({ faults, ...more }));
  onTestFinished(mockLocation(session, options));
  onTestFinished(() => session.close());
  return session;
}

test('with no session, the remedy is named', async () => {
  await expect(Location.getCurrentPositionAsync()).rejects.toThrow('Call mockLocation(session)');
});

test.each([
  ['android', 0, {}],
  ['ios', -1, { altitudeAccuracy: -1 }],
])('%s says %i for what it does not know', async (platform, unknown, more) => {
  await mocked([{ kind: 'missing' }], { platform });
  const known = { latitude: 10, longitude: 20, accuracy: 1 };
  const coords = { ...known, altitude: 0, heading: unknown, speed: unknown, ...more };
  expect((await new Promise(Geolocation.getCurrentPosition)).coords).toEqual(coords);
  expect((await Location.getCurrentPositionAsync()).coords).toEqual({
    ...coords,
    altitudeAccuracy: unknown,
  });
});

test("the device's platform is followed, unless the test names another", async () => {
  const devices = [{ ...depotWalk().devices[0], platform: 'ios' }];
  const session = await openSession(depotWalk({ devices }));
  onTestFinished(() => session.close());
  for (const platform of [undefined, 'android']) {
    const undo = mockLocation(session, { platform });
    expect(await Location.getForegroundPermissionsAsync()).toHaveProperty(platform ?? 'ios');
    undo();
  }
});

test('a request that spares the battery gets the position of WiFi and cells', async () => {
  const session = await openSession('examples/helsinki-walk.scenario.json', {
    signal: 'realistic',
  });
  onTestFinished(mockLocation(session));
  onTestFinished(() => session.close());
  await session.playFor(30);
  const network = session.events.findLast(({ provider }) => provider === 'network');
  const at = async (accuracy) =>
    (await Location.getCurrentPositionAsync({ accuracy })).coords.latitude;
  expect(network.lat).not.toBe(session.fix.lat);
  expect(await at(Location.Accuracy.Balanced)).toBe(network.lat);
  expect(await at(Location.Accuracy.High)).toBe(session.fix.lat);
});

describe('Expo', () => {
  test.each([
    ['android', { accuracy: Location.Accuracy.BestForNavigation }, 40],
    ['android', { timeInterval: 10_000, distanceInterval: 0 }, 4],
    ['android', { accuracy: Location.Accuracy.Highest }, 3],
    ['android', {}, 1],
    ['ios', { timeInterval: 10_000 }, 40],
    ['ios', { distanceInterval: 20 }, 3],
  ])('a watch on %s with %j gets %i of 40 fixes', async (platform, options, count) => {
    const session = await mocked([], { platform });
    const callback = vi.fn();
    const subscription = await Location.watchPositionAsync(options, callback);
    await session.playFor(39);
    subscription.remove();
    await session.playFor(20);
    expect(callback).toHaveBeenCalledTimes(count);
  });

  test.each([
    ['allow', { status: 'granted', android: { accuracy: 'fine' } }],
    ['approximate', { status: 'granted', android: { accuracy: 'coarse' } }],
    ['deny', { status: 'denied', canAskAgain: false }],
    ['dismiss', { status: 'denied', canAskAgain: true }],
  ])('a request for permission waits for the answer %s', async (answer, response) => {
    const session = await mocked([{ kind: 'permission-prompt', forS: 5, answer }]);
    expect(await Location.getForegroundPermissionsAsync()).toMatchObject({
      status: 'undetermined',
    });
    await expect(Location.getCurrentPositionAsync()).rejects.toMatchObject({
      code: 'ERR_LOCATION_UNAUTHORIZED',
    });
    const asked = Location.requestForegroundPermissionsAsync();
    await session.playFor(5);
    expect(await asked).toMatchObject(response);
  });

  test('in an outage there is only the last known position', async () => {
    const session = await mocked([{ kind: 'outage', fromS: 5 }]);
    await session.playFor(10);
    await expect(Location.getCurrentPositionAsync()).rejects.toThrow('is unavailable');
    expect(secondOf(await Location.getLastKnownPositionAsync())).toBe(4);
    expect(await Location.getLastKnownPositionAsync({ maxAge: 5000 })).toBeNull();
  });

  test('geofencing tells how things stand, and then each crossing', async () => {
    const session = await mocked();
    const story = [];
    TaskManager.defineTask('fence', ({ data }) =>
      story.push([data.eventType, data.region.identifier]),
    );
    const depot = { identifier: 'depot', latitude: 10.0005, longitude: 20, radius: 20 };
    await Location.startGeofencingAsync('fence', [
      depot,
      { ...depot, identifier: 'in', notifyOnExit: false },
    ]);
    await session.play();
    const { Enter, Exit } = Location.GeofencingEventType;
    expect(story).toEqual([
      [Exit, 'depot'],
      [Enter, 'depot'],
      [Enter, 'in'],
      [Exit, 'depot'],
    ]);
    await Location.stopGeofencingAsync('fence');
    expect(await Location.hasStartedGeofencingAsync('fence')).toBe(false);
  });

  test('in the background a watch rests, and a task gets deferred batches', async () => {
    const session = await mocked([{ kind: 'background', fromS: 2, forS: 7 }]);
    const [watched, batches] = [[], []];
    const options = {
      accuracy: Location.Accuracy.BestForNavigation,
      deferredUpdatesInterval: 3000,
    };
    TaskManager.defineTask('track', ({ data }) => batches.push(data.locations.map(secondOf)));
    await Location.startLocationUpdatesAsync('track', options);
    await Location.watchPositionAsync(options, (location) => watched.push(secondOf(location)));
    await session.playFor(10);
    expect(watched).toEqual([0, 1, 9, 10]);
    expect(batches).toEqual([[0], [1], [2, 3, 4], [5, 6, 7], [8, 9], [10]]);
  });

  test('on a locked phone a task goes on, and Android starts no service', async () => {
    const session = await mocked([{ kind: 'locked', fromS: 2, freezeAfterS: 1 }]);
    const seconds = [];
    TaskManager.defineTask('track', ({ data }) => seconds.push(...data.locations.map(secondOf)));
    const options = { accuracy: Location.Accuracy.BestForNavigation, foregroundService: {} };
    await Location.startLocationUpdatesAsync('track', options);
    await session.playFor(5);
    expect(seconds).toEqual([0, 1, 2, 3, 4, 5]);
    await expect(Location.startLocationUpdatesAsync('track', options)).rejects.toMatchObject({
      code: 'ERR_FOREGROUND_SERVICE_START_NOT_ALLOWED',
    });
  });

  test('on iOS a watch ignores a lost signal and ends at an error; a task hears both', async () => {
    const faults = [
      { kind: 'outage', fromS: 1, forS: 1 },
      { kind: 'location-off', fromS: 3, forS: 1 },
    ];
    const session = await mocked(faults, { platform: 'ios' });
    const [watched, tasked] = [[], []];
    TaskManager.defineTask('track', ({ data, error }) =>
      tasked.push(data ? secondOf(data.locations[0]) : `error ${error.code}`),
    );
    await Location.startLocationUpdatesAsync('track');
    await Location.watchPositionAsync(
      {},
      (location) => watched.push(secondOf(location)),
      () => watched.push('error'),
    );
    await session.playFor(4);
    expect(watched).toEqual([0, 2, 'error']);
    expect(tasked).toEqual([0, 'error 0', 2, 'error 1', 4]);
  });

  test('Android gives up on one position after 30 s', async () => {
    const session = await mocked([{ kind: 'silence' }]);
    const onError = vi.fn();
    Location.getCurrentPositionAsync().catch(onError);
    await session.playFor(29);
    expect(onError).not.toHaveBeenCalled();
    await session.playFor(1);
    expect(onError.mock.calls).toMatchObject([[{ code: 'ERR_CURRENT_LOCATION_IS_UNAVAILABLE' }]]);
  });

  test('background work needs its own permission', async () => {
    await mocked([], { allowsBackground: false });
    expect(await Location.requestBackgroundPermissionsAsync()).toMatchObject({ granted: false });
    await expect(Location.startLocationUpdatesAsync('track')).rejects.toThrow('background');
    await expect(Location.hasStartedGeofencingAsync('fence')).rejects.toThrow('background');
  });
});

describe('React Native', () => {
  test('a watch filters by 100 m unless told otherwise, and outlasts a refusal', async () => {
    const session = await mocked([{ kind: 'permission-revoked', fromS: 3, forS: 2 }]);
    const watch = (options) => {
      const story = [];
      Geolocation.watchPosition(
        (position) => story.push(secondOf(position)),
        ({ code }) => story.push(`error ${code}`),
        options,
      );
      return story;
    };
    const stories = [{}, { distanceFilter: 0 }, { distanceFilter: 0, interval: 2000 }].map(watch);
    await session.playFor(6);
    Geolocation.stopObserving();
    await session.playFor(6);
    expect(stories).toEqual([
      [0, 'error 1'],
      [0, 1, 2, 'error 1', 5, 6],
      // Only Play services reads the interval.
      [0, 1, 2, 'error 1', 5, 6],
    ]);
  });

  test.each([
    [{ kind: 'outage' }, true, 'auto', ['error 3'], []],
    [{ kind: 'outage', provider: 'gnss' }, true, 'auto', ['error 3'], []],
    [{ kind: 'outage', provider: 'gnss' }, false, 'auto', [0], [0, 1, 2]],
    [{ kind: 'outage', provider: 'gnss' }, true, 'playServices', [0], [0, 2]],
    [{ kind: 'approximate' }, true, 'auto', ['error 2'], ['error 2']],
    [{ kind: 'approximate' }, false, 'auto', [0], [0]],
  ])(
    'Android under %j, precise: %s, through %s',
    async (fault, enableHighAccuracy, locationProvider, ...wanted) => {
      const session = await mocked([fault], {}, { transmitters: ACCESS_POINTS });
      Geolocation.setRNConfiguration({ locationProvider });
      onTestFinished(() => Geolocation.setRNConfiguration({}));
      const stories = ['getCurrentPosition', 'watchPosition'].map((method) => {
        const story = [];
        Geolocation[method](
          (position) => story.push(secondOf(position)),
          ({ code }) => story.push(`error ${code}`),
          { enableHighAccuracy, timeout: 2000, distanceFilter: 0, interval: 2000 },
        );
        return story;
      });
      await session.playFor(2);
      expect(stories).toEqual(wanted);
    },
  );

  test('Android answers from its cache by default, and otherwise times out in a silence', async () => {
    const session = await mocked([{ kind: 'silence', fromS: 5 }]);
    await session.playFor(10);
    expect(secondOf(await new Promise(Geolocation.getCurrentPosition))).toBe(4);
    const onError = vi.fn();
    Geolocation.getCurrentPosition(() => {}, onError, { maximumAge: 0, timeout: 3000 });
    await session.playFor(3);
    expect(onError).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ code: 3, TIMEOUT: 3 }),
    );
  });
});
