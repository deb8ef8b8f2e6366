import { pointInside } from '../geometry/polygons.ts';
import { stored } from '../geometry/units.ts';
import type { Landmark } from '../model.ts';
import { select, type Extract, type Tags } from '../osm/extract.ts';
import { isSet, lowestLevel } from '../osm/tag-values.ts';
import { findShapes } from './shapes.ts';

/** A landmark with what inventing its WiFi needs. */
export interface Venue extends Landmark {
  id: string;
  servesCustomers: boolean;
}

export const KIND_KEYS = ['shop', 'amenity', 'tourism', 'historic', 'leisure', 'office', 'place'];
const RAILWAY_STOPS = new Set(['station', 'halt', 'subway_entrance']);
const HOSPITALITY = new Set(
  'cafe restaurant fast_food bar pub bank pharmacy library cinema hotel hostel museum'.split(' '),
);

export function findVenues(extract: Extract): Venue[] {
  const nodes = select(extract.nodeTags, isLandmark).map(([id, tags]) => ({
    id: `n${id}`,
    tags,
    place: extract.node(id),
  }));
  const areas = findShapes(extract, isLandmark).map(({ id, tags, polygons: [largest] }) => ({
    id,
    tags,
    place: largest && pointInside(largest),
  }));
  return [...nodes, ...areas].flatMap(({ id, tags, place }) => {
    const { name } = tags;
    const kind = name && kindOf(tags);
    if (!kind || !place) return [];
    const serves = servesCustomers(kind, isSet(tags.shop));
    return { id, name, kind, ...stored(place), level: levelOf(tags), servesCustomers: serves };
  });
}

export function servesCustomers(kind: string, isShop: boolean): boolean {
  return isShop || HOSPITALITY.has(kind);
}

function isLandmark(tags: Tags): boolean {
  return Boolean(tags.name && kindOf(tags));
}

function kindOf(tags: Tags): string | undefined {
  if (tags.railway && RAILWAY_STOPS.has(tags.railway)) return tags.railway;
  const key = KIND_KEYS.find((candidate) => isSet(tags[candidate]));
  return key && (tags[key] === 'yes' ? key : tags[key]);
}

function levelOf(tags: Tags): number {
  // The door of a metro is in the street, whatever levels it leads to.
  if (tags.railway === 'subway_entrance') return 0;
  const layer = Math.min(lowestLevel(tags.layer) ?? 0, tags.location === 'underground' ? -1 : 0);
  return lowestLevel(tags.level) ?? layer;
}
