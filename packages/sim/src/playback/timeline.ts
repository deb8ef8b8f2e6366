import type { TraceEvent, TraceHeader } from '@wayfield/trace-format';

/** Events that can be read from any moment on: a recording, or a simulation. */
export interface Timeline {
  readonly header: TraceHeader;
  /** The time of the last event; infinite while a device is being steered. */
  readonly durationMs: number;
  /** Of the clocks where it was recorded, if that is known: a name or an offset. */
  readonly timeZone?: string;
  /** A cursor that has passed every event before `timeMs`. */
  cursorAt(timeMs: number): Cursor;
  /** One that costs nothing, at `timeMs` or earlier. It may leave out all but `devices`. */
  cursorBefore?(timeMs: number, devices?: string[]): Cursor;
  /** When a device reaches each of its waypoints. A recording knows of none. */
  arrivals?(device: string): { id?: string; timeMs: number }[];
  /** When it comes to where it was last sent, or else to the end of its way. */
  arrivalMs?(device: string): number;
}

export interface Cursor {
  /** When the next event may be due; infinite after the last. */
  readonly nextMs: number;
  /** Passes and returns the events up to and including `timeMs`. */
  advanceTo(timeMs: number): TraceEvent[];
  /** Passes a small part of the moment `nextMs`, which moves on with the last part. */
  advanceSome?(): TraceEvent[];
  /** The newest passed event of each device and kind: what a target that joins now must know. */
  present(): TraceEvent[];
}
