import { timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { networkInterfaces } from 'node:os';
import { InputError } from '@wayfield/trace-format';
import { type WebSocket, WebSocketServer } from 'ws';
import { errorLine } from '../error-line.ts';
import { authorityOf, type Endpoint, listen, LOOPBACK } from '../listening.ts';
import { ignore } from '../waiting.ts';
import { scriptName, TABS } from './address.ts';
import { sendScript } from './script.ts';

export const SOCKET_OPTIONS = { noServer: true, maxPayload: 65_536 };
const EVERY_ADDRESS = '0.0.0.0';
/** So that a page which loads while Wayfield is not running can still follow it later. */
const KEPT_FOR_A_YEAR = 'private, max-age=31536000';

export interface ServerSettings extends Endpoint {
  isOnNetwork: boolean;
  /** Paths of PEM files. */
  tls?: { cert: string; key: string };
}

export interface ServerListeners {
  onSocket(socket: WebSocket, userAgent: string): void;
  onWrongKey(): void;
}

export interface TabServer {
  tag: string;
  close(): Promise<void>;
}

export function asksFor(path: string, { url = '' }: { url?: string }): boolean {
  const [wanted, given] = [Buffer.from(path), Buffer.from(url.split('?')[0]!)];
  return wanted.length === given.length && timingSafeEqual(wanted, given);
}

/** Gives the script and takes its sockets, at one address. All else is not found. */
export async function serveTabs(
  { host, port: wantedPort, isOnNetwork, tls }: ServerSettings,
  { onSocket, onWrongKey }: ServerListeners,
): Promise<TabServer> {
  // Before it listens, so that a key which cannot be kept leaves nothing open.
  scriptName(wantedPort);
  const server = tls ? await secureServer(tls) : createServer();
  const port = await listen(server, TABS, {
    host: isOnNetwork ? EVERY_ADDRESS : host,
    port: wantedPort,
  });
  const path = `/${scriptName(port)}`;
  const sockets = new WebSocketServer(SOCKET_OPTIONS);
  server.on('request', (request, response) => {
    if (asksFor(path, request)) return sendScript(response, KEPT_FOR_A_YEAR);
    if (request.url?.endsWith('.js')) onWrongKey();
    response.writeHead(404).end();
  });
  server.on('upgrade', (request, connection, head) => {
    if (!asksFor(path, request)) {
      return void connection
        .on('error', ignore)
        .end('HTTP/1.1 404 Not Found\r\n\r\n', () => connection.destroy());
    }
    sockets.handleUpgrade(request, connection, head, (socket) =>
      onSocket(socket, request.headers['user-agent'] ?? ''),
    );
  });
  const isUnnamed = host === EVERY_ADDRESS || (isOnNetwork && host === LOOPBACK);
  const authority = authorityOf({ host: isUnnamed ? addressOnNetwork() : host, port });
  return {
    tag: `<script src="${tls ? 'https' : 'http'}://${authority}${path}"></script>`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve()).closeAllConnections();
        for (const socket of sockets.clients) socket.terminate();
      }),
  };
}

async function secureServer({ cert, key }: { cert: string; key: string }): Promise<Server> {
  try {
    return createSecureServer({ cert: await readFile(cert), key: await readFile(key) });
  } catch (error) {
    throw new InputError(
      `The certificate ${cert} cannot be used (${errorLine(error)})`,
      'Name PEM files with +cert=FILE and +key=FILE',
    );
  }
}

/** By address, because a phone rarely knows a computer's name. */
function addressOnNetwork(): string {
  const all = Object.values(networkInterfaces()).flat();
  return all.find((own) => own?.family === 'IPv4' && !own.internal)?.address ?? LOOPBACK;
}
