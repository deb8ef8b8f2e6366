// The planet has no list of names. A search reads those of the tiles round the view, and those of
// the few tiles that hold the whole map, which name its countries and largest cities.

import { distanceM, type LatLon } from '@wayfield/trace-format';
import {
  blockAround,
  type Bounds,
  DETAIL_ZOOM,
  Gazetteer,
  type NamedPlace,
  plainName,
  readTile,
  tileAt,
  tileBounds,
  type TileId,
  tileKey,
  type TileSet,
  tilesOver,
} from '@wayfield/world';
import { LRUCache } from 'lru-cache';
import { overlaps } from '../../model/boxes.ts';

const PLANET: Bounds = { west: -180, south: -85, east: 179.99, north: 85 };
const OVERVIEW_TILES = 16;
/** The tile under the view at each of these zooms is read, from the range beside it downwards. */
const WIDER_ZOOMS = [
  [12, 40_000],
  [9, 300_000],
  [6, 2_500_000],
  [4, 10_000_000],
] as const;
const STREETS_BELOW_M = 10_000;
const SETTLEMENTS = ['country', 'city', 'state', 'town', 'village', 'suburb'];
/** Each tile that a street runs through names it, and each zoom a town. */
const SAME_PLACE_M = { settlement: 30_000, street: 3000, other: 30 };
const MOST_FOUND = 30;

export class IndexOfNames {
  readonly #planet: TileSet;
  readonly #gazetteers = new LRUCache<string, Gazetteer>({ max: 40 });

  constructor(planet: TileSet) {
    this.#planet = planet;
  }

  /** Whole names first, then towns before what is in them, then the nearest. */
  async search(text: string, from: LatLon, rangeM: number): Promise<NamedPlace[]> {
    const wanted = plainName(text);
    // Whoever fetched a tile that fails has said why.
    const gazetteers = await Promise.all(
      this.#tilesFor(from, rangeM).map((id) => this.#gazetteer(id).catch(() => undefined)),
    );
    const orderOf = (place: NamedPlace, gazetteer: Gazetteer) => {
      const isWhole = gazetteer.called(text).includes(place);
      const fit = isWhole ? 0 : plainName(place.name).startsWith(wanted) ? 1 : 2;
      const size = SETTLEMENTS.indexOf(place.kind);
      return 100 * fit + (size < 0 ? SETTLEMENTS.length : size) + distanceM(from, place) / 3e7;
    };
    const found = gazetteers
      .filter((gazetteer) => !!gazetteer)
      .flatMap((gazetteer) =>
        gazetteer
          .search(text)
          .slice(0, MOST_FOUND)
          .map((place) => ({ place, order: orderOf(place, gazetteer) })),
      );
    // Closer zooms come first, and say more exactly where a town is.
    return found
      .filter(
        ({ place }, index) => !found.slice(0, index).some((other) => isSame(place, other.place)),
      )
      .sort((a, b) => a.order - b.order)
      .slice(0, MOST_FOUND)
      .map(({ place }) => place);
  }

  #tilesFor(from: LatLon, rangeM: number): TileId[] {
    const { minZoom, maxZoom, bounds = PLANET } = this.#planet;
    let overview: TileId[] = [];
    for (let z = 0; z <= Math.min(maxZoom, DETAIL_ZOOM); z++) {
      const ids = tilesOver(bounds, z).filter((id) => overlaps(bounds, tileBounds(id)));
      if (ids.length > OVERVIEW_TILES) break;
      overview = ids;
    }
    const wider = WIDER_ZOOMS.filter(([, belowM]) => rangeM < belowM).map(([z]) => tileAt(from, z));
    const streets = rangeM < STREETS_BELOW_M ? blockAround(from, DETAIL_ZOOM) : [];
    const ids = [...streets, ...wider, ...overview].filter(({ z }) => z >= minZoom && z <= maxZoom);
    return [...new Map(ids.map((id) => [tileKey(id), id])).values()];
  }

  async #gazetteer(id: TileId): Promise<Gazetteer> {
    const known = this.#gazetteers.get(tileKey(id));
    if (known) return known;
    const { landmarks, streetNames, otherNames } = readTile(id, await this.#planet.tile(id));
    const bare = { name: '', bounds: tileBounds(id), buildings: [], streets: [], areas: [] };
    const gazetteer = new Gazetteer({ ...bare, landmarks, streetNames, otherNames });
    this.#gazetteers.set(tileKey(id), gazetteer);
    return gazetteer;
  }
}

function isSame(a: NamedPlace, b: NamedPlace): boolean {
  if (a.name !== b.name || a.kind !== b.kind) return false;
  const kind = SETTLEMENTS.includes(a.kind)
    ? 'settlement'
    : a.kind === 'street'
      ? 'street'
      : 'other';
  return distanceM(a, b) < SAME_PLACE_M[kind];
}
