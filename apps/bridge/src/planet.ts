import type { TilesStatus } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import {
  consentTo,
  FileError,
  openTiles,
  rememberConsent,
  type Services,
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
      const { tile: _, ...map } = await this.#open();
      return { ...status, map };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...status, problem: error.message };
    }
  }

  async answer(isGiven: boolean): Promise<TilesStatus> {
    const { server } = await this.#standing();
    if (server) await rememberConsent(server, isGiven, this.#services);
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
    const source = tileSourceOf(this.#services.tiles);
    if (!('server' in source)) return { source: source.kind };
    const { server } = source;
    return { source: 'server', server, consent: await consentTo(server, this.#services) };
  }
}

function isAllowed({ source, consent }: TilesStatus): boolean {
  return source === 'file' || consent === true;
}
