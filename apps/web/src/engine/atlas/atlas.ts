import {
  type Bounds,
  boundsContain,
  DETAIL_ZOOM,
  type TileId,
  tileBounds,
  tileKey,
  type TileSet,
  tilesOver,
} from '@wayfield/world';
import { LRUCache } from 'lru-cache';
import { RAD_PER_DEG } from '@wayfield/trace-format';
import { holds, overlaps } from '../../model/boxes.ts';
import { byRank, type Label } from '../../model/chart.ts';
import { messageOf } from '../../model/failure.ts';
import type { Chart, Solid } from './chart.ts';
import { chartOfTile } from './tile-chart.ts';

const EQUATOR_M = 40_075_017;
/** Tiles are shown at about these sizes. The globe's curve makes them look smaller from afar. */
const TILE_PX = { near: 630, far: 730 };
const FAR_FROM_M_PER_PX = 1000;
/** Of a source that lacks a zoom, closer tiles stand in up to so many zooms away, or further ones. */
const STAND_IN_ZOOMS = { closer: 2, further: 6 };
/** About forty of the densest tiles there are. */
const KEPT_POINTS = 3_000_000;
/** What a tile costs beside its points, so that empty ones do not pile up either. */
const TILE_POINTS = 5000;
/** From further away a world file is a speck, and the planet's names for the place are better. */
const OWN_LABELS_UP_TO_M = 5;

type Planet = Pick<TileSet, 'minZoom' | 'maxZoom' | 'bounds' | 'tile'>;

/** The zoom whose tiles suit pixels of that size, if the source has one that will do. */
export function zoomFor(area: Bounds, pixelM: number, { minZoom, maxZoom }: Omit<Planet, 'tile'>) {
  const lat = Math.max(area.south, Math.min(area.north, 0));
  const tilePx = TILE_PX[pixelM < FAR_FROM_M_PER_PX ? 'near' : 'far'];
  const fitting = Math.log2((EQUATOR_M * Math.cos(lat * RAD_PER_DEG)) / (tilePx * pixelM));
  const wanted = Math.max(0, Math.min(DETAIL_ZOOM, Math.round(fitting)));
  const zoom = Math.max(minZoom, Math.min(maxZoom, wanted));
  const { closer, further } = STAND_IN_ZOOMS;
  return zoom - wanted <= closer && wanted - zoom <= further ? zoom : undefined;
}

/** What is drawn where: a world file's chart within its box, and the planet's tiles around it. */
export class Atlas {
  readonly own: Chart | undefined;
  readonly #planet: Planet | undefined;
  readonly #charts = new LRUCache<string, Chart>({
    maxSize: KEPT_POINTS,
    sizeCalculation: ({ size }) => size + TILE_POINTS,
  });
  readonly #loading = new Map<string, Promise<Chart | undefined>>();
  readonly #onDamaged: (message: string) => void;

  constructor(
    own: Chart | undefined,
    planet: Planet | undefined,
    onDamaged: (message: string) => void,
  ) {
    this.#onDamaged = onDamaged;
    this.own = own;
    this.#planet = planet;
  }

  /** The planet's charts of an area. One that fails is left out: whoever fetched it has said why. */
  charts(area: Bounds, pixelM: number): Promise<Chart | undefined>[] {
    const zoom = this.#planet && zoomFor(area, pixelM, this.#planet);
    if (zoom === undefined || (this.own && holds(this.own.bounds, area))) return [];
    // An area that ends where a tile does needs nothing of the next.
    const inset = { ...area, west: area.west + 1e-9, east: area.east - 1e-9 };
    const covered = this.#planet?.bounds;
    return tilesOver(inset, zoom)
      .filter((id) => !covered || overlaps(covered, tileBounds(id)))
      .map((id) => this.#chart(id));
  }

  solids(charts: Chart[], area: Bounds): Solid[] {
    return [
      ...charts
        .flatMap((chart) => chart.solidsIn(area))
        .filter((s) => !this.#isOwn(s.polygon[0][0]!)),
      ...(this.own?.solidsIn(area) ?? []),
    ];
  }

  /** The most wanted first. */
  labels(charts: Chart[], area: Bounds, pixelM: number): Label[] {
    const planets = charts.flatMap((chart) =>
      chart.labelsIn(area).filter(({ place }) => boundsContain(chart.bounds, place)),
    );
    const isWorldwide = pixelM > OWN_LABELS_UP_TO_M;
    return [
      ...planets.filter(({ place }) => isWorldwide || !this.#isOwn(place)),
      ...(this.own?.labelsIn(area) ?? []),
    ]
      .filter(({ coarsestM }) => coarsestM >= pixelM)
      .sort(byRank);
  }

  #isOwn(place: Label['place']): boolean {
    return Boolean(this.own && boundsContain(this.own.bounds, place));
  }

  async #chart(id: TileId): Promise<Chart | undefined> {
    const key = tileKey(id);
    const known = this.#charts.get(key) ?? this.#loading.get(key);
    if (known) return known;
    const loading = this.#planet!.tile(id)
      .then(
        (bytes) => this.#read(id, bytes),
        () => undefined,
      )
      .finally(() => this.#loading.delete(key));
    this.#loading.set(key, loading);
    return loading;
  }

  #read(id: TileId, bytes: Uint8Array): Chart | undefined {
    try {
      const chart = chartOfTile(id, bytes);
      this.#charts.set(tileKey(id), chart);
      return chart;
    } catch (error) {
      this.#onDamaged(messageOf(error));
      return undefined;
    }
  }
}
