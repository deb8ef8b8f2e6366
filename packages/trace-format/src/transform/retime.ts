import type { TraceEvent } from '../events.ts';
import { round3 } from '../rounding.ts';

/** A copy that comes at another time. A late fix stays as late. */
export function deliveredAt(event: TraceEvent, timeMs: number): TraceEvent {
  return event.type === 'fix' && event.measuredMs !== undefined
    ? { ...event, timeMs, measuredMs: event.measuredMs + timeMs - event.timeMs }
    : { ...event, timeMs };
}

/** The same events, in a run that takes `factor` times as long. */
export function stretchedEvents(events: TraceEvent[], factor: number): TraceEvent[] {
  return events.map((original) => {
    const event = deliveredAt(original, Math.round(original.timeMs * factor));
    if ('speedMps' in event && event.speedMps) event.speedMps = round3(event.speedMps / factor);
    if (event.type === 'motion') {
      const [right, forward, up] = event.accelerationMps2;
      const [x, y, z] = event.rotationRadPerS;
      event.accelerationMps2 = [round3(right / factor ** 2), round3(forward / factor ** 2), up];
      event.rotationRadPerS = [round3(x / factor), round3(y / factor), round3(z / factor)];
    }
    return event;
  });
}
