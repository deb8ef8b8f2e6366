import { createServer, type Server, type Socket } from 'node:net';
import { type Endpoint, listen, type Service } from '../listening.ts';
import { ignore, within } from '../waiting.ts';

/** Beyond what the operating system holds for a client: about a thousand epochs. */
const MAX_UNREAD_BYTES = 1_000_000;
const GOODBYE_LIMIT_MS = 1000;

export const FEED: Service = { kind: 'nmea', name: 'the NMEA feed', defaultPort: 10110 };

export interface FeedListeners {
  onClients(count: number): void;
  onStalledClient(): void;
}

/** A TCP server that writes the same text to all its clients and waits for none of them. */
export class Feed {
  readonly firstClient: Promise<void>;
  readonly #server: Server = createServer({ noDelay: true });
  readonly #clients = new Set<Socket>();
  readonly #listeners: FeedListeners;

  constructor(listeners: FeedListeners) {
    this.#listeners = listeners;
    this.#server.on('connection', (client) => this.#admit(client));
    this.firstClient = new Promise((resolve) => this.#server.once('connection', () => resolve()));
  }

  listen(endpoint: Endpoint): Promise<number> {
    return listen(this.#server, FEED, endpoint);
  }

  write(text: string): void {
    for (const client of this.#clients) {
      client.write(text);
      if (client.writableLength <= MAX_UNREAD_BYTES) continue;
      this.#dismiss(client);
      this.#listeners.onStalledClient();
    }
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    for (const client of this.#clients) client.end();
    await within(GOODBYE_LIMIT_MS, closed, ignore);
    for (const client of this.#clients) this.#dismiss(client);
  }

  #admit(client: Socket): void {
    this.#clients.add(client);
    // gpsd sends probes for receivers that it knows. They need no answer.
    client.resume();
    for (const event of ['error', 'close']) client.on(event, () => this.#dismiss(client));
    this.#listeners.onClients(this.#clients.size);
  }

  #dismiss(client: Socket): void {
    client.destroy();
    if (this.#clients.delete(client)) this.#listeners.onClients(this.#clients.size);
  }
}
