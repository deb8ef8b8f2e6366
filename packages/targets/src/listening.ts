// What the targets that others connect to have in common.

import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { InputError } from '@wayfield/trace-format';
import { errorLine } from './error-line.ts';
import type { TargetSpec } from './target.ts';

export const LOOPBACK = '127.0.0.1';
const MAX_WAIT_S = 86_400;

export interface Endpoint {
  host: string;
  port: number;
}

export interface Service {
  kind: string;
  /** As it stands in a sentence: "the NMEA feed". */
  name: string;
  defaultPort: number;
}

/** Of `[HOST:]PORT`. */
export function parseEndpoint({ kind, name, defaultPort }: Service, address?: string): Endpoint {
  const parts = /^(?:tcp:\/\/)?(?:\[?(?<host>[\w.:-]+)\]?:)?(?<port>\d+)$/.exec(
    address ?? `${defaultPort}`,
  )?.groups;
  if (!parts || Number(parts.port) > 65_535) {
    throw new InputError(
      `"${address}" is not a port for ${name}`,
      `Write ${kind}:PORT or ${kind}:HOST:PORT, like ${kind}:${defaultPort}`,
    );
  }
  return { host: parts.host ?? LOOPBACK, port: Number(parts.port) };
}

export function parseWaitS({ options }: TargetSpec, defaultS: number): number {
  const waitS = Number(options.get('wait') ?? defaultS);
  if (waitS >= 0 && waitS <= MAX_WAIT_S) return waitS;
  throw new InputError(
    `+wait=${options.get('wait')} is not a time to wait`,
    `Give seconds, from 0 to ${MAX_WAIT_S}`,
  );
}

/** As it stands in a URL. */
export const authorityOf = ({ host, port }: Endpoint) =>
  `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Returns the port, which the system picks if it was given as 0. */
export async function listen(
  server: Server,
  { kind, name }: Service,
  { host, port }: Endpoint,
): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    throw isTaken
      ? new InputError(
          `Port ${port} is in use, so ${name} cannot listen on it`,
          `Stop the program that uses it, or choose another with ${kind}:PORT`,
        )
      : new InputError(
          `There is no way for ${name} to listen on ${host}, port ${port} (${errorLine(error)})`,
          'Give an address of this machine and a port above 1023',
        );
  }
  return (server.address() as AddressInfo).port;
}
