import type { Measurement, WorldData } from '../model.ts';
import { type Transmitter, transmitterId } from '../transmitters/schema.ts';
import { localAddress } from './addresses.ts';

const isPrivate = ({ kind, source }: Transmitter) => kind !== 'cell' && source !== 'invented';

/** Whether the world holds an access point or a beacon under its real address. */
export function hasRealAddresses({ transmitters }: WorldData): boolean {
  const madeUp = localAddress(0).slice(0, 8);
  return transmitters.some((each) => isPrivate(each) && !transmitterId(each).startsWith(madeUp));
}

/** Pairs of a real text and the made-up one that took its place. */
export type Aliases = Record<'ids' | 'ssids' | 'names' | 'uuids', [string, string][]>;

/** Numbers things as it meets them, the same thing always alike. */
function numbering(spell: (serial: number) => string) {
  const aliases = new Map<string, string>();
  return {
    of: (real: string) =>
      aliases.get(real) ?? aliases.set(real, spell(aliases.size + 1)).get(real)!,
    pairs: () => [...aliases],
  };
}

/**
 * The world with made-up names and addresses for its measured access points and beacons. They are
 * numbered by position: a digest of the real address could be undone by trying every address.
 */
export function anonymized(data: WorldData): { data: WorldData; aliases: Aliases } {
  const ids = numbering(localAddress);
  const ssids = numbering((serial) => `Network ${serial}`);
  const names = numbering((serial) => `Beacon ${serial}`);
  const uuids = numbering((serial) => `00000000-0000-4000-8000-${`${serial}`.padStart(12, '0')}`);
  const disguise = (real: Transmitter): Transmitter => {
    if (real.kind === 'wifi') {
      return { ...real, bssid: ids.of(real.bssid), ssid: real.ssid && ssids.of(real.ssid) };
    }
    if (real.kind === 'cell') return real;
    const { name, uuid } = real;
    return {
      ...real,
      address: ids.of(real.address),
      ...(name && { name: names.of(name) }),
      ...(uuid && { uuid: uuids.of(uuid) }),
    };
  };

  const pairs = [
    ...data.transmitters.filter((each) => !isPrivate(each)).map((each) => [each, each] as const),
    ...data.transmitters
      .filter(isPrivate)
      .sort((a, b) => a.lat - b.lat || a.lon - b.lon)
      .map((real) => [real, disguise(real)] as const),
  ];
  const measurements: Record<string, Measurement[]> = {};
  for (const [real, shown] of pairs) {
    const measured = data.measurements?.[transmitterId(real)];
    if (measured) measurements[transmitterId(shown)] = measured;
  }
  const transmitters = pairs.map(([, shown]) => shown);
  return {
    data: { ...data, transmitters, ...(data.measurements && { measurements }) },
    aliases: { ids: ids.pairs(), ssids: ssids.pairs(), names: names.pairs(), uuids: uuids.pairs() },
  };
}
