import { InputError, type TraceEvent } from '@wayfield/trace-format';
import { haunts } from '../crowds/addresses.ts';
import { Itinerary } from '../crowds/itinerary.ts';
import { isMember } from '../crowds/members.ts';
import { type Cue, cuesFor } from '../faults/script.ts';
import { warped } from '../faults/warp.ts';
import { Course } from '../motion/course.ts';
import { delayed } from '../motion/delayed.ts';
import type { Motion } from '../motion/pose.ts';
import { planRoute } from '../motion/route.ts';
import { snapped } from '../motion/snapped.ts';
import { trackMotion } from '../motion/track.ts';
import { type Device, LONGEST_RUN_S } from '../scenario/schema.ts';
import { inputsOf } from '../scenario/steering.ts';
import { followed, shifted } from './followed.ts';
import { type Setup, trackFollowedBy } from './scene.ts';

const DAY_MS = 86_400_000;
const LONGEST_MS = LONGEST_RUN_S * 1000;
const OUTSIDE = 'There the sky is open, and the link is online.';

export interface Journey {
  motion: Motion;
  /** When each waypoint is reached. A track has none. */
  arrivalsMs: number[];
  /** Present if the device plays these, and senses nothing. */
  recorded?: TraceEvent[];
  /** Present if speed faults make the plan run ahead of the clock, or behind it. */
  plannedMsAt?: (timeMs: number) => number;
  /** Present if it is steered: its end, as far as that is known at a time. */
  endAsOfMs?: (timeMs: number) => number;
  notices: string[];
  /** What it was made from, for one that differs only in its steering. */
  work?: { unsteered: Journey; course?: Course };
}

/** Journeys that are planned already. */
interface Known {
  /** Of the same device and setup, but for the steering. */
  earlier?: Journey;
  leaderOf?: (leader: Device) => Journey;
}

/** How a device moves: by its route, track, leader or routine, then as steered. Errors name it. */
export function journeyOf(
  device: Device,
  setup: Setup,
  { earlier, leaderOf }: Known = {},
): Journey {
  const { follows } = device;
  const leader = follows ? setup.scenario.devices.find(({ id }) => id === follows) : undefined;
  const led = leader && {
    ...(leaderOf?.(leader) ?? journeyOf(leader, setup)),
    recorded: undefined,
  };
  try {
    const unsteered =
      (!led && earlier?.work?.unsteered) || startingAt(device.startS, led ?? plan(device, setup));
    const course = courseOf(unsteered, device, setup, earlier?.work?.course);
    const planned = course ? steered(unsteered, course) : unsteered;
    const { notices, recorded } = planned;
    // A follower keeps its leader's pace.
    const cues = led ? [] : cuesFor(setup.scenario, device.id);
    const schedule = warped(planned, recorded ? [] : cues, LONGEST_MS);
    const journey = { ...schedule, recorded, notices, work: { unsteered, course } };
    const { motion } = journey;
    if (motion.durationMs === Infinity) return journey;
    if (motion.durationMs > LONGEST_MS) {
      throw new InputError(
        `The journey takes ${Math.ceil(motion.durationMs / DAY_MS)} days, and the limit is ${LONGEST_MS / DAY_MS}`,
        'Look for a mistyped position or time, or split it',
      );
    }
    if (led) return journey;
    const more = recorded ? cues.flatMap(unplayedNotice) : outsideNotices(device, motion, setup);
    return { ...journey, notices: [...notices, ...more] };
  } catch (error) {
    throw error instanceof InputError ? error.within(`Device "${device.id}"`) : error;
  }
}

function plan(device: Device, setup: Setup): Journey {
  const { scenario, world } = setup;
  if (isMember(device)) {
    const motion = new Itinerary(device, scenario, haunts(device.crowd, setup));
    return { motion, arrivalsMs: [], notices: [] };
  }
  return device.track === undefined
    ? planRoute(device, world, scenario.seed)
    : follow(device, setup);
}

/** Before speed faults, so that they change its pace once and leave its way alone. */
function courseOf(journey: Journey, device: Device, setup: Setup, earlier?: Course) {
  const { scenario, world, helm } = setup;
  const inputs = inputsOf(scenario, device.id);
  if (inputs.length === 0) return undefined;
  if (journey.recorded)
    throw new InputError('It plays a recording', 'Play it as a path to steer it');
  const hand = helm?.inputs === inputs ? helm : undefined;
  const traveller = { device, world, seed: scenario.seed };
  return new Course(journey.motion, inputs, traveller, { hand, earlier });
}

function steered(journey: Journey, course: Course): Journey {
  const arrivalsMs = journey.arrivalsMs.filter((timeMs) => timeMs <= course.fromMs);
  return { ...journey, motion: course, arrivalsMs, endAsOfMs: (ms) => course.endAsOfMs(ms) };
}

function startingAt(startS = 0, journey: Journey): Journey {
  const { motion, arrivalsMs, recorded, endAsOfMs, notices } = journey;
  const startMs = startS * 1000;
  return {
    motion: delayed(motion, startS),
    arrivalsMs: arrivalsMs.map((timeMs) => timeMs + startMs),
    recorded: recorded && shifted(recorded, startMs),
    endAsOfMs: endAsOfMs && ((timeMs) => startMs + endAsOfMs(timeMs - startMs)),
    notices,
  };
}

function follow(device: Device, setup: Setup): Journey {
  const { mode, snap } = device;
  const { points, recorded, notices } = followed(trackFollowedBy(setup, device), device);
  const path = snap ? snapped(points, mode, setup.world) : { points, notices: [] };
  const motion = trackMotion(path.points, recorded ? undefined : setup.world, mode);
  return { motion, arrivalsMs: [], recorded, notices: [...notices, ...path.notices] };
}

function unplayedNotice({ fault, index }: Cue): string[] {
  const needsSimulating =
    ['speed', 'cell-off', 'transmitter-down'].includes(fault.kind) ||
    (fault.kind === 'outage' && fault.provider === 'network');
  return needsSimulating
    ? [`faults[${index}] (${fault.kind}) does not change a recording's own fixes.`]
    : [];
}

function outsideNotices(device: Device, motion: Motion, { world }: Setup): string[] {
  if (isMember(device)) return [];
  if (!world) return ['With no world the sky is open, and the link is online.'];
  const samples = Array.from({ length: 201 }, (_, i) =>
    motion.poseAt((motion.durationMs * i) / 200),
  );
  if (samples.every((pose) => world.contains(pose))) return [];
  return [`Device "${device.id}" goes outside ${world.title}. ${OUTSIDE}`];
}
