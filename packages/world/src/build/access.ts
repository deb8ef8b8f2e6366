// Who may use a street, and which way: the OSM wiki's worldwide defaults, overridden by its tags.
import type { Access, RoadUser, Street } from '../model.ts';
import type { Tags } from '../osm/extract.ts';

const words = (text: string) => new Set(text.split(' '));

const ROADS =
  'trunk primary secondary tertiary unclassified residential living_street service road';
const OPEN_BY_DEFAULT: Record<RoadUser, Set<string>> = {
  walk: words(
    `${ROADS} track path cycleway bridleway footway pedestrian steps corridor platform elevator`,
  ),
  bike: words(`${ROADS} track path cycleway`),
  drive: words(`${ROADS} track motorway`),
};
/** Streets that are closed to everyone unless a tag lets them in. */
const RESERVED = words('busway bus_guideway raceway');

/** Most specific first. */
export const ACCESS_KEYS: Record<RoadUser, string[]> = {
  walk: ['foot', 'access'],
  bike: ['bicycle', 'vehicle', 'access'],
  drive: ['motorcar', 'motor_vehicle', 'vehicle', 'access'],
};
const ALLOWING = words(
  'yes designated permissive destination delivery customers official dismount',
);
const FORBIDDING = words(
  'no private agricultural forestry military emergency permit psv bus use_sidepath',
);

const DIRECTIONS = new Map<string | undefined, Access>([
  ['yes', 'forward'],
  ['true', 'forward'],
  ['1', 'forward'],
  ['-1', 'backward'],
  ['reverse', 'backward'],
  ['no', 'both'],
  ['false', 'both'],
  ['0', 'both'],
]);

/** A slip road counts as the road that it serves. */
export function streetClass(highway: string): string {
  return highway.replace(/_link$/, '');
}

/** False for what is planned, razed or no street at all. */
export function isStreet({ highway = '' }: Tags): boolean {
  const kind = streetClass(highway);
  return OPEN_BY_DEFAULT.walk.has(kind) || OPEN_BY_DEFAULT.drive.has(kind) || RESERVED.has(kind);
}

export function accessOf(tags: Tags): Street['access'] {
  const traffic = trafficDirection(tags);
  return {
    walk: admits('walk', tags) ? walkingDirection(tags) : 'none',
    bike: admits('bike', tags) ? cyclingDirection(tags, traffic) : 'none',
    drive: admits('drive', tags) ? traffic : 'none',
  };
}

function admits(traveller: RoadUser, tags: Tags): boolean {
  const byDefault =
    OPEN_BY_DEFAULT[traveller].has(streetClass(tags.highway ?? '')) &&
    (traveller === 'drive' || tags.motorroad !== 'yes');
  return admittedBy(tags, traveller, byDefault);
}

export function admittedBy(tags: Tags, traveller: RoadUser, byDefault: boolean): boolean {
  for (const key of ACCESS_KEYS[traveller]) {
    const values = tags[key]?.split(';').map((value) => value.trim()) ?? [];
    // A general `access=yes` does not open a footway to cars.
    if (values.some((value) => ALLOWING.has(value))) return key !== 'access' || byDefault;
    if (values.some((value) => FORBIDDING.has(value))) return false;
  }
  return byDefault;
}

function trafficDirection({ oneway, junction, highway }: Tags): Access {
  const implied = junction === 'roundabout' || junction === 'circular' || highway === 'motorway';
  return DIRECTIONS.get(oneway) ?? (implied ? 'forward' : 'both');
}

function cyclingDirection(tags: Tags, traffic: Access): Access {
  const contraflow = ['cycleway', 'cycleway:left', 'cycleway:right'].some((key) =>
    tags[key]?.startsWith('opposite'),
  );
  return DIRECTIONS.get(tags['oneway:bicycle']) ?? (contraflow ? 'both' : traffic);
}

function walkingDirection(tags: Tags): Access {
  const { conveying } = tags;
  if (conveying === 'forward' || conveying === 'backward') return conveying;
  return DIRECTIONS.get(tags['oneway:foot']) ?? 'both';
}
