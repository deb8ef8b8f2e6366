import { lastAtOrBefore } from '../last-at-or-before.ts';
import { type Motion, wholeSecondsMs } from '../motion/pose.ts';
import type { Cue } from './script.ts';

/** Stacked faults multiply, and must not overflow. At this pace the longest plan is over in a second. */
const MOST_FACTOR = 1e6;

/** From `timeMs` on, the plan is played from `plannedMs` at `factor` times its pace. */
interface Stretch {
  timeMs: number;
  plannedMs: number;
  factor: number;
}

interface Schedule {
  motion: Motion;
  arrivalsMs: number[];
  /** How far the plan has got at a time. Absent if the two clocks are one. */
  plannedMsAt?: (timeMs: number) => number;
  /** Present if the device is steered: its end, as far as that is known at a time. */
  endAsOfMs?: (timeMs: number) => number;
}

/**
 * The same way at the pace that `speed` faults set. It is worked out only as far as it is asked for,
 * since a device that is being steered has no way ahead, and never past `longestMs`.
 */
export function warped(planned: Schedule, cues: Cue[], longestMs: number): Schedule {
  const changes = cues.flatMap(({ fault, isDue }) =>
    fault.kind === 'speed' ? [{ isDue, factor: fault.factor }] : [],
  );
  if (changes.length === 0) return planned;

  const { motion, endAsOfMs } = planned;
  const stretches: Stretch[] = [];
  /** Where the stretches end. They go on after the plan's end, since a device may be sent on. */
  const front: Stretch = { timeMs: 0, plannedMs: 0, factor: 1 };

  function extendWhile(isShort: () => boolean): void {
    while (isShort() && front.timeMs <= longestMs) {
      const place = motion.poseAt(front.plannedMs);
      const factor = changes
        .filter(({ isDue }) => isDue(front.timeMs / 1000, place))
        .reduce((product, change) => Math.min(MOST_FACTOR, product * change.factor), 1);
      if (factor !== stretches.at(-1)?.factor) stretches.push({ ...front, factor });
      front.plannedMs += factor * 1000;
      front.timeMs += 1000;
    }
  }

  function at(timeMs: number) {
    extendWhile(() => front.timeMs <= timeMs);
    const from =
      timeMs >= front.timeMs
        ? front
        : (stretches[Math.max(0, lastAtOrBefore(stretches, timeMs))] ?? front);
    return {
      factor: from.factor,
      plannedMs: from.plannedMs + (timeMs - from.timeMs) * from.factor,
    };
  }

  function timeOfMs(plannedMs: number): number {
    if (plannedMs === Infinity) return Infinity;
    extendWhile(() => front.plannedMs < plannedMs);
    const from =
      front.plannedMs < plannedMs ? front : stretches.findLast((one) => one.plannedMs < plannedMs);
    return from ? from.timeMs + (plannedMs - from.plannedMs) / from.factor : 0;
  }

  return {
    motion: {
      get durationMs() {
        return wholeSecondsMs(timeOfMs(motion.durationMs));
      },
      poseAt(timeMs) {
        const { plannedMs, factor } = at(timeMs);
        const pose = motion.poseAt(plannedMs);
        return { ...pose, speedMps: pose.speedMps * factor };
      },
    },
    arrivalsMs: planned.arrivalsMs.map((arrivalMs) => Math.round(timeOfMs(arrivalMs))),
    plannedMsAt: (timeMs) => at(timeMs).plannedMs,
    endAsOfMs: endAsOfMs && ((timeMs) => wholeSecondsMs(timeOfMs(endAsOfMs(at(timeMs).plannedMs)))),
  };
}
