import type { Bounds } from '@wayfield/world';
import {
  buildModuleUrl,
  GeographicTilingScheme,
  ImageryLayer,
  Rectangle,
  TileMapServiceImageryProvider,
  UrlTemplateImageryProvider,
} from 'cesium';
import type { MapMaker } from '../../../derived/map.ts';
import { overlaps } from '../../../model/boxes.ts';
import type { Palette } from '../palette.ts';
import { boundsOf, CELL_PX } from './cells.ts';

const DEEPEST_LEVEL = 19;
/** Closer than this, Natural Earth is a blur of one colour. */
const EARTH_DEEPEST_LEVEL = 6;
/** Cesium asks again for the others, if they are still in view by then. */
const AT_ONCE = 8;

export interface StreetMapLook {
  palette: Palette;
  /** A world file's box. */
  own: Bounds | undefined;
  /** Whether it goes on around that, and whether the planet's tiles also show it from orbit. */
  reach: 'own' | 'close' | 'orbit';
  density: number;
}

/** Has its cells painted instead of fetching them. */
export class StreetMap extends UrlTemplateImageryProvider {
  readonly layer: ImageryLayer;
  readonly #maker: MapMaker;
  readonly #look: StreetMapLook;
  #coming = 0;

  constructor(maker: MapMaker, look: StreetMapLook) {
    const { own, reach } = look;
    const rectangle =
      own && reach === 'own'
        ? Rectangle.fromDegrees(own.west, own.south, own.east, own.north)
        : undefined;
    const tilingScheme = new GeographicTilingScheme();
    super({ url: 'drawn:', tilingScheme, rectangle, maximumLevel: DEEPEST_LEVEL });
    const minimumTerrainLevel = reach === 'orbit' ? 0 : EARTH_DEEPEST_LEVEL + 1;
    this.layer = new ImageryLayer(this, { rectangle, minimumTerrainLevel });
    this.#maker = maker;
    this.#look = look;
  }

  /** Each cell is shown until it has been painted anew. Private, so Cesium's version is pinned. */
  refresh(): void {
    (this as { _reload?(): void })._reload?.();
  }

  override requestImage(x: number, y: number, level: number) {
    const { palette, own, reach, density } = this.#look;
    const bounds = boundsOf({ level, x, y });
    // A world file waits for no server.
    const limit = own && overlaps(own, bounds) ? 3 * AT_ONCE : AT_ONCE;
    if (this.#coming >= limit) return undefined;
    this.#coming++;
    const order = { bounds, heightPx: CELL_PX, density, colours: palette, shadesHills: true };
    return this.#maker
      .paint({ ...order, hasPlanet: reach !== 'own' })
      .finally(() => this.#coming--);
  }
}

/** The picture of the Earth that comes with Cesium, for where there are no tiles. */
export function earthLayer(onReady: () => void): ImageryLayer {
  const url = buildModuleUrl('Assets/Textures/NaturalEarthII');
  const layer = ImageryLayer.fromProviderAsync(TileMapServiceImageryProvider.fromUrl(url), {
    maximumTerrainLevel: EARTH_DEEPEST_LEVEL,
  });
  layer.readyEvent.addEventListener(onReady);
  return layer;
}
