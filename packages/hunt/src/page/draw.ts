import type { Fault, FaultKind } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import type { RouteProfile } from '../vary/route-profile.ts';
import type { Dice } from '../vary/dice.ts';
import type { Original } from '../vary/original.ts';
import { CHANGE_KINDS, checkKinds, type Choice, Palette } from '../vary/palette.ts';
import { type Change, type Step, STEP_KINDS } from '../vary/variant.ts';

/** The end of the walk is kept free of changes, so that the page can be seen to recover. */
const REST = { seconds: 65, mostShare: 0.6 };
const MOST_FAULTS = 4;
const EARLY_SHARE = 0.15;
const OFF_FOR_S = [1, 3, 10];

/**
 * How often a kind is drawn for a page, beside the others: 0 is for those that need asking for.
 * Kinds that reach a page as the same thing are one `cause`.
 */
const KINDS: Record<FaultKind, { weight: number; cause?: string }> = {
  // The error callback is the code that its author has seen run least.
  outage: { weight: 4 },
  errors: { weight: 6, cause: 'outage' },
  // Every user meets it, and its author only once.
  'permission-prompt': { weight: 5, cause: 'permission' },
  silence: { weight: 2 },
  missing: { weight: 3 },
  'permission-revoked': { weight: 1, cause: 'permission' },
  'location-off': { weight: 1, cause: 'outage' },
  approximate: { weight: 1 },
  cached: { weight: 1 },
  flipping: { weight: 1 },
  batched: { weight: 1 },
  restart: { weight: 1 },
  noise: { weight: 1 },
  drift: { weight: 1 },
  jump: { weight: 1 },
  frozen: { weight: 1 },
  late: { weight: 1 },
  repeated: { weight: 2 },
  'out-of-order': { weight: 1 },
  speed: { weight: 1 },
  'clock-skew': { weight: 1 },
  network: { weight: 1 },
  airplane: { weight: 1, cause: 'network' },
  background: { weight: 2 },
  rotation: { weight: 1 },
  'network-blip': { weight: 1, cause: 'network' },
  // No page can track through it.
  locked: { weight: 0, cause: 'background' },
  // No phone gives these.
  extreme: { weight: 0 },
  shift: { weight: 0 },
  // A page cannot tell.
  'wifi-off': { weight: 0 },
  'cell-off': { weight: 0 },
  'transmitter-down': { weight: 0 },
};

export const causeOf = ({ kind }: Change): string =>
  (kind in KINDS && KINDS[kind as FaultKind].cause) || kind;

/** A user who is kept waiting gives up, and the answer then comes to a page that has moved on. */
function impatient(step: Step, faults: Fault[], dice: Dice): Step {
  const wait = faults.find(({ kind }) => kind === 'permission-prompt' || kind === 'silence');
  if (step.kind !== 'toggle' || !wait?.forS || dice.share() < 0.3) return step;
  return { ...step, fromS: wait.fromS + wait.forS - 1, forS: 3, times: 1 };
}

export interface PageChoice extends Choice {
  /** Kinds to add to the usual ones. */
  also?: string[];
}

/** Draws variants for a page: faults and steps early in the walk, and then a rest. */
export class PageDraw {
  readonly #palette: Palette;
  readonly #faultKinds: FaultKind[];
  readonly #isWanted: (kind: Change['kind']) => boolean;
  /** Changes begin and end before this. */
  readonly #untilS: number;

  constructor(original: Original, { only, skip = [], also = [] }: PageChoice) {
    const named = [...(only ?? []), ...also];
    checkKinds([...named, ...skip], [...CHANGE_KINDS, ...STEP_KINDS]);
    this.#isWanted = (kind) => (!only || named.includes(kind)) && !skip.includes(kind);
    this.#palette = new Palette(original, { only: [...CHANGE_KINDS] });
    this.#faultKinds = this.#palette.faultKinds
      .filter(this.#isWanted)
      .flatMap((kind) => Array(Math.max(KINDS[kind].weight, +named.includes(kind))).fill(kind));

    const { phases, durationS } = this.#palette.profile;
    const lastMove = phases.findLastIndex(({ situation }) => situation.startsWith('moving'));
    const movingS = (lastMove >= 0 && phases[lastMove + 1]?.fromS) || durationS;
    this.#untilS = Math.ceil(movingS - Math.min(REST.seconds, REST.mostShare * movingS)) || 1;
  }

  /** The function that draws, for a page on which these steps can be taken. */
  forSteps(possible: Step['kind'][]): (dice: Dice) => Change[] {
    const steps = possible.filter(this.#isWanted);
    const backdrops = (['seed', 'detour', 'graze'] as const).filter(
      (kind) => this.#isWanted(kind) && this.#palette.has(kind),
    );
    if (this.#faultKinds.length + steps.length + backdrops.length === 0) {
      throw new InputError(
        'Nothing is left to change on this page',
        'Allow more kinds: drag and zoom need a map, and toggle a control that switches tracking',
      );
    }
    const drawOnce = (dice: Dice): Change[] => {
      const drawn = backdrops.filter(() => dice.share() < 0.2);
      const way = drawn.find((kind) => kind !== 'seed');
      const { changes, profile } = way
        ? this.#palette.route(dice, way)
        : { changes: [], profile: this.#palette.profile };
      const count = this.#faultKinds.length > 0 ? dice.whole(1, MOST_FAULTS) : 0;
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
    const lengthsS = [1, 3, 10, 30, 60].filter((each) => each <= this.#untilS);
    const forS = kind === 'network-blip' ? 2 : dice.pick(lengthsS);
    // The first answer takes a path of its own through an app, and is all that some ask for.
    const isFirst = kind === 'cached' || kind === 'permission-prompt' || dice.share() < 0.25;
    const fromS = isFirst ? 0 : dice.whole(0, Math.max(0, this.#untilS - forS));
    const fault = this.#palette.fault(dice, profile, { kind, fromS, forS });
    // One error alone is what an outage gives.
    if (fault.kind === 'errors' && forS <= fault.everyS) return { ...fault, everyS: 1 };
    // A page gets the fused fix, which does without the network's.
    const isUnseen = fault.kind === 'outage' && fault.provider === 'network';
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
