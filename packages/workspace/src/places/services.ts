import { InputError } from '@wayfield/trace-format';
import envPaths from 'env-paths';

/** In place of an address: the service is never asked, and only the cache answers. */
export const NONE = 'none';

const PUBLIC_OVERPASS = 'https://overpass-api.de/api/interpreter';
const PUBLIC_TILES = 'https://tiles.openfreemap.org/planet';
const DEFAULT_TILE_CACHE_MB = 500;

/** Where downloads come from, and where they are kept. */
export interface Services {
  /** Tried in turn. */
  overpass: string[];
  photon: string;
  /** With `{z}`, `{x}` and `{y}`. */
  terrarium: string;
  /** Where the planet's hills come from: `terrarium`, or `NONE` for level ground. */
  hills: string;
  opencellid: string;
  wigle: string;
  /** A TileJSON's address, a template, or a PMTiles file or address. */
  tiles: string;
  cache: string;
  /** The most that tiles may take of the cache. */
  tileCacheMb: number;
}

/** What is given, else the environment's setting, else the public service. */
export function servicesFrom(given: Partial<Services> = {}, env = process.env): Services {
  const overpass = given.overpass ?? [env.WAYFIELD_OVERPASS || PUBLIC_OVERPASS];
  const services = {
    overpass: overpass.flatMap((list) => list.trim().split(/[\s,]+/)),
    photon: given.photon ?? (env.WAYFIELD_PHOTON || 'https://photon.komoot.io/api'),
    terrarium:
      given.terrarium ??
      (env.WAYFIELD_TERRARIUM ||
        'https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png'),
    opencellid: given.opencellid ?? (env.WAYFIELD_OPENCELLID || 'https://opencellid.org'),
    wigle: given.wigle ?? (env.WAYFIELD_WIGLE || 'https://api.wigle.net/api/v2'),
    tiles: (given.tiles ?? env.WAYFIELD_TILES)?.trim() || PUBLIC_TILES,
    tileCacheMb: given.tileCacheMb ?? Number(env.WAYFIELD_TILE_CACHE_MB || DEFAULT_TILE_CACHE_MB),
    cache: given.cache ?? (env.WAYFIELD_CACHE || envPaths('wayfield', { suffix: '' }).cache),
  };
  for (const address of services.overpass) checkAddress('Overpass', address);
  checkAddress('Photon', services.photon);
  checkAddress('Terrarium', services.terrarium);
  checkAddress('OpenCellID', services.opencellid);
  checkAddress('WiGLE', services.wigle);
  const { terrarium } = services;
  if (terrarium !== NONE && !['{z}', '{x}', '{y}'].every((part) => terrarium.includes(part))) {
    throw new InputError(
      'The address of the Terrarium tiles lacks {z}, {x} or {y}',
      'Give one like https://HOST/terrarium/{z}/{x}/{y}.png',
    );
  }
  if (!(services.tileCacheMb >= 0)) {
    throw new InputError('WAYFIELD_TILE_CACHE_MB is no size', 'Give a number of megabytes');
  }
  // Whoever names tiles of their own does not expect a stranger to be asked for the ground.
  const wantsHills = services.tiles === PUBLIC_TILES || given.terrarium || env.WAYFIELD_TERRARIUM;
  return { ...services, hills: wantsHills ? terrarium : NONE };
}

/** What to know before downloading from an Overpass server. */
export function termsOf(server: string): string | undefined {
  if (server !== PUBLIC_OVERPASS) return undefined;
  return 'overpass-api.de is run by volunteers, who ask commercial users to go elsewhere. For such use, name a paid server or your own in WAYFIELD_OVERPASS, or run "wayfield world build" on an extract.';
}

// The address is not repeated, because a paid service has its key in it.
function checkAddress(service: string, address: string): void {
  if (address === NONE || (/^https?:\/\//i.test(address) && URL.canParse(address))) return;
  throw new InputError(
    `The address of ${service} is not a URL`,
    `Begin it with https:// or http://, or give "${NONE}"`,
  );
}
