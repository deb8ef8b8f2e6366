import { distanceM, interpolate } from '@wayfield/trace-format';
import { Earth, keyOf, uniform, type World } from '@wayfield/world';
import type { Device, Scenario } from '../scenario/schema.ts';
import type { Step } from './legs.ts';
import { isRidden } from './modes.ts';

/** The map has no timings. Every light is taken to be red for half of a cycle that is usual in towns. */
const CYCLE_S = 90;
const RED_S = 45;
/** The map may have a light for each arm and crossing of a junction, but one waits there once. */
const JUNCTION_M = 50;
/** A light is often drawn in the middle of its junction. */
const STOP_BEFORE_M = 6;

export type Halt = Step & { waitS?: number };

/** The legs with a halt before each light that is red, as the seed and its position decide. */
export function withRedLights(legs: Step[][], device: Device, seed: number): Halt[][] {
  if (!device.trafficLights) return legs;
  const passes = new Map<string, number>();
  let sinceJunctionM = Infinity;
  return legs.map((leg) =>
    leg.flatMap((point, index): Halt[] => {
      const from = leg[index - 1] ?? point;
      const lengthM = distanceM(from, point);
      sinceJunctionM += lengthM;
      const isMet = point.hasLight && isRidden(point.mode);
      if (!isMet || lengthM === 0 || sinceJunctionM < JUNCTION_M) return [point];
      sinceJunctionM = 0;
      const light = `${point.lat},${point.lon}`;
      const pass = (passes.get(light) ?? 0) + 1;
      passes.set(light, pass);
      const waitS = RED_S - CYCLE_S * uniform(keyOf(seed, device.id, 'light', light, `${pass}`));
      if (waitS <= 0) return [point];
      const line = interpolate(point, from, Math.min(0.9, STOP_BEFORE_M / lengthM));
      return [{ ...point, ...line, waitS }, point];
    }),
  );
}

/** Asking for lights that cannot be met would leave a test green that never stood still. */
export function lightNotices({ devices, crowds }: Scenario, world?: World): string[] {
  const askers = [
    ...devices.map((device) => ({
      ...device,
      heeds: device.route?.some(({ mode = device.mode }) => isRidden(mode)),
    })),
    ...crowds.map((crowd) => ({ ...crowd, heeds: Object.keys(crowd.modes).some(isRidden) })),
  ].filter(({ trafficLights }) => trafficLights);
  if (askers.length === 0) return [];
  if (!world) return ['With no world there are no traffic lights to wait at.'];
  if (!world.hasTrafficLights) {
    const remedy =
      world instanceof Earth
        ? 'Tiles have none, but a world file does.'
        : 'If its map has some, build it again, or fetch it with --refresh.';
    return [`The world "${world.name}" has no traffic lights, so nobody waits. ${remedy}`];
  }
  return askers
    .filter(({ heeds }) => !heeds)
    .map(({ id }) => `"${id}" waits at no traffic lights: only a route by bike or drive does.`);
}
