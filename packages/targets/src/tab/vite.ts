// What `import ... from 'wayfield/vite'` gives. Every name here is a promise to users.

import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Plugin } from 'vite';
import { WebSocketServer } from 'ws';
import { authorityOf } from '../listening.ts';
import { scriptName, tabEndpoint } from './address.ts';
import { relay } from './relay.ts';
import { sendScript, tabScript } from './script.ts';
import { asksFor, SOCKET_OPTIONS } from './server.ts';

export interface WayfieldPluginOptions {
  /** That of the target, as in `tab:PORT`. */
  port?: number;
}

/** A server that is not Vite's own keeps the listeners of the plugins from before a restart. */
const upgraded = new WeakSet<IncomingMessage>();

/**
 * Makes the pages of the development server follow the target `tab`. The script and its socket come
 * from the page's own origin, so they work wherever the page does.
 */
export function wayfield({ port }: WayfieldPluginOptions = {}): Plugin {
  let path: string;
  return {
    name: 'wayfield',
    apply: (_, { command, isPreview }) => command === 'serve' && !isPreview,

    configureServer({ config, httpServer, middlewares }) {
      const endpoint = tabEndpoint(port?.toString());
      const url = `ws://${authorityOf(endpoint)}/${scriptName(endpoint.port)}`;
      path = `${config.base}@wayfield/${scriptName(`vite ${endpoint.port}`)}`;
      const sockets = new WebSocketServer(SOCKET_OPTIONS);
      const upgrade = (request: IncomingMessage, connection: Duplex, head: Buffer) => {
        if (!asksFor(path, request) || upgraded.has(request)) return;
        upgraded.add(request);
        sockets.handleUpgrade(request, connection, head, (page) =>
          relay(page, url, request.headers['user-agent']),
        );
      };
      middlewares.use((request, response, next) => {
        if (!asksFor(path, { url: request.originalUrl })) return next();
        // In middleware mode only a request leads to the server. A page asks before each socket.
        const server: EventEmitter = httpServer ?? Reflect.get(request.socket, 'server');
        server.off('upgrade', upgrade).on('upgrade', upgrade);
        sendScript(response, 'no-store');
      });
    },

    transformIndexHtml: () => [{ tag: 'script', attrs: { src: path }, injectTo: 'head-prepend' }],

    // Frameworks that write their own HTML load Vite's client, if nothing else of Vite's.
    transform(code, id) {
      if (!/\/dist\/client\/client\.mjs(\?|$)/.test(id)) return undefined;
      const address = `new URL(import.meta.url).origin + ${JSON.stringify(path)}`;
      return { code: `${code}\n${tabScript(address)}`, map: null };
    },
  };
}

export default wayfield;
