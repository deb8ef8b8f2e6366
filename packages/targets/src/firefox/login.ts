import type { Address } from '@wayfield/trace-format';
import { ignore } from '../waiting.ts';
import type { Bidi } from './bidi.ts';

/** Answers the challenges of the page's own origin with the login in its address, if it has one. */
export async function logIn(bidi: Bidi, page: Address): Promise<void> {
  const login = page.revealLogin();
  if (!login) return;
  const answered = new Set<string>();
  bidi.on('network.authRequired', ({ request: { request, url } }) => {
    // A second challenge means that the login is wrong.
    const isOurs = new URL(url).origin === page.origin && !answered.has(request);
    answered.add(request);
    const credentials = { type: 'password', ...login };
    const answer = isOurs ? { action: 'provideCredentials', credentials } : { action: 'cancel' };
    bidi.call('network.continueWithAuth', { request, ...answer }).catch(ignore);
  });
  await bidi.call('session.subscribe', { events: ['network.authRequired'] });
  await bidi.call('network.addIntercept', { phases: ['authRequired'] });
}
