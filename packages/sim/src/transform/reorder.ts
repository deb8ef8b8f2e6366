// Reversing and repeating: the same ways, in another order.

import {
  distanceM,
  GOES_BACK,
  goesRound,
  InputError,
  isLoop,
  transformTrace,
} from '@wayfield/trace-format';
import { planRoute } from '../motion/route.ts';
import { type Device, LONGEST_RUN_S } from '../scenario/schema.ts';
import { journeyOf } from '../simulation/journeys.ts';
import type { Setup } from '../simulation/scene.ts';
import { repeatedRoute, reversedRoute } from './routes.ts';
import {
  type Changed,
  leadersOf,
  type Passage,
  timedRouteOf,
  traceOf,
  withChanged,
  withFaultsRetimed,
} from './step.ts';

/** One-way streets make a way back this much longer or shorter without a word. */
const USUAL_DETOUR = 0.15;

export function reversed(setup: Setup, notices: string[]): Setup {
  const changes = leadersOf(setup).map((device): Changed => {
    const { route } = device;
    if (!route) {
      const { trace } = transformTrace(traceOf(device, setup), { reverse: true });
      return { device, trace, passes: [(index) => 1 - index] };
    }
    const back = { ...device, route: reversedRoute(route) };
    journeyOf(back, setup);
    const [thereM, backM] = [device, back].map((each) => planRoute(each, setup.world).lengthM);
    if (Math.abs(backM! - thereM!) > USUAL_DETOUR * thereM!) {
      notices.push(
        `Device "${device.id}" keeps to one-way streets, so its way back is ${Math.round(backM!)} m, not ${Math.round(thereM!)} m`,
      );
    }
    return { device: back, passes: [(index) => route.length - 1 - index] };
  });
  if (setup.scenario.crowds.length > 0) notices.push('Crowds keep their routines, unreversed');
  return withFaultsRetimed(setup, withChanged(setup, changes), changes);
}

export function repeated(setup: Setup, count: number, notices: string[]): Setup {
  const changes = leadersOf(setup).map((device): Changed => {
    const { startS = 0, id } = device;
    if (count * (journeyOf(device, setup).motion.durationMs / 1000 - startS) > LONGEST_RUN_S) {
      throw new InputError(
        `Device "${id}" would go on for more than the limit of ${LONGEST_RUN_S / 86_400} days`,
        'Repeat it less often, or use play --loop',
      );
    }
    const { isLapped, starts, last, ...changed } = (device.route ? ofRoute : ofTrack)(
      device,
      setup,
      count,
    );
    if (!isLapped) notices.push(`Device "${id}" ${GOES_BACK}`);
    const passes = starts.map((start, pass): Passage => {
      const isBack = !isLapped && pass % 2 === 1;
      return (index) => start + (isBack ? last - index : index);
    });
    return { ...changed, passes };
  });
  const { scenario, ...rest } = withChanged(setup, changes);
  const crowds = scenario.crowds.map((each) => ({ ...each, durationS: each.durationS * count }));
  return withFaultsRetimed(setup, { ...rest, scenario: { ...scenario, crowds } }, changes);
}

function ofRoute(device: Device, setup: Setup, count: number) {
  const once = timedRouteOf(device, setup);
  const isLapped = isLoop(
    distanceM(once[0]!, once.at(-1)!),
    planRoute(device, setup.world).lengthM,
  );
  const { route, starts } = repeatedRoute(once, count, isLapped);
  return { device: { ...device, route }, isLapped, starts, last: once.length - 1 };
}

function ofTrack(device: Device, setup: Setup, count: number) {
  const once = traceOf(device, setup);
  const { trace } = transformTrace(once, { repeat: count });
  const starts = Array.from({ length: count }, (_, index) => index);
  return { device, trace, isLapped: goesRound(once.events), starts, last: 1 };
}
