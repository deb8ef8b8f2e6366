import { type LatLon, metresPerDegree, wrap180 } from '@wayfield/trace-format';
import type { Bounds } from '@wayfield/world';
import { middleLonOf, widthDeg } from '../../model/boxes.ts';
import type { GroundColours } from '../../model/chart.ts';
import type { Chart, Shape, Solid } from './chart.ts';
import { COARSEST_M, COVERS, REACH_M, SHADOW, STROKES, widthPx } from './style.ts';

/** Tiles end here. Beyond are the Arctic Ocean and the Antarctic ice. */
const LAST_LAT = 85.05;

export const pixelOf = ({ south, north }: Bounds, heightPx: number) =>
  ((north - south) * 111_320) / heightPx;

/**
 * A rectangle of the ground, linear in latitude and longitude. Its first row is the southernmost,
 * as a texture's is. `density` is the canvas's pixels to each of ours.
 */
export class Painting {
  readonly pen: OffscreenCanvasRenderingContext2D;
  readonly #bounds: Bounds;
  readonly #colours: GroundColours;
  readonly #pixelM: number;
  readonly #density: number;
  readonly #pxPerLat: number;
  readonly #pxPerLon: number;
  /** With all that can reach into the bounds. */
  readonly surroundings: Bounds;

  constructor(bounds: Bounds, heightPx: number, density: number, colours: GroundColours) {
    const { west, south, east, north } = bounds;
    const pixelM = pixelOf(bounds, heightPx);
    const { eastM } = metresPerDegree(Math.max(south, Math.min(north, 0)));
    const [width, height] = [Math.ceil((widthDeg(bounds) * eastM) / pixelM), heightPx];
    const canvas = new OffscreenCanvas(Math.ceil(width * density), Math.ceil(height * density));
    // The option keeps the canvas off the GPU, which many small paths would only slow.
    this.pen = canvas.getContext('2d', { willReadFrequently: true })!;
    this.pen.lineJoin = 'round';
    this.#bounds = bounds;
    this.#colours = colours;
    this.#pixelM = pixelM;
    this.#density = density;
    this.#pxPerLat = canvas.height / (north - south);
    this.#pxPerLon = canvas.width / widthDeg(bounds);
    const reachPx = (REACH_M / pixelM + 2) * density;
    const [across, up] = [reachPx / this.#pxPerLon, reachPx / this.#pxPerLat];
    this.surroundings = {
      west: west - across,
      south: south - up,
      east: east + across,
      north: north + up,
    };
    this.pen.fillStyle = colours.beyond;
    this.pen.fillRect(0, 0, canvas.width, canvas.height);
  }

  /** Each chart keeps to its own box, which ends at a whole pixel so that no seam shows. */
  ground(chart: Chart): void {
    const { pen } = this;
    const shapes = chart.shapesIn(this.surroundings);
    const all = (wanted: Shape['kind']) => shapes.filter(({ kind }) => kind === wanted);
    const trace = this.#tracer(chart.middleLon);
    pen.save();
    this.#box(chart.bounds);
    pen.clip();
    this.#fill('land');
    for (const cover of COVERS) {
      for (const { lines } of all(cover)) {
        trace(lines);
        this.#fill(cover, 'evenodd');
      }
    }
    for (const stroke of STROKES) {
      const linePx = widthPx(stroke, this.#pixelM) * this.#density;
      if (linePx === 0) continue;
      pen.strokeStyle = this.#colours[stroke.colour];
      pen.lineWidth = linePx;
      pen.lineCap = stroke.dash ? 'butt' : 'round';
      pen.setLineDash(stroke.dash?.map((widths) => widths * linePx) ?? []);
      for (const { lines } of all(stroke.way)) {
        trace(lines);
        pen.stroke();
      }
    }
    pen.restore();
  }

  poles(): void {
    const { west, east } = this.#bounds;
    this.#box({ west, east, south: LAST_LAT, north: 90 });
    this.#fill('water');
    this.#box({ west, east, south: -90, north: -LAST_LAT });
    this.#fill('ice');
  }

  /** In one path each, so that shadows do not darken each other and the halves of a building join. */
  buildings(solids: () => Solid[]): void {
    if (this.#pixelM > COARSEST_M.footprint) return;
    const standing = solids().filter(({ minHeightM }) => minHeightM === 0);
    if (this.#pixelM <= COARSEST_M.shadow) this.#shadows(standing);
    this.#tracer(middleLonOf(this.#bounds))(standing.flatMap(({ polygon }) => polygon));
    this.#fill('footprint');
  }

  /** Where a world file ends and the planet goes on. */
  outline(bounds: Bounds): void {
    const { pen } = this;
    this.#box(bounds);
    pen.strokeStyle = this.#colours.border;
    pen.lineWidth = 2 * this.#density;
    pen.stroke();
  }

  /** Each wall that faces away from the sun, swept along the light. */
  #shadows(solids: Solid[]): void {
    const { pen } = this;
    const xOf = this.#across(middleLonOf(this.#bounds));
    pen.beginPath();
    for (const { polygon, heightM } of solids) {
      const heightPx = (Math.min(heightM, SHADOW.tallestM) / this.#pixelM) * this.#density;
      const [dx, dy] = [SHADOW.eastM * heightPx, SHADOW.northM * heightPx];
      for (const ring of polygon) {
        ring.forEach((from, index) => {
          const to = ring[(index + 1) % ring.length]!;
          const [ax, ay, bx, by] = [
            xOf(from.lon),
            this.#up(from.lat),
            xOf(to.lon),
            this.#up(to.lat),
          ];
          if ((bx - ax) * dy - (by - ay) * dx > 0) return;
          pen.moveTo(ax, ay);
          pen.lineTo(bx, by);
          pen.lineTo(bx + dx, by + dy);
          pen.lineTo(ax + dx, ay + dy);
        });
      }
    }
    this.#fill('shadow');
  }

  #fill(colour: keyof GroundColours, rule?: CanvasFillRule): void {
    this.pen.fillStyle = this.#colours[colour];
    this.pen.fill(rule);
  }

  #box(box: Bounds): void {
    const middleLon = middleLonOf(box);
    const [x, half] = [this.#across(middleLon)(middleLon), (widthDeg(box) / 2) * this.#pxPerLon];
    const [left, right] = [Math.floor(x - half), Math.ceil(x + half)];
    const [bottom, top] = [Math.floor(this.#up(box.south)), Math.ceil(this.#up(box.north))];
    this.pen.beginPath();
    this.pen.rect(left, bottom, right - left, top - bottom);
  }

  /** Gives the function that makes a new path of some lines near that longitude. */
  #tracer(middleLon: number): (lines: LatLon[][]) => void {
    const { pen } = this;
    const xOf = this.#across(middleLon);
    return (lines) => {
      pen.beginPath();
      for (const line of lines) {
        line.forEach(({ lat, lon }, index) =>
          index ? pen.lineTo(xOf(lon), this.#up(lat)) : pen.moveTo(xOf(lon), this.#up(lat)),
        );
      }
    };
  }

  /** Counted from a longitude nearby, a shape stays whole across the antimeridian. */
  #across(middleLon: number): (lon: number) => number {
    const shiftDeg = wrap180(middleLon - middleLonOf(this.#bounds)) + widthDeg(this.#bounds) / 2;
    return (lon) => (shiftDeg + wrap180(lon - middleLon)) * this.#pxPerLon;
  }

  #up(lat: number): number {
    return (lat - this.#bounds.south) * this.#pxPerLat;
  }
}
