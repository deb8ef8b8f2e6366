import { STATUS_CODES } from 'node:http';
import { Address, gunzipped, InputError, RELEASE } from '@wayfield/trace-format';
import type { TileId } from '@wayfield/world';
import type { Dispatcher } from 'undici';
import { connectionRemedy, connectionTo } from './connection.ts';
import { NONE } from './services.ts';

/** The services ask to be told who calls, and Overpass refuses a library's default. */
const USER_AGENT = `Wayfield/${RELEASE} (location simulator for app testing)`;

const MOST_REDIRECTS = 5;

export type ResponseHead = Pick<Dispatcher.ResponseData, 'statusCode' | 'headers'>;

export interface Request {
  /** Names the service in messages. */
  service: string;
  /** What the user can do if it fails. */
  remedy: string;
  /** Makes it a POST. */
  form?: Record<string, string>;
  headers?: Record<string, string>;
  maxBytes: number;
  /** How long the server may be silent. */
  patienceMs: number;
  /** How long the whole answer may take. */
  limitMs?: number;
  signal: AbortSignal | undefined;
  /** May refuse a successful answer before its body is read. */
  onHead?(head: ResponseHead): void;
  onBytes?(count: number): void;
}

/** The server answered, but not with what was asked for. */
export class StatusError extends InputError {
  readonly status: number;
  readonly retryAfterS: number | undefined;

  constructor(subject: string, remedy: string, { statusCode, headers }: ResponseHead) {
    super(`${subject} answered ${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim(), remedy);
    this.status = statusCode;
    const retryAfter = String(headers['retry-after']);
    this.retryAfterS = /^\d+$/.test(retryAfter) ? Number(retryAfter) : undefined;
  }
}

/** The host alone, because the rest of an address may hold a key. */
export function serviceAt(service: string, address: string): string {
  return `${service} at ${new URL(address).host}`;
}

export function fillTemplate(template: string, id: TileId): string {
  return template.replace(/\{([zxy])}/g, (_, part: keyof TileId) => String(id[part]));
}

/** The whole body of a successful answer. Cancelling throws the signal's reason. */
export async function download(address: string, request: Request): Promise<Buffer> {
  const { service, remedy, form, maxBytes, patienceMs, limitMs, signal } = request;
  signal?.throwIfAborted();
  if (address === NONE) {
    throw new InputError(
      `The cache lacks this answer from ${service}, and downloads from it are off`,
      `Run the same once without --offline, and with WAYFIELD_${service.toUpperCase()} not "${NONE}"`,
    );
  }
  const subject = serviceAt(service, address);
  const undici = await import('undici');
  const connection = await connectionTo(address);
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = () => controller.abort();
  const giveUp = (fault: string, afterMs: number) =>
    setTimeout(
      () => controller.abort(new InputError(`${subject} ${fault} ${afterMs / 1000} s`, remedy)),
      afterMs,
    );
  const silence = giveUp('was silent for', patienceMs);
  const deadline = limitMs && giveUp('took over', limitMs);
  signal?.addEventListener('abort', stop);
  try {
    // Not `fetch`, which passes off gzip that is cut short as whole.
    const response = await undici.request(address, {
      ...(form && { method: 'POST', body: String(new URLSearchParams(form)) }),
      headers: headersOf(new Address(address), request),
      signal: controller.signal,
      dispatcher: connection.compose(
        undici.interceptors.redirect({ maxRedirections: MOST_REDIRECTS }),
      ),
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const body = response.body.on('error', () => {});
    if (response.statusCode >= 300) throw new StatusError(subject, remedy, response);
    request.onHead?.(response);
    const chunks: Uint8Array[] = [];
    let count = 0;
    const isPacked = response.headers['content-encoding'] === 'gzip';
    for await (const chunk of isPacked ? unpacked(body) : body) {
      silence.refresh();
      count += chunk.length;
      if (count > maxBytes) {
        throw new InputError(`${subject} sent over ${maxBytes / 2 ** 20} MB`, remedy);
      }
      chunks.push(chunk);
      request.onBytes?.(count);
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof InputError) throw cause;
    controller.signal.throwIfAborted();
    const root = rootOf(cause as Error);
    throw new InputError(
      `${subject} cannot be reached, or broke off (${root.code ?? 'no connection'})`,
      connectionRemedy(root) ?? remedy,
      { cause },
    );
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

function headersOf(address: Address, { form, headers }: Request): Record<string, string> {
  const login = address.revealLogin();
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString('base64');
  return {
    'User-Agent': USER_AGENT,
    // A range counts the bytes as they are stored.
    'Accept-Encoding': headers?.Range ? 'identity' : 'gzip',
    ...(form && { 'Content-Type': 'application/x-www-form-urlencoded' }),
    ...(basic && { Authorization: `Basic ${basic}` }),
    ...headers,
  };
}

/** Damage is the connection's fault here, and not a file's. */
async function* unpacked(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* gunzipped(body);
  } catch (error) {
    throw error instanceof InputError ? error.cause : error;
  }
}

function rootOf(error: Error): NodeJS.ErrnoException {
  return error.cause ? rootOf(error.cause as Error) : error;
}
