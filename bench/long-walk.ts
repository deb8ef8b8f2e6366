import { planRoute } from '@wayfield/sim';
import { type LatLon, moveBy } from '@wayfield/trace-format';
import type { FileWorld } from '@wayfield/world';
import { scenarioOf } from '../packages/sim/src/test-support/runs.ts';

export const HOUR_MS = 3_600_000;
export const CENTRES = {
  helsinki: { lat: 60.1705, lon: 24.9445 },
  monaco: { lat: 43.7378, lon: 7.4215 },
  vancouver: { lat: 49.2827, lon: -123.1187 },
};

/** By street, back and forth across a circle of 800 m, for just over `hours`. */
export function walkAround(world: FileWorld, centre: LatLon, hours: number) {
  const route = Array.from({ length: 12 * hours }, (_, index) =>
    moveBy(centre, 400 * Math.sin(index * 2.4), 400 * Math.cos(index * 2.4)),
  );
  const { arrivalsMs } = planRoute(scenarioOf({ route }).devices[0], world);
  const last = arrivalsMs.findIndex((timeMs) => timeMs >= hours * HOUR_MS);
  return scenarioOf({ route: route.slice(0, last + 1) }, { world: world.data.name });
}
