import { distanceM, type LatLon } from '@wayfield/trace-format';
import { type Key, keyOf, normal, subKey, uniform } from '@wayfield/world';
import type { Crowd } from '../scenario/schema.ts';
import type { Addresses } from './addresses.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;

export type CrowdMode = keyof Crowd['modes'];

/** How far people like to go for an errand. To work they go three times as far. */
const USUAL_TRIP_M: Record<CrowdMode, number> = { walk: 600, run: 2000, bike: 2000, drive: 4000 };
const CHOICES = 6;

export interface Destination {
  to: LatLon;
  /** On the run's clock. It may be before the start, so that people are under way by then. */
  leaveMs: number;
  /** The least time spent there. */
  stayMs: number;
}

/** Where someone sets out from, and where they go, without end. */
export interface Routine {
  origin: LatLon;
  destinations: Iterator<Destination, never>;
}

export interface Person {
  key: Key;
  mode: CrowdMode;
  addresses: Addresses;
  /** The time of day at which the run starts. */
  startClockMs: number;
}

export const ROUTINES: Record<Crowd['routine'], (person: Person) => Routine> = { errands, daily };

/** From one address to the next all day, as couriers and taxis go. */
function errands({ key, mode, addresses }: Person): Routine {
  const origin = anyOf(addresses.home, keyOf(key, 'home'));
  const leaveMs = -2 * MINUTE_MS * uniform(keyOf(key, 'leave'));
  function* onAndOn(): Generator<Destination, never> {
    for (let index = 0, to = origin; ; index++) {
      const errand = subKey(key, index);
      const places = index % 2 === 0 ? addresses.shop : addresses.home;
      to = about(USUAL_TRIP_M[mode], to, places, errand);
      yield { to, leaveMs, stayMs: (0.5 + 3 * uniform(keyOf(errand, 'stay'))) * MINUTE_MS };
    }
  }
  return { origin, destinations: onAndOn() };
}

/** Home, work, often lunch out, often the shop, and home. Each has habits, and no two days alike. */
function daily({ key, mode, addresses, startClockMs }: Person): Routine {
  const home = anyOf(addresses.home, keyOf(key, 'home'));
  const work = about(3 * USUAL_TRIP_M[mode], home, addresses.work, keyOf(key, 'work'));
  const shop = about(USUAL_TRIP_M[mode] / 2, home, addresses.shop, keyOf(key, 'shop'));
  const habitH = 8.25 + 0.75 * normal(keyOf(key, 'habit'));
  function* dayAfterDay(): Generator<Destination, never> {
    for (let day = 0; ; day++) {
      const today = (name: string) => keyOf(subKey(key, day), name);
      const go = (to: LatLon, hour: number, stayMin: number): Destination => ({
        to,
        leaveMs: day * DAY_MS + hour * HOUR_MS - startClockMs,
        stayMs: stayMin * MINUTE_MS,
      });
      yield go(work, habitH + 0.2 * normal(today('morning')), 60);
      if (uniform(today('lunch')) < 0.4) {
        const noonH = 12 + 0.5 * normal(today('noon'));
        yield go(about(300, work, addresses.shop, today('table')), noonH, 35);
        yield go(work, noonH, 60);
      }
      const eveningH = habitH + 8.5 + 0.4 * normal(today('evening'));
      if (uniform(today('shopping')) < 0.5) yield go(shop, eveningH, 15);
      yield go(home, eveningH, 60);
    }
  }
  return { origin: home, destinations: dayAfterDay() };
}

const anyOf = (places: LatLon[], key: Key) => places[Math.floor(uniform(key) * places.length)]!;

/** Of a few places drawn at random, the one whose distance is nearest to `wantedM`. */
function about(wantedM: number, from: LatLon, places: LatLon[], key: Key): LatLon {
  const misfit = (place: LatLon) => Math.abs(Math.log((distanceM(from, place) + 1) / wantedM));
  return Array.from({ length: CHOICES }, (_, index) => anyOf(places, subKey(key, index))).reduce(
    (best, place) => (misfit(place) < misfit(best) ? place : best),
  );
}
