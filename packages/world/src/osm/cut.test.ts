import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildWorld } from '../build/build-world.ts';
import { ringsContain } from '../geometry/polygons.ts';
import { rectangle, smallTown } from '../test-support/maps.ts';
import { SideTable } from './side-table.ts';

const KM = 1000;
const LAKE = { natural: 'water' };
const line = (...numbers) =>
  numbers.flatMap((x, at) => (at % 2 === 0 ? [[x, numbers[at + 1]]] : []));

/** A lake south of the town, whose shore is three ways, with an island near and one far. */
function addLake(map, reachM) {
  const ways = [
    line(-reachM, -200, 0, -200, reachM, -200),
    line(reachM, -200, reachM, -reachM),
    line(reachM, -reachM, -reachM, -reachM, -reachM, -200),
    rectangle(100, -350, 50),
    rectangle(5 * KM, -5 * KM, 50),
  ];
  map.multipolygon(
    ways.map((points) => map.way(points)),
    LAKE,
  );
  map.elements.at(-1).members.forEach((member, at) => (member.role = at < 3 ? 'outer' : 'inner'));
}

const FAR_REACHING = {
  'a lake with islands': (map) => addLake(map, 9 * KM),
  'a lake of 300 km': (map) => addLake(map, 150 * KM),
  'a park with one corner in the box': (map) =>
    map.way(rectangle(200, 200, 6 * KM), { leisure: 'park' }),
  'a forest all round': (map) =>
    map.way(rectangle(-8 * KM, -8 * KM, 16 * KM), { landuse: 'forest' }),
  'a forest of two ways all round': (map) => {
    const ring = rectangle(-8 * KM, -8 * KM, 16 * KM);
    map.multipolygon([map.way(ring.slice(0, 3)), map.way(ring.slice(2))], { natural: 'wood' });
  },
  'a long square': (map) =>
    map.way(rectangle(300, 300, 4 * KM, 40), { highway: 'pedestrian', area: 'yes' }),
  'a long building': (map) =>
    map.way(rectangle(300, 300, 4 * KM, 40), { building: 'yes', height: '9' }),
  'a straight coast': (map) => map.way(line(-5 * KM, -300, 5 * KM, -250), { natural: 'coastline' }),
  'a straight road': (map) => map.way(line(-5 * KM, 300, 5 * KM, 350), { highway: 'trunk' }),
};

describe.each([
  { lat: 48, lon: 11 },
  { lat: -16.8, lon: 180 },
  { lat: 88.5, lon: 20 },
])('a cut at %j has what the whole map has there', (origin) => {
  test.each(Object.entries(FAR_REACHING))('%s', async (_, draw) => {
    const map = smallTown(origin);
    const bbox = map.box(-400, -400, 400, 400);
    const plain = await map.build({ bbox });
    draw(map);
    const { data } = await map.build({ boxes: [bbox] });
    const parts = ({ areas, buildings, streets }) => ({ areas, buildings, streets });
    expect(parts(data)).not.toEqual(parts(plain.data));
    const sorted = ['node', 'way', 'relation'].flatMap((kind) =>
      map.elements.filter(({ type }) => type === kind),
    );
    for (const elements of [sorted, sorted.toReversed(), map.elements]) {
      const cut = await buildWorld(map.xml(elements), { name: 'test', bbox });
      expect(parts(cut.data)).toEqual(parts(data));
    }
  });
});

test('an island stays dry in an extract that lacks the far shore', async () => {
  const map = smallTown();
  addLake(map, 9 * KM);
  map.cut([9 * KM, -9 * KM], [-9 * KM, -9 * KM]);
  const far = map.elements
    .at(-1)
    .members.slice(1, 3)
    .map(({ ref }) => ref);
  map.elements = map.elements.filter(({ id }) => !far.includes(id));
  const { data } = await map.build({ bbox: map.box(-400, -400, 400, 400) });
  expect(data.areas.filter(({ polygon }) => ringsContain(polygon, map.at(125, -325)))).toEqual([]);
});

test('a table of sides gives back what was added, in any order and however often', () => {
  const runs = fc.array(fc.tuple(fc.integer({ min: -900, max: 900 }), fc.nat(400)), {
    maxLength: 6,
  });
  const valueOf = (id) => 1 + (Math.abs(id >> 9) % 15);
  fc.assert(
    fc.property(runs, fc.constantFrom(0, 13e9), (spans, base) => {
      const ids = spans.flatMap(([from, length]) => Array.from({ length }, (_, at) => from + at));
      const table = new SideTable();
      for (const id of ids) table.add(base + id, valueOf(id));
      table.index();
      const added = new Set(ids);
      const all = Array.from({ length: 2400 }, (_, at) => at - 1000);
      return all.every((id) => table.get(base + id) === (added.has(id) ? valueOf(id) : 0));
    }),
    { seed: 1, numRuns: 50 },
  );
});
