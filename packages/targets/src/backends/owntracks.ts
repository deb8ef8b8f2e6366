// The location messages of the OwnTracks apps, over MQTT.

import { InputError, MPS_PER_KMH } from '@wayfield/trace-format';
import type { TargetSpec } from '../target.ts';
import { parseUrl } from '../url.ts';
import { backendDriver } from './backend.ts';
import { Broker } from './broker.ts';
import { percentEncoding, speedIn, textTemplate } from './placeholders.ts';
import type { Report } from './uplink.ts';

const EXAMPLE = 'mqtt://localhost:1883';
/** What would add a level, be a wildcard or the broker's own, or make the broker hang up. */
const escapeLevel = percentEncoding(/[/+#$%\p{Cc}\p{Noncharacter_Code_Point}]+/gu);

export const owntracksDriver = backendDriver({
  kind: 'owntracks',
  label: 'OwnTracks',
  options: ['topic=TOPIC', 'mqtt3'],
  example: EXAMPLE,
  parse: parseSettings,
  alsoCarries: () => ['altitudeAccuracy', 'wifi'],

  async connect({ url, version, topic }) {
    const broker = new Broker(url, version);
    await broker.check();
    return {
      get maxInFlight() {
        return broker.maxInFlight;
      },
      upload: async (report) =>
        broker.publish(topic.fill(report), JSON.stringify(messageOf(report))),
      close: () => broker.close(),
    };
  },
});

function parseSettings({ address, options }: TargetSpec & { address: string }) {
  const url = parseUrl(address, EXAMPLE);
  if (!/^(mqtt|ws)s?:$/.test(url.protocol) || !url.host) {
    throw new InputError(
      `"${address}" is not the address of an MQTT broker`,
      `Write one like ${EXAMPLE}, or with mqtts, ws or wss`,
    );
  }
  // Brokers commonly let each user write under owntracks/USER only.
  const user = escapeLevel(url.revealLogin()?.username ?? '') || 'wayfield';
  const topic = options.get('topic') ?? `owntracks/${user}/{{device}}`;
  if (/[#\p{Cc}]/u.test(topic)) {
    throw new InputError(`${JSON.stringify(topic)} is not a topic to publish on`, 'Leave out #');
  }
  const version = options.has('mqtt3') ? (4 as const) : (5 as const);
  return { url, version, topic: textTemplate(topic, escapeLevel) };
}

function messageOf(report: Report) {
  const { id, unixMs, fix, wifi, link } = report;
  const whole = (value: number | undefined) => (value === undefined ? value : Math.round(value));
  const joined = wifi?.accessPoints.find((accessPoint) => accessPoint.joined);
  const connection = link?.online ? { wifi: 'w', cell: 'm' }[link.via ?? 'cell'] : 'o';
  return {
    _type: 'location',
    tid: Array.from(id).slice(-2).join(''),
    tst: Math.floor(unixMs / 1000),
    lat: fix.lat,
    lon: fix.lon,
    acc: whole(fix.accuracyM),
    alt: whole(fix.altitudeM),
    vac: whole(fix.altitudeAccuracyM),
    vel: whole(speedIn(report, MPS_PER_KMH)),
    cog: fix.bearingDeg === undefined ? undefined : Math.round(fix.bearingDeg) % 360,
    conn: link && connection,
    SSID: joined?.ssid,
    BSSID: joined?.bssid,
  };
}
