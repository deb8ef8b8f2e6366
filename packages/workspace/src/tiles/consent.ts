// A tile request tells a server where someone looks, so the editor asks first. A command that is
// given a scenario on earth needs no asking: fetching its tiles is what it was told to do.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeOutput } from '../output.ts';
import type { Services } from '../places/services.ts';

function fileOf({ cache }: Services, server: string): string {
  return join(cache, 'consent', encodeURIComponent(server));
}

/** What the user has answered about a server, if anything. */
export async function consentTo(server: string, services: Services): Promise<boolean | undefined> {
  return readFile(fileOf(services, server), 'utf8').then(
    (answer) => answer.trim() === 'yes',
    () => undefined,
  );
}

export function rememberConsent(server: string, isGiven: boolean, services: Services) {
  return writeOutput([isGiven ? 'yes\n' : 'no\n'], fileOf(services, server));
}
