import { describe, expect, test } from 'vitest';
import { distanceM, moveAlong } from '@wayfield/trace-format';
import { START } from '../../test-support/model-page.ts';
import { expectSound, like, said } from '../../test-support/verdicts.ts';

describe('an arrival', () => {
  const door = moveAlong(moveAlong(START, 20, 45), 70, 110);
  const visit =
    ({ worstM = 100, marginM = 25, isSent = true, isFinal = false }) =>
    (send) => {
      let isThere = false;
      return {
        onFix(fix) {
          if (fix.accuracyM > worstM || (isThere && isFinal)) return;
          const wasThere = isThere;
          isThere = distanceM(door, fix) < 30 + (isThere ? marginM : 0);
          if (isThere && !wasThere && isSent) send({ type: 'arrived' });
        },
        show: () => ({ status: isThere ? 'Perillä' : 'Matkalla' }),
      };
    };

  test('is right with a limit and a margin, or if it has no consequence', () => {
    expectSound(visit({}), 'false-arrival');
    expectSound(visit({ worstM: Infinity, marginM: 0, isSent: false }), 'false-arrival');
  });

  test.each([
    [{ worstM: Infinity }, /"Perillä" 1\d\d m from where .* accuracy of 2000 m$/],
    [{ worstM: Infinity, isSent: false, isFinal: true }, /accuracy of 2000 m$/],
    [{ marginM: 0 }, /reports it \d+ times for one visit/],
  ])('is false: %#', (how, message) => expect(said(visit(how))).toEqual(like(message)));
});
