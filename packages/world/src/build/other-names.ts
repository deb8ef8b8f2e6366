import type { Extract } from '../osm/extract.ts';

/** The English names of those of the map's names that something in the world has. */
export function findOtherNames(extract: Extract, named: { name?: string }[]): [string, string][] {
  const kept = new Set(named.map(({ name }) => name));
  const elements = [...extract.ways.values(), ...extract.multipolygons.values()];
  const pairs = new Map<string, [string, string]>();
  for (const tags of [...extract.nodeTags.values(), ...elements.map((each) => each.tags)]) {
    const { name, 'name:en': english } = tags;
    if (name && english && english !== name && kept.has(name)) {
      pairs.set(`${name}\n${english}`, [name, english]);
    }
  }
  return [...pairs.keys()].sort().map((key) => pairs.get(key)!);
}
