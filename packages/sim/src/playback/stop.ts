import { type EventOf, formatClockTime, InputError } from '@wayfield/trace-format';
import { pastTheEnd, runTimeOf } from './run-time.ts';
import type { Timeline } from './timeline.ts';

type Crossing = EventOf<'geofence'>;

/**
 * A moment of a run. Text is a time into it, as `[h:]mm:ss`, or a time of day, like `at 14:32`.
 * `arrival` is the first device's, and a session's own.
 */
export type Stop =
  | string
  | { timeMs: number }
  /** At the place of its last `goTo`, or else at the end of its way. */
  | { arrival: true; device?: string }
  /** By its id, or its place in the route counting from 0. */
  | { waypoint: string | number; device?: string }
  /** By default, when a fix next enters it. */
  | {
      geofence: string;
      transition?: Crossing['transition'];
      basis?: Crossing['basis'];
      device?: string;
    };

/** Finding a geofence may take the whole run. A search yields how far it is, and gives the time. */
export type StopSearch = Generator<number, number>;

/** When a stop is reached. */
export const timeOfStop = (timeline: Timeline, stop: Stop) => finish(search(timeline, stop, -1));

/** As `timeOfStop`, for playing on from `nowMs`. */
export const timeOfStopAhead = (timeline: Timeline, stop: Stop, nowMs: number) =>
  finish(searchAhead(timeline, stop, nowMs));

function finish(searching: StopSearch): number {
  let step = searching.next();
  while (!step.done) step = searching.next();
  return step.value;
}

/** A geofence's stop is its first such event after `afterMs`. */
function* search(timeline: Timeline, stop: Stop, afterMs: number): StopSearch {
  if (stop === 'arrival') return yield* search(timeline, { arrival: true }, afterMs);
  if (typeof stop === 'string') return withinRun(timeline, runTimeOf(timeline, stop).timeMs, stop);
  if (typeof stop !== 'object') return withinRun(timeline, undefined, stop);
  // Whoever has arrived need not be waited for.
  if ('arrival' in stop) return Math.max(afterMs, lastArrivalMs(timeline, stop));
  if ('waypoint' in stop) return arrivalMs(timeline, stop);
  if ('geofence' in stop) return yield* crossingMs(timeline, stop, afterMs);
  return withinRun(timeline, stop.timeMs, stop);
}

export function* searchAhead(timeline: Timeline, stop: Stop, nowMs: number): StopSearch {
  const timeMs = yield* search(timeline, stop, nowMs);
  if (timeMs >= nowMs) return timeMs;
  throw new InputError(
    `The run is at ${formatClockTime(nowMs)}, already past ${formatClockTime(timeMs)}`,
    'Seek to go back',
  );
}

function withinRun(timeline: Timeline, timeMs: number | undefined, given: unknown): number {
  if (timeMs === undefined || !(timeMs >= 0)) {
    throw new InputError(
      `${JSON.stringify(given)} is not a moment of a run`,
      'Give a time like "02:30", or an object with timeMs, waypoint, geofence or arrival',
    );
  }
  if (timeMs <= timeline.durationMs) return Math.round(timeMs);
  throw pastTheEnd(
    timeline,
    timeMs,
    'Give an earlier time, or make the last waypoint\'s "dwellS" longer',
  );
}

/** On to the next whole second, when a fix shows the arrival. */
const shownAtMs = ({ durationMs }: Timeline, timeMs: number) =>
  Math.min(durationMs, Math.ceil(timeMs / 1000) * 1000);

function lastArrivalMs(timeline: Timeline, stop: { device?: string }): number {
  const { device = timeline.header.devices?.[0] ?? '' } = stop;
  const timeMs = timeline.arrivalMs?.(device) ?? timeline.durationMs;
  if (timeMs < Infinity) return shownAtMs(timeline, timeMs);
  throw new InputError(
    `Device "${device}" is being steered, and arrives nowhere`,
    'Release it first',
  );
}

function arrivalMs(timeline: Timeline, stop: Extract<Stop, { waypoint: unknown }>): number {
  const { waypoint, device = timeline.header.devices?.[0] ?? '' } = stop;
  const arrivals = timeline.arrivals?.(device) ?? [];
  const found = arrivals.find(({ id }, index) => id === waypoint || index === waypoint);
  if (found) return shownAtMs(timeline, found.timeMs);
  const names = arrivals.slice(0, 20).map(({ id }, index) => id ?? index);
  throw new InputError(
    `Device "${device}" has no waypoint ${JSON.stringify(waypoint)}`,
    names.length > 0 ? `Choose from ${names.join(', ')}` : 'A track has none: give a time',
  );
}

function* crossingMs(
  timeline: Timeline,
  stop: Extract<Stop, { geofence: string }>,
  afterMs: number,
): StopSearch {
  const { geofence, transition = 'enter', basis = 'fix' } = stop;
  const { device = timeline.header.devices?.[0] ?? '' } = stop;
  if (timeline.durationMs === Infinity) {
    throw new InputError('A steered run has no known way ahead', 'Release it first');
  }
  const seen = new Map<string, number>();
  // The past is read only for the message, if the way ahead has no such crossing.
  const [startMs, endMs] = [Math.max(0, afterMs), timeline.durationMs];
  for (const [fromMs, toMs] of [
    [startMs, endMs],
    [0, startMs],
  ] as const) {
    const cursor = timeline.cursorBefore?.(fromMs, [device]) ?? timeline.cursorAt(fromMs);
    while (cursor.nextMs <= toMs) {
      yield cursor.nextMs;
      for (const event of cursor.advanceTo(cursor.nextMs)) {
        if (event.type !== 'geofence' || event.device !== device) continue;
        const isWanted =
          event.id === geofence && event.transition === transition && event.basis === basis;
        if (isWanted && event.timeMs > afterMs) return event.timeMs;
        const at = formatClockTime(event.timeMs);
        seen.set(`${event.transition} "${event.id}" by ${event.basis} at ${at}`, event.timeMs);
      }
    }
  }
  const crossings = [...seen].sort(([, aMs], [, bMs]) => aMs - bMs).map(([text]) => text);
  throw new InputError(
    `Device "${device}" has no ${transition} of geofence "${geofence}" by ${basis} after ${formatClockTime(startMs)}`,
    seen.size > 0
      ? `The run has ${crossings.slice(0, 8).join(', ')}`
      : 'It crosses no geofence: add one to the scenario, on the route',
  );
}
