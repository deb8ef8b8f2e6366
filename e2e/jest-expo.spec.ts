import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, shortWalk, test } from './support/command.ts';
import { install, packed } from './support/install.ts';

const PROJECT = [
  'expo@58',
  'expo-location@58',
  'expo-task-manager@58',
  'jest-expo@58',
  'jest@29',
  'react@19',
  'react-native@0.88',
  '@react-native/jest-preset@0.88',
  '@react-native-community/geolocation@3.4',
  '@testing-library/react-native@14',
  'test-renderer@1',
];

/** It adds up in an effect, so it is right only if React draws after each fix. The walk is due north. */
const ODOMETER = `
  import * as Location from 'expo-location';
  import { useEffect, useRef, useState } from 'react';
  import { AppState, Text } from 'react-native';
  export const states = [];
  AppState.addEventListener('change', (state) => states.push(state));
  export function Odometer() {
    const [latitude, setLatitude] = useState();
    const [metres, setMetres] = useState(0);
    const [[fixes, ticks], setCounts] = useState([0, 0]);
    const [state, setState] = useState(AppState.currentState);
    const [start, setStart] = useState();
    const last = useRef();
    useEffect(() => {
      const listening = AppState.addEventListener('change', setState);
      // A real interval would be no business of the session's.
      const timer = setTimeout.clock && setInterval(() => setCounts(([fixes, ticks]) => [fixes, ticks + 1]), 1000);
      const watch = Location.requestForegroundPermissionsAsync().then(() => {
        Location.getCurrentPositionAsync().then(({ coords }) => setStart(coords.latitude));
        const options = { accuracy: Location.Accuracy.BestForNavigation };
        return Location.watchPositionAsync(options, ({ coords }) => setLatitude(coords.latitude));
      });
      return () => void (listening.remove(), clearInterval(timer), watch.then(({ remove }) => remove()));
    }, []);
    useEffect(() => {
      if (latitude === undefined) return;
      const stepM = (latitude - (last.current ?? latitude)) * 110_608;
      last.current = latitude;
      setMetres((sum) => sum + stepM);
      setCounts(([fixes, ticks]) => [fixes + 1, ticks]);
    }, [latitude]);
    return [\`\${Math.round(metres)} m\`, \`\${fixes} fixes\`, \`\${ticks} ticks\`, \`from \${start}\`, state].map(
      (text, key) => <Text key={key}>{text}</Text>,
    );
  }`;

const MORE = `
  const { act } = require('@testing-library/react-native');
  const { states } = require('./Odometer');
  const Location = require('expo-location');
  afterEach(() => jest.useRealTimers());
  test.each([
    ['real', 'alone'], ['fake', 'alone'], ['real', 'in act'], ['fake', 'in act'],
  ])('each fix is drawn on %s timers, played %s', async (timers, how) => {
    const session = await openSession('walk.scenario.json');
    if (timers === 'fake') jest.useFakeTimers();
    const undo = mockLocation(session);
    await render(<Odometer />);
    await (how === 'alone' ? session.playFor(20) : act(() => session.playFor(20)));
    for (const text of ['21 fixes', 'from 10', ...(timers === 'fake' ? ['20 ticks'] : [])]) {
      expect(screen.getByText(text)).toBeTruthy();
    }
    undo();
  }, 30_000);
  test('it is an iPhone, which is locked and unlocked', async () => {
    const session = await openSession('locked.scenario.json');
    const undo = mockLocation(session);
    expect(await Location.getForegroundPermissionsAsync()).toHaveProperty('ios');
    await render(<Odometer />);
    await screen.findByText('from 10');
    await session.playFor(6);
    expect(screen.getByText('background')).toBeTruthy();
    await session.playFor(6);
    expect(states).toEqual(['inactive', 'background', 'active']);
    undo();
  }, 30_000);`;

test('a jest-expo project passes with no warning', { tag: '@slow' }, async ({ terminal }) => {
  test.setTimeout(600_000);
  terminal.write('package.json', { private: true, jest: { preset: 'jest-expo' } });
  await install(terminal, '--ignore-scripts', await packed(terminal), ...PROJECT);

  const manual = readFileSync(join(ROOT, 'docs/unit-tests.md'), 'utf8');
  const [, mocks, example] = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  terminal.write('Odometer.js', ODOMETER);
  terminal.write('Odometer.test.js', mocks + example + MORE);
  terminal.write('walk.scenario.json', shortWalk());
  const faults = [{ kind: 'locked', fromS: 5, forS: 5 }];
  terminal.write('locked.scenario.json', shortWalk({ faults }));

  const { code, stdout, stderr } = await terminal.spawn('npx', ['jest', '--runInBand']).ended;
  expect(code, stdout + stderr).toBe(0);
  expect(stderr).toContain('6 passed');
  expect(stdout + stderr).not.toMatch(/console\.|warn/i);
});
