import type { Hit } from '../../model/tool.ts';
import { preferences } from '../../state/preferences.ts';
import { watch } from '../../state/track.ts';
import { Labels } from './paint/labels.ts';
import type { Pixel, Projection } from './paint/projection.ts';
import { Sheet } from './paint/sheet.ts';
import { PALETTES } from './palette.ts';
import { paintPresent, paintScenario, presentPicture, scenarioPicture } from './pictures.ts';

const LAYERS = [
  { picture: scenarioPicture, paint: paintScenario },
  { picture: presentPicture, paint: paintPresent },
];

/** Two canvases over the city: one for the scenario, and one for what moves as it plays. */
export class Overlay {
  readonly canvases = LAYERS.map(() => document.createElement('canvas'));
  readonly labels = new Labels(() => this.repaint([0]));
  readonly #stale = new Set<number>();
  readonly #sheets: Sheet[] = [];
  #projection: Projection | undefined;

  /** Repaints a canvas whenever its picture changes. Gives the functions that end it. */
  follow(): (() => void)[] {
    return LAYERS.map(({ picture }, layer) =>
      watch(
        () => [picture()],
        () => this.repaint([layer]),
      ),
    );
  }

  /** Paints at once, so as to be in the same frame as the city. */
  move(projection: Projection): void {
    this.#projection = projection;
    for (const layer of LAYERS.keys()) this.#stale.add(layer);
    this.#paint();
  }

  repaint(layers: Iterable<number> = LAYERS.keys()): void {
    if (this.#stale.size === 0) requestAnimationFrame(() => this.#paint());
    for (const layer of layers) this.#stale.add(layer);
  }

  hitsAt(pixel: Pixel): Hit[] {
    this.#paint();
    return this.#sheets.flatMap((sheet) => sheet.hitsAt(pixel));
  }

  #paint(): void {
    if (!this.#projection) return;
    for (const layer of this.#stale) {
      const sheet = new Sheet(this.canvases[layer]!, this.#projection, PALETTES[preferences.theme]);
      this.#stale.delete(layer);
      this.#sheets[layer] = sheet;
      LAYERS[layer]!.paint(sheet, this.labels);
    }
  }
}
