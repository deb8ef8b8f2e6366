import { RAILS } from '../model.ts';
import type { Tags } from '../osm/extract.ts';
import { AREA_KINDS } from './areas.ts';
import { KIND_KEYS } from './landmarks.ts';
import { LIGHT_KEYS, LIGHT_VALUE } from './traffic-lights.ts';

/** A key, with the values that count; any value if none is listed. */
export type TagRule = [key: string, values?: string[]];

const shapes: TagRule[] = [
  ['building'],
  ['building:part'],
  ['highway'],
  ...AREA_KINDS.map(([, key, values]): TagRule => [key, values]),
];

/** What the builder reads, so that a download can leave out the rest. */
export const WANTED_TAGS = {
  ways: [...shapes, ['natural', ['coastline']]] satisfies TagRule[],
  multipolygons: shapes,
  transit: [
    ['railway', RAILS],
    ['route', ['ferry']],
  ] satisfies TagRule[],
  nodes: [
    ...LIGHT_KEYS.map((key): TagRule => [key, [LIGHT_VALUE]]),
    ['barrier'],
  ] satisfies TagRule[],
  /** Of nodes and ways that have a name. */
  landmarkKeys: [...KIND_KEYS, 'railway'],
};

/** One with no tag but its type may have left them on its outer way. */
export function isWantedMultipolygon(tags: Tags): boolean {
  const fits = ([key, values]: TagRule) => key in tags && (values?.includes(tags[key]!) ?? true);
  return Object.keys(tags).length === 1 || shapes.some(fits);
}
