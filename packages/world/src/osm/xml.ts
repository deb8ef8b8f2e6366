import { textDecoder } from '@wayfield/trace-format';
import { SaxesParser } from 'saxes';
import { damagedMap, notAMap, refuseFailedQuery } from './errors.ts';
import type { Extract, Member, Tags } from './extract.ts';
import type { MapReader } from './source.ts';

type Attributes = Record<string, string | undefined>;

interface Element {
  attributes: Attributes;
  tags: Tags;
  refs: number[];
  members: Member[];
}

const ELEMENT_NAMES = new Set(['node', 'way', 'relation']);
const MAX_DEPTH = 16;

/** Reads OSM XML as the API, JOSM, osmium and Overpass (`out geom` too) write it. */
export function xmlReader(extract: Extract): MapReader {
  const parser = new SaxesParser();
  const decode = textDecoder();
  let begun = false;
  let depth = 0;
  let element: Element | undefined;
  let lastText = '';

  parser.on('opentag', ({ name, attributes }) => {
    if (depth === 0 && name !== 'osm') throw notAMap(`its root element is <${name}>, not <osm>`);
    if (++depth > MAX_DEPTH) throw damagedMap(`its elements nest over ${MAX_DEPTH} deep`);
    if (element) addChild(element, name, attributes, extract);
    else if (ELEMENT_NAMES.has(name)) element = { attributes, tags: {}, refs: [], members: [] };
    else if (name === 'bounds') extract.statedBounds.push(boundsOf(attributes));
  });
  parser.on('text', (content) => (lastText = content));
  parser.on('closetag', ({ name }) => {
    depth--;
    if (name === 'remark') refuseFailedQuery(lastText);
    if (!element || !ELEMENT_NAMES.has(name)) return;
    addElement(name, element, extract);
    element = undefined;
  });
  return {
    write(chunk) {
      const text = decode(chunk);
      parser.write(begun ? text : text.trimStart());
      begun = true;
    },
    close: () => void parser.close(),
  };
}

function addChild(element: Element, name: string, attributes: Attributes, extract: Extract): void {
  const { k, v, type, ref, role, lat, lon } = attributes;
  if (name === 'tag' && k !== undefined) element.tags[k] = v;
  else if (name === 'member' && type) element.members.push({ type, ref: Number(ref), role });
  else if (name === 'nd') {
    const place = lat === undefined ? undefined : { lat: degrees(lat), lon: degrees(lon) };
    const member = element.members.at(-1);
    const refs = member ? (member.refs ??= []) : element.refs;
    refs.push(extract.addWayPoint(place, ref === undefined ? undefined : Number(ref)));
  }
}

function addElement(name: string, element: Element, extract: Extract): void {
  const { attributes, tags, refs, members } = element;
  if (attributes.action === 'delete' || attributes.visible === 'false') return;
  const id = Number(attributes.id);
  if (name === 'node') extract.addNode(id, degrees(attributes.lat), degrees(attributes.lon), tags);
  else if (name === 'way') extract.addWay(id, { tags, refs });
  else extract.addRelation(id, { tags, members });
}

function boundsOf({ minlon, minlat, maxlon, maxlat }: Attributes) {
  return {
    west: degrees(minlon),
    south: degrees(minlat),
    east: degrees(maxlon),
    north: degrees(maxlat),
  };
}

/** `Number` alone would put an empty attribute on the equator. */
function degrees(text: string | undefined): number {
  return text?.trim() ? Number(text) : Number.NaN;
}
