// What a page that holds the tag runs.

import type { ServerResponse } from 'node:http';
import { callInPage, HAS_MODEL, type Situation, tellerInPage } from '@wayfield/location';
import { createSign, type ShowSign } from './sign.ts';

/** With `null`, the page has its real location. With no situations, it only hears that we live. */
export interface Order {
  id?: number;
  situations: (Situation | null)[];
  reload?: true;
}

export interface Answer {
  id?: number;
  isHeard: boolean;
  /** Without the query and the fragment, which may hold secrets. */
  page: string;
  isFrame: boolean;
}

/** A page that hears nothing for several of these takes us to be gone. */
export const BEAT_MS = 2000;

/** `address` is an expression for the script's own URL. A page that a driver holds is left to that. */
export function tabScript(address = 'document.currentScript.src'): string {
  // A phone reaches a development server by plain HTTP.
  const tell = tellerInPage({ needsSecureOrigin: false, handsRequestsBack: true });
  // Taken before the model gates the timers, so that a frozen page still notices our end.
  const own = '{ fetch, setTimeout, setInterval, WebSocket }';
  const follow = callInPage(followRun, address, own, tell, callInPage(createSign));
  return `if (globalThis.document && !${HAS_MODEL}) ${follow};\n`;
}

export function sendScript(response: ServerResponse, caching: string): void {
  response
    .writeHead(200, {
      'content-type': 'text/javascript; charset=utf-8',
      'cache-control': caching,
      'cross-origin-resource-policy': 'cross-origin',
    })
    .end(tabScript());
}

/** Runs in the page, so it can use nothing else of this file. */
function followRun(
  address: string,
  // Taken now, before a test or a mock of the app's own replaces them.
  { fetch, setTimeout, setInterval, WebSocket }: typeof globalThis,
  tell: (situations: Order['situations']) => Promise<boolean>,
  showSign: ShowSign,
): void {
  const TICK_MS = 1000;
  const MOST_SILENT_TICKS = 8;
  const LONGEST_KNOCK_MS = 3000;
  let isReal = false;
  /** Ticks and not time, which would run out while the page stands at a breakpoint. */
  let silentTicks = 0;
  let giveUp = () => {};
  setInterval(() => ++silentTicks > MOST_SILENT_TICKS && giveUp(), TICK_MS);

  function isOutermost(): boolean {
    try {
      return window === parent || !(Symbol.for('wayfield.location') in parent);
    } catch {
      return true;
    }
  }

  async function obey({ situations, reload }: Order): Promise<boolean> {
    if (reload && isOutermost()) location.reload();
    const last = situations.at(-1);
    if (last === undefined || (isReal && last === null)) return false;
    isReal = last === null;
    if (isOutermost()) showSign(last);
    return tell(situations);
  }

  /** Resolves when the socket is over, to whether it did its work up to the end. */
  const listen = () =>
    new Promise<boolean>((resolve) => {
      const socket = new WebSocket(address.replace(/^http/, 'ws'));
      let hasSpoken = false;
      silentTicks = 0;
      giveUp = () => (socket.close(), resolve(false));
      socket.onerror = socket.onclose = () => resolve(hasSpoken);
      socket.onmessage = async ({ data }) => {
        [hasSpoken, silentTicks] = [true, 0];
        const order: Order = JSON.parse(data);
        const answer: Answer = {
          id: order.id,
          isHeard: await obey(order),
          page: location.href.replace(/[?#].*/, '').slice(0, 300),
          isFrame: window !== top,
        };
        if (socket.readyState === socket.OPEN) socket.send(JSON.stringify(answer));
      };
    });

  /** Browsers hold a socket back for up to a minute after failed ones. This also renews the cache. */
  const knock = () =>
    fetch(address, {
      mode: 'no-cors',
      credentials: 'include',
      cache: 'no-cache',
      signal: AbortSignal.timeout(LONGEST_KNOCK_MS),
    }).then((response) => response.arrayBuffer());

  void (async () => {
    for (;;) {
      // After a cut, as when a phone wakes, the real location is not let in before one more try.
      if (
        await knock()
          .then(listen)
          .catch(() => false)
      )
        continue;
      await obey({ situations: [null] });
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
  })();
}
