import type { TilesStatus } from '@wayfield/protocol';
import { type Layer, type TileId, tileKey } from '@wayfield/world';
import { request } from './rest.ts';

export async function describeTiles(): Promise<TilesStatus> {
  return (await request('tiles')).json();
}

export async function answerTileConsent(consent: boolean): Promise<TilesStatus> {
  const body = JSON.stringify({ consent });
  return (await request('tiles/consent', { method: 'PUT', body })).json();
}

export async function readTile(layer: Layer, id: TileId, signal: AbortSignal): Promise<Uint8Array> {
  return new Uint8Array(await (await request(`${layer}/${tileKey(id)}`, { signal })).arrayBuffer());
}
