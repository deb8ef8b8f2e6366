// One PrimitiveBlock of an OSM PBF file. Field numbers are those of osmformat.proto.
import { PbfReader } from 'pbf';
import type { Extract, Tags } from './extract.ts';

const MEMBER_TYPES = ['node', 'way', 'relation'];

interface Block {
  strings: string[];
  groups: Uint8Array[];
  /** These three are in billionths of a degree. */
  granularity: number;
  latOffset: number;
  lonOffset: number;
}

export function readElementBlock(bytes: Uint8Array, extract: Extract): void {
  // Groups are read last, because the scale of their coordinates may follow them.
  const block = new PbfReader(bytes).readFields<Block>(
    (field, result, pbf) => {
      if (field === 1) pbf.readMessage((_, all) => all.push(pbf.readString()), result.strings);
      else if (field === 2) result.groups.push(pbf.readBytes());
      else if (field === 17) result.granularity = pbf.readVarint();
      else if (field === 19) result.latOffset = pbf.readVarint(true);
      else if (field === 20) result.lonOffset = pbf.readVarint(true);
    },
    { strings: [], groups: [], granularity: 100, latOffset: 0, lonOffset: 0 },
  );
  for (const group of block.groups) {
    const pbf = new PbfReader(group);
    for (let field; (field = pbf.nextField());) {
      ELEMENT_READERS[field]?.(pbf, block, extract);
    }
  }
}

type ElementReader = (pbf: PbfReader, block: Block, extract: Extract) => void;

const ELEMENT_READERS: Record<number, ElementReader> = {
  1: readNode,
  2: readDenseNodes,
  3: readWay,
  4: readRelation,
};

function readNode(pbf: PbfReader, block: Block, extract: Extract): void {
  const node = { id: 0, lat: 0, lon: 0 };
  const tags = readTagged(pbf, block, (field) => {
    if (field === 1) node.id = pbf.readSVarint();
    else if (field === 8) node.lat = pbf.readSVarint();
    else if (field === 9) node.lon = pbf.readSVarint();
  });
  extract.addNode(node.id, latOf(block, node.lat), lonOf(block, node.lon), tags);
}

function readDenseNodes(pbf: PbfReader, block: Block, extract: Extract): void {
  const ids: number[] = [];
  const lats: number[] = [];
  const lons: number[] = [];
  const keysAndValues: number[] = [];
  pbf.readMessage((field) => {
    if (field === 1) readDeltas(pbf, ids);
    else if (field === 8) readDeltas(pbf, lats);
    else if (field === 9) readDeltas(pbf, lons);
    else if (field === 10) pbf.readPackedVarint(keysAndValues);
  }, undefined);

  let cursor = 0;
  ids.forEach((id, i) => {
    let tags: Tags | undefined;
    // Each node's pairs end with a 0.
    for (let key; (key = keysAndValues[cursor++]);) {
      (tags ??= {})[block.strings[key] ?? ''] = block.strings[keysAndValues[cursor++]!];
    }
    extract.addNode(id, latOf(block, lats[i]!), lonOf(block, lons[i]!), tags);
  });
}

function readWay(pbf: PbfReader, block: Block, extract: Extract): void {
  let id = 0;
  const refs: number[] = [];
  const lats: number[] = [];
  const lons: number[] = [];
  const tags = readTagged(pbf, block, (field) => {
    if (field === 1) id = pbf.readVarint(true);
    else if (field === 8) readDeltas(pbf, refs);
    else if (field === 9) readDeltas(pbf, lats);
    else if (field === 10) readDeltas(pbf, lons);
  });
  // "osmium add-locations-to-ways" writes an impossible latitude for a node that it lacked.
  lats.forEach((units, i) => {
    const lat = latOf(block, units);
    if (lat <= 90) extract.addNode(refs[i]!, lat, lonOf(block, lons[i]!));
  });
  extract.addWay(id, { tags, refs });
}

function readRelation(pbf: PbfReader, block: Block, extract: Extract): void {
  let id = 0;
  const memberIds: number[] = [];
  const types: number[] = [];
  const roles: number[] = [];
  const tags = readTagged(pbf, block, (field) => {
    if (field === 1) id = pbf.readVarint(true);
    else if (field === 8) pbf.readPackedVarint(roles);
    else if (field === 9) readDeltas(pbf, memberIds);
    else if (field === 10) pbf.readPackedVarint(types);
  });
  const members = memberIds.map((ref, i) => ({
    type: MEMBER_TYPES[types[i]!] ?? '',
    ref,
    role: block.strings[roles[i]!],
  }));
  extract.addRelation(id, { tags, members });
}

/** Reads an element's tags, and hands its other fields to `readField`. */
function readTagged(pbf: PbfReader, block: Block, readField: (field: number) => void): Tags {
  const keys: number[] = [];
  const values: number[] = [];
  pbf.readMessage((field) => {
    if (field === 2) pbf.readPackedVarint(keys);
    else if (field === 3) pbf.readPackedVarint(values);
    else readField(field);
  }, undefined);
  const tags: Tags = {};
  keys.forEach((key, i) => (tags[block.strings[key] ?? ''] = block.strings[values[i]!]));
  return tags;
}

function readDeltas(pbf: PbfReader, values: number[]): void {
  const start = Math.max(1, values.length);
  pbf.readPackedSVarint(values);
  for (let i = start; i < values.length; i++) values[i]! += values[i - 1]!;
}

const latOf = (block: Block, units: number) => (block.latOffset + block.granularity * units) / 1e9;
const lonOf = (block: Block, units: number) => (block.lonOffset + block.granularity * units) / 1e9;
