import { setTimeout as delay } from 'node:timers/promises';
import { nmeaSentences } from '@wayfield/trace-format';
import { authorityOf, type Endpoint, parseEndpoint, parseWaitS } from '../listening.ts';
import type { Driver, Target, TargetHost, TargetSpec } from '../target.ts';
import { within } from '../waiting.ts';
import { FEED, Feed } from './feed.ts';

const DEFAULT_WAIT_S = 15;
/** Lets a gpsd that has just started take on its own clients. */
const SETTLE_MS = 1000;
/** gpsd takes sentences whose times are 10 ms apart, or less, for one epoch. */
const MIN_EPOCH_STEP_MS = 20;

export const nmeaDriver: Driver = {
  kind: 'nmea',
  options: ['wait=SECONDS'],

  describe(spec) {
    parseSettings(spec);
    return {
      label: 'NMEA feed',
      clock: 'wall',
      capabilities: {
        carries: ['position', 'accuracy', 'altitude', 'speed', 'bearing', 'outage', 'satellites'],
        alsoCarries: ['timestamp', 'silence'],
        wants: 'every',
      },
    };
  },

  offers: async () => [{ spec: `nmea:${FEED.defaultPort}`, addressLabel: 'TCP port' }],

  open: (spec, host) => openFeed(parseSettings(spec), host),
};

interface Settings extends Endpoint {
  waitS: number;
}

function parseSettings(spec: TargetSpec): Settings {
  return { ...parseEndpoint(FEED, spec.address), waitS: parseWaitS(spec, DEFAULT_WAIT_S) };
}

async function openFeed(settings: Settings, host: TargetHost): Promise<Target> {
  const noClient = () => `No client is connected to ${url}.`;
  const feed = new Feed({
    onClients: (count) => host.setUnheard(count === 0 ? noClient() : undefined),
    onStalledClient: () => host.notify('A client stopped reading and was disconnected.'),
  });
  const port = await feed.listen(settings);
  const url = `tcp://${authorityOf({ ...settings, port })}`;
  host.setUnheard(noClient());
  let [epochUnixMs, lastUnixMs] = [0, 0];
  let hadFix = false;

  return {
    async send({ unixMs, fix, outage, sky }) {
      if (!fix && outage === undefined) return {};
      // The machine's clock has been set back.
      if (unixMs < lastUnixMs - 10_000) epochUnixMs = 0;
      lastUnixMs = unixMs;
      // gpsd passes over the first void epoch that it sees, and a track's gap has only one.
      for (let epochs = !fix && hadFix ? 2 : 1; epochs > 0; epochs--) {
        epochUnixMs = Math.max(unixMs, epochUnixMs + MIN_EPOCH_STEP_MS);
        feed.write(nmeaSentences(epochUnixMs - (fix?.ageMs ?? 0), fix, sky?.satellites));
      }
      hadFix = fix !== undefined;
      return {};
    },

    /** A feed has no position of its own, and falls silent. */
    async restore() {},

    close: () => feed.close(),

    async waitForReceiver() {
      if (settings.waitS === 0) return;
      host.notify(`Waiting up to ${settings.waitS} s for a client, such as: gpsd -N -n ${url}`);
      const connected = feed.firstClient.then(() => true);
      if (await within(settings.waitS * 1000, connected, () => false)) await delay(SETTLE_MS);
      else host.notify('No client came. Playing anyway; +wait=SECONDS waits longer.');
    },
  };
}
