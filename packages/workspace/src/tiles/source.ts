// What `WAYFIELD_TILES` can name, and what every kind of source gives.
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '@wayfield/trace-format';
import { MAX_TILE_BYTES, type TileId, type TileSet } from '@wayfield/world';
import { download, type Request } from '../places/download.ts';
import { NONE } from '../places/services.ts';

export const SERVICE = 'The tile server';
export const REMEDY = 'Try again, or name other tiles with WAYFIELD_TILES';

export type Source =
  | { kind: 'none' }
  | { kind: 'file'; path: string }
  | { kind: 'tilejson' | 'template' | 'archive'; address: string; server: string };

export interface About extends Omit<TileSet, 'tile' | 'heights'> {
  /** The source tells no versions apart, so what was kept of it grows old. */
  isUndated?: boolean;
}

/** A source that has answered. Its tiles are unchecked, and may still be gzipped. */
export interface Origin {
  about: About;
  read(id: TileId, signal: AbortSignal | undefined): Promise<Uint8Array>;
}

export function sourceOf(setting: string): Source {
  const address = setting.replace(/^pmtiles:\/\//i, '');
  if (address === NONE) return { kind: 'none' };
  const placeholders = ['{z}', '{x}', '{y}'].filter((part) => address.includes(part)).length;
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) {
    const { host: server, pathname } = new URL(address);
    if (placeholders === 3) return { kind: 'template', address, server };
    const kind = /\.pmtiles$/i.test(pathname) ? 'archive' : 'tilejson';
    if (!address.includes('{')) return { kind, address, server };
  } else if (/^file:\/\/\//i.test(address)) {
    return { kind: 'file', path: fileURLToPath(address) };
  } else if (!/:\/\/|[{?]/.test(address)) {
    return { kind: 'file', path: resolve(address) };
  }
  // The setting is not repeated, because it may hold a key.
  throw new InputError(
    'WAYFIELD_TILES names no source of tiles',
    `Give a TileJSON's address, one like https://HOST/{z}/{x}/{y}.pbf, a PMTiles file or its address, or "${NONE}"`,
  );
}

export function askServer(address: string, request: Partial<Request>): Promise<Buffer> {
  return download(address, {
    service: SERVICE,
    remedy: REMEDY,
    maxBytes: MAX_TILE_BYTES,
    patienceMs: 10_000,
    limitMs: 60_000,
    signal: undefined,
    ...request,
  });
}

export function digestOf(content: string | Uint8Array, digits: number): string {
  return createHash('sha256').update(content).digest('hex').slice(0, digits);
}
