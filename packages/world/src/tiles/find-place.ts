// The planet has no list of names, so one is looked for in widening blocks of tiles round some place.
import { distanceM, InputError, type LatLon } from '@wayfield/trace-format';
import type { Bounds } from '../model.ts';
import { Gazetteer, type Wanted } from '../names/gazetteer.ts';
import type { NamedPlace } from '../names/named-places.ts';
import { plainName } from '../names/plain-name.ts';
import { type Atlas, boundsOf } from './atlas.ts';
import { pieceOf } from './read-tile.ts';
import { blockAround } from './selection.ts';
import { DETAIL_ZOOM, overlaps, type TileId, tileSideM, tilesOver } from './tile.ts';

/** Shops and streets within some 5 km; then districts, towns and cities, each farther away. */
const BLOCKS: [z: number, side: number][] = [
  [DETAIL_ZOOM, 2],
  [DETAIL_ZOOM, 4],
  [DETAIL_ZOOM, 8],
  [11, 4],
  [8, 4],
  [5, 4],
];
/** With nothing to go by: all of a source of up to so many tiles, or else its largest cities. */
const MOST_TILES = { few: 16, all: 200 };
const PLANET: Bounds = { west: -180, south: -85, east: 179.99, north: 85 };

export function findPlace(atlas: Atlas, name: string, wanted: Wanted): NamedPlace {
  const centre = wanted.near ?? wanted.around;
  let found: Gazetteer | undefined;
  const blocks = blocksToSearch(atlas, centre);
  for (const block of blocks) {
    const gazetteer = gazetteerFor(atlas, block, name);
    const places = gazetteer.called(name);
    if (places.length === 0 && found) break;
    if (places.length === 0) continue;
    found = gazetteer;
    // The block reaches this far on every side, so no namesake outside it is nearer.
    const sureM = ((Math.sqrt(block.length) - 1) / 2) * tileSideM(block[0]!);
    if (!wanted.near || places.some((place) => distanceM(place, wanted.near!) <= sureM)) break;
  }
  if (found) return found.find(name, wanted);
  const whole = atlas.source.bounds && blocks.at(-1);
  // All of a small source has been searched, so it can answer as a world file does.
  if (!centre && whole?.[0]?.z === DETAIL_ZOOM) return gazetteerFor(atlas, whole).find(name);
  if (!centre) {
    throw new InputError(
      `The map has no large place called "${name}", and nothing says where to look for a small one`,
      'Add "near" with a position or a capital city, like "near": "48.8584,2.2945"',
    );
  }
  const like = gazetteerFor(atlas, blockAround(centre, DETAIL_ZOOM)).namesLike(name);
  throw new InputError(
    `The map has no place called "${name}" near ${centre.lat.toFixed(4)},${centre.lon.toFixed(4)}`,
    `${like ? `It has ${like}. ` : ''}Streets and shops are found within about 5 km: give a nearer "near"`,
  );
}

function blocksToSearch(atlas: Atlas, centre: LatLon | undefined): TileId[][] {
  const { bounds = PLANET, minZoom } = atlas.source;
  const whole: TileId[][] = [];
  for (let z = minZoom; z <= DETAIL_ZOOM; z++) {
    const ids = tilesOver(bounds, z).filter((id) => overlaps(id, bounds));
    if (ids.length <= MOST_TILES.few) whole[0] = ids;
    else if (ids.length > MOST_TILES.all) break;
    else if (z === DETAIL_ZOOM) whole.push(ids);
  }
  const blocks = centre ? BLOCKS.map(([z, side]) => blockAround(centre, z, side)) : [];
  return [...blocks, ...whole];
}

/** Given a name, it holds only what is so called, which is far quicker to gather. */
function gazetteerFor(atlas: Atlas, block: TileId[], name?: string): Gazetteer {
  atlas.require(block);
  const { landmarks, streetNames, otherNames } = pieceOf(block.map((id) => atlas.tile(id)));
  const keys = new Set(name === undefined ? [] : [plainName(name)]);
  for (const [own, other] of otherNames) if (keys.has(plainName(other))) keys.add(plainName(own));
  const isWanted = (named: { name?: string }) =>
    name === undefined || keys.has(plainName(named.name!));
  return new Gazetteer({
    name: 'earth',
    bounds: boundsOf(block),
    buildings: [],
    streets: [],
    areas: [],
    landmarks: landmarks.filter(isWanted),
    streetNames: streetNames.filter(isWanted),
    otherNames,
  });
}
