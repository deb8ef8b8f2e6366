import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { ignore } from '@wayfield/targets';
import { InputError } from '@wayfield/trace-format';
import { errorCode } from '@wayfield/workspace';
import { answerTo, type Asked, asksForFile, isPage, isRead, isScript } from './policy.ts';
import { askedIn, startProxy } from './proxy.ts';
import { endToEnd, forward, forwardSocket } from './upstream.ts';

/** What the user's own presses began may end first. A long poll is not waited for. */
const SETTLING = { quietMs: 25, mostMs: 1000 };
/** Degrees to some ten metres. A heartbeat has no such number. */
const COORDINATE = /\d\.\d{4}/;

export interface Withheld {
  method: string;
  url: string;
  /** The page may need what only the server can give: a script, or the reply to a report. */
  isIrreplaceable?: boolean;
}

/**
 * The one way from a browser context to the network. Whatever in the context asks, be it a frame, a
 * worker or a page that has closed, comes through here. Once it is shut, nothing that may write passes.
 */
export class Gate extends EventEmitter<{ withheld: [Withheld] }> {
  /** Why a page last did not load, which the browser may not know. */
  failure: string | undefined;
  readonly #proxy: Awaited<ReturnType<typeof startProxy>>;
  /** What the page read before any guess, and so may read again. */
  readonly #known = new Set<string>();
  #shut: { home: string; shown(): string } | undefined;
  #waiting = 0;
  #busyMs = 0;

  static async open(): Promise<Gate> {
    return new Gate(await startProxy());
  }

  private constructor(proxy: Awaited<ReturnType<typeof startProxy>>) {
    super();
    this.#proxy = proxy;
    proxy.server.on('request', (request, response) => {
      this.#onRequest(request, response).catch(() => response.destroy());
    });
    proxy.server.on('upgrade', (request, socket, head) => {
      this.#onSocket(request, socket, head).catch(() => socket.destroy());
    });
  }

  get url(): string {
    return this.#proxy.url;
  }

  /** For good. `shown` gives the page's address at any time. */
  async shut(shown: () => string): Promise<void> {
    const endMs = performance.now() + SETTLING.mostMs;
    const isBusy = () => this.#waiting > 0 || performance.now() - this.#busyMs < SETTLING.quietMs;
    do await sleep(SETTLING.quietMs);
    while (isBusy() && performance.now() < endMs);
    const { origin, protocol } = new URL(shown());
    if (
      protocol.startsWith('http') &&
      ![...this.#known].some((url) => url.startsWith(`${origin}/`))
    ) {
      throw new InputError(
        'This browser goes round the proxy that withholds writes',
        'Use Chromium, or allow writes',
      );
    }
    this.#shut = { home: withoutHash(shown()), shown };
    this.#known.add(this.#shut.home);
  }

  close(): void {
    this.#proxy.close();
  }

  #admits(asked: Asked): boolean {
    if (this.#shut) return isRead(asked) && (this.#known.has(asked.url.href) || asksForFile(asked));
    if (isRead(asked)) this.#known.add(asked.url.href);
    return true;
  }

  async #onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = askedIn(request);
    if (!this.#admits(asked)) return this.#answer(asked, response);
    const left = new AbortController();
    response.once('close', () => left.abort());
    this.#waiting++;
    const answer = await forward(asked, request, left.signal)
      .catch((error: unknown) => {
        if (isPage(asked)) this.failure = errorCode(error)?.toString();
        throw error;
      })
      .finally(() => (this.#waiting--, (this.#busyMs = performance.now())));
    if (isPage(asked) && answer.statusCode >= 400) this.failure = `status ${answer.statusCode}`;
    response.writeHead(answer.statusCode, endToEnd(answer.headers)).flushHeaders();
    await pipeline(answer.body, response);
  }

  #answer(asked: Asked, response: ServerResponse): void {
    const { method, url } = asked;
    if (!asked.headers['access-control-request-method']) {
      this.emit('withheld', { method, url: url.href, isIrreplaceable: isScript(asked) });
    }
    // A page that has renamed itself, and is reloaded, begins anew where it was opened.
    if (isRead(asked) && isPage(asked) && url.href === withoutHash(this.#shut!.shown())) {
      return void response.writeHead(302, { location: this.#shut!.home }).end();
    }
    const { status, headers, body } = answerTo(asked);
    response.writeHead(status, headers);
    if (body === undefined) response.flushHeaders();
    else response.end(body);
  }

  /** A socket that is withheld opens all the same. One that is older still hears its server. */
  async #onSocket(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const asked = askedIn(request);
    const url = asked.url.href.replace(/^http/, 'ws');
    const early: (string | ArrayBuffer)[] = [];
    let hear = (data: string | ArrayBuffer): unknown => early.push(data);
    const isAdmitted = this.#admits(asked);
    if (!isAdmitted) this.emit('withheld', { method: 'WebSocket', url });
    const server = isAdmitted ? await forwardSocket(asked, (data) => hear(data)) : undefined;
    if (socket.destroyed) return server?.close();
    socket.once('close', () => server?.close());

    const handleProtocols = ([first = '']: Set<string>) => server?.protocol ?? first;
    const acceptor = new WebSocketServer({ noServer: true, handleProtocols });
    const page = await new Promise<WebSocket>((accept) =>
      acceptor.handleUpgrade(request, socket, head, accept),
    );
    hear = (data) => page.send(data);
    early.forEach(hear);
    server?.addEventListener('close', ({ code, reason, wasClean }) => {
      if (!wasClean) return page.terminate();
      page.close(code === 1005 ? undefined : code, reason);
    });
    page.on('error', ignore).on('message', (data: Buffer, isBinary) => {
      if (!this.#shut) return server?.send(isBinary ? data : String(data));
      const isIrreplaceable = isBinary || COORDINATE.test(String(data));
      this.emit('withheld', { method: 'WebSocket message', url, isIrreplaceable });
    });
  }
}

const withoutHash = (url: string) => url.split('#')[0]!;
