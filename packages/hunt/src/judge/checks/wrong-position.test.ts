import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logOf } from '../../test-support/logs.ts';
import { wrongPosition } from './wrong-position.ts';

const HELSINKI = { lat: 60.16775, lon: 24.95125 };

/** `write(deg, letters)` gives one coordinate. */
function verdictOn(write, { lat, lon } = HELSINKI) {
  const at = (place) => {
    const text = [write(place.lat, 'NS'), write(place.lon, 'EW')].join(', ');
    return logOf(() => ({ lines: [{ place: 'p', text }] }), { truth: [place] });
  };
  const mirrored = at({ lat: -0.999 * lat, lon: -0.999 * lon });
  const verdict = wrongPosition.onClean({ still: at({ lat, lon }), mirrored });
  return verdict.bugs?.[0].message ?? verdict.answer;
}

const letterOf = (deg, letters) => letters[+(deg < 0)];
const plain = (deg) => Math.abs(deg).toFixed(4);
function inMinutes(deg) {
  const minutes = (deg - Math.floor(deg)) * 60;
  return `${Math.floor(deg)}° ${Math.floor(minutes)}′ ${((minutes % 1) * 60).toFixed(1)}″`;
}

test.each([
  ['with a minus', (deg) => deg.toFixed(5)],
  ['with a decimal comma', (deg) => deg.toFixed(3).replace('.', ',')],
  ['with a letter', (deg, letters) => `${plain(deg)}°${letterOf(deg, letters)}`],
  [
    'with a letter first',
    (deg, letters) => `${letterOf(deg, letters)} ${inMinutes(Math.abs(deg))}`,
  ],
  ['with a word', (deg) => `${deg < 0 ? '南緯' : '北緯'}${plain(deg)}`],
  ['with a minus and a letter that stays', (deg, letters) => `${deg.toFixed(4)} ${letters[0]}`],
])('coordinates %s are right anywhere', (_, write) => {
  const degrees = (most) =>
    fc
      .tuple(fc.integer({ min: 5e4, max: most * 1e4 }), fc.boolean())
      .map(([count, isNegative]) => (isNegative ? -count : count) / 1e4);
  const isSound = (lat, lon) => expect(verdictOn(write, { lat, lon })).toBe('pass');
  fc.assert(
    fc.property(degrees(85), degrees(179), (lat, lon) => void isSound(lat, lon)),
    { seed: 1 },
  );
});

test.each([
  [(deg, letters) => `${plain(deg)}° ${letters[0]}`, /of -60.1076: it looks the same in both/],
  [(deg, letters) => `${deg.toFixed(4)}° ${letterOf(deg, letters)}`, /"-60.1076° S.* both a minus/],
  [inMinutes, /"-61° 53′ .* of -60.1076: the figure is off by/],
  [
    (deg) => `${Math.trunc(deg)}° ${Math.abs((deg % 1) * 100).toFixed(2)}'`,
    /of 60.1677: the figure/,
  ],
  [
    (deg, letters) => plain(deg) + letterOf(deg, letters === 'NS' ? 'EW' : 'NS'),
    /latitude and longitude are swapped/,
  ],
])('coordinates are wrong: %#', (write, message) => {
  expect(verdictOn(write)).toMatch(message);
});

test('a place that is written on the page is not its position', () => {
  expect(verdictOn((_, letters) => (letters === 'NS' ? `60° 30'` : '24.95'))).toBe('cannot tell');
});
