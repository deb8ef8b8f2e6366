import { distanceM, type LatLon, type TraceEvent } from '@wayfield/trace-format';

type Mark = { place: LatLon & { timeMs: number }; goneM: number };

/** Adds up one device's way as it is played, so that reading it costs nothing. */
export class Odometer {
  readonly #device: string;
  readonly #truths: Mark[] = [];
  /** For a recording that has no truth. */
  readonly #fixes: Mark[] = [];

  constructor(device: string) {
    this.#device = device;
  }

  get distanceM(): number {
    return (this.#truths.at(-1) ?? this.#fixes.at(-1))?.goneM ?? 0;
  }

  add(event: TraceEvent): void {
    if (event.device !== this.#device) return;
    const isFix = event.type === 'fix' && event.provider === 'fused' && this.#truths.length === 0;
    if (event.type !== 'truth' && !isFix) return;
    const marks = isFix ? this.#fixes : this.#truths;
    const last = marks.at(-1);
    marks.push({ place: event, goneM: last ? last.goneM + distanceM(last.place, event) : 0 });
  }

  forgetAfter(timeMs: number): void {
    for (const marks of [this.#truths, this.#fixes]) {
      marks.length = marks.findLastIndex(({ place }) => place.timeMs <= timeMs) + 1;
    }
  }
}
