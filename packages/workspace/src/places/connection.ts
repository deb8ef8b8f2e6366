import type { ConnectionOptions } from 'node:tls';
import { InputError } from '@wayfield/trace-format';
import type { Dispatcher } from 'undici';

/** For each of a host's addresses. Node's own 250 ms is less than a round trip across an ocean. */
export const ADDRESS_PATIENCE_MS = 2500;

const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

/** By their settings. They keep connections open between tiles, but not the process alive. */
const dispatchers = new Map<string, Dispatcher>();

/** The way to a server: through the proxy that the environment names for it, if any. */
export async function connectionTo(
  address: string,
  tls: Pick<ConnectionOptions, 'rejectUnauthorized' | 'lookup'> = {},
): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent } = await import('undici');
  const patient = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: ADDRESS_PATIENCE_MS };
  const proxies = THIS_MACHINE.test(new URL(address).hostname)
    ? null
    : { httpProxy: proxyIn('HTTP_PROXY'), httpsProxy: proxyIn('HTTPS_PROXY') };
  const key = JSON.stringify([proxies, tls]);
  const dispatcher =
    dispatchers.get(key) ??
    (proxies
      ? new EnvHttpProxyAgent({
          ...patient,
          ...proxies,
          proxyTunnel: false,
          connect: tls,
          requestTls: tls,
        })
      : new Agent({ ...patient, connect: tls }));
  dispatchers.set(key, dispatcher);
  return dispatcher;
}

/** Read as curl reads it. The value is not repeated, because it may hold a password. */
function proxyIn(variable: string): string {
  const value = (process.env[variable.toLowerCase()] || process.env[variable] || '').trim();
  const address = !value || value.includes('://') ? value : `http://${value}`;
  if (!value || (/^(https?|socks5?):/.test(address) && URL.canParse(address))) return address;
  throw new InputError(`${variable} is not a proxy's address`, 'Write one like http://HOST:PORT');
}

/** What to do about a failed connection, if its cause lies on the user's own network. */
export function connectionRemedy({ code, message }: NodeJS.ErrnoException): string | undefined {
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(String(code))) {
    return 'If your network signs certificates itself, name its own in NODE_EXTRA_CA_CERTS';
  }
  const status = /^Proxy \D*(\d{3})/.exec(message)?.[1];
  return status && `The proxy answered ${status}: check HTTPS_PROXY, and the login in it`;
}
