import { distanceM, moveBy } from '@wayfield/trace-format';
import { expect, test } from 'vitest';
import { FileWorld, readWorld } from '../file/file-world.ts';
import { encodeWorld } from '../file/world-file.ts';
import { TestMap } from '../test-support/maps.ts';
import { Gazetteer } from './gazetteer.ts';

const at = (eastM, northM = 0) => moveBy({ lat: 48, lon: 11 }, eastM, northM);
const landmark = (name, kind, place, level = 0) => ({ name, kind, ...place, level });
const street = (id, name, fromM, toM, northM, level = 0) => ({
  id,
  name,
  level,
  points: [at(fromM, northM), at(toM, northM)],
});

const places = new Gazetteer({
  name: 'town',
  bounds: { west: 10.9, south: 47.9, east: 11.1, north: 48.1 },
  buildings: [],
  areas: [{ kind: 'square', name: 'Markt', polygon: [[at(0), at(80), at(80, 80), at(0, 80)]] }],
  landmarks: [
    landmark('Markt', 'taxi', at(100, 100)),
    landmark('St. Paul’s', 'place_of_worship', at(500)),
    landmark('Łódź Café', 'cafe', at(900), 2),
    landmark('Ring', 'station', at(0, 3000)),
    landmark('Bean', 'cafe', at(510)),
    landmark('Bean', 'cafe', at(515)),
    landmark('Bean', 'cafe', at(610)),
    landmark('Bean', 'cafe', at(910)),
  ],
  streets: [
    street('w1', 'Große Straße', 0, 400, 500),
    street('w2', 'Große Straße', 800, 1200, 500),
    street('w3', 'Große Straße', 400, 800, 500),
    street('w4', 'Große Straße', 1200, 1400, 500, -2),
    street('w5', undefined, 0, 300, 900, -1),
    street('w8', 'Ring', 0, 2000, 3000),
    street('w9', 'Berg', 0, 30, 1500),
    street('w10', 'Berg', 30, 500, 1500, -1),
    street('w6', 'Dorfweg', 0, 100, 2000),
    street('w7', 'Dorfweg', 3000, 3100, 2000),
  ],
});

test.each([
  ['GROSSE STRASSE', 'Große Straße'],
  ["st paul's", 'St. Paul’s'],
  [' St Pauls ', 'St. Paul’s'],
  ['lodz cafe', 'Łódź Café'],
  ['Łódź Café'.normalize('NFD'), 'Łódź Café'],
])('%s finds %s, in the street', (typed, name) => {
  expect(places.find(typed)).toMatchObject({ name, level: 0 });
});

test('a square and what is called after it are one place', () => {
  expect(places.search('markt')).toMatchObject([{ kind: 'square' }]);
});

test('a street is its middle, and a level below 0 means its tunnel', () => {
  expect(distanceM(places.find('Große Straße'), at(600, 500))).toBeLessThan(1);
  const tunnel = places.find('Große Straße', { level: -1 });
  expect(tunnel).toMatchObject({ kind: 'tunnel', level: -2 });
  expect(distanceM(tunnel, at(1300, 500))).toBeLessThan(1);
});

test('tunnels are found by their kind, with or without a name', () => {
  expect(places.search('tunnel').map(({ name }) => name)).toEqual([
    'Tunnel w5',
    'Berg',
    'Große Straße',
  ]);
  expect(places.find('Berg').level).toBe(-1);
});

test('namesakes are each offered, listed in the error, and picked by what is near', () => {
  expect(places.search('bean')).toHaveLength(3);
  expect(() => places.find('bean')).toThrow(/fits 3 places: cafe at 48.0.*by St. Paul’s.*"near"/);
  expect(() => places.find('Ring')).toThrow(/station at .*; street at/);
  expect(() => places.find('Dorfweg')).toThrow('fits 2 places');
  expect(distanceM(places.find('Bean', { near: at(650) }), at(610))).toBeLessThan(1);
});

test('a misspelt name gets a suggestion, and is not guessed', () => {
  expect(() => places.find('Grosse Strase')).toThrow(/no place called.*It has "Große Straße"/);
});

test('a built world finds a street by its English name, and keeps that in its file', async () => {
  const map = new TestMap();
  map.way(
    [
      [0, 0],
      [200, 0],
    ],
    { highway: 'primary', name: '中山路', 'name:en': 'Zhongshan Road' },
  );
  const built = await map.world();
  const world = readWorld(Buffer.from(encodeWorld(built.data)));
  expect(world.places.search('zhongshan')).toMatchObject([{ name: '中山路', kind: 'street' }]);
  expect(world.find('Zhongshan Road').name).toBe('中山路');
  expect(world.hash).toBe(new FileWorld({ ...world.data, otherNames: undefined }).hash);
});
