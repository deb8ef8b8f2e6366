import { InputError, type LatLon, Mover } from '@wayfield/trace-format';
import { type Loading, withMap, type World } from '@wayfield/world';
import {
  ALIKE,
  type Laid,
  laidOnStreets,
  type Sidestep,
  sidestepsOf,
  type Way,
} from './street-fit.ts';

/** The least first: 0, 15, -15, 30 and so on. */
const TURNS_DEG = Array.from({ length: 24 }, (_, i) => Math.ceil(i / 2) * (i % 2 ? 15 : -15) + 0);
/** Streets wind more in one town than in another, so the same length needs another size. */
const SCALE = { least: 0.5, most: 1.4, tries: 4 };
/** Of what is allowed. No further turn is tried once one is this good. */
const GOOD_ENOUGH = 0.75;
const NEAR_MISSES = 10;
const NUDGES = [0, -5, 5].flatMap((byDeg) =>
  [0.96, 1.04, 0.9, 1.1].map((times) => [byDeg, times] as const),
);
const MOST_SIDESTEPS_TRIED = 300;
/** The routes of so many devices choose the placement for all. */
const JUDGES = 4;

export interface Placement {
  turnDeg: number;
  scale: number;
  sidesteps?: Sidestep[];
}

interface Trial extends Placement {
  laid: Laid[];
  /** 1 is the most that is allowed. */
  misfit: number;
}

/** How to turn and scale ways from `from`, so that at `to` they are most alike on the streets. */
export async function placed(
  ways: Way[],
  { from, to, world }: { from: LatLon; to: LatLon; world: World },
  loading?: Loading,
): Promise<Placement & { laid: Laid[] }> {
  // A map that cannot be loaded is an error, but a turn that finds no streets is only a bad turn.
  const tried = (some: Way[], placement: Placement) =>
    withMap((): Trial | undefined => {
      try {
        const mover = new Mover(from, to, placement);
        const laid = some.map((way) => laidOnStreets(way, mover, placement.sidesteps ?? [], world));
        return { ...placement, laid, misfit: Math.max(...laid.map(misfitOf)) };
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    }, loading);

  const trials: Trial[] = [];
  let best = trials.at(0);
  async function judged(placement: Placement) {
    const trial = await tried(ways.slice(0, JUDGES), placement);
    if (trial) trials.push(trial);
    if (trial && trial.misfit < (best?.misfit ?? Infinity)) best = trial;
    return trial;
  }

  for (const turnDeg of TURNS_DEG) {
    if (best && best.misfit <= GOOD_ENOUGH) break;
    for (let scale = 1, tries = 0; tries < SCALE.tries; tries++) {
      const trial = await judged({ turnDeg, scale });
      // A smaller one may stay out of the sea.
      const tooLong = trial ? trial.laid[0]!.off.length : 0.25;
      const next = Math.min(SCALE.most, Math.max(SCALE.least, scale / (1 + tooLong)));
      if (Math.abs(next / scale - 1) < 0.02) break;
      scale = next;
    }
  }
  // A waypoint that crosses to another street changes the way by a leap, so near misses may hide a fit.
  const nearMisses = () => trials.toSorted((a, b) => a.misfit - b.misfit).slice(0, NEAR_MISSES);
  for (const { turnDeg, scale } of nearMisses()) {
    for (const [byDeg, times] of NUDGES) {
      if (best!.misfit <= 1) break;
      await judged({ turnDeg: turnDeg + byDeg, scale: scale * times });
    }
  }
  // One waypoint on a one-way street or a motorway can spoil a way that otherwise fits.
  let triesLeft = MOST_SIDESTEPS_TRIED;
  for (let kept of nearMisses()) {
    for (const sidestep of ways.slice(0, JUDGES).flatMap(sidestepsOf)) {
      if (best!.misfit <= 1 || triesLeft-- <= 0) break;
      const trial = await judged({ ...kept, sidesteps: [...(kept.sidesteps ?? []), sidestep] });
      if (trial && trial.misfit < kept.misfit) kept = trial;
    }
  }
  const all = best && ways.length > JUDGES ? await tried(ways, best) : best;
  if (all && all.misfit <= 1) return all;
  throw refusal(all, ways[0]!, to);
}

function misfitOf({ off }: Laid): number {
  return Math.max(Math.abs(off.length) / ALIKE.length, off.shape / ALIKE.shape);
}

function refusal(best: Trial | undefined, first: Way, { lat, lon }: LatLon): InputError {
  const worst = best?.laid.find((laid) => misfitOf(laid) > 1);
  const percent = Math.round(100 * Math.abs(worst?.off.length ?? 0));
  const reason = !worst
    ? 'in no direction do the streets join its waypoints'
    : percent > 100 * ALIKE.length
      ? `the best way is ${percent}% ${worst.off.length > 0 ? 'longer' : 'shorter'}`
      : 'the best way has another shape';
  return new InputError(
    `No streets from ${lat.toFixed(5)},${lon.toFixed(5)} fit device "${(worst ?? first).device.id}": ${reason}`,
    'Try a start with more streets round it, or set "followStreets": false to keep the shape in straight lines',
  );
}
