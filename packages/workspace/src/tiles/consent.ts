// A tile request tells a server where someone looks, so the editor asks first. A command that is
// given a scenario on earth needs no asking: fetching its tiles is what it was told to do.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeOutput } from '../output.ts';
import { NONE, type Services } from '../places/services.ts';
import { sourceOf } from './source.ts';

const YES = 'yes\n';

/** The hosts that are asked for the planet's map and for its hills. */
export function tileServers({ tiles, hills }: Services): string[] {
  const source = sourceOf(tiles);
  if (source.kind === 'none') return [];
  const servers = [
    'server' in source ? source.server : [],
    hills === NONE ? [] : new URL(hills).host,
  ];
  return [...new Set(servers.flat())];
}

/** Nothing while one of those servers is still to be asked about. */
export async function consentGiven(services: Services): Promise<boolean | undefined> {
  const answers = await Promise.all(
    filesOf(services).map((file) => readFile(file, 'utf8').catch(() => undefined)),
  );
  return answers.includes(undefined) ? undefined : answers.every((answer) => answer === YES);
}

export async function rememberConsent(isGiven: boolean, services: Services): Promise<void> {
  for (const file of filesOf(services)) await writeOutput([isGiven ? YES : 'no\n'], file);
}

function filesOf(services: Services): string[] {
  return tileServers(services).map((host) =>
    join(services.cache, 'consent', encodeURIComponent(host)),
  );
}
