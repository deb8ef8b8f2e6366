// In which tiles to look for a way. A short one is looked for round the straight line. A long one is
// first found among the larger roads of a lower zoom, and then in the tiles that this passes.
import { distanceM, type LatLon } from '@wayfield/trace-format';
import { lengthM } from '../geometry/polygons.ts';
import type { Traveller } from '../routing/effort.ts';
import { Network } from '../routing/network.ts';
import type { Atlas } from './atlas.ts';
import { LinkedStreets } from './linked-streets.ts';
import { Selection } from './selection.ts';
import { DETAIL_ZOOM, tileAt, tileSideM } from './tile.ts';

/** With tertiary, secondary and trunk roads, in Planetiler's tiles. */
const LOWER_ZOOMS = [12, 9, 6];
/** Lengths count in tiles of the zoom in hand. */
const SHORT = 4;
/** With no way at a lower zoom, none is looked for if the ends are farther apart than this. */
const LONGEST_UNGUIDED = 16;
/** A guide so much longer than the straight line may go round a road that its zoom leaves out. */
const CROOKED = 1.4;
/** Of the length, on each side of a straight line. */
const ROOM_SHARE = 0.25;
/** A device senses this far in any case, so a corridor of this width costs no more tiles. */
const LEAST_MARGIN = 0.5;
/** The larger roads may be joined some way off. */
const END_MARGIN = 1;
/** Added to the margin, until a way is found. */
const WIDENINGS = [0, 1, 3];

/** Each has more streets than the one before. */
export function* corridors(
  atlas: Atlas,
  ends: [LatLon, LatLon],
  traveller: Traveller,
  z = DETAIL_ZOOM,
): Generator<Network> {
  const length = distanceM(...ends) / tileSideM(tileAt(ends[0], z));
  const guide = length > SHORT ? guideBelow(atlas, ends, traveller, z) : undefined;
  if (!guide && length > LONGEST_UNGUIDED) return;
  const isCrooked = guide && lengthM(guide) > CROOKED * distanceM(...ends);
  const mayCutAcross = isCrooked && z < DETAIL_ZOOM && length <= LONGEST_UNGUIDED;
  for (const more of WIDENINGS) {
    const tiles = new Selection(z);
    if (guide) tiles.along(guide, LEAST_MARGIN + more);
    if (!guide || mayCutAcross)
      tiles.along(ends, Math.max(LEAST_MARGIN, ROOM_SHARE * length) + more);
    for (const end of guide ? ends : []) tiles.along([end], END_MARGIN + more);
    yield new Network(new LinkedStreets(atlas, tiles, traveller), traveller);
  }
}

function guideBelow(atlas: Atlas, ends: [LatLon, LatLon], traveller: Traveller, above: number) {
  const z = LOWER_ZOOMS.find((zoom) => zoom < above && zoom >= atlas.source.minZoom);
  if (z === undefined) return undefined;
  for (const network of corridors(atlas, ends, traveller, z)) {
    const [start, goal] = ends.map(({ lat, lon }) =>
      network.anchor({ lat, lon, level: 0 }, LEAST_MARGIN * tileSideM(tileAt({ lat, lon }, z))),
    );
    if (!start || !goal) break;
    const way = network.route(start, goal);
    if (way) return [ends[0], ...way, ends[1]];
  }
  return undefined;
}
