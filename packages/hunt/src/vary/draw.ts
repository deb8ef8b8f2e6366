import { type Fault, type FaultInput, type FaultKind, faultSchema } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import type { Dice } from './dice.ts';
import type { Original } from './original.ts';
import { CHANGE_KINDS, checkKinds, type Choice, ONLY_IF_NAMED, Palette } from './palette.ts';
import type { RouteProfile } from './route-profile.ts';
import { LENGTHS_S } from './settings.ts';
import { type Change, isStep, ON_IOS, type Step, STEP_KINDS } from './variant.ts';

const MOST_REST_SHARE = 0.6;
const EARLY_SHARE = 0.15;
const OFF_FOR_S = [1, 3, 10];
/** Of the steps that work an app's switches, a mix has one, as each expects to find them as it left them. */
const MAP_STEPS: Change['kind'][] = ['drag', 'zoom'];
/** An opener's trouble comes once the app has settled, and early enough for a short walk. */
const OPENING = { earliestS: 8, latestS: 14, forS: 12 };
const BACKDROPS = ['seed', 'detour', 'graze'] as const;

/** A change, of which the dice settle whatever is left out. */
export type Sketch = FaultInput | (Partial<Step> & Pick<Step, 'kind'>) | Pick<Change, 'kind'>;

/** What suits the subject of a hunt. */
export interface Odds {
  /** How often a kind is drawn, beside the others. With 0, only if it is named. */
  weightOf(kind: FaultKind): number;
  /** The first variants, in order. Each kind that is named and not among them follows, alone. */
  openers?: Sketch[][];
  faults: { least: number; most: number; longestS: number };
  /** How often each of another seed, a detour and a graze comes. */
  backdropShare: number;
  /** The end of the walk that is kept free of changes. */
  restS: number;
  /** The kinds that it knows beside a scenario's. */
  extras: readonly Change['kind'][];
  /** It gets only the fused fix, which does without the network's. */
  isFusedOnly?: boolean;
  /** Of a mix's faults, those that could happen together. */
  together?(faults: Fault[]): Fault[];
}

/** For a test, of which nothing is known. */
const EVEN_ODDS: Odds = {
  weightOf: (kind) => (ONLY_IF_NAMED.includes(kind) ? 0 : 1),
  faults: { least: 2, most: 6, longestS: Infinity },
  backdropShare: 0.4,
  restS: 0,
  extras: [],
};

export interface DrawChoice extends Choice {
  /** Kinds to add to the usual ones. */
  also?: string[];
}

/** What a subject has been seen to allow and to do. */
export interface Known {
  /** Of the kinds that its odds have beside a scenario's. */
  extras?: Change['kind'][];
  /** Variants that come after the openers. */
  aimed?: Change[][];
  /** It asks only as it starts, so a fault that comes later would pass it by. */
  asksOnce?: boolean;
}

/** Gives the variant that is due at the dice's index. */
export interface Schedule {
  (dice: Dice): Change[];
  /** Whether that is one of the `openers`, which are over early in the walk. */
  isBrief(dice: Dice): boolean;
}

/** A user who is kept waiting gives up, and the answer then comes to a page that has moved on. */
function impatient(step: Step, faults: Fault[], dice: Dice): Step {
  const wait = faults.find(({ kind }) => kind === 'permission-prompt' || kind === 'silence');
  if (step.kind !== 'toggle' || !wait?.forS || dice.share() < 0.3) return step;
  return { ...step, fromS: wait.fromS + wait.forS - 1, forS: 3, times: 1 };
}

/** Draws a hunt's variants: each kind of trouble by itself, if its odds say so, and then mixes at random. */
export class Draw {
  readonly #odds: Odds;
  readonly #palette: Palette;
  readonly #faultKinds: FaultKind[];
  readonly #named: Change['kind'][];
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
    checkKinds([...named, ...skip], [...CHANGE_KINDS, ...odds.extras]);
    this.#named = named as Change['kind'][];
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

  schedule({ extras = [], aimed = [], asksOnce = false }: Known = {}): Schedule {
    const isPossible = (kind: Change['kind']) =>
      this.#isWanted(kind) && (this.#palette.has(kind) || extras.includes(kind));
    const steps = STEP_KINDS.filter(isPossible);
    const backdrops = BACKDROPS.filter(isPossible);
    if (this.#faultKinds.length + steps.length + backdrops.length === 0) {
      throw new InputError(
        `Nothing is left to change in ${this.#palette.original.path}`,
        'Allow more kinds: a graze needs a geofence, drag and zoom a map, and the other steps their controls',
      );
    }
    const isAllowed = (row: Sketch[]) =>
      row.every(({ kind }) => kind === 'platform' || isPossible(kind));
    const listed = this.#odds.openers?.filter(isAllowed);
    const isListed = (kind: Change['kind']) =>
      kind === 'platform' || listed?.some((row) => row.some((each) => each.kind === kind));
    const named = this.#named.filter((kind) => !isListed(kind)).map((kind) => [{ kind }]);
    const openers = listed ? [...listed, ...named.filter(isAllowed)] : [];
    const whole = aimed.filter(isAllowed);
    const takesTurns = extras.includes('platform');

    const draw = (dice: Dice): Change[] => {
      const opener = openers[dice.index];
      let changes =
        opener?.flatMap((sketch) => this.#fill(sketch, dice, asksOnce)) ??
        whole[dice.index - openers.length] ??
        [];
      for (let attempt = 0; attempt < 20 && changes.length === 0; attempt++)
        changes = this.#mix(dice, steps, backdrops);
      const isOnIos = dice.index % 2 === 1 || opener?.some(({ kind }) => kind === 'platform');
      return takesTurns && isOnIos ? [ON_IOS, ...changes] : changes;
    };
    return Object.assign(draw, { isBrief: ({ index }: Dice) => index < openers.length });
  }

  #fill(sketch: Sketch, dice: Dice, asksOnce: boolean): Change[] {
    const { kind } = sketch;
    if (kind === 'platform') return [];
    if (kind === 'seed') return [this.#palette.seed(dice)];
    if (kind === 'detour' || kind === 'graze') return this.#palette.route(dice, kind).changes;
    const given = sketch as Partial<Fault | Step>;
    const drawn = isStep(sketch as Change)
      ? this.#step(dice, kind as Step['kind'])
      : this.#fault(dice, this.#palette.profile, kind as FaultKind, given.forS ?? OPENING.forS);
    const isFirst = asksOnce && !isStep(drawn);
    const { fromS: wantedS = isFirst ? 0 : dice.whole(OPENING.earliestS, OPENING.latestS) } = given;
    const fromS = Math.min(wantedS, Math.floor(this.#untilS / 2));
    const { forS } = { ...drawn, ...given };
    const time = { fromS, ...(forS && { forS: Math.min(forS, this.#untilS - fromS) }) };
    const change = { ...drawn, ...given, ...time } as Fault | Step;
    return [isStep(change) ? change : faultSchema.parse(change)];
  }

  #mix(dice: Dice, steps: Step['kind'][], backdrops: (typeof BACKDROPS)[number][]): Change[] {
    const { least, most } = this.#odds.faults;
    const drawn = backdrops.filter(() => dice.share() < this.#odds.backdropShare);
    const way = drawn.find((kind) => kind !== 'seed');
    const { changes, profile } = way
      ? this.#palette.route(dice, way)
      : { changes: [], profile: this.#palette.profile };
    const count = this.#faultKinds.length > 0 ? dice.whole(least, most) : 0;
    const seed = drawn.includes('seed') ? [this.#palette.seed(dice)] : [];
    const switches = dice.shuffled(steps.filter((kind) => !MAP_STEPS.includes(kind)));
    const taken = [...steps.filter((kind) => MAP_STEPS.includes(kind)), ...switches.slice(0, 1)]
      .filter(() => dice.share() < 0.4)
      .map((kind) => this.#step(dice, kind));
    const all = Array.from({ length: count }, () => this.#fault(dice, profile));
    const faults = this.#odds.together?.(all) ?? all;
    return [...seed, ...changes, ...taken.map((step) => impatient(step, faults, dice)), ...faults];
  }

  #fault(dice: Dice, profile: RouteProfile, kind = dice.pick(this.#faultKinds), lengthS?: number) {
    const lengthsS = LENGTHS_S.filter(
      (each) => each <= Math.min(this.#untilS, this.#odds.faults.longestS),
    );
    const forS = kind === 'network-blip' ? 2 : (lengthS ?? dice.pick(lengthsS));
    // The first answer takes a path of its own through an app, and is all that some ask for.
    const isFirst = kind === 'cached' || kind === 'permission-prompt' || dice.share() < 0.25;
    const fromS = isFirst ? 0 : dice.whole(0, Math.max(0, this.#untilS - forS));
    const fault = this.#palette.fault(dice, profile, { kind, fromS, forS });
    // One error alone is what an outage gives.
    if (fault.kind === 'errors' && forS <= fault.everyS) return { ...fault, everyS: 1 };
    const isUnseen =
      this.#odds.isFusedOnly && fault.kind === 'outage' && fault.provider === 'network';
    return isUnseen ? { ...fault, provider: 'all' as const } : fault;
  }

  #step(dice: Dice, kind: Step['kind']): Step {
    // A step leaves the page in another state, so it should often come before the faults.
    const untilS = this.#untilS * dice.pick([EARLY_SHARE, 1]);
    const at = (lengthS: number) => dice.whole(1, Math.max(1, Math.floor(untilS - lengthS)));
    if (kind === 'drag') return { kind, fromS: at(0), way: dice.pick(['left', 'right']) };
    if (kind === 'zoom') return { kind, fromS: at(0), way: dice.pick(['in', 'out']) };
    if (kind === 'twice') return { kind, fromS: at(0) };
    const forS = dice.pick(OFF_FOR_S);
    if (kind === 'pause' || kind === 'leave') return { kind, fromS: at(forS), forS };
    const times = dice.pick([1, 2]);
    return { kind, fromS: at(times * (forS + 1)), forS, times };
  }
}
