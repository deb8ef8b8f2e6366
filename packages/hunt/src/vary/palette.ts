import {
  type Fault,
  FAULT_KINDS,
  type FaultInput,
  type FaultKind,
  faultSchema,
  RECEIVERS,
  transmittersOf,
} from '@wayfield/sim';
import { distanceM, InputError, type LatLon } from '@wayfield/trace-format';
import { type Transmitter, transmitterId } from '@wayfield/world';
import { RouteProfile } from './route-profile.ts';
import type { Dice } from './dice.ts';
import type { Original } from './original.ts';
import { detour, graze } from './routes.ts';
import { LENGTHS_S, LONGEST_BLIP_S, SETTINGS } from './settings.ts';
import type { Change, RouteChange, SeedChange } from './variant.ts';

export const CHANGE_KINDS: readonly Change['kind'][] = ['seed', 'detour', 'graze', ...FAULT_KINDS];
const MOST_IN_MIX = 6;

export interface Choice {
  /** Kinds of change, of `CHANGE_KINDS`. All but `locked` if absent. */
  only?: string[];
  skip?: string[];
}

const PROVIDERS: FaultInput[] = [
  { kind: 'outage', provider: 'gnss' },
  { kind: 'wifi-off' },
  { kind: 'cell-off' },
  { kind: 'network', condition: 'offline' },
];
const NOT_IN_RECORDINGS: Change['kind'][] = ['seed', 'detour', 'graze', 'speed'];
/** No page can track on a locked phone, so a sound one would fail its own test. */
export const ONLY_IF_NAMED: Change['kind'][] = ['locked'];
const LONGEST_PAIR_S = 45;
const BURST = { faults: 8, everyS: 2, lengthsS: [1, 2, 3] };
const ROUTE_ATTEMPTS = 10;

export function checkKinds(names: string[], kinds: readonly string[]): void {
  const unknown = names.find((name) => !kinds.includes(name));
  if (unknown === undefined) return;
  throw new InputError(`There is no change called "${unknown}"`, `Choose from ${kinds.join(', ')}`);
}

/** The changes that may be made to one scenario, drawn blindly. Whoever draws may be choosy. */
export class Palette {
  readonly original: Original;
  readonly profile: RouteProfile;
  readonly faultKinds: FaultKind[];
  readonly #kinds: Change['kind'][];

  constructor(original: Original, { only, skip = [] }: Choice = {}) {
    checkKinds([...(only ?? []), ...skip], CHANGE_KINDS);
    const { scenario } = original.setup;
    this.original = original;
    this.profile = new RouteProfile(original);
    this.#kinds = CHANGE_KINDS.filter(
      (kind) =>
        (only?.includes(kind) ?? !ONLY_IF_NAMED.includes(kind)) &&
        !skip.includes(kind) &&
        !(original.isRecorded && NOT_IN_RECORDINGS.includes(kind)) &&
        (kind !== 'graze' || scenario.geofences.length > 0) &&
        (kind !== 'transmitter-down' ||
          this.#transmittersAt(this.profile.motion.poseAt(0)).length > 0),
    );
    this.faultKinds = FAULT_KINDS.filter((kind) => this.has(kind));
    if (this.#kinds.length === 0) {
      throw new InputError(
        `Nothing is left to change in ${original.path}`,
        'Allow more kinds: a graze needs a geofence, and transmitter-down a transmitter',
      );
    }
  }

  has(kind: Change['kind']): boolean {
    return this.#kinds.includes(kind);
  }

  get hasProviders(): boolean {
    return PROVIDERS.filter(({ kind }) => this.has(kind)).length > 1;
  }

  seed(dice: Dice): SeedChange {
    return { kind: 'seed', seed: dice.whole(2, 9999), receiver: dice.pick(RECEIVERS) };
  }

  /** A change of route with the profile that follows, if one is found that the streets allow. */
  route(dice: Dice, kind: RouteChange['kind']): { changes: Change[]; profile: RouteProfile } {
    for (let attempt = 0; attempt < ROUTE_ATTEMPTS; attempt++) {
      const change = { detour, graze }[kind](dice, this.original);
      try {
        if (change)
          return { changes: [change], profile: new RouteProfile(this.original, [change]) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return { changes: [], profile: this.profile };
  }

  /** Any kind, setting, length and time, unless `fixed` has them. */
  fault(
    dice: Dice,
    profile: RouteProfile,
    fixed: Partial<Pick<Fault, 'kind' | 'fromS' | 'forS'>> = {},
  ) {
    const { kind = dice.pick(this.faultKinds) } = fixed;
    const longestS = kind === 'network-blip' ? LONGEST_BLIP_S : Math.max(1, profile.durationS);
    const lengthsS = LENGTHS_S.filter((forS) => forS <= longestS);
    const { forS = dice.pick(lengthsS) } = fixed;
    const { fromS = dice.whole(0, Math.max(0, profile.durationS - forS)) } = fixed;
    const id = kind === 'transmitter-down' ? { id: this.#nearestAt(profile, fromS) } : {};
    return faultSchema.parse({ kind, fromS, forS, ...SETTINGS[kind](dice), ...id });
  }

  mix(dice: Dice, profile: RouteProfile): Fault[] {
    return Array.from({ length: dice.whole(2, MOST_IN_MIX) }, () => this.fault(dice, profile));
  }

  /** Short faults on each other's heels, from a moment when the situation changes. */
  burst(dice: Dice, profile: RouteProfile): Fault[] {
    const lastS = Math.max(0, profile.durationS - BURST.faults * BURST.everyS);
    const startS = Math.min(lastS, dice.pick(profile.phases).fromS);
    return Array.from({ length: BURST.faults }, (_, index) =>
      this.fault(dice, profile, {
        fromS: startS + index * BURST.everyS,
        forS: dice.pick(BURST.lengthsS),
      }),
    );
  }

  /** Each pair of providers is off in its turn, so any two are seen in all four states. */
  providers(dice: Dice, profile: RouteProfile): Fault[] {
    const allowed = PROVIDERS.filter(({ kind }) => this.has(kind));
    const pairs = allowed.flatMap((a, index) => allowed.slice(index + 1).map((b) => [a, b]));
    // With only two, no pair has one of them off and the other on.
    const turns = allowed.length === 2 ? [...pairs, ...allowed.map((each) => [each])] : pairs;
    const forS = Math.min(LONGEST_PAIR_S, Math.floor(profile.durationS / (turns.length + 1)) || 1);
    const startS = dice.whole(0, Math.max(0, profile.durationS - forS * turns.length));
    return dice
      .shuffled(turns)
      .flatMap((off, turn) =>
        off.map((fault) => faultSchema.parse({ ...fault, fromS: startS + turn * forS, forS })),
      );
  }

  #nearestAt({ motion }: RouteProfile, second: number): string {
    const pose = motion.poseAt(second * 1000);
    const near = [pose, motion.poseAt(0)].map((place) => this.#transmittersAt(place));
    return transmitterId(
      near
        .find(({ length }) => length > 0)!
        .reduce((a, b) => (distanceM(pose, b) < distanceM(pose, a) ? b : a)),
    );
  }

  #transmittersAt(place: LatLon): Transmitter[] {
    const { scenario, world } = this.original.setup;
    return transmittersOf(scenario, world?.around(place));
  }
}
