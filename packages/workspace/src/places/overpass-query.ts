import { type Bounds, centreOf, type TagRule, WANTED_TAGS } from '@wayfield/world';

export const QUERY_TIMEOUT_S = 120;

const SETTINGS = `[out:json][timeout:${QUERY_TIMEOUT_S}];`;
/** A courtyard or a park has a few members. A great lake has thousands, and touches many boxes. */
const MAX_SMALL_MEMBERS = 50;
const SMALL = `(if:count_members()<=${MAX_SMALL_MEMBERS})`;
const LARGE = `(if:count_members()>${MAX_SMALL_MEMBERS})`;

/**
 * Asks for all that a world is made of within some boxes, with whole ways and multipolygons. Of a
 * large multipolygon it gives only the id, for `outlinesQuery`, and the ways that touch the boxes.
 */
export function mapQuery(boxes: Bounds[]): string {
  const sides = boxes.flatMap(sidesOfAntimeridian);
  const { multipolygons, transit, nodes } = WANTED_TAGS;
  return [
    ...touching(boxes),
    '._->.touching;',
    // What holds a box and touches it nowhere holds every point of it.
    `(${sides.map(isInCentre).join('')})->.around;`,
    'way(pivot.around)->.aroundWays;',
    'rel(pivot.around)["type"="multipolygon"]->.aroundShapes;',
    '(',
    '.touching;',
    ...tagged('way.aroundWays', multipolygons),
    ...tagged('rel.aroundShapes', multipolygons),
    ...landmarks('way.aroundWays'),
    // Seas and islands have names too, but their middle is far away.
    ...landmarks('rel.shapes', SMALL),
    ...landmarks('rel.aroundShapes', SMALL),
    ...tagged('way.ways', transit),
    'rel(bw.ways)["type"~"^restriction"];',
    ...nodes.flatMap((rule) => sides.map((box) => `node${tagFilter(rule)}${boxFilter(box)};`)),
    ')->.found;',
    `rel.found${LARGE}->.large;`,
    '.large out ids qt;',
    'way.ways(r.large)->.shores;',
    `(node.found;way.found;rel.found${SMALL};.shores;);`,
    ...WITH_PARTS,
  ].join('\n');
}

/** Asks for multipolygons, without the islands that are one way each: `mapQuery` has the near ones. */
export function outlinesQuery(ids: number[]): string {
  return [
    SETTINGS,
    `rel(id:${ids.join(',')})->.large;`,
    '.large out body qt;',
    '(way(r.large:"outer");way(r.large)(if:!is_closed()););',
    ...WITH_PARTS,
  ].join('\n');
}

/** What 0.1.0 asked, to the letter, since that names its answers in the cache. */
export function firstMapQuery(boxes: Bounds[]): string {
  return [...touching(boxes), ...WITH_PARTS].join('\n');
}

const WITH_PARTS = ['out body qt;', '>;', 'out skel qt;'];

function touching(boxes: Bounds[]): string[] {
  const filters = boxes.flatMap(sidesOfAntimeridian).map(boxFilter);
  return [
    SETTINGS,
    `(${filters.map((box) => `way${box};`).join('')})->.ways;`,
    `(${filters.map((box) => `node["name"]${box};`).join('')})->.named;`,
    'rel(bw.ways)["type"="multipolygon"]->.shapes;',
    '(',
    ...tagged('way.ways', WANTED_TAGS.ways),
    ...tagged('rel.shapes', WANTED_TAGS.multipolygons),
    ...landmarks('way.ways'),
    ...landmarks('node.named'),
    ');',
  ];
}

function tagged(set: string, rules: TagRule[]): string[] {
  return rules.map((rule) => `${set}${tagFilter(rule)};`);
}

function landmarks(set: string, filter = ''): string[] {
  return WANTED_TAGS.landmarkKeys.map((key) => `${set}["${key}"]["name"]${filter};`);
}

function sidesOfAntimeridian(box: Bounds): Bounds[] {
  return box.west <= box.east
    ? [box]
    : [
        { ...box, east: 180 },
        { ...box, west: -180 },
      ];
}

function isInCentre(box: Bounds): string {
  const { lat, lon } = centreOf(box);
  return `is_in${degrees(lat, lon)};`;
}

function boxFilter({ south, west, north, east }: Bounds): string {
  return degrees(south, west, north, east);
}

function degrees(...values: number[]): string {
  return `(${values.map((value) => value.toFixed(7)).join(',')})`;
}

function tagFilter([key, values]: TagRule): string {
  return values ? `["${key}"~"^(${values.join('|')})$"]` : `["${key}"]`;
}
