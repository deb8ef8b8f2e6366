import { type Address, InputError } from '@wayfield/trace-format';
import { z } from 'zod';
import { errorLine } from '../error-line.ts';

const REQUEST_LIMIT_MS = 14_000;

const refusalSchema = z.object({ value: z.object({ error: z.string(), message: z.string() }) });
const sessionsSchema = z.array(z.object({ id: z.string() }));
const capabilitiesSchema = z.record(z.string(), z.unknown());

/** Appium answered, and said no. `code` is WebDriver's, like "invalid session id". */
export class AppiumRefusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    const cause = errorLine(message.split('Original error: ').at(-1)).replace(/\.$/, '');
    super(`Appium refused: ${cause}.`);
    this.code = code;
  }
}

/** A session that someone else started, and will end. */
export class Session {
  readonly id: string;
  /** Without the login, which `server` has. */
  readonly #url: string;
  readonly #server: Address;

  constructor(id: string, server: Address) {
    this.id = id;
    this.#url = `${partsOf(server).base}/session/${id}`;
    this.#server = server;
  }

  /** Takes a session's URL, or that of a server with only one. */
  static async find(server: Address): Promise<Session> {
    const { base, sessionId } = partsOf(server);
    if (sessionId) return new Session(sessionId, server);
    const remedy = `Give the session too, like appium:${server.origin}/session/ID`;
    const listed = await firstAnswer(server, `${base}/appium/sessions`, `${base}/sessions`).catch(
      (error) => {
        throw error instanceof AppiumRefusal
          ? new InputError('Appium does not list its sessions', remedy)
          : error;
      },
    );
    const ids = sessionsSchema.parse(listed).map(({ id }) => id);
    if (ids.length === 1) return new Session(ids[0]!, server);
    throw ids.length === 0
      ? new InputError(
          'Appium has no session',
          'Start one from your test or Appium Inspector first',
        )
      : new InputError(`Appium has several sessions: ${ids.join(', ')}`, remedy);
  }

  /** Without the `appium:` prefix, which only some servers keep. */
  async capabilities(): Promise<Record<string, unknown>> {
    const answer = capabilitiesSchema.parse(
      await firstAnswer(this.#server, `${this.#url}/appium/capabilities`, this.#url),
    );
    const entries = Object.entries(capabilitiesSchema.parse(answer.capabilities ?? answer));
    return Object.fromEntries(
      entries.map(([name, value]) => [name.replace(/^appium:/, ''), value]),
    );
  }

  mobile(command: string, parameters: object = {}): Promise<unknown> {
    return request(this.#server, `${this.#url}/execute/sync`, {
      script: `mobile: ${command}`,
      args: [parameters],
    });
  }
}

function partsOf(server: Address): { base: string; sessionId?: string } {
  const [, path, sessionId] = /^(.*?)(?:\/session\/([^/]+))?\/?$/.exec(server.reveal().pathname)!;
  return { base: server.origin + path, sessionId };
}

/** Appium 3 has moved some routes. */
function firstAnswer(server: Address, url: string, olderUrl: string): Promise<unknown> {
  return request(server, url).catch(() => request(server, olderUrl));
}

async function request(server: Address, url: string, body?: object): Promise<unknown> {
  const { origin, pathname } = new URL(url);
  const login = server.revealLogin();
  const credentials =
    login && Buffer.from(`${login.username}:${login.password}`).toString('base64');
  const response = await fetch(origin + pathname, {
    method: body ? 'POST' : 'GET',
    headers: {
      'content-type': 'application/json',
      ...(credentials && { authorization: `Basic ${credentials}` }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(REQUEST_LIMIT_MS),
  }).catch(() => {
    throw new InputError(`No Appium answers at ${origin}`, 'Start it, or check the address');
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer?.value !== undefined) return answer.value;
  const refusal = refusalSchema.safeParse(answer).data?.value;
  if (refusal) throw new AppiumRefusal(refusal.error, refusal.message);
  throw new InputError(
    `${origin} did not answer as Appium does (status ${response.status})`,
    'Check the address, its base path (like /wd/hub) and any credentials',
  );
}
