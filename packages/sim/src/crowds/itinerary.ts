import { InputError, type LatLon } from '@wayfield/trace-format';
import { keyOf, type World } from '@wayfield/world';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import { floorAltitudeM, type Motion, type Pose } from '../motion/pose.ts';
import { planRoute } from '../motion/route.ts';
import { DEFAULT_START, type Scenario } from '../scenario/schema.ts';
import { unlessRefused } from '../unless-refused.ts';
import type { Haunts } from './addresses.ts';
import type { Member } from './members.ts';
import { type Destination, type Routine, ROUTINES } from './routines.ts';

/** So many addresses are tried for one that the member's mode can reach. */
const ATTEMPTS = 20;

interface Trip {
  timeMs: number;
  from: Pose;
  to: LatLon;
}

/** A member's routine as a motion. Trips are planned when their time comes, and one is kept. */
export class Itinerary implements Motion {
  readonly durationMs: number;
  readonly #member: Member;
  readonly #world: World;
  readonly #seed: number;
  readonly #destinations: Routine['destinations'];
  readonly #origin: Pose;
  readonly #trips: Trip[] = [];
  #next: Trip & Destination;
  #planned: { trip: Trip; motion: Motion } | undefined;

  constructor(member: Member, scenario: Scenario, { addresses, world }: Haunts) {
    const { origin, destinations } = routineOf(member, scenario, { addresses, world });
    this.durationMs = member.crowd.durationS * 1000;
    this.#member = member;
    this.#world = world;
    this.#seed = scenario.seed;
    this.#destinations = destinations;
    this.#origin = origin;
    this.#next = this.#tripFrom(origin, -Infinity);
  }

  poseAt(timeMs: number): Pose {
    if (timeMs > this.durationMs) return { ...this.poseAt(this.durationMs), speedMps: 0 };
    while (this.#next.timeMs <= timeMs) this.#setOut();
    const trip = this.#trips[lastAtOrBefore(this.#trips, timeMs)];
    return trip ? this.#motionOf(trip).poseAt(timeMs - trip.timeMs) : this.#origin;
  }

  #setOut(): void {
    const trip = this.#next;
    const motion = this.#motionOf(trip);
    const arrival = motion.poseAt(motion.durationMs);
    this.#trips.push(trip);
    this.#next = this.#tripFrom(arrival, trip.timeMs + motion.durationMs + trip.stayMs);
  }

  #tripFrom(from: Pose, freeMs: number): Trip & Destination {
    const destination = this.#destinations.next().value;
    return { ...destination, from, timeMs: Math.max(freeMs, destination.leaveMs) };
  }

  #motionOf(trip: Trip): Motion {
    if (this.#planned?.trip !== trip) {
      const route = [trip.from, trip.to].map(({ lat, lon }) => ({ lat, lon }));
      const plan = unlessRefused(() =>
        planRoute({ ...this.#member, route }, this.#world, this.#seed),
      );
      // Whoever cannot get there stays where they are until the next trip.
      this.#planned = { trip, motion: plan?.motion ?? { durationMs: 0, poseAt: () => trip.from } };
    }
    return this.#planned.motion;
  }
}

function routineOf({ id, mode, crowd }: Member, scenario: Scenario, { addresses, world }: Haunts) {
  const { seed, start = DEFAULT_START } = scenario;
  // The time of day is taken as written, whatever the offset after it.
  const startClockMs = Date.parse(`1970-01-01T${start.slice(11, 16)}Z`);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const key = keyOf(seed, id, `routine ${attempt}`);
    const { origin, destinations } = ROUTINES[crowd.routine]({
      key,
      mode,
      addresses,
      startClockMs,
    });
    const door = unlessRefused(() => world.snap({ ...origin, level: 0 }, mode));
    if (!door) continue;
    const altitudeM = floorAltitudeM(door, world);
    return { origin: { ...door, altitudeM, speedMps: 0, bearingDeg: 0 }, destinations };
  }
  throw new InputError(
    `It has no streets for mode "${mode}" to start from`,
    'Widen the area of the crowd, or leave that mode out',
  );
}
