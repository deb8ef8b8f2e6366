import type { LatLon } from '@wayfield/trace-format';
import {
  type Bounds,
  centreOf,
  type FileWorld,
  type NamedPlace,
  readWorld,
  type TileSet,
} from '@wayfield/world';
import { transfer } from 'comlink';
import { overlaps } from '../../model/boxes.ts';
import type { BlockMesh, GroundColours, Label } from '../../model/chart.ts';
import { middleOf } from '../../model/places.ts';
import { Atlas } from './atlas.ts';
import { blockMesh } from './block-mesh.ts';
import type { Chart } from './chart.ts';
import { shadeHills } from './hill-shade.ts';
import { IndexOfNames } from './index-of-names.ts';
import { Painting, pixelOf } from './painting.ts';
import { chartOfWorld } from './world-chart.ts';

/** A world file is drawn after this long, whatever has become of the tiles around it. */
const PATIENCE_MS = 400;
/** Of one cell of the screen, which has room for a tenth of them. */
const MOST_LABELS = 300;
const FULL_DETAIL_M = 0.5;

export interface PaintOrder {
  bounds: Bounds;
  heightPx: number;
  /** The image's pixels to each of those. */
  density: number;
  colours: GroundColours;
  /** Not where other imagery shows around a world file. */
  hasPlanet: boolean;
  shadesHills: boolean;
}

/** Draws the map, and meshes its buildings. It lives in a worker. */
export class Cartographer {
  #world: FileWorld | undefined;
  #atlas = new Atlas(undefined, undefined, () => {});
  #names: IndexOfNames | undefined;
  #onLate = () => {};

  /** `onLate` is called when tiles have come that an answer did not wait for. */
  open(
    world: Uint8Array | 'same' | undefined,
    planet: Omit<TileSet, 'tile'> | undefined,
    tile: TileSet['tile'],
    onLate: () => void,
    onDamaged: (message: string) => void,
  ): void {
    if (world !== 'same') this.#world = world && readWorld(world);
    const own = world === 'same' ? this.#atlas.own : this.#world && chartOfWorld(this.#world.data);
    this.#atlas = new Atlas(own, planet && { ...planet, tile }, onDamaged);
    this.#names = planet && new IndexOfNames({ ...planet, tile });
    this.#onLate = onLate;
  }

  async paint({ bounds, heightPx, density, colours, ...order }: PaintOrder): Promise<ImageBitmap> {
    const [atlas, world] = [this.#atlas, this.#world];
    const charts = order.hasPlanet ? await this.#charts(bounds, pixelOf(bounds, heightPx)) : [];
    const painting = new Painting(bounds, heightPx, density, colours);
    for (const chart of charts) painting.ground(chart);
    if (charts.length > 0) painting.poles();
    const own = atlas.own && overlaps(atlas.own.bounds, painting.surroundings) && atlas.own;
    if (own) painting.ground(own);
    painting.buildings(() => atlas.solids(charts, painting.surroundings));
    if (world?.data.terrain && order.shadesHills)
      shadeHills(painting.pen, bounds, (place) => world.groundM(place));
    if (own && charts.length > 0) painting.outline(own.bounds);
    const image = painting.pen.canvas.transferToImageBitmap();
    return transfer(image, [image]);
  }

  /** For an area that is painted with pixels of that size, and shown with up to half as large. */
  async labels(bounds: Bounds, pixelM: number): Promise<Label[]> {
    const charts = await this.#charts(bounds, pixelM);
    return this.#atlas.labels(charts, bounds, pixelM / 2).slice(0, MOST_LABELS);
  }

  /** The buildings whose middle is in an area. */
  async block(bounds: Bounds): Promise<BlockMesh> {
    const world = this.#world;
    const charts = await this.#charts(bounds, FULL_DETAIL_M);
    const solids = this.#atlas
      .solids(charts, bounds)
      .filter(({ polygon: [outline] }) => isIn(bounds, middleOf(outline)))
      .map((solid) =>
        world?.data.terrain ? { groundM: world.groundM(solid.polygon[0][0]!), ...solid } : solid,
      );
    const mesh = blockMesh(centreOf(bounds), solids);
    return transfer(mesh, [mesh.vertices.buffer, mesh.indices.buffer]);
  }

  async search(text: string, from: LatLon, rangeM: number): Promise<NamedPlace[]> {
    return this.#names?.search(text, from, rangeM) ?? [];
  }

  async #charts(area: Bounds, pixelM: number): Promise<Chart[]> {
    const { own } = this.#atlas;
    const coming = this.#atlas.charts(area, pixelM);
    if (coming.length === 0 || !own || !overlaps(own.bounds, area))
      return (await Promise.all(coming)).filter((chart) => !!chart);
    const patience = new Promise<'late'>((end) => setTimeout(end, PATIENCE_MS, 'late'));
    const come = await Promise.all(coming.map((chart) => Promise.race([chart, patience])));
    const late = coming.filter((_, index) => come[index] === 'late');
    void Promise.all(late).then((charts) => charts.some(Boolean) && this.#onLate());
    return come.filter((chart) => typeof chart === 'object');
  }
}

/** Without its north and east edges, so that what is on one belongs to one area only. */
const isIn = ({ west, south, east, north }: Bounds, { lat, lon }: LatLon) =>
  lat >= south && lat < north && lon >= west && lon < east;
