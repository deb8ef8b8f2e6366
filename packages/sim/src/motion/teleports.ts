import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Waypoint } from '../scenario/schema.ts';
import type { RoutePlan } from './route.ts';

/** So that a fix is taken at each end. */
const TELEPORT_MS = 1000;

export const hasTeleports = (route: Waypoint[]) =>
  route.some(({ teleport }, index) => teleport && index > 0);

function stretchesOf(route: Waypoint[]): Waypoint[][] {
  const stretches: Waypoint[][] = [];
  for (const waypoint of route) {
    if (waypoint.teleport || stretches.length === 0) stretches.push([]);
    stretches.at(-1)!.push(waypoint);
  }
  // A route of one waypoint would stand for a minute.
  return stretches.map(([first, ...rest]) =>
    rest.length > 0 ? [first!, ...rest] : [{ ...first!, dwellS: first!.dwellS || 1 }],
  );
}

/** Plans each stretch between teleports by itself, and plays them one after another. */
export function acrossTeleports(
  route: Waypoint[],
  plan: (stretch: Waypoint[]) => RoutePlan,
): RoutePlan {
  let endMs = -TELEPORT_MS;
  const parts = stretchesOf(route).map((stretch, teleports) => {
    const part = { ...plan(stretch), timeMs: endMs + TELEPORT_MS, teleports };
    endMs = part.timeMs + part.motion.durationMs;
    return part;
  });
  return {
    start: parts[0]!.start,
    legs: parts.flatMap(({ start, legs }) => [[start], ...legs]).slice(1),
    arrivalsMs: parts.flatMap(({ arrivalsMs, timeMs }) => arrivalsMs.map((ms) => ms + timeMs)),
    lengthM: parts.reduce((sumM, { lengthM }) => sumM + lengthM, 0),
    notices: [...new Set(parts.flatMap(({ notices }) => notices))],
    motion: {
      durationMs: endMs,
      poseAt(atMs) {
        const { motion, timeMs, teleports } = parts[Math.max(0, lastAtOrBefore(parts, atMs))]!;
        return { ...motion.poseAt(atMs - timeMs), teleports };
      },
    },
  };
}
