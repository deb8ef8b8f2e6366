import { round2 } from '@wayfield/trace-format';
import type { Tags } from '../osm/extract.ts';
import { MPS_PER_KMH, parseSpeedMps } from '../osm/tag-values.ts';

/** Where there is no limit, Germany advises this. */
const UNLIMITED_KMH = 130;
/** Where the map says nothing. Other roads are driven at the pace of a town. */
const USUAL_KMH: Partial<Record<string, number>> = { motorway: 100, trunk: 70 };

/** For zones like `AT:motorway`: the commonest limit in km/h, then the countries that have another. */
const ZONES_KMH: [zone: RegExp, usual: number, others?: Record<number, string>][] = [
  [
    /^(motorway|nsl_motorway)$/,
    130,
    {
      100: 'CA CY JP NL NZ',
      110: 'AU BR BY EE KZ NO RU SE UZ',
      113: 'GB UK US',
      120: 'BE CH CN ES FI IE IN KR PT TR ZA',
      140: 'BG PL',
    },
  ],
  [/^(trunk|expressway|motorroad)$/, 100, { 80: 'DK', 110: 'CZ FR HR HU IT SI UA', 120: 'BE PL' }],
  [
    /^rural$/,
    90,
    { 60: 'JP', 70: 'SE', 80: 'CH DK FI FR NL NO', 97: 'GB UK', 100: 'AT AU DE NZ ZA' },
  ],
  [/^(urban|nsl_restricted)$/, 50, { 48: 'GB UK', 60: 'BY KZ RU ZA' }],
  [/^nsl_single$/, 97],
  [/^nsl_dual$/, 113],
  [/^(bicycle_road|cyclestreet)$/, 30],
  [/^living_street$/, 20, { 7: 'AT DE SE', 15: 'NL NO' }],
  [/^walk$/, 7],
];
const LIMIT_KEYS = ['maxspeed', 'maxspeed:forward', 'maxspeed:backward'];
const ZONE_KEYS = ['maxspeed:type', 'source:maxspeed', 'zone:maxspeed', 'zone:traffic'];

export function speedLimitOf(tags: Tags): number | undefined {
  const statedMps =
    LIMIT_KEYS.map((key) => parseSpeedMps(tags[key]) ?? namedLimitMps(tags[key])).find(Boolean) ??
    ZONE_KEYS.map((key) => namedLimitMps(tags[key])).find(Boolean);
  const limitMps = statedMps ?? (USUAL_KMH[tags.highway!] ?? 0) * MPS_PER_KMH;
  return round2(limitMps) || undefined;
}

function namedLimitMps(value = ''): number | undefined {
  const [, country = '', zone = ''] = /^(?:([A-Z]{2})(?:-\w+)?:)?(.*)$/i.exec(value.trim()) ?? [];
  const [, zoneLimit] = /^(?:zone:?)?(\d+)$/.exec(zone) ?? [];
  const isImperial = /^(GB|UK|US)$/i.test(country);
  if (zoneLimit) return parseSpeedMps(`${zoneLimit}${isImperial ? ' mph' : ''}`);
  if (zone === 'none') return UNLIMITED_KMH * MPS_PER_KMH;
  const [, usualKmh, others = {}] = ZONES_KMH.find(([pattern]) => pattern.test(zone)) ?? [];
  const own = Object.entries(others).find(([, list]) =>
    list.split(' ').includes(country.toUpperCase()),
  );
  return usualKmh && Number(own?.[0] ?? usualKmh) * MPS_PER_KMH;
}
