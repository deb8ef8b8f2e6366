import type { LatLon } from '@wayfield/trace-format';
import type { WorldData } from '../model.ts';
import { type Transmitter, transmitterId } from '../transmitters/schema.ts';
import { localAddress } from './addresses.ts';

const isPrivate = ({ kind, source }: Transmitter) => kind !== 'cell' && source !== 'invented';

/** Whether the world tells where someone surveyed. */
export const isSurveyed = ({ transmitters, measurements }: WorldData) =>
  measurements !== undefined || transmitters.some(isPrivate);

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
    /** `former` is called what `real` is, unless it has an alias of its own. */
    also(former?: string, real?: string) {
      if (former && !aliases.has(former))
        aliases.set(former, (real && aliases.get(real)) || spell(aliases.size + 1));
    },
    pairs: () => [...aliases],
  };
}

/**
 * The world with made-up names and addresses for its measured access points and beacons. They are
 * numbered by position: a digest of the real address could be undone by trying every address.
 * The measurements are left out, since their positions are the surveyor's own track.
 * A scenario may still use the names of the world `before` a survey, so those get aliases too.
 */
export function anonymized(data: WorldData, before = data): { data: WorldData; aliases: Aliases } {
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

  const transmitters = [
    ...data.transmitters.filter((each) => !isPrivate(each)),
    ...data.transmitters
      .filter(isPrivate)
      .sort((a, b) => a.lat - b.lat || a.lon - b.lon)
      .map(disguise),
  ];
  const byId = new Map(data.transmitters.map((each) => [transmitterId(each), each]));
  for (const former of before.transmitters.filter(isPrivate)) {
    const now = byId.get(transmitterId(former));
    if (former.kind === 'wifi' && now?.kind === 'wifi') ssids.also(former.ssid, now.ssid);
    if (former.kind === 'ble' && now?.kind === 'ble') {
      names.also(former.name, now.name);
      uuids.also(former.uuid, now.uuid);
    }
  }
  const { measurements: _, ...rest } = data;
  return {
    data: { ...rest, transmitters },
    aliases: { ids: ids.pairs(), ssids: ssids.pairs(), names: names.pairs(), uuids: uuids.pairs() },
  };
}

/** The world without what a survey found where `isNear` is false. Cells are heard from afar, and stay. */
export function surveyedOnly(data: WorldData, isNear: (place: LatLon) => boolean): WorldData {
  const measured = Object.entries(data.measurements ?? {})
    .map(([id, all]) => [id, all.filter(isNear)] as const)
    .filter(([, near]) => near.length > 0);
  const measurements = Object.fromEntries(measured);
  const transmitters = data.transmitters.filter(
    (each) => !isPrivate(each) || isNear(each) || transmitterId(each) in measurements,
  );
  return { ...data, transmitters, ...(data.measurements && { measurements }) };
}
