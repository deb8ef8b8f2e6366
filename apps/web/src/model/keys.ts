// A file gives its items no lasting names, and an index is good for one version only. So each item
// has a key, which goes from version to version with it and is found in no other document.

import type { WrittenScenario } from '@wayfield/sim';
import { transmitterId } from '@wayfield/world';
import { matched, type Traits } from './matching.ts';
import { oncePer } from './once-per.ts';

const known = new WeakMap<object[], string[]>();
let count = 0;
const newKey = () => `${count++}`;

/** Of a list of the document as it is written: pinning makes copies. */
export function keysOf(list: object[] = []): string[] {
  if (!known.has(list)) known.set(list, list.map(newKey));
  return known.get(list)!;
}

/** In the order of `castOf`. */
export const castKeys = oncePer(({ devices, crowds }: WrittenScenario) => [
  ...keysOf(devices),
  ...keysOf(crowds).flatMap((key, index) =>
    Array.from({ length: crowds[index]!.count }, (_, member) => `${key}-${member}`),
  ),
]);

/** Whatever order its fields are in. */
const allBut = (left?: string) => (item: object) =>
  JSON.stringify(
    Object.entries(item)
      .filter(([name, value]) => name !== left && value !== undefined)
      .toSorted(([a], [b]) => (a < b ? -1 : 1)),
  );
const whole = allBut();
const idOf = ({ id }: { id?: string }) => id;
const whereabouts = ({ place, lat, lon }: { place?: string; lat?: number; lon?: number }) =>
  place ?? `${lat},${lon}`;

/**
 * Gives the items of `after` the keys that they had in `before`. An edit of our own changes items
 * where they stand. In a file from elsewhere, only a lone one of the same name counts as changed.
 */
export function passKeys(before: WrittenScenario, after: WrittenScenario, by: 'edit' | 'file') {
  function pass<Item extends object>(
    from: Item[] | undefined,
    to: Item[] | undefined,
    nameOf: (item: Item) => string | undefined,
    traits: Traits<Item>,
  ): void {
    if (!from || !to || known.has(to)) return;
    const isChanged = (olds: Item[], news: Item[]) =>
      by === 'edit' || (olds.length === 1 && nameOf(olds[0]!) === nameOf(news[0]!));
    const keys = keysOf(from);
    const sources = matched(from, to, traits, isChanged);
    known.set(
      to,
      sources.map((source) => keys[source ?? -1] ?? newKey()),
    );
  }
  pass(before.devices, after.devices, idOf, [idOf, allBut('id')]);
  pass(before.crowds, after.crowds, idOf, [idOf, allBut('id')]);
  pass(before.geofences, after.geofences, idOf, [idOf, allBut('id')]);
  pass(before.faults, after.faults, ({ kind }) => kind, [whole]);
  pass(before.transmitters, after.transmitters, transmitterId, [transmitterId, whereabouts]);
  const routes = new Map(keysOf(before.devices).map((key, at) => [key, before.devices[at]!.route]));
  keysOf(after.devices).forEach((key, at) =>
    pass(routes.get(key), after.devices[at]!.route, idOf, [whole, idOf, whereabouts]),
  );
}
