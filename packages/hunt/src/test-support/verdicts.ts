import { expect } from 'vitest';
import { huntModel } from './model-page.ts';

export const said = (open) => huntModel(open).said;
export const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

/** Passes with the checks of these kinds having told. */
export function expectSound(open, ...kinds) {
  const hunt = huntModel(open);
  expect(hunt.said).toEqual([]);
  expect(hunt.told).toEqual(expect.arrayContaining(kinds));
}
