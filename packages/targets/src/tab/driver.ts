import { PAGE_MEANS } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import { authorityOf, LOOPBACK, parseWaitS } from '../listening.ts';
import type { Driver, TargetSpec } from '../target.ts';
import { tabEndpoint } from './address.ts';
import { type TabSettings, TabTarget } from './target.ts';

/** Time to paste the tag and open the page. */
const DEFAULT_WAIT_S = 60;

export const tabDriver: Driver = {
  kind: 'tab',
  options: ['network', 'cert=FILE', 'key=FILE', 'wait=SECONDS'],

  describe(spec) {
    parseSettings(spec);
    return { label: 'Any tab', clock: 'wall', capabilities: { ...PAGE_MEANS, wants: 'latest' } };
  },

  async offers() {
    const endpoint = tabEndpoint();
    const address = endpoint.host === LOOPBACK ? endpoint.port : authorityOf(endpoint);
    return [{ spec: `tab:${address}`, addressLabel: 'Port for the tag' }];
  },

  open: (spec, host) => TabTarget.open(parseSettings(spec), host),
};

function parseSettings(spec: TargetSpec): TabSettings {
  const { options, address } = spec;
  const [cert, key] = [options.get('cert'), options.get('key')];
  if (key && !cert) throw new InputError('+key has no certificate', 'Name it with +cert=FILE');
  return {
    ...tabEndpoint(address),
    isOnNetwork: options.has('network'),
    tls: cert ? { cert, key: key ?? cert } : undefined,
    waitS: parseWaitS(spec, DEFAULT_WAIT_S),
  };
}
