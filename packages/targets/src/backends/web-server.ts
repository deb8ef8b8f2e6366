// Requests to one web server, over connections that are kept open. Redirects are not followed.

import * as http from 'node:http';
import * as https from 'node:https';
import { type Address, InputError, maskAddress } from '@wayfield/trace-format';
import { parseUrl } from '../url.ts';
import { ANSWER_LIMIT_MS, Refusal, type Report, type Uplink } from './uplink.ts';

/** Enough for 1,000 fixes a second to a server that answers within a quarter of one. */
const MAX_CONNECTIONS = 256;
/** Answers that mean "not now" rather than "no". */
const TRY_AGAIN = new Set([408, 429, 502, 503, 504]);
const QUOTED_LENGTH = 120;
/** More than is quoted, so that a token which the answer repeats is whole when it is masked. */
const KEPT_LENGTH = 16_384;

export interface Request {
  method: string;
  /** With its query, and escaped. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

export function parseWebUrl(address: string, example: string): Address {
  const url = parseUrl(address, example);
  if (url.protocol === 'http:' || url.protocol === 'https:') return url;
  throw new InputError(`"${url}" is not an HTTP address`, `Write one like ${example}`);
}

export function webUplink(url: Address, requestOf: (report: Report) => Request): Uplink {
  const { Agent, request } = url.protocol === 'https:' ? https : http;
  const whole = url.reveal();
  const agent = new Agent({ keepAlive: true, timeout: ANSWER_LIMIT_MS });

  const exchange = ({ body, ...options }: Request) =>
    new Promise<void>((resolve, reject) => {
      const fail = (error: NodeJS.ErrnoException) =>
        reject(new Error(`No answer from ${url.origin} (${error.code ?? error.message}).`));
      const outgoing = request(whole, { ...options, agent }, (response) => {
        let start = '';
        response.setEncoding('utf8');
        response.on('data', (text) => (start = (start + text).slice(0, KEPT_LENGTH)));
        response.on('close', () => {
          const error = errorOf(response, url.scrub(start).slice(0, QUOTED_LENGTH));
          return error ? reject(error) : resolve();
        });
      });
      // Of the whole exchange, since an answer may drip without end.
      const timer = setTimeout(() => outgoing.destroy(new Error('timed out')), ANSWER_LIMIT_MS);
      outgoing.on('error', fail).on('close', () => clearTimeout(timer));
      outgoing.end(body);
    });

  return {
    maxInFlight: MAX_CONNECTIONS,
    upload: async (report) => exchange(requestOf(report)),
    close: async () => agent.destroy(),
  };
}

function errorOf({ statusCode = 0, headers }: http.IncomingMessage, body: string) {
  if (statusCode >= 200 && statusCode < 300) return undefined;
  const status = `${statusCode} ${http.STATUS_CODES[statusCode] ?? ''}`.trim();
  const said = headers.location ? `it points to ${maskAddress(headers.location)}` : body;
  const quoted = said.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const line = `The server answered ${status}${quoted && ` (${quoted})`}.`;
  return TRY_AGAIN.has(statusCode) ? new Error(line) : new Refusal(line);
}
