import { expect, test } from 'vitest';
import { huntModel, START } from '../../test-support/model-page.ts';

test('a page with no number costs no further walk', () => {
  const { references } = huntModel(() => {
    let last = START;
    return {
      onFix: (fix) => (last = fix),
      show: (timeMs) => ({
        place: `${last.lat.toFixed(5)}, ${last.lon.toFixed(5)} ±5 m`,
        time: new Date(timeMs).toISOString(),
      }),
    };
  });
  expect(references.survey).toBeUndefined();
});
