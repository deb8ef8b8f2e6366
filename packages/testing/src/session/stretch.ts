import type { Stretch } from '@wayfield/location';
import type { Batch } from '@wayfield/sim';
import type { Session } from './session.ts';

/** A batch as the app on a device meets it. */
export function stretchOf(
  session: Session,
  batch: Batch,
  { followsLink = false, device: own = session.device } = {},
): Stretch {
  const { speed, startUnixMs } = session;
  const endUnixMs = speed === undefined ? startUnixMs + batch.timeMs : Date.now();
  const at = (timeMs: number) => Math.round(endUnixMs + (timeMs - batch.timeMs) / (speed ?? 1));
  return {
    events: batch.events
      .filter(({ device, type }) => device === own && (followsLink || type !== 'link'))
      .map((event) =>
        event.type === 'fix' && event.speedMps
          ? { ...event, speedMps: event.speedMps * batch.speed }
          : event,
      ),
    isJump: batch.kind === 'state',
    endUnixMs,
    unixMsOf: ({ timeMs }) => at(timeMs),
    timestampOf: (fix) => (batch.kind === 'hold' ? endUnixMs : at(fix.measuredMs ?? fix.timeMs)),
  };
}
