import { InputError } from '@wayfield/trace-format';
import { type Services, servicesFrom } from '../places/services.ts';
import { openTiles } from './open.ts';
import { sourceOf } from './source.ts';

/** Where tiles come from, and what to do if they cannot. No server is asked. */
export async function diagnoseTiles(
  given?: Partial<Services>,
): Promise<{ subject: string; finding: string; remedy?: string }> {
  const subject = 'tiles';
  try {
    return { subject, finding: await describe(servicesFrom(given)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { subject, finding: error.problem, remedy: error.remedy };
  }
}

async function describe(services: Services): Promise<string> {
  const source = sourceOf(services.tiles);
  if (source.kind === 'none') return `off, so only pins and the cache in ${services.cache} answer`;
  if (source.kind !== 'file') {
    return `from ${source.server}, with up to ${services.tileCacheMb} MB kept in ${services.cache}`;
  }
  const { version, minZoom, maxZoom, bounds } = await openTiles({ services });
  const area = bounds ? [bounds.west, bounds.south, bounds.east, bounds.north] : 'the planet';
  return `from ${source.path}: version ${version}, zooms ${minZoom} to ${maxZoom}, covering ${area}`;
}
