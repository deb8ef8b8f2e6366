import { distanceM } from '@wayfield/trace-format';
import type { Key, Mode, World } from '@wayfield/world';
import { wander } from '../noise.ts';
import { type Knot, subdivided } from './corners.ts';

/** In logarithms of speed. */
interface Temper {
  spread: number;
  /** Of `wander`. */
  periodS: number;
  /** What is lost to a gradient uphill, and gained from one downhill. */
  uphill: number;
  downhill: number;
}

/**
 * Spreads, periods and a bicycle's slopes are a fit to one recording each, in `validate/pace.check.ts`.
 * Slopes on foot are Tobler's hiking function, and a car's are a guess. Other modes keep a timetable.
 */
const TEMPERS: Partial<Record<Mode, Temper>> = {
  walk: { spread: 0.1, periodS: 7, uphill: 3.5, downhill: 3.5 },
  run: { spread: 0.095, periodS: 6, uphill: 3.5, downhill: 3.5 },
  bike: { spread: 0.135, periodS: 15, uphill: 7.7, downhill: 10.7 },
  drive: { spread: 0.16, periodS: 17, uphill: 1, downhill: 0 },
};

/** The speed is held for about this long. */
const HOLD_S = 2;
/** Longer on a journey of days, to keep its plan in hand. */
const MOST_HOLDS = 100_000;
/** Anything steeper is a flight of steps, or a flaw in the terrain. */
const STEEPEST = 0.15;
/** Nobody gains more from a steeper descent. */
const BRAKING_FROM = 0.05;
/** A gradient is felt over about this length. */
const SLOPE_M = 20;
const MOST_DEVIATIONS = 2.5;

const temperOf = ({ gait }: Knot) => (gait.isNatural ? TEMPERS[gait.mode] : undefined);

/** The same path, with top speeds that wander round their own and answer to the ground. */
export function atNaturalPace(knots: Knot[], key: Key, world?: World): Knot[] {
  const takesS = (to: Knot, index: number) =>
    distanceM(knots[index - 1] ?? to, to) / to.topSpeedMps;
  const totalS = knots.reduce((sumS, to, index) => sumS + takesS(to, index), 0);
  const holdS = Math.max(HOLD_S, totalS / MOST_HOLDS);
  const pieces = subdivided(knots, (to) => (temperOf(to) ? holdS * to.topSpeedMps : Infinity));
  let [atS, gradient] = [0, 0];
  let lastM: number | undefined;
  return pieces.map((to, index) => {
    const temper = temperOf(to);
    const lengthM = distanceM(pieces[index - 1] ?? to, to);
    const beforeM = lastM;
    lastM = temper && world?.groundM(to);
    if (!temper || lengthM === 0) return to;
    atS += lengthM / to.topSpeedMps;
    const riseM = lastM === undefined ? 0 : lastM - (beforeM ?? lastM);
    gradient += (1 - Math.exp(-lengthM / SLOPE_M)) * (within(STEEPEST, riseM / lengthM) - gradient);
    const slope =
      gradient > 0
        ? -gradient * temper.uphill
        : Math.min(BRAKING_FROM, -gradient) * temper.downhill;
    const mood = temper.spread * within(MOST_DEVIATIONS, wander(key, atS, temper.periodS));
    return { ...to, topSpeedMps: to.topSpeedMps * Math.exp(slope + mood) };
  });
}

const within = (most: number, value: number) => Math.max(-most, Math.min(most, value));
