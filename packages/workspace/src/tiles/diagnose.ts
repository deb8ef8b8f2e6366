import { InputError } from '@wayfield/trace-format';
import { NONE, type Services, servicesFrom } from '../places/services.ts';
import { openTiles } from './open.ts';
import { sourceOf } from './source.ts';

interface Finding {
  subject: string;
  finding: string;
  remedy?: string;
}

/** Where tiles come from, and what to do if they cannot. No server is asked. */
export async function diagnoseTiles(given?: Partial<Services>): Promise<Finding[]> {
  try {
    const services = servicesFrom(given);
    const tiles = { subject: 'tiles', finding: await describe(services) };
    if (services.tiles === NONE) return [tiles];
    const finding =
      services.hills === NONE
        ? 'none, so the ground is level; WAYFIELD_TERRARIUM names a source'
        : `from ${new URL(services.hills).host}`;
    return [tiles, { subject: 'hills', finding }];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ subject: 'tiles', finding: error.problem, remedy: error.remedy }];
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
