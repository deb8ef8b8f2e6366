import { InputError } from '@wayfield/trace-format';
import { placeOrder } from '../../bridge/orders.ts';
import { chore } from '../../state/chores.ts';
import { doc } from '../../state/document.ts';
import { inform } from '../../state/notices.ts';
import { requireLeave } from '../../state/planet.ts';
import { release } from '../transport.ts';
import { save } from './autosave.ts';

/** Keeps what the scenario needs of the planet beside it. `refresh` moves on to the newest map. */
export async function pinMap({ refresh = false } = {}): Promise<void> {
  requireLeave();
  await release();
  await save({ create: true });
  if (doc.saveStatus.kind !== 'saved')
    throw new InputError(
      `Nothing was pinned, because ${doc.path} is not saved`,
      'Try again once it is',
    );
  const body = JSON.stringify({ path: doc.path, refresh });
  const made = await chore('Pinning the map', (signal, say) =>
    placeOrder('pin', { body, signal }, ({ message }) => say(message)),
  );
  if (made) inform(made.notices.join(' '));
}
