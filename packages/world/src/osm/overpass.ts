import { textDecoder } from '@wayfield/trace-format';
import { z } from 'zod';
import { damagedMap, mapTooLarge, notAMap, refuseFailedQuery } from './errors.ts';
import type { Extract } from './extract.ts';
import { type MapReader, MAX_MAP_BYTES } from './source.ts';

const answerSchema = z.object({
  remark: z.string().default(''),
  bounds: z
    .object({ minlon: z.number(), minlat: z.number(), maxlon: z.number(), maxlat: z.number() })
    .optional(),
  elements: z.array(z.unknown()),
});

/** Of `out geom`. A point outside the box of `out geom(box)` is null. */
const geometry = z.array(z.object({ lat: z.number(), lon: z.number() }).nullable()).optional();

const elementSchema = z.object({
  type: z.string(),
  id: z.number(),
  tags: z.record(z.string(), z.coerce.string()).default({}),
  lat: z.number().optional(),
  lon: z.number().optional(),
  nodes: z.array(z.number()).default([]),
  geometry,
  members: z
    .array(z.object({ type: z.string(), ref: z.number(), role: z.string().optional(), geometry }))
    .default([]),
});

/** Reads the JSON of Overpass or of the OSM API. */
export function overpassReader(extract: Extract): MapReader {
  const decode = textDecoder();
  let text = '';
  return {
    write(chunk) {
      if (text.length + chunk.length > MAX_MAP_BYTES) {
        throw mapTooLarge(`${MAX_MAP_BYTES / 2 ** 20} MB for JSON`, 'Use a PBF or XML extract');
      }
      text += decode(chunk);
    },
    close: () => readAnswer(text, extract),
  };
}

function readAnswer(text: string, extract: Extract): void {
  const answer = answerSchema.safeParse(JSON.parse(text)).data;
  if (!answer) throw notAMap('it is JSON, but has no list of "elements"');
  refuseFailedQuery(answer.remark);
  if (answer.bounds) {
    const { minlon: west, minlat: south, maxlon: east, maxlat: north } = answer.bounds;
    extract.statedBounds.push({ west, south, east, north });
  }
  answer.elements.forEach((value, index) => {
    const element = elementSchema.safeParse(value).data;
    if (!element) throw damagedMap(`element ${index + 1} is not a node, way or relation`);
    addElement(element, extract);
  });
}

function addElement(element: z.infer<typeof elementSchema>, extract: Extract): void {
  const { type, id, tags, lat, lon, nodes } = element;
  if (type === 'node' && lat !== undefined && lon !== undefined) {
    extract.addNode(id, lat, lon, tags);
  } else if (type === 'way') {
    const refs = element.geometry?.map((place, i) => extract.addWayPoint(place, nodes[i]));
    extract.addWay(id, { tags, refs: refs ?? nodes });
  } else if (type === 'relation') {
    const members = element.members.map(({ geometry: places, ...member }) => ({
      ...member,
      refs: places?.map((place) => extract.addWayPoint(place)),
    }));
    extract.addRelation(id, { tags, members });
  }
}
