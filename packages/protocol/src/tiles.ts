import type { TileSet } from '@wayfield/world';

/** The answer to `GET /api/tiles`, and to `PUT /api/tiles/consent`. */
export interface TilesStatus {
  source: 'none' | 'file' | 'server';
  /** The host that would learn where the user looks, or two with "and" if hills have their own. */
  server?: string;
  /** What the user has answered about that server. Absent until they do. */
  consent?: boolean;
  /** Present when tiles can be had. */
  map?: Omit<TileSet, 'tile' | 'heights'> & { heightsCredit?: string };
  /** Why they cannot, if that is a fault. */
  problem?: string;
}
