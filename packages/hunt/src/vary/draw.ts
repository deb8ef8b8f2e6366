import type { Fault, FaultKind } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import type { Dice } from './dice.ts';
import type { Original } from './original.ts';
import { CHANGE_KINDS, checkKinds, type Choice, ONLY_IF_NAMED, Palette } from './palette.ts';
import type { RouteProfile } from './route-profile.ts';
import { LENGTHS_S } from './settings.ts';
import type { Change, Step } from './variant.ts';

const MOST_REST_SHARE = 0.6;
const EARLY_SHARE = 0.15;
const OFF_FOR_S = [1, 3, 10];

/** What suits the subject of a hunt. */
export interface Odds {
  /** How often a kind is drawn, beside the others. With 0, only if it is named. */
  weightOf(kind: FaultKind): number;
  faults: { least: number; most: number; longestS: number };
  /** How often each of another seed, a detour and a graze comes. */
  backdropShare: number;
  /** The end of the walk that is kept free of changes. */
  restS: number;
  steps: readonly Step['kind'][];
  /** It gets only the fused fix, which does without the network's. */
  isFusedOnly?: boolean;
}

/** For a test, of which nothing is known. */
const EVEN_ODDS: Odds = {
  weightOf: (kind) => (ONLY_IF_NAMED.includes(kind) ? 0 : 1),
  faults: { least: 2, most: 6, longestS: Infinity },
  backdropShare: 0.4,
  restS: 0,
  steps: [],
};

export interface DrawChoice extends Choice {
  /** Kinds to add to the usual ones. */
  also?: string[];
}

/** A user who is kept waiting gives up, and the answer then comes to a page that has moved on. */
function impatient(step: Step, faults: Fault[], dice: Dice): Step {
  const wait = faults.find(({ kind }) => kind === 'permission-prompt' || kind === 'silence');
  if (step.kind !== 'toggle' || !wait?.forS || dice.share() < 0.3) return step;
  return { ...step, fromS: wait.fromS + wait.forS - 1, forS: 3, times: 1 };
}

/** Draws a hunt's variants at random: perhaps another signal or route, some steps, and some faults. */
export class Draw {
  readonly #odds: Odds;
  readonly #palette: Palette;
  readonly #faultKinds: FaultKind[];
  readonly #isWanted: (kind: Change['kind']) => boolean;
  /** Changes begin and end before this. */
  readonly #untilS: number;

  constructor(
    original: Original,
    { only, skip = [], also = [] }: DrawChoice = {},
    odds = EVEN_ODDS,
  ) {
    this.#odds = odds;
    const named = [...(only ?? []), ...also];
    checkKinds([...named, ...skip], [...CHANGE_KINDS, ...odds.steps]);
    this.#isWanted = (kind) => (!only || named.includes(kind)) && !skip.includes(kind);
    this.#palette = new Palette(original, { only: [...CHANGE_KINDS] });
    this.#faultKinds = this.#palette.faultKinds
      .filter(this.#isWanted)
      .flatMap((kind) => Array(Math.max(odds.weightOf(kind), +named.includes(kind))).fill(kind));

    const { phases, durationS } = this.#palette.profile;
    const lastMove = phases.findLastIndex(({ situation }) => situation.startsWith('moving'));
    const movingS = (lastMove >= 0 && phases[lastMove + 1]?.fromS) || durationS;
    this.#untilS = Math.ceil(movingS - Math.min(odds.restS, MOST_REST_SHARE * movingS)) || 1;
  }

  /** The function that draws, where these steps can be taken. */
  forSteps(possible: Step['kind'][] = []): (dice: Dice) => Change[] {
    const steps = possible.filter(this.#isWanted);
    const backdrops = (['seed', 'detour', 'graze'] as const).filter(
      (kind) => this.#isWanted(kind) && this.#palette.has(kind),
    );
    if (this.#faultKinds.length + steps.length + backdrops.length === 0) {
      throw new InputError(
        `Nothing is left to change in ${this.#palette.original.path}`,
        'Allow more kinds: a graze needs a geofence, drag and zoom a map, and toggle a control that switches tracking',
      );
    }
    const { least, most } = this.#odds.faults;
    const drawOnce = (dice: Dice): Change[] => {
      const drawn = backdrops.filter(() => dice.share() < this.#odds.backdropShare);
      const way = drawn.find((kind) => kind !== 'seed');
      const { changes, profile } = way
        ? this.#palette.route(dice, way)
        : { changes: [], profile: this.#palette.profile };
      const count = this.#faultKinds.length > 0 ? dice.whole(least, most) : 0;
      const seed = drawn.includes('seed') ? [this.#palette.seed(dice)] : [];
      const taken = steps.filter(() => dice.share() < 0.4).map((kind) => this.#step(dice, kind));
      const faults = Array.from({ length: count }, () => this.#fault(dice, profile));
      return [
        ...seed,
        ...changes,
        ...taken.map((step) => impatient(step, faults, dice)),
        ...faults,
      ];
    };
    return (dice) => {
      let changes: Change[] = [];
      for (let attempt = 0; attempt < 20 && changes.length === 0; attempt++)
        changes = drawOnce(dice);
      return changes;
    };
  }

  #fault(dice: Dice, profile: RouteProfile): Fault {
    const kind = dice.pick(this.#faultKinds);
    const lengthsS = LENGTHS_S.filter(
      (each) => each <= Math.min(this.#untilS, this.#odds.faults.longestS),
    );
    const forS = kind === 'network-blip' ? 2 : dice.pick(lengthsS);
    // The first answer takes a path of its own through an app, and is all that some ask for.
    const isFirst = kind === 'cached' || kind === 'permission-prompt' || dice.share() < 0.25;
    const fromS = isFirst ? 0 : dice.whole(0, Math.max(0, this.#untilS - forS));
    const fault = this.#palette.fault(dice, profile, { kind, fromS, forS });
    // One error alone is what an outage gives.
    if (fault.kind === 'errors' && forS <= fault.everyS) return { ...fault, everyS: 1 };
    const isUnseen =
      this.#odds.isFusedOnly && fault.kind === 'outage' && fault.provider === 'network';
    return isUnseen ? { ...fault, provider: 'all' } : fault;
  }

  #step(dice: Dice, kind: Step['kind']): Step {
    // A step leaves the page in another state, so it should often come before the faults.
    const untilS = this.#untilS * dice.pick([EARLY_SHARE, 1]);
    const at = (lengthS: number) => dice.whole(1, Math.max(1, Math.floor(untilS - lengthS)));
    if (kind === 'drag') return { kind, fromS: at(0), way: dice.pick(['left', 'right']) };
    if (kind === 'zoom') return { kind, fromS: at(0), way: dice.pick(['in', 'out']) };
    const [forS, times] = [dice.pick(OFF_FOR_S), dice.pick([1, 2])];
    return { kind, fromS: at(times * (forS + 1)), forS, times };
  }
}
