import {
  distanceM,
  type LatLon,
  type TraceEvent,
  type TraceHeader,
  TraceOddities,
} from '@wayfield/trace-format';

/** Each device's steps count on their own: a jump from one device to the next is no distance. */
export class PathSummary {
  readonly #lastOf = new Map<string | undefined, LatLon>();
  #points = 0;
  #lengthM = 0;
  #start: LatLon | undefined;
  #end: LatLon | undefined;

  add({ lat, lon }: LatLon, device?: string): void {
    const place = { lat, lon };
    this.#points++;
    this.#lengthM += distanceM(this.#lastOf.get(device) ?? place, place);
    this.#lastOf.set(device, place);
    this.#start ??= place;
    this.#end = place;
  }

  finish() {
    const lengthM = Math.round(this.#lengthM);
    return { points: this.#points, start: this.#start, end: this.#end, lengthM };
  }
}

/** Sums up a trace as its events pass. */
export class TraceSummary {
  readonly #path = new PathSummary();
  readonly #oddities = new TraceOddities();
  readonly #devices = new Set<string>();
  readonly #counts: Record<string, number> = {};
  #lastMs = 0;

  add(events: TraceEvent[]): this {
    for (const event of events) {
      if (event.type === 'fix' && event.provider === 'fused') this.#path.add(event, event.device);
      this.#oddities.add(event);
      this.#devices.add(event.device);
      this.#counts[event.type] = (this.#counts[event.type] ?? 0) + 1;
      this.#lastMs = event.timeMs;
    }
    return this;
  }

  finish(header: TraceHeader, notices: string[]) {
    return {
      kind: 'trace' as const,
      ...this.#path.finish(),
      startTime: header.start,
      durationS: this.#lastMs / 1000,
      devices: [...this.#devices],
      world: header.world?.name,
      mapVersion: header.world?.version,
      seed: header.seed,
      signal: header.signal,
      release: header.release,
      events: this.#counts,
      oddities: this.#oddities.finish(header),
      notices,
    };
  }
}
