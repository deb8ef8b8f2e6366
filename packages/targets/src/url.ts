import { Address, InputError, MASK, maskAddress } from '@wayfield/trace-format';

const withScheme = (address: string, scheme = 'http') =>
  /^[a-z]+:\/\//i.test(address)
    ? address
    : `${scheme}://${/^\d+([/?#]|$)/.test(address) ? 'localhost:' : ''}${address}`;

/** Takes what people type: a URL, `HOST:PORT/path`, or a bare port of this machine. */
export function parseUrl(address: string, example: string): Address {
  const url = Address.parse(withScheme(address, example.split(':')[0]));
  if (!url || /^[./]/.test(address)) {
    throw new InputError(`"${maskAddress(address)}" is not a URL`, `Write one like ${example}`);
  }
  if (!address.includes(MASK)) return url;
  throw new InputError(
    `${maskAddress(address)} has ${MASK} in place of its password or token`,
    'Give the whole address',
  );
}

/** Takes the secrets of an address, well formed or not, out of what a driver or a server has said. */
export function scrubberOf(address = ''): (text: string) => string {
  const [shown, url] = [maskAddress(address), Address.parse(withScheme(address))];
  if (shown === address) return (text) => text;
  return (text) => {
    const rest = text.split(address).join(shown);
    return url?.scrub(rest) ?? rest;
  };
}
