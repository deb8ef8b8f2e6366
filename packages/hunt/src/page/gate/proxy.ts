import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { ignore } from '@wayfield/targets';
import type { Asked } from './policy.ts';

const TLS_HANDSHAKE = 0x16;
/** Chromium's own limit. Cookies can pass Node's. */
const MOST_HEADER_BYTES = 262_144;

const tunnels = new WeakSet<Duplex>();
let identity: Promise<SecureContext> | undefined;

/** Any will do, as a hunt's browser checks none. */
async function makeIdentity(): Promise<SecureContext> {
  const { generate } = await import('selfsigned');
  const made = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  return createSecureContext({ key: made.private, cert: made.cert });
}

/** A proxy on this machine that opens every tunnel, so that its `server` hears all requests in the clear. */
export async function startProxy(): Promise<{ server: Server; url: string; close(): void }> {
  const server = createServer({ maxHeaderSize: MOST_HEADER_BYTES, keepAliveTimeout: 0 });
  const sockets = new Set<Duplex>();
  server.on('connection', (socket) => {
    sockets.add(socket.on('error', ignore).on('close', () => sockets.delete(socket)));
  });
  server.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    inTheClear(socket).then(
      (clear) => (tunnels.add(clear), server.emit('connection', clear)),
      () => socket.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** A plain WebSocket comes through a tunnel too. */
async function inTheClear(tunnel: Duplex): Promise<Duplex> {
  const secureContext = await (identity ??= makeIdentity());
  await once(tunnel, 'readable');
  const first: Buffer = tunnel.read();
  tunnel.unshift(first);
  if (first[0] !== TLS_HANDSHAKE) return tunnel.resume();
  return new TLSSocket(tunnel, { isServer: true, secureContext });
}

export function askedIn({ method = 'GET', url = '', headers, socket }: IncomingMessage): Asked {
  const origin = `${socket instanceof TLSSocket ? 'https' : 'http'}://${headers.host}`;
  // Outside a tunnel a bare path asks for the proxy itself, and is refused as no URL.
  return { method, url: new URL(tunnels.has(socket) ? origin + url : url), headers };
}
