// Metamorphic relations: changes to a walk that should leave an app's outcome as it was. They act
// on events, so that they hold for a recording too, and so that the noise stays the same.

import { movedShape, recordedTimeline } from '@wayfield/sim';
import {
  type EventOf,
  InputError,
  movedEvents,
  Mover,
  stretchedEvents,
  type Trace,
  type TraceEvent,
} from '@wayfield/trace-format';
import { playedEvents } from '@wayfield/workspace';
import type { Walk } from '../session/open-run.ts';

const DAY_MS = 86_400_000;
const SLOWING = 2;
/** A turn about the Earth's axis keeps every distance and bearing. This one changes the sign. */
const HALF_TURN = new Mover({ lat: 0, lon: 0 }, { lat: 0, lon: 180 });

const CHANGES = {
  'shifted-in-time': acrossMidnight,
  'shifted-in-place': ({ header, events }: Trace): Trace => ({
    header,
    events: movedEvents(events, HALF_TURN),
  }),
  slowed: ({ header, events }: Trace): Trace => ({
    header,
    events: stretchedEvents(events, SLOWING),
  }),
  resampled,
  'neutral-events': withNeutralEvents,
};

export type Relation = keyof typeof CHANGES;
export const RELATIONS = Object.keys(CHANGES) as Relation[];

export function related({ run, geofences, world }: Walk, relation: Relation): Walk {
  if (!RELATIONS.includes(relation)) {
    throw new InputError(
      `There is no relation "${relation}"`,
      `Choose from ${RELATIONS.join(', ')}`,
    );
  }
  const trace = CHANGES[relation]({ header: run.header, events: [...playedEvents(run)] });
  const factor = relation === 'slowed' ? SLOWING : 1;
  const arrivals = (device: string) =>
    (run.arrivals?.(device) ?? []).map((each) => ({ ...each, timeMs: each.timeMs * factor }));
  const changed = { ...recordedTimeline(trace), arrivals, notices: [], events: () => trace.events };
  if (relation !== 'shifted-in-place') return { run: changed, geofences, world };
  return { run: changed, geofences: geofences.map((each) => movedShape(each, HALF_TURN)) };
}

/** The next midnight in UTC falls half-way. */
function acrossMidnight({ header, events }: Trace): Trace {
  const midnightMs = (Math.floor(Date.parse(header.start) / DAY_MS) + 1) * DAY_MS;
  const halfMs = Math.round((events.at(-1)?.timeMs ?? 0) / 2000) * 1000;
  return { header: { ...header, start: new Date(midnightMs - halfMs).toISOString() }, events };
}

/** Every other moment loses its fixes, but not the last, nor one that crosses a geofence. */
function resampled({ header, events }: Trace): Trace {
  const timesOf = (type: string) => events.filter((e) => e.type === type).map((e) => e.timeMs);
  const moments = [...new Set(timesOf('fix'))];
  const kept = new Set([...moments.filter((_, index) => index % 2 === 0), ...timesOf('geofence')]);
  kept.add(moments.at(-1) ?? 0);
  return {
    header,
    events: events.filter(({ type, timeMs }) => type !== 'fix' || kept.has(timeMs)),
  };
}

/** Two seconds each in the background, on its side and offline, spread over the walk. */
function withNeutralEvents({ header, events }: Trace): Trace {
  const endMs = events.at(-1)?.timeMs ?? 0;
  const added = (header.devices ?? []).flatMap((device) => {
    const during = <Event extends TraceEvent>(
      share: number,
      usual: Event,
      change: Partial<Event>,
    ) => {
      const fromMs = Math.round((endMs * share) / 1000) * 1000;
      const standing = (timeMs: number) => ({
        ...usual,
        ...events.findLast(
          (e) => e.type === usual.type && e.device === device && e.timeMs <= timeMs,
        ),
        timeMs,
      });
      return [{ ...standing(fromMs), ...change }, standing(Math.min(endMs, fromMs + 2000))];
    };
    const link: EventOf<'link'> = { type: 'link', device, timeMs: 0, online: true };
    const status: EventOf<'status'> = {
      type: 'status',
      device,
      timeMs: 0,
      location: true,
      permission: true,
      wifi: true,
      airplane: false,
      foreground: true,
      orientation: 'portrait',
    };
    return [
      ...during(0.25, status, { foreground: false }),
      ...during(0.5, status, { orientation: 'landscape' }),
      ...during(0.75, link, { online: false }),
    ];
  });
  return { header, events: [...events, ...added].sort((a, b) => a.timeMs - b.timeMs) };
}
