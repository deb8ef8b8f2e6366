// A reading belongs to its moment, which is mirrored. A state lasts until the next of its kind, so
// backwards it begins where it used to end.

import type { EventOf, TraceEvent } from '../events.ts';
import { inTimeOrder, kindOf } from '../present.ts';
import { roundBearing } from '../rounding.ts';
import { deliveredAt } from './retime.ts';

/** A change of state shows at the first second after it. */
const STEP_MS = 1000;

/** The events of a run from its end to its start. */
export function reversedEvents(events: TraceEvent[]): TraceEvent[] {
  const endMs = events.at(-1)?.timeMs ?? 0;
  const series = new Map<string, TraceEvent[]>();
  for (const event of events) {
    const key = `${kindOf(event)}\n${event.device}`;
    if (!series.get(key)?.push(event)) series.set(key, [event]);
  }
  const isWithin = ({ timeMs }: TraceEvent) => timeMs <= endMs;
  const notEarly = (event: TraceEvent) => (event.timeMs < 0 ? deliveredAt(event, 0) : event);
  return inTimeOrder(
    [...series.values()].flatMap((own) => mirrored(own, endMs).filter(isWithin).map(notEarly)),
  );
}

/** Of one device's events of one kind. */
function mirrored(own: TraceEvent[], endMs: number): TraceEvent[] {
  const last = own.at(-1)!;
  /** When a state begins that used to end with `next`. */
  const sinceMs = (next?: TraceEvent) => (next ? endMs - next.timeMs + STEP_MS : 0);
  switch (last.type) {
    case 'fix':
    case 'no-fix':
      return withOutages(own, endMs);
    case 'geofence':
    case 'fault':
      return spansOf(own).flatMap(({ during, end }) => {
        const first = during[0]!;
        const shiftMs = sinceMs(end) - first.timeMs;
        const shifted = during.map((event) => deliveredAt(event, event.timeMs + shiftMs));
        return [...shifted, deliveredAt(endOf(first), sinceMs(first))];
      });
    case 'link':
    case 'status':
      return own
        .map((event, at) => turnedRound(deliveredAt(event, sinceMs(own[at + 1])), last))
        .map((event) => ({ ...event, timeMs: Math.min(endMs, event.timeMs) }))
        .reverse();
    default:
      return own.map((each) => turnedRound(deliveredAt(each, endMs - each.timeMs), last)).reverse();
  }
}

/** A loss shows as soon after the last fix as it did before. */
function withOutages(own: TraceEvent[], endMs: number): TraceEvent[] {
  const result: TraceEvent[] = [];
  let losses: TraceEvent[] = [];
  let lastFixMs = -STEP_MS;
  function endOutage(atMs: number) {
    for (const loss of losses.reverse()) {
      result.push(deliveredAt(loss, Math.min(endMs, endMs - atMs + loss.timeMs - lastFixMs)));
    }
    [losses, lastFixMs] = [[], atMs];
  }
  for (const event of own) {
    if (event.type === 'no-fix') losses.push(event);
    else {
      endOutage(event.timeMs);
      result.push(turnedRound(deliveredAt(event, endMs - event.timeMs), event));
    }
  }
  endOutage(endMs + STEP_MS);
  return result.reverse();
}

/** Visits of a geofence, or the times that a fault is on, the last first. */
function spansOf(own: TraceEvent[]) {
  const spans: { during: TraceEvent[]; end?: TraceEvent }[] = [];
  for (const event of own) {
    const open = spans.at(-1)?.end ? undefined : spans.at(-1);
    if (open && isEnd(event)) open.end = event;
    else if (open) open.during.push(event);
    else if (!isEnd(event)) spans.push({ during: [event] });
  }
  return spans.reverse();
}

export function isEnd(event: TraceEvent): boolean {
  return event.type === 'geofence'
    ? event.transition === 'exit'
    : 'active' in event && !event.active;
}

export function endOf(event: TraceEvent): TraceEvent {
  if (event.type === 'geofence') return { ...event, transition: 'exit' };
  return event.type === 'fault' ? { ...event, active: false } : event;
}

/** The traveller faces the other way, and what is counted counts up to what the `last` one had. */
function turnedRound(event: TraceEvent, last: TraceEvent): TraceEvent {
  if (event.type === 'status') {
    const { restarts = 0, ...rest } = event;
    const toCome = ((last as EventOf<'status'>).restarts ?? 0) - restarts;
    return toCome > 0 ? { ...rest, restarts: toCome } : rest;
  }
  if (event.type === 'motion') {
    const { accelerationMps2: a, rotationRadPerS: r, magneticFieldUt: m } = event;
    return {
      ...event,
      accelerationMps2: [0 - a[0], 0 - a[1], a[2]],
      rotationRadPerS: [r[0], r[1], 0 - r[2]],
      magneticFieldUt: [0 - m[0], 0 - m[1], m[2]],
      headingDeg: roundBearing(event.headingDeg + 180),
      steps: Math.max(0, (last as EventOf<'motion'>).steps - event.steps),
    };
  }
  return 'bearingDeg' in event && event.bearingDeg !== undefined
    ? { ...event, bearingDeg: roundBearing(event.bearingDeg + 180) }
    : event;
}
