import type { EventType, Trace, TraceEvent } from '../events.ts';
import type { LatLon } from '../geodesy.ts';
import { InputError } from '../input-error.ts';
import { round2 } from '../rounding.ts';
import { Mover } from './mover.ts';
import { repeatedEvents } from './repeat.ts';
import { stretchedEvents } from './retime.ts';
import { reversedEvents } from './reverse.ts';

/** Changes to a run. They are made in this order, so each is true of the result. */
export interface Transform {
  reverse?: boolean;
  /** Where it is to start, with the altitude to start at if that is known. */
  moveTo?: LatLon & { startM?: number };
  repeat?: number;
  durationMs?: number;
  /** ISO 8601. */
  start?: string;
}

/** What was heard at the old place. */
const LOCAL: Partial<Record<EventType, string>> = {
  sky: 'satellites',
  wifi: 'WiFi scans',
  ble: 'beacons',
  cell: 'cells',
};

export function transformTrace(
  { header, events }: Trace,
  { reverse, moveTo, repeat = 1, durationMs, start = header.start }: Transform,
): { trace: Trace; notices: string[] } {
  const notices: string[] = [];
  if (reverse) events = reversedEvents(events);
  if (moveTo) events = startingAt(moveTo, events, notices);
  if (repeat > 1) events = repeatedEvents(events, repeat, notices);
  if (durationMs !== undefined) {
    const endMs = events.at(-1)?.timeMs;
    if (!endMs) throw new InputError('It lasts no time', 'Leave out --duration');
    events = stretchedEvents(events, durationMs / endMs);
  }
  const { world, ...rest } = header;
  return {
    trace: { header: { ...rest, start, ...(world && !moveTo && { world }) }, events },
    notices,
  };
}

export function movedEvents(events: TraceEvent[], mover: Mover): TraceEvent[] {
  return events.map((event) => ('lat' in event ? mover.move(event) : event));
}

/** Without the scans and the sky, which cannot be true of another place. */
export function withoutSurroundings(events: TraceEvent[], notices: string[]): TraceEvent[] {
  const lost = new Set(events.flatMap(({ type }) => LOCAL[type] ?? []));
  if (lost.size === 0) return events;
  notices.push(
    `Left out what was heard at the old place: ${[...lost].join(', ')}. To hear the new one, simulate along the result with --world`,
  );
  return events.filter(({ type }) => !LOCAL[type]);
}

function startingAt(to: Transform['moveTo'] & {}, events: TraceEvent[], notices: string[]) {
  const placed = events.filter((event) => 'lat' in event);
  const own = placed.filter(({ device }) => device === placed[0]!.device);
  const first =
    own.find(({ type }) => type === 'truth') ??
    own.find((fix) => fix.type === 'fix' && fix.provider === 'fused') ??
    own[0];
  if (!first) throw new InputError('It holds no position', 'Leave out --move-to');
  const moved = movedEvents(withoutSurroundings(events, notices), new Mover(first, to));
  return grounded(moved, to.startM, notices);
}

/** Heights keep their rise and fall, but start from `startM`. */
export function grounded(events: TraceEvent[], startM: number | undefined, notices: string[]) {
  const hasHeight = (event: TraceEvent): event is TraceEvent & { altitudeM: number } =>
    'altitudeM' in event && event.altitudeM !== undefined;
  const firstM = events.find(hasHeight)?.altitudeM;
  if (firstM === undefined) return events;
  if (startM === undefined) {
    notices.push(
      'Heights stay as recorded. With --world they start from the ground of the new place',
    );
    return events;
  }
  return events.map((event) =>
    hasHeight(event) ? { ...event, altitudeM: round2(event.altitudeM - firstM + startM) } : event,
  );
}
