import { setTimeout as delay } from 'node:timers/promises';
import { createAdapter } from '@socket.io/redis-streams-adapter';
import { errorLine } from '@wayfield/targets';
import { Address, InputError } from '@wayfield/trace-format';
import { errorCode } from '@wayfield/workspace';
import { createClient } from 'redis';

const RETRY_MS = 250;
/** How long the adapter's reader waits for news or for Redis, and so how long closing may take. */
const WAIT_MS = 1000;
/** A crowd's batch is half a megabyte, and an agent that misses one asks for the present. */
const MOST_KEPT_MESSAGES = 256;

export interface RedisLink {
  /** Opens connections of its own, which close with the socket server. */
  createAdapter(): ReturnType<typeof createAdapter>;
  isUp(): boolean;
  close(): Promise<void>;
}

function parseRedisUrl(text: string): Address {
  const url = text.includes('://') ? text : `redis://${text}`;
  if (/^rediss?:\/\/[^/]+(\/\d*)?$/.test(url) && URL.canParse(url)) return new Address(url);
  throw new InputError('--redis is not the address of a Redis', 'Write one like redis://HOST:6379');
}

/** Rejects if Redis is not there at first. Later it is waited for. */
export async function connectRedis(
  text: string,
  notify: (line: string) => void,
): Promise<RedisLink> {
  const address = parseRedisUrl(text);
  const { host, pathname } = address.reveal();
  let state: 'new' | 'up' | 'down' = 'new';
  const client = createClient({
    url: address.reveal().href,
    RESP: 2,
    commandsQueueMaxLength: MOST_KEPT_MESSAGES,
    commandOptions: { timeout: WAIT_MS },
    socket: { reconnectStrategy: () => state !== 'new' && RETRY_MS },
  });
  client.on('error', () => {
    if (state !== 'up') return;
    state = 'down';
    notify(`Lost Redis at ${host}. Only this bridge's own agents are served until it is back.`);
  });
  client.on('ready', () => {
    if (state === 'down') notify(`Connected to Redis at ${host}.`);
    state = 'up';
  });
  try {
    await client.connect();
    await client.ping();
  } catch (error) {
    if (client.isOpen) client.destroy();
    throw new InputError(
      `Cannot use Redis at ${host} (${errorCode(error) ?? address.scrub(errorLine(error))})`,
      'Start it, or check the address and the password',
    );
  }

  // The adapter does not wait for this, so a failure would end the process.
  const publish = client.publish.bind(client);
  Object.assign(client, {
    publish: (channel: string, message: Buffer) => publish(channel, message).catch(() => 0),
  });
  // Channels, unlike keys, are common to all the databases of a Redis.
  const name = `wayfield-${Number(pathname.slice(1))}`;
  return {
    createAdapter: () =>
      createAdapter(client, {
        streamName: name,
        channelPrefix: name,
        maxLen: MOST_KEPT_MESSAGES,
        blockTimeInMs: WAIT_MS,
        onlyPlaintext: true,
      }),
    isUp: () => client.isReady,
    async close() {
      // Answers come in order, so the last word to the other bridges has gone by then.
      await Promise.race([client.ping().catch(() => {}), delay(WAIT_MS, null, { ref: false })]);
      client.destroy();
    },
  };
}
