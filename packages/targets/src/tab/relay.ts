import { WebSocket } from 'ws';
import { ignore } from '../waiting.ts';
import type { Order } from './script.ts';

const RETRY_MS = 500;
const HANDSHAKE_LIMIT_MS = 3000;
const NOT_RUNNING = JSON.stringify({ situations: [null] } satisfies Order);

/**
 * Joins a page's socket to the target's whenever that is there. The page's own stays open, so its
 * console is spared the failed tries.
 */
export function relay(page: WebSocket, url: string, userAgent = ''): void {
  let target: WebSocket;
  let retry: NodeJS.Timeout | undefined;
  const isJoined = () => target.readyState === WebSocket.OPEN;

  function connect(): void {
    const headers = { 'user-agent': userAgent };
    target = new WebSocket(url, { headers, handshakeTimeout: HANDSHAKE_LIMIT_MS, autoPong: false });
    target.on('error', ignore).on('ping', () => page.ping());
    target.on('message', (data) => page.send(String(data)));
    target.on('close', () => {
      if (page.readyState !== WebSocket.OPEN) return;
      page.send(NOT_RUNNING);
      retry = setTimeout(connect, RETRY_MS);
    });
  }

  connect();
  page.on('error', ignore).on('pong', () => isJoined() && target.pong());
  page.on('message', (data) => isJoined() && target.send(String(data)));
  page.on('close', () => (clearTimeout(retry), target.terminate()));
}
