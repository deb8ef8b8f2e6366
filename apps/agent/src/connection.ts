import { Agent as HttpsAgent } from 'node:https';
import {
  AGENT_NAMESPACE,
  PROTOCOL_VERSION,
  type AgentToBridge,
  type BridgeToAgent,
  type Handshake,
  type Unchecked,
} from '@wayfield/protocol';
import { Address, InputError, maskAddress } from '@wayfield/trace-format';
import { io, type Socket } from 'socket.io-client';
import { z } from 'zod';

export type BridgeSocket = Socket<Unchecked<BridgeToAgent>, AgentToBridge>;

const LONGEST_RECONNECT_MS = 2000;

export interface Credentials {
  token?: string;
  /** Trusts this certificate alone, under any name: for a bridge's own agent, on loopback. */
  pinnedCertificate?: Buffer;
}

/** Takes the link that the bridge prints, token and all, or a bare `HOST:PORT`. */
export function parseBridgeUrl(text: string): Address {
  const url = Address.parse(text.includes('://') ? text : `http://${text}`);
  if (url && /^https?:/.test(url.protocol)) return url;
  throw new InputError(
    `"${maskAddress(text)}" is not a bridge's address`,
    'Write one like http://HOST:4747',
  );
}

export function createSocket(
  url: Address,
  { token, pinnedCertificate: ca }: Credentials,
): BridgeSocket {
  const auth: Handshake = {
    protocol: PROTOCOL_VERSION,
    token: url.reveal().searchParams.get('token') ?? token,
  };
  const agent =
    ca &&
    new HttpsAgent({ ca, allowPartialTrustChain: true, checkServerIdentity: () => undefined });
  const socket = io(url.origin + AGENT_NAMESPACE, {
    auth,
    transports: ['websocket'],
    transportOptions: { websocket: { agent } },
    autoConnect: false,
    forceNew: true,
    reconnectionDelay: 250,
    reconnectionDelayMax: LONGEST_RECONNECT_MS,
  });
  // For browsers' throttled timers, socket.io also times the pings by the time of day, and hangs
  // up when that jumps. Its timer is enough here.
  socket.io.on('open', () => (socket.io.engine._hasPingExpired = () => false));
  return socket;
}

/** Why the WebSocket could not be opened. */
const causeSchema = z.object({
  description: z.object({ error: z.object({ code: z.string().default(''), message: z.string() }) }),
});

/**
 * Connects, and reconnects for as long as the bridge is merely away. Resolves after the first try.
 * A refusal, which trying again would not mend, goes to `onRefusal`.
 */
export function stayConnected(
  socket: BridgeSocket,
  { origin }: Address,
  { notify, onRefusal }: { notify(line: string): void; onRefusal(error: InputError): void },
): Promise<void> {
  let state: 'new' | 'connected' | 'away' = 'new';
  return new Promise((resolve) => {
    socket.on('connect', () => {
      if (state === 'away') notify(`Connected to the bridge at ${origin}.`);
      state = 'connected';
      resolve();
    });
    socket.on('disconnect', (reason) => {
      if (reason === 'io client disconnect') return;
      state = 'away';
      notify(`Lost the bridge at ${origin}. Restoring the devices until it is back.`);
      if (!socket.active) socket.connect();
    });
    socket.on('connect_error', (error) => {
      if (!socket.active) return onRefusal(refusalError(origin, error.message));
      const cause = causeSchema.safeParse(error).data?.description.error;
      const { code, message } = cause ?? { code: '', message: error.message };
      if (/CERT|UNABLE_TO_VERIFY/.test(code)) return onRefusal(certificateError(origin, message));
      if (state === 'new') {
        notify(`No bridge answers at ${origin} yet (${code || message}). Trying until one does.`);
      }
      state = 'away';
      resolve();
    });
    socket.connect();
  });
}

/** The bridge's own line is a cause and then a remedy. */
function refusalError(origin: string, message: unknown): InputError {
  const [cause, ...remedy] = String(message).replace(/\.$/, '').split('. ');
  return new InputError(
    `The bridge at ${origin} refused this agent: ${cause}`,
    remedy.join('. ') || 'Check the token, and that both run the same release of Wayfield',
  );
}

function certificateError(origin: string, message: string): InputError {
  return new InputError(
    `The certificate of ${origin} is not trusted (${message.trim()})`,
    "Use a name that it lists, and set NODE_EXTRA_CA_CERTS to its issuer's certificate",
  );
}
