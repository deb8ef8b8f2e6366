import { expect, test } from 'vitest';
import { Address } from '@wayfield/trace-format';
import { sharedSite, walkWith } from '../test-support/site.ts';

const site = sharedSite();

test('a picture of a page does not show the secret in its address', async () => {
  const page = site.page(`show('status', (field.value = location.hash))`, '<input id="field">');
  const [one, other] = await Promise.all(
    ['Zq7'.repeat(40), 'Qz1'.repeat(9)].map((token) =>
      site
        .visitor()
        .visit({ url: new Address(`${page}#token=${token}`) }, walkWith(), (tab) => tab.picture()),
    ),
  );
  expect(one.equals(other)).toBe(true);
});
