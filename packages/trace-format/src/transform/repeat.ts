import type { TraceEvent } from '../events.ts';
import { distanceM, type LatLon } from '../geodesy.ts';
import { InputError } from '../input-error.ts';
import { inTimeOrder, kindOf, Present } from '../present.ts';
import { deliveredAt } from './retime.ts';
import { endOf, isEnd, reversedEvents } from './reverse.ts';

/** How far from its start a loop may end. */
const LOOP_GAP = { mostM: 100, share: 0.1 };
const MOST_EVENTS = 5_000_000;

export const GOES_BACK = 'does not end where it began, so every second pass goes back the same way';

/** Whether a way that long, which ends `gapM` from its start, can be gone round again. */
export function isLoop(gapM: number, lengthM: number): boolean {
  return gapM <= Math.min(LOOP_GAP.mostM, LOOP_GAP.share * lengthM);
}

export function goesRound(events: TraceEvent[]): boolean {
  return waysIn(events).every(({ gapM, lengthM }) => isLoop(gapM, lengthM));
}

/** Laps of a loop, or else there and back, so that nothing jumps. */
export function repeatedEvents(events: TraceEvent[], count: number, notices: string[]) {
  if (events.length * count > MOST_EVENTS) {
    throw new InputError(
      `${count} passes would hold more than the limit of ${MOST_EVENTS / 1e6} million events`,
      'Repeat it less often, or use play --loop',
    );
  }
  const isLapped = goesRound(events);
  if (!isLapped && count > 1) notices.push(`The way ${GOES_BACK}`);
  const passes = isLapped ? [events] : [events, reversedEvents(events)];
  const endMs = events.at(-1)?.timeMs ?? 0;
  const closingMs = (isLapped ? waysIn(events) : []).reduce(
    (mostMs, { gapM, lengthM }) => Math.max(mostMs, (endMs * gapM) / (lengthM || 1)),
    0,
  );
  // Whole seconds keep the beat of the fixes.
  const periodMs = endMs + Math.round(closingMs / 1000) * 1000;

  const before = new Present();
  return Array.from({ length: count }, (_, index) => {
    const pass = passes[index % passes.length]!;
    const own = (index === 0 ? pass : joined(before.events, pass, periodMs === endMs)).map(
      (event) => deliveredAt(event, event.timeMs + index * periodMs),
    );
    before.add(own);
    return own;
  }).flat();
}

const isDwell = (event?: TraceEvent) => event?.type === 'geofence' && event.transition === 'dwell';

/** Of each device: where it truly was, or else its fixes. */
function waysIn(events: TraceEvent[]) {
  const type = events.some((event) => event.type === 'truth') ? 'truth' : 'fused';
  const ways = new Map<string, { first: LatLon; last: LatLon; lengthM: number }>();
  for (const event of events) {
    if (!('lat' in event) || kindOf(event) !== type) continue;
    const { first = event, last = event, lengthM = 0 } = ways.get(event.device) ?? {};
    ways.set(event.device, { first, last: event, lengthM: lengthM + distanceM(last, event) });
  }
  return [...ways.values()].map((way) => ({ ...way, gapM: distanceM(way.first, way.last) }));
}

/** A pass that goes on from what is `standing`: visits and faults last or end, and counts go on. */
function joined(standing: TraceEvent[], pass: TraceEvent[], sharesMoment: boolean): TraceEvent[] {
  const keyOf = (event: TraceEvent) => `${kindOf(event)}\n${event.device}`;
  const isSpan = ({ type }: TraceEvent) => type === 'geofence' || type === 'fault';
  const last = new Map(standing.map((event) => [keyOf(event), event]));
  const open = new Set(standing.filter((each) => isSpan(each) && !isEnd(each)).map(keyOf));
  const opening = new Set(pass.filter(({ timeMs }) => timeMs === 0).map(keyOf));
  const ends = [...open].filter((key) => !opening.has(key)).map((key) => endOf(last.get(key)!));
  const going = new Set([...open].filter((key) => opening.has(key)));

  const rest = pass.flatMap((event): TraceEvent[] => {
    const key = keyOf(event);
    const earlier = last.get(key);
    if (isSpan(event)) {
      if (isEnd(event)) going.delete(key);
      const isNews = isDwell(event) && !isDwell(earlier);
      return going.has(key) && !isNews ? [] : [event];
    }
    const isState = ['link', 'status', 'no-fix'].includes(event.type);
    if (sharesMoment && event.timeMs === 0 && !isState) return [];
    if (event.type === 'motion' && earlier?.type === 'motion') {
      return [{ ...event, steps: event.steps + earlier.steps }];
    }
    if (event.type === 'status' && earlier?.type === 'status' && earlier.restarts) {
      return [{ ...event, restarts: (event.restarts ?? 0) + earlier.restarts }];
    }
    return [event];
  });
  return inTimeOrder([...ends.map((event) => deliveredAt(event, 0)), ...rest]);
}
