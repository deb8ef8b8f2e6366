import { expect, test } from 'vitest';
import { inputOf } from './keys.ts';

test.each([
  ['AltGr on Windows', { key: '@', ctrlKey: true, altKey: true }, '@'],
  ['Option on a Mac', { key: '€', altKey: true }, '€'],
  ['a capital', { key: 'A', shiftKey: true }, 'A'],
  ['select all', { key: 'a', metaKey: true }, 'ControlOrMeta+a'],
  ['selecting a letter', { key: 'ArrowLeft', shiftKey: true }, 'Shift+ArrowLeft'],
  ['paste', { key: 'v', ctrlKey: true }, undefined],
  ['the field before', { key: 'Tab', shiftKey: true }, 'Shift+Tab'],
  ['leaving', { key: 'Escape' }, undefined],
])('%s', (_, event, key) => {
  expect(inputOf({ getModifierState: () => false, ...event })?.key).toBe(key);
});
