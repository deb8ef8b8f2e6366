// Where names may stand. Which of them do is settled on the screen.

import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import { segmentsOf } from '@wayfield/world';
import { type Label, type LabelKind, LABEL_SCALES_M } from '../../model/chart.ts';
import { simplified } from '../../model/route.ts';
import { wayOf } from './chart.ts';

const LONGEST_NAME = 32;
/** A street counts as straight while it keeps this close to a line. */
const STRAIGHT_M = 2.5;
const SHORTEST_STRETCH_M = 18;
const NAME_EVERY_M = 200;

const LANDMARK_KINDS: [RegExp, LabelKind][] = [
  [/^(continent)$/, 'continent'],
  [/^(country)$/, 'country'],
  [/^(state|province)$/, 'province'],
  [/^(city)$/, 'city'],
  [/^(town)$/, 'town'],
  [/^(village|suburb|quarter)$/, 'district'],
  [/^(station)$/, 'station'],
  [/^(museum|theatre|place_of_worship|townhall|university|department_store|castle)$/, 'sight'],
];

/** By OpenStreetMap's word for a place. Most, like shops, are not named on the map. */
export function labelKindOf(landmark: string): LabelKind | undefined {
  return LANDMARK_KINDS.find(([kinds]) => kinds.test(landmark))?.[1];
}

export function labelAt(
  text: string | undefined,
  kind: LabelKind | undefined,
  place: LatLon,
  { weight = 0, coarsestM = Infinity } = {},
): Label[] {
  if (!text || !kind || text.length > LONGEST_NAME) return [];
  return [{ text, kind, place, weight, coarsestM: Math.min(coarsestM, LABEL_SCALES_M[kind][1]) }];
}

/** On each straight stretch, and more than once on a long one. */
export function labelsAlong(text: string | undefined, kind: LabelKind, line: LatLon[]): Label[] {
  if (!text) return [];
  return segmentsOf(simplified(line, STRAIGHT_M)).flatMap(([from, towards]) => {
    const weight = distanceM(from, towards);
    if (weight < SHORTEST_STRETCH_M) return [];
    const count = Math.ceil(weight / NAME_EVERY_M);
    return Array.from({ length: count }, (_, index) => (index + 0.5) / count)
      .flatMap((share) => labelAt(text, kind, interpolate(from, towards, share), { weight }))
      .map((label) => Object.assign(label, { towards }));
  });
}

export function streetLabelKind(street: string): LabelKind {
  if (/^(motorway|trunk|primary|secondary)$/.test(street)) return 'mainStreet';
  return /path|service/.test(wayOf(street)) ? 'path' : 'street';
}
