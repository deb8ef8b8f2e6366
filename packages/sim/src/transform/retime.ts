import { formatClockTime, InputError, round3, transformTrace } from '@wayfield/trace-format';
import type { Fault } from '../faults/schema.ts';
import { PACE_MPS } from '../motion/modes.ts';
import { planRoute } from '../motion/route.ts';
import { type Device, LONGEST_RUN_S } from '../scenario/schema.ts';
import { journeyOf } from '../simulation/journeys.ts';
import type { Setup } from '../simulation/scene.ts';
import {
  type Changed,
  leadersOf,
  timedRouteOf,
  traceOf,
  withChanged,
  withFaultsRetimed,
} from './step.ts';

const SPEED_MPS = { least: 0.05, most: 350 };
/** Corners and starts take their time at any speed, which the straights make up by at most this. */
const MOST_HURRY = 2;
const MOST_FACTOR = 100;
const SEARCH_STEPS = 20;

/** Every speed, stop and wait changes in one proportion, so that the run lasts `durationMs`. */
export function retimed(setup: Setup, durationMs: number, notices: string[]): Setup {
  if (durationMs > LONGEST_RUN_S * 1000) {
    throw new InputError(`A run may last ${LONGEST_RUN_S / 86_400} days`, 'Give a shorter time');
  }
  const oldMs = durationOfMs(setup);
  if (oldMs === 0) throw new InputError('It lasts no time', 'Leave out --duration');
  const stretch = durationMs / oldMs;
  const whole = (seconds: number) => Math.round(seconds * stretch);
  const hurries: Fault[] = [];

  const changes = leadersOf(setup).map((device): Changed => {
    const { id, route, startS = 0 } = device;
    if (!route) {
      const once = traceOf(device, setup);
      const wantedMs =
        (startS * 1000 + once.events.at(-1)!.timeMs) * stretch - whole(startS) * 1000;
      return { device, trace: transformTrace(once, { durationMs: Math.max(1, wantedMs) }).trace };
    }
    const plannedS = (each: Device) =>
      planRoute(each, setup.world, setup.scenario.seed).motion.durationMs / 1000;
    const wantedS = Math.max(1, whole(startS + plannedS(device)) - whole(startS));
    const fitted = fittedTo(wantedS, stretch, pacer(device, setup), plannedS);
    if (Math.abs(plannedS(fitted) - wantedS) <= 1) return { device: fitted };
    const factor = Math.ceil((plannedS(device) / wantedS) * 1e6) / 1e6;
    if (factor > MOST_FACTOR) {
      throw new InputError(
        `Device "${id}" cannot go its way in ${formatClockTime(wantedS * 1000)}`,
        'Give a longer time, or use play --speed',
      );
    }
    hurries.push({ kind: 'speed', device: id, fromS: whole(startS), factor });
    notices.push(`No speed gives device "${id}" that time, so a "speed" fault sets its pace`);
    return { device };
  });

  const { scenario, ...rest } = withChanged(setup, changes);
  if (scenario.crowds.length > 0) notices.push('Crowds keep their pace, for the new time');
  const scaled = {
    ...scenario,
    devices: scenario.devices.map((each) => ({
      ...each,
      startS: each.startS && whole(each.startS),
    })),
    crowds: scenario.crowds.map((each) => ({ ...each, durationS: whole(each.durationS) || 1 })),
    geofences: scenario.geofences.map((each) => ({
      ...each,
      dwellS: round3(each.dwellS * stretch) || 0.001,
    })),
  };
  return withFaultsRetimed(setup, { ...rest, scenario: scaled }, changes, {
    stretch,
    added: hurries,
  });
}

export function durationOfMs(setup: Setup): number {
  const { devices, crowds } = setup.scenario;
  return Math.max(
    ...devices.map((device) => journeyOf(device, setup).motion.durationMs),
    ...crowds.map(({ durationS }) => durationS * 1000),
  );
}

type Pacer = (faster: number, stretch: number) => Device;

/** The nearest to `wantedS` that a search finds, from the plain proportion outwards. */
function fittedTo(
  wantedS: number,
  stretch: number,
  paced: Pacer,
  plannedS: (device: Device) => number,
) {
  let [low, high] = [1 / MOST_HURRY, MOST_HURRY];
  let best: { device: Device; offS: number } | undefined;
  for (let step = 0; step < SEARCH_STEPS && best?.offS !== 0; step++) {
    const hurry = Math.sqrt(low * high);
    const device = paced(hurry / stretch, stretch);
    const lateS = plannedS(device) - wantedS;
    if (!best || Math.abs(lateS) < best.offS) best = { device, offS: Math.abs(lateS) };
    [low, high] = lateS > 0 ? [hurry, high] : [low, hurry];
  }
  return best!.device;
}

/** A leg that takes its speed from the street, or from a mode of its own, gets one to change. */
function pacer(device: Device, setup: Setup): Pacer {
  const route = timedRouteOf(device, setup);
  const { motion, arrivalsMs } = planRoute(device, setup.world, setup.scenario.seed);
  const hasOnePace =
    (device.speedMps !== undefined || ['walk', 'run', 'bike'].includes(device.mode)) &&
    route.every(({ mode = device.mode }) => mode === device.mode);
  const speedsMps = route.map(({ speedMps }, index) => {
    if (speedMps !== undefined || hasOnePace || index === 0) return speedMps;
    const fromMs = arrivalsMs[index - 1]! + (route[index - 1]!.dwellS ?? 0) * 1000;
    const at = (share: number) => motion.poseAt(fromMs + share * (arrivalsMs[index]! - fromMs));
    const samples = Array.from({ length: 20 }, (_, i) => at((i + 0.5) / 20).speedMps);
    // Its cruising speed, without its corners and its fastest stretch.
    return samples.sort((a, b) => a - b)[14] || undefined;
  });

  return (faster, stretch) => {
    const scaled = (speedMps?: number) =>
      speedMps &&
      Math.min(
        SPEED_MPS.most,
        Math.max(SPEED_MPS.least, Number((speedMps * faster).toPrecision(5))),
      );
    return {
      ...device,
      speedMps: scaled(device.speedMps ?? (hasOnePace ? PACE_MPS[device.mode] : undefined)),
      route: route.map((waypoint, index) => ({
        ...waypoint,
        speedMps: scaled(speedsMps[index]),
        dwellS: waypoint.dwellS && round3(waypoint.dwellS * stretch),
      })),
    };
  };
}
