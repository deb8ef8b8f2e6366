import type { TraceEvent } from '@wayfield/trace-format';
import type { Effects } from './effects.ts';
import type { Cue } from './script.ts';
import { actsOn } from './stages.ts';

/** The faults that start and end between two seconds, then the status if that changed. */
export function changesBetween(
  before: Effects | undefined,
  now: Effects,
  { cues, device, timeMs }: { cues: Cue[]; device: string; timeMs: number },
): TraceEvent[] {
  const events: TraceEvent[] = [];
  for (const { index, fault } of cues) {
    const isOn = (effects?: Effects) => effects?.active.some((cue) => cue.index === index) ?? false;
    const active = isOn(now);
    if (active !== isOn(before)) {
      events.push({ type: 'fault', device, timeMs, index, kind: fault.kind, active });
    }
  }
  // The first is sent even if all is normal, so that a seek back to it has something to restore.
  const isNews = before
    ? JSON.stringify(before.status) !== JSON.stringify(now.status)
    : now.status.platform !== undefined || cues.some(({ fault }) => actsOn('status', fault));
  if (isNews) events.push({ type: 'status', device, timeMs, ...now.status });
  return events;
}
