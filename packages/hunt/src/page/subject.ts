import { Simulation } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import type { Subject } from '../hunt.ts';
import type { Bug } from '../judge/bug.ts';
import { HANGS } from '../judge/checks/hang.ts';
import { type Coverage, coverageOf, type Tried } from '../judge/coverage.ts';
import { bugsIn, remarksIn } from '../judge/judge.ts';
import { keepsAsking } from '../judge/loads.ts';
import { hasDelivered } from '../judge/log.ts';
import { accuracyOn, numbersIn, unrelatedIn } from '../judge/observations.ts';
import { aimsAt } from './aims.ts';
import type { Dice } from '../vary/dice.ts';
import { Draw, type DrawChoice, type Schedule } from '../vary/draw.ts';
import { Original } from '../vary/original.ts';
import {
  type Change,
  changesOf,
  isStep,
  isTimed,
  ON_IOS,
  scenarioOf,
  type Variant,
} from '../vary/variant.ts';
import type { App } from './app.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import { Examiner } from './examiner.ts';
import { explore, type Explored } from './explore/explore.ts';
import { causeOf, PAGE_ODDS } from './odds.ts';
import { stepsOn } from './recorder.ts';
import { Hang, type Visitor } from './visitor.ts';
import { type PageWalk, withoutFaults } from './walks.ts';

type Options = DrawChoice & { timeoutMs?: number };

/** An opener is walked for this long after its trouble. */
const BRIEF_REST_S = 75;
/** A page that asks once may take a rough position and then a good one. */
const ONCE_MOST = 3;

/** A page as the subject of a hunt. What it learns of the page, it learns in `testUnchanged`. */
export class PageSubject implements Subject {
  readonly original: Original;
  readonly causeOf = causeOf;
  /** A replay goes straight to the bug's moment, so a shorter walk gains little. */
  readonly shrinking = { grainS: 45, trustsCuts: true };
  app: App;
  readonly #visitor: Visitor;
  readonly #choice: Draw;
  readonly #takesTurns: boolean;
  readonly #hangMs: number | undefined;
  #examiner: Examiner | undefined;
  /** For the variants on an iPhone, or why there are none. */
  #onIos: Examiner | string | undefined;
  #schedule: Schedule | undefined;
  readonly #remarks = new Set<string>();
  /** The first run of each variant, by its changes. */
  readonly #tried = new WeakMap<Change[], Tried>();

  /** A lead that names no platform is an Android phone and an iPhone in turn. */
  static async of(original: Original, ...rest: [Visitor, App, Options]): Promise<PageSubject> {
    const takesTurns = !original.lead.platform && !rest[2].skip?.includes('platform');
    return new PageSubject(await original.onPhone('android'), takesTurns, ...rest);
  }

  private constructor(
    original: Original,
    takesTurns: boolean,
    visitor: Visitor,
    app: App,
    options: Options,
  ) {
    this.original = original;
    this.#takesTurns = takesTurns;
    this.app = app;
    this.#visitor = visitor;
    this.#choice = new Draw(original, options, PAGE_ODDS);
    this.#hangMs = options.timeoutMs;
    if (this.#hangMs) visitor.patience.hangMs = this.#hangMs;
  }

  /** False if the page hangs on the clean walk. */
  get hasVariants(): boolean {
    return this.#examiner !== undefined;
  }

  /** The bugs of the clean walk, and those that the scenario's own faults bring out. */
  async testUnchanged(): Promise<Bug[]> {
    const written = this.#walkOf({ changes: [] });
    const clean = withoutFaults(written);
    try {
      const given = this.app;
      const explored = await explore(this.#visitor, given, clean);
      this.app = explored.app;
      const [examiner, onIos] = await Promise.all([
        Examiner.learn(this.#visitor, explored.app, clean, this.#hangMs),
        this.#takesTurns ? this.#learnOnIos(given, explored) : undefined,
      ]);
      this.#onIos = onIos;
      const platform = onIos instanceof Examiner ? (['platform'] as const) : [];
      const { log, verdicts, references } = examiner.clean;
      this.#schedule = this.#choice.schedule({
        extras: [...explored.steps, ...platform],
        aimed: aimsAt(references),
        asksOnce: !keepsAsking(log.looks) && log.looks.at(-1)!.usage.positions <= ONCE_MOST,
      });
      this.#examiner = examiner;
      const own = clean === written ? [] : await this.test({ changes: [] });
      const again = own.length > 0 ? await this.test({ changes: [] }) : [];
      const repeats = (bug: Bug) => again.some(({ signature }) => signature === bug.signature);
      return [...bugsIn(verdicts), ...own.filter(repeats)];
    } catch (error) {
      if (error instanceof Hang) return [HANGS[error.how]];
      throw error;
    }
  }

  draw(dice: Dice): Variant {
    const changes = this.#schedule!(dice);
    return this.#schedule!.isBrief(dice) ? this.#briefly(changes) : { changes };
  }

  /** The page, as it is started on the variant's platform. */
  appOf(variant: Variant): App {
    return this.#examinerOf(variant)?.recorder.app ?? this.app;
  }

  async test(variant: Variant): Promise<Bug[]> {
    const examiner = this.#examinerOf(variant)!;
    const { log, verdicts } = await examiner.judge(this.#walkOf(variant), stepsOf(variant));
    const tried = { verdicts, hasDelivered: hasDelivered(log) };
    if (!this.#tried.has(variant.changes)) this.#tried.set(variant.changes, tried);
    for (const each of remarksIn(verdicts)) this.#remarks.add(each);
    const usual = bugsIn(this.#examiner!.clean.verdicts).map(({ signature }) => signature);
    const ofPlatform = bugsIn(examiner.clean.verdicts).filter(
      ({ signature }) => !usual.includes(signature),
    );
    return [...bugsIn(verdicts), ...ofPlatform];
  }

  async testControl(): Promise<Bug[]> {
    const examiner = this.#examiner!;
    return bugsIn((await examiner.judge(examiner.recorder.cleanWalk, [])).verdicts);
  }

  /** Whether it takes the faults that the scenario has of its own, if it takes no change. */
  needsOwnFaults({ signature }: Bug): boolean {
    const clean = this.#examiner?.clean.verdicts;
    return clean !== undefined && !bugsIn(clean).some((each) => each.signature === signature);
  }

  coverageOf(trials: Variant[]): Coverage | undefined {
    const tried = trials.map(({ changes }) => this.#tried.get(changes)!);
    return this.#examiner && coverageOf(this.#examiner.clean.verdicts, tried);
  }

  get numbers(): string[] {
    return this.#examiner ? numbersIn(this.#examiner.clean.references) : [];
  }

  observationsOn(): string[] {
    if (!this.#examiner) return [];
    const { clean, doubts } = this.#examiner;
    return [
      ...(typeof this.#onIos === 'string'
        ? [`Nothing was tried on an iPhone: ${this.#onIos}`]
        : []),
      ...doubts.map(
        ({ message }) =>
          `${message}, perhaps only because the hunt answered a request itself. --allow-writes would tell`,
      ),
      ...[...this.#remarks].sort(),
      ...accuracyOn(clean.log),
      ...unrelatedIn(clean.log, [...bugsIn(clean.verdicts), ...doubts]),
    ];
  }

  /** What a finding is a variant of: the user's scenario, or the hunt's own walk that showed it. */
  async originalOf({ on }: Bug): Promise<Original> {
    if (!on) return this.original;
    const { recorder, clean } = this.#examiner!;
    return Original.of(recorder.scenarioOf(on, clean.log));
  }

  async evidenceOf(bug: Bug, variant: Variant, original: Original): Promise<Evidence | undefined> {
    const way = variant.changes.filter(({ kind }) =>
      ['detour', 'graze', 'platform'].includes(kind),
    );
    const clean = withoutFaults(this.#walkOf({ ...variant, changes: way }, original));
    const isClean = bug.on || (variant.changes.length === 0 && !this.needsOwnFaults(bug));
    const walks = isClean
      ? { failing: clean, steps: bug.on ? stepsOn(bug.on) : [] }
      : { failing: this.#walkOf(variant), steps: stepsOf(variant), clean };
    const examiner = this.#examinerOf(variant);
    return examiner && gatherEvidence(examiner.recorder, bug, walks);
  }

  #examinerOf({ changes }: Variant): Examiner | undefined {
    const isOnIos = changes.some(({ kind }) => kind === 'platform');
    return isOnIos && this.#onIos instanceof Examiner ? this.#onIos : this.#examiner;
  }

  async #learnOnIos(given: App, known: Explored): Promise<Examiner | string> {
    const clean = withoutFaults(this.#walkOf({ changes: [ON_IOS] }));
    try {
      const { app } = await explore(this.#visitor, given, clean, known);
      return await Examiner.learn(this.#visitor, app, clean, this.#hangMs);
    } catch (error) {
      if (error instanceof Hang) return HANGS[error.how].message;
      if (error instanceof InputError) return error.problem;
      throw error;
    }
  }

  #briefly(changes: Change[]): Variant {
    const keepsRoute = changes.every((each) => isTimed(each) || each.kind === 'platform');
    if (!keepsRoute || !this.original.canBeCut) return { changes };
    const endsS = changes.filter(isTimed).map(({ fromS, forS = 0 }) => fromS + forS);
    const { durationMs } = this.original.motionIn(scenarioOf(this.original, { changes }));
    const tailS = Math.floor(durationMs / 1000 - Math.max(...endsS) - BRIEF_REST_S);
    return tailS > 0 ? { changes, cut: { headS: 0, tailS } } : { changes };
  }

  #walkOf(variant: Variant, original = this.original): PageWalk {
    const setup = original.setupOf(scenarioOf(original, variant));
    const run = new Simulation({ ...setup, only: [original.lead.id] });
    return { run, geofences: setup.scenario.geofences, device: original.lead.id };
  }
}

export const stepsOf = (variant: Variant) => changesOf(variant).filter(isStep);
