import {
  distanceM,
  grounded,
  InputError,
  type LatLon,
  movedEvents,
  Mover,
  withoutSurroundings,
} from '@wayfield/trace-format';
import { type Loading, transmitterId, withMap, type World } from '@wayfield/world';
import { isInside } from '../geofences.ts';
import { beaconOf, hotspotOf } from '../radio/peers.ts';
import type { Geofence, Scenario } from '../scenario/schema.ts';
import { journeyOf } from '../simulation/journeys.ts';
import type { Setup } from '../simulation/scene.ts';
import { devicesOf } from '../crowds/members.ts';
import { placed } from './placement.ts';
import { middleOf, sampled } from './shapes.ts';
import { type Changed, leadersOf, traceOf, withChanged, withFaultsRetimed } from './step.ts';
import { goesByStreet, type Laid, startThatLeadsOn, type Way, wayOf } from './street-fit.ts';

const SAMPLES_PER_LEG = 100;

/** Where a scenario is to start, and the world that has that place. */
export interface Site extends LatLon {
  world?: World;
}

/** A point of an old way, and the point of the new way that stands for it. */
type Pair = [from: LatLon, to: LatLon];

type Shape = Pick<Geofence, 'lat' | 'lon' | 'radiusM' | 'polygon'>;

export async function moved(
  setup: Setup,
  { world, ...wanted }: Site,
  notices: string[],
  loading?: Loading,
): Promise<Setup> {
  const leaders = leadersOf(setup);
  const isByStreet = (device: (typeof leaders)[number]) =>
    world && device.route?.some((_, index) => goesByStreet(device, index));
  const { from, ways } = await withMap(
    () => ({
      from: originOf(setup),
      ways: leaders.filter(isByStreet).map((device) => wayOf(device, setup.world)),
    }),
    loading,
  );
  const to =
    world && ways[0] && ways[0].device === leaders[0]
      ? await withMap(() => startThatLeadsOn(wanted, ways[0]!, world), loading)
      : wanted;
  const asideM = Math.round(distanceM(wanted, to));
  if (asideM > 0) notices.push(`The street there leads nowhere, so it starts ${asideM} m aside`);
  const { laid, turnDeg } =
    world && ways.length > 0
      ? await placed(ways, { from, to, world }, loading)
      : { laid: [], turnDeg: 0 };
  laid.forEach((each, at) => notices.push(...fitNotices(ways[at]!, each, turnDeg)));
  const mover = new Mover(from, to, { turnDeg });

  return withMap(() => {
    const changes = leaders.map((device): Changed => {
      const fit = laid.find((each) => each.device.id === device.id);
      if (fit) {
        const indexes = new Map(fit.sources.map((source, index) => [source, index]));
        return { device: fit.device, passes: [(index) => indexes.get(index)] };
      }
      if (device.route) {
        return { device: { ...device, route: device.route.map((each) => mover.move(each)) } };
      }
      const { header, events } = traceOf(device, setup);
      const own = movedEvents(withoutSurroundings(events, notices), mover);
      const groundM = world?.groundM(own.find((event) => 'lat' in event)!);
      const { aloftM = 0 } = journeyOf(device, setup).motion.poseAt(0);
      if (world && !device.snap) {
        notices.push(
          `Device "${device.id}" has a track, which keeps its shape and not the streets`,
        );
      }
      const startM = groundM === undefined ? undefined : groundM + aloftM;
      return { device, trace: { header, events: grounded(own, startM, notices) } };
    });

    const stops = laid.flatMap((each, at) =>
      each.sources.map((source, index): Pair => [ways[at]!.stops[source]!, each.stops[index]!]),
    );
    const between = laid.flatMap((each, at) => pairsAlong(ways[at]!, each));
    const rigid = leaders
      .filter((device) => !isByStreet(device))
      .flatMap((device) => {
        const { motion } = journeyOf(device, setup);
        return Array.from({ length: 1001 }, (_, step): Pair => {
          const { lat, lon } = motion.poseAt((motion.durationMs * step) / 1000);
          return [{ lat, lon }, mover.move({ lat, lon })];
        });
      });
    const carry = <Thing extends Shape>(thing: Thing): Thing => {
      const pair = laid.length > 0 && pairFor(thing, stops, [...between, ...rigid]);
      return movedShape(thing, pair ? new Mover(...pair, { turnDeg }) : mover);
    };
    const { scenario, tracks } = withChanged(setup, changes);
    const after = { ...setup, tracks, world, scenario: carriedAlong(scenario, carry, notices) };
    return withFaultsRetimed(setup, after, changes);
  }, loading);
}

/** Where the first device starts, or else the middle of the first crowd. */
export function originOf(setup: Setup): LatLon {
  const [first] = leadersOf(setup);
  const origin = first
    ? journeyOf(first, setup).motion.poseAt(0)
    : setup.scenario.crowds.find(({ area }) => area)?.area;
  if (origin) return { lat: origin.lat, lon: origin.lon };
  throw new InputError('Nothing in it has a position to move', 'Give its crowd an "area"');
}

function fitNotices(old: Way, { device, lengthM }: Laid, turnDeg: number): string[] {
  const subject = `Device "${device.id}"`;
  const turned = turnDeg
    ? `, turned ${Math.abs(turnDeg)}° to the ${turnDeg > 0 ? 'right' : 'left'}`
    : '';
  return [
    `${subject} goes ${Math.round(lengthM)} m there${turned}, where it went ${Math.round(old.lengthM)} m`,
    ...(old.device.route!.some(({ level }) => level)
      ? [`${subject} is now at street level all the way: its tunnels and floors stayed behind`]
      : []),
  ];
}

function pairsAlong(old: Way, { legs, sources }: Laid): Pair[] {
  return legs.flatMap((leg, at) => {
    const before = sampled(old.legs.slice(sources[at], sources[at + 1]).flat(), SAMPLES_PER_LEG);
    return sampled(leg, SAMPLES_PER_LEG).map((to, step): Pair => [before[step]!, to]);
  });
}

/** A thing goes with a stop that it holds, else with the way through it, else with the nearest way. */
function pairFor(thing: Shape, stops: Pair[], between: Pair[]): Pair {
  const middle = thing.polygon ? middleOf(thing.polygon) : (thing as LatLon);
  const isHeld = ([place]: Pair) => isInside({ id: '', dwellS: 0, radiusM: 0, ...thing }, place);
  const choices = [stops.filter(isHeld), between.filter(isHeld), between];
  return choices
    .find(({ length }) => length > 0)!
    .reduce((a, b) => (distanceM(middle, b[0]) < distanceM(middle, a[0]) ? b : a));
}

export function movedShape<Thing extends Shape>(thing: Thing, mover: Mover): Thing {
  return thing.polygon
    ? { ...thing, polygon: thing.polygon.map((corner) => mover.move(corner)) }
    : mover.move(thing as Thing & LatLon);
}

/** All else that has a place goes along. What names the old place's transmitters stays behind. */
function carriedAlong(
  scenario: Scenario,
  carry: <Thing extends Shape>(thing: Thing) => Thing,
  notices: string[],
): Scenario {
  const own = new Set([
    ...scenario.transmitters.map(transmitterId),
    ...devicesOf(scenario).flatMap((device) => [
      beaconOf(device)?.address,
      hotspotOf(device)?.bssid,
    ]),
  ]);
  const faults = scenario.faults.filter(
    (each) => each.kind !== 'transmitter-down' || own.has(each.id),
  );
  const transmittersOff = scenario.transmittersOff.filter((id) => own.has(id.toLowerCase()));
  if (
    faults.length < scenario.faults.length ||
    transmittersOff.length < scenario.transmittersOff.length
  ) {
    notices.push(
      'Left out the "transmitter-down" faults and "transmittersOff" of the old place\'s transmitters',
    );
  }
  return {
    ...scenario,
    transmittersOff,
    geofences: scenario.geofences.map(carry),
    transmitters: scenario.transmitters.map(carry),
    crowds: scenario.crowds.map((crowd) => ({ ...crowd, area: crowd.area && carry(crowd.area) })),
    faults: faults.map((fault) =>
      typeof fault.area === 'object' ? { ...fault, area: carry(fault.area) } : fault,
    ),
  };
}
