import type { TraceEvent } from '@wayfield/trace-format';
import type { Timeline } from './timeline.ts';

/** Some more of a run. Until a reader has found its moment there are no events, and then the present. */
export interface Portion {
  events: TraceEvent[];
  /** The first moment that is not whole yet. */
  uncomputedMs: number;
}

export interface Reader {
  /** Computes a little, and nothing after `untilMs`. A reader on another thread answers later. */
  read(untilMs: number): Portion | Promise<Portion>;
  close?(): void;
}

/** A timeline as a player reads it, whichever thread computes it. */
export interface Feed {
  readonly durationMs: number;
  readerAt(timeMs: number): Reader;
}

export function feedOf(source: Timeline | Feed): Feed {
  if ('readerAt' in source) return source;
  return {
    get durationMs() {
      return source.durationMs;
    },
    readerAt: (timeMs) => ({ read: portionsFrom(source, timeMs) }),
  };
}

/** Each call does the least work that it can. Devices other than `devices` may be left out. */
export function portionsFrom(timeline: Timeline, timeMs: number, devices?: string[]) {
  const cursor = timeline.cursorBefore?.(timeMs + 1, devices) ?? timeline.cursorAt(timeMs);
  const passSome = () => cursor.advanceSome?.() ?? cursor.advanceTo(cursor.nextMs);
  let hasArrived = false;
  return (): Portion => {
    if (hasArrived) return { events: passSome(), uncomputedMs: cursor.nextMs };
    if (cursor.nextMs <= timeMs) passSome();
    hasArrived = cursor.nextMs > timeMs;
    return { events: hasArrived ? cursor.present() : [], uncomputedMs: cursor.nextMs };
  };
}
