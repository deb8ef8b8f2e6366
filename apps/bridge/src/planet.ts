import type { TilesStatus } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import {
  consentGiven,
  FileError,
  openTiles,
  rememberConsent,
  type Services,
  tileServers,
  tileSourceOf,
} from '@wayfield/workspace';
import type { TileSet } from '@wayfield/world';

/** The editor's way to tiles. No request leaves through it before the user has agreed. */
export class Planet {
  readonly #services: Services;
  #opened: Promise<TileSet> | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Opens the source anew, so that a page that loads gets the newest version. */
  async status(): Promise<TilesStatus> {
    let status: TilesStatus = { source: 'none' };
    try {
      status = await this.#standing();
      if (!isAllowed(status)) return status;
      const { tile: _, heights, ...map } = await this.#open();
      return { ...status, map: { ...map, heightsCredit: heights?.credit } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...status, problem: error.message };
    }
  }

  async answer(isGiven: boolean): Promise<TilesStatus> {
    await rememberConsent(isGiven, this.#services);
    return this.status();
  }

  async tiles(): Promise<TileSet> {
    const standing = await this.#standing();
    if (isAllowed(standing)) return this.#opened?.catch(() => this.#open()) ?? this.#open();
    throw standing.server
      ? new FileError(
          'forbidden',
          `Asking ${standing.server} for the map has not been allowed`,
          'Allow it in the editor, or name a PMTiles file in WAYFIELD_TILES',
        )
      : new FileError('missing', 'WAYFIELD_TILES is "none"', 'Name a source of tiles there');
  }

  #open(): Promise<TileSet> {
    return (this.#opened = openTiles({ services: this.#services }));
  }

  async #standing(): Promise<TilesStatus> {
    if (tileSourceOf(this.#services.tiles).kind === 'none') return { source: 'none' };
    const server = tileServers(this.#services).join(' and ');
    if (!server) return { source: 'file' };
    return { source: 'server', server, consent: await consentGiven(this.#services) };
  }
}

function isAllowed({ source, consent }: TilesStatus): boolean {
  return source === 'file' || consent === true;
}
