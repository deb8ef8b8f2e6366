import { type LatLon, wrap180 } from '@wayfield/trace-format';
import type { Bounds, Prism } from '@wayfield/world';
import Flatbush from 'flatbush';
import { middleLonOf, widthDeg } from '../../model/boxes.ts';
import type { Cover, Label } from '../../model/chart.ts';

export type Way =
  | 'river'
  | 'stream'
  | 'ferry'
  | 'runway'
  | 'path'
  | 'service'
  | 'street'
  | 'road'
  | 'mainRoad'
  | 'motorway'
  | 'rail'
  | 'tunnel'
  | 'province'
  | 'border';

/** The rings of a cover, or some stretches of a way. */
export interface Shape {
  kind: Cover | Way;
  lines: LatLon[][];
}

export interface Solid extends Prism {
  /** Above sea level. Absent where the ground is drawn flat. */
  groundM?: number;
}

export interface ChartContents {
  bounds: Bounds;
  shapes: Shape[];
  solids: Solid[];
  labels: Label[];
}

const STREET_WAYS: [RegExp, Way][] = [
  [/^(motorway|trunk)/, 'motorway'],
  [/^primary/, 'mainRoad'],
  [/^(secondary|tertiary)/, 'road'],
  [/^(residential|unclassified|living_street|pedestrian|minor|busway)/, 'street'],
  [/^service/, 'service'],
];

/** By OpenStreetMap's word for a street, or by that of the tiles. */
export function wayOf(kind: string): Way {
  return STREET_WAYS.find(([kinds]) => kinds.test(kind))?.[1] ?? 'path';
}

/** A piece of the map, to be asked by area. Answers keep the order of the contents. */
export class Chart {
  readonly bounds: Bounds;
  readonly middleLon: number;
  /** In points. */
  readonly size: number;
  readonly shapesIn: (area: Bounds) => Shape[];
  readonly solidsIn: (area: Bounds) => Solid[];
  readonly labelsIn: (area: Bounds) => Label[];

  constructor({ bounds, shapes, solids, labels }: ChartContents) {
    this.bounds = bounds;
    this.middleLon = middleLonOf(bounds);
    const lines = [...shapes.flatMap((each) => each.lines), ...solids.flatMap((s) => s.polygon)];
    this.size = lines.reduce((sum, { length }) => sum + length, labels.length);
    this.shapesIn = this.#finder(shapes, (shape) => shape.lines);
    this.solidsIn = this.#finder(solids, ({ polygon }) => polygon);
    this.labelsIn = this.#finder(labels, ({ place }) => [[place]]);
  }

  #finder<Item>(items: Item[], linesOf: (item: Item) => LatLon[][]) {
    if (items.length === 0) return () => [];
    const tree = new Flatbush(items.length);
    for (const item of items) {
      let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
      for (const line of linesOf(item)) {
        for (const { lat, lon } of line) {
          const x = wrap180(lon - this.middleLon);
          left = Math.min(left, x);
          right = Math.max(right, x);
          bottom = Math.min(bottom, lat);
          top = Math.max(top, lat);
        }
      }
      tree.add(left, bottom, right, top);
    }
    tree.finish();
    return (area: Bounds) => {
      const [x, half] = [wrap180(middleLonOf(area) - this.middleLon), widthDeg(area) / 2];
      const found = tree.search(x - half, area.south, x + half, area.north);
      return found.sort((a, b) => a - b).map((index) => items[index]!);
    };
  }
}
