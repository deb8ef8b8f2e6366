import { readFileSync } from 'node:fs';
import { InputError } from '@wayfield/trace-format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { helsinki, HELSINKI_FILE, smallTown } from '../test-support/maps.ts';
import { readWorld } from './file-world.ts';
import { encodeWorld } from './world-file.ts';

const town = smallTown({ lat: -16.8, lon: 180 });
const text = encodeWorld((await town.build()).data);
const read = (content) => readWorld(Buffer.from(content));

test('a world comes back from its file as it was, with or without terrain', async () => {
  for (const elevation of [undefined, town.elevation((x, y) => Math.sin(x / 99) * 40 - y / 7)]) {
    const { data } = await town.build({ elevation });
    expect(read(encodeWorld(data)).data).toStrictEqual(data);
  }
});

test('the bundled world has the hash that the first release wrote into traces', () => {
  expect(helsinki().hash).toBe('ce61fe039f88c75c');
});

test('the hash outlasts reformatting, but no change of content', () => {
  const { hash } = read(text);
  expect(read(`\ufeff${JSON.stringify(JSON.parse(text), null, 2)}`).hash).toBe(hash);
  expect(read(text.replace('"seed":1', '"seed":2')).hash).not.toBe(hash);
});

test('the bundled world is under 1.5 MB, credited, and written as this version writes it', () => {
  const file = readFileSync(HELSINKI_FILE);
  expect(file.length).toBeLessThan(1.5e6);
  expect(helsinki().data.credit).toMatch(/OpenStreetMap contributors/);
  expect(encodeWorld(helsinki().data) === String(file)).toBe(true);
});

test.each([
  ['another kind of file', '{"format":"wayfield-scenario"}', /not a Wayfield world.*world build/],
  ['half a file', text.slice(0, 3000), /truncated or damaged/],
  ['a later version', text.replace('"version":1', '"version":2'), /version 2.*Update/],
  ['a bad record', text.replace('"height"', '"guess"'), /damaged \(buildings\[1\]\[4\]/],
])('%s gets one line', (_, content, message) => expect(() => read(content)).toThrow(message));

test('a file with any stretch missing is read or refused, and never crashes', () => {
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(12), (start, length) => {
      try {
        read(text.slice(0, start) + text.slice(start + length));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
