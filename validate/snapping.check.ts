import { readFileSync } from 'node:fs';
import { distanceM, InputError, readRecording, timeTrack } from '@wayfield/trace-format';
import { buildWorld, type Mode, type Place, SpatialIndex, FileWorld } from '@wayfield/world';
import { median, quantile, type Row } from '../bench/harness.ts';
import { trackMotion } from '../packages/sim/src/motion/track.ts';
import { eventsOf, only } from '../packages/sim/src/test-support/runs.ts';
import { referenceFile } from './reference-data.ts';
import { withoutBuildings } from './signals/figures.ts';

const TRIPS = 12;
const ON_ROUTE_M = 5;

export default async function (): Promise<Row[]> {
  return [
    ...(await checkSimulatedTrips('monaco.osm.pbf', 'drive')),
    ...(await checkSimulatedTrips('monaco.osm.pbf', 'walk')),
    await checkRealRide(),
  ];
}

async function worldOf(map: string): Promise<FileWorld> {
  const bytes = readFileSync(referenceFile(`samples/osm/${map}`));
  return new FileWorld((await buildWorld(bytes, { name: map })).data);
}

/** Simulated trips, whose satellite fixes are snapped and compared with where the phone was. */
async function checkSimulatedTrips(map: string, mode: Mode): Promise<Row[]> {
  const world = await worldOf(map);
  return [
    {
      check: `${map}, ${TRIPS} simulated trips (${mode}): time within ${ON_ROUTE_M} m of the true route`,
      measured: scoreTrips(world, mode),
    },
    { check: 'The same without buildings', measured: scoreTrips(withoutBuildings(world), mode) },
  ];
}

function scoreTrips(world: FileWorld, mode: Mode): string {
  const samples = tripsIn(world, mode).flatMap((route, trip) => {
    const emit = { sky: false, wifi: false, cell: false, link: false };
    const events = eventsOf({ mode, route, emit }, { world, seed: trip });
    const [truths, fixes] = [only(events, 'truth'), only(events, 'gnss')];
    const points = fixes.map((fix, i) => ({
      ...fix,
      afterOutage: fix.timeMs - fixes[i - 1]?.timeMs > 5000,
    }));
    const [recorded, snapped] = [points, world.match(points, mode).places].map((path) =>
      trackMotion(path),
    );
    const isOnRoute = onRoute(trackMotion(truths));
    return truths.map(({ timeMs, level }) => ({
      recorded: isOnRoute(recorded!.poseAt(timeMs)),
      snapped: isOnRoute(snapped!.poseAt(timeMs)),
      isTunnel: level < 0,
      seemsTunnel: snapped!.poseAt(timeMs).level < 0,
    }));
  });
  const percent = (all: typeof samples, key: keyof (typeof samples)[0]) =>
    `${((100 * all.filter((sample) => sample[key]).length) / all.length).toFixed(1)}%`;
  const [below, above] = [true, false].map((side) =>
    samples.filter(({ isTunnel }) => isTunnel === side),
  );
  return `${percent(samples, 'recorded')} recorded, ${percent(samples, 'snapped')} snapped; underground for ${percent(below!, 'seemsTunnel')} of ${below!.length} s in tunnels and ${percent(above!, 'seemsTunnel')} of the rest`;
}

/** Between streets from all over the map. Some pairs are not joined within the extract. */
function tripsIn(world: FileWorld, mode: Mode): Place[][] {
  const ends = world.data.streets
    .filter(({ kind, level }) => level === 0 && /^(primary|secondary|residential)$/.test(kind))
    .map(({ points }) => ({ ...points[0]!, level: 0 }));
  const trips: Place[][] = [];
  for (let at = 0; trips.length < TRIPS; at += 37) {
    const [from, to] = [at, at + (ends.length >> 1)].map((index) => ends[index % ends.length]!);
    try {
      world.route(from!, to!, mode);
      trips.push([from!, to!]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return trips;
}

function onRoute(truth: ReturnType<typeof trackMotion>) {
  const places = Array.from({ length: truth.durationMs / 100 }, (_, i) => truth.poseAt(100 * i));
  const index = new SpatialIndex(places, (place) => [place]);
  return (place: Place) => index.near(place, ON_ROUTE_M, 1).length > 0;
}

/** A real ride has no truth: what shows is how much of it is snapped, and how far it moves. */
async function checkRealRide(): Promise<Row> {
  const world = await worldOf('vancouver-large.osm.pbf');
  const name = 'garmin-edge520.tcx';
  const recording = await readRecording(
    readFileSync(referenceFile(`samples/tracks/${name}`)),
    name,
  );
  if (recording.kind !== 'track') throw new Error(`${name} was read as a trace`);
  const { points } = timeTrack(recording.track, { paceMps: 5, start: '' });
  const { places, offStreet } = world.match(points, 'bike');
  const snapped = trackMotion(places);
  const movesM = points.map((point) => distanceM(point, snapped.poseAt(point.timeMs)));
  const lengthKm = (path: typeof points) =>
    (path.reduce((sum, to, i) => sum + distanceM(path[i - 1] ?? to, to), 0) / 1000).toFixed(2);
  return {
    check: `${name} on Vancouver (bike)`,
    measured: `${points.length - offStreet} of ${points.length} points snapped, by ${median(movesM).toFixed(1)} m (95%: ${quantile(movesM, 0.95).toFixed(1)} m); ${lengthKm(points)} km became ${lengthKm(places)} km`,
  };
}
