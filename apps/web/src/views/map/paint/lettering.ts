import { LRUCache } from 'lru-cache';
import type { Label, LabelKind } from '../../../model/chart.ts';
import type { Palette } from '../palette.ts';
import type { Pixel } from './projection.ts';
import { FONT, type Sheet } from './sheet.ts';

interface TextStyle {
  font: string;
  colour: 'label' | 'cityLabel' | 'placeLabel' | 'parkLabel' | 'waterLabel';
  /** Capitals, with this much between them. */
  spacingPx?: number;
}

const STYLES: Record<LabelKind, TextStyle> = {
  continent: { font: '600 12px', colour: 'placeLabel', spacingPx: 2.5 },
  country: { font: '600 12px', colour: 'label' },
  sea: { font: 'italic 500 12px', colour: 'waterLabel' },
  city: { font: '650 14px', colour: 'cityLabel' },
  province: { font: '500 10px', colour: 'placeLabel', spacingPx: 1.2 },
  town: { font: '600 12px', colour: 'label' },
  district: { font: '600 10.5px', colour: 'placeLabel', spacingPx: 0.9 },
  water: { font: 'italic 500 12px', colour: 'waterLabel' },
  park: { font: 'italic 500 11.5px', colour: 'parkLabel' },
  square: { font: 'italic 500 11.5px', colour: 'placeLabel' },
  mainStreet: { font: '500 11px', colour: 'label' },
  station: { font: '650 11px', colour: 'placeLabel' },
  street: { font: '500 11px', colour: 'label' },
  sight: { font: '600 11px', colour: 'placeLabel' },
  path: { font: '500 10.5px', colour: 'placeLabel' },
};
const HEIGHT_PX = 22;
const HALO_PX = 3;

const scratch = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/** A name in its letters. Stroking them is slow, so that is done once, into an image. */
class Lettering {
  readonly widthPx: number;
  readonly #text: string;
  readonly #style: TextStyle;
  #image: { bitmap: ImageBitmap; palette: Palette; density: number } | undefined;

  constructor({ text, kind }: Label) {
    this.#style = STYLES[kind];
    this.#text = this.#style.spacingPx ? text.toUpperCase() : text;
    this.widthPx = 2 * Math.ceil(this.#pen().measureText(this.#text).width / 2 + HALO_PX);
  }

  paint({ pen, palette }: Sheet, { x, y }: Pixel, turnRad: number): void {
    const scale = devicePixelRatio;
    // Upright letters are sharpest on whole pixels; turned ones need pixels to spare.
    const density = turnRad === 0 ? scale : Math.max(2, scale);
    if (this.#image?.palette !== palette || this.#image.density !== density)
      this.#image = { bitmap: this.#draw(palette, density), palette, density };
    const { bitmap } = this.#image;
    const [cos, sin] = [Math.cos(turnRad), Math.sin(turnRad)].map((n) => (n * scale) / density);
    const snap = turnRad === 0 ? Math.round : Number;
    pen.setTransform(cos!, sin!, -sin!, cos!, snap(x * scale), snap(y * scale));
    pen.drawImage(bitmap, -(bitmap.width >> 1), -(bitmap.height >> 1));
    pen.setTransform(scale, 0, 0, scale, 0, 0);
  }

  #draw(palette: Palette, density: number): ImageBitmap {
    scratch.canvas.width = this.widthPx * density;
    scratch.canvas.height = HEIGHT_PX * density;
    const pen = this.#pen();
    pen.scale(density, density);
    Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
    Object.assign(pen, { strokeStyle: palette.halo, lineWidth: HALO_PX });
    pen.fillStyle = palette[this.#style.colour];
    pen.strokeText(this.#text, this.widthPx / 2, HEIGHT_PX / 2);
    pen.fillText(this.#text, this.widthPx / 2, HEIGHT_PX / 2);
    return scratch.canvas.transferToImageBitmap();
  }

  #pen() {
    const { font, spacingPx = 0 } = this.#style;
    return Object.assign(scratch, { font: `${font} ${FONT}`, letterSpacing: `${spacingPx}px` });
  }
}

const letterings = new LRUCache<string, Lettering>({ max: 1500 });

export function letteringOf(label: Label): Lettering {
  const key = `${label.kind} ${label.text}`;
  if (!letterings.has(key)) letterings.set(key, new Lettering(label));
  return letterings.get(key)!;
}

/** For when more of the font has come. */
export const forgetLetterings = () => letterings.clear();
