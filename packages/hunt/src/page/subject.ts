import { Simulation } from '@wayfield/sim';
import type { Subject } from '../hunt.ts';
import type { Bug } from '../judge/bug.ts';
import { HANGS } from '../judge/checks/hang.ts';
import { type Coverage, coverageOf, type Tried } from '../judge/coverage.ts';
import { bugsIn } from '../judge/judge.ts';
import { hasDelivered, type Look, type WalkLog } from '../judge/log.ts';
import { growthIn, hasTotals, strayTotalsIn, unrelatedIn } from '../judge/observations.ts';
import type { Dice } from '../vary/dice.ts';
import { Draw, type DrawChoice } from '../vary/draw.ts';
import type { Original } from '../vary/original.ts';
import { type Change, changesOf, isStep, scenarioOf, type Variant } from '../vary/variant.ts';
import type { App } from './app.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import { Examiner } from './examiner.ts';
import { explore } from './explore.ts';
import { causeOf, PAGE_ODDS } from './odds.ts';
import { Hang, type Visitor } from './visitor.ts';
import { type PageWalk, withoutFaults } from './walks.ts';

/** A page as the subject of a hunt. What it learns of the page, it learns in `testUnchanged`. */
export class PageSubject implements Subject {
  readonly original: Original;
  readonly causeOf = causeOf;
  app: App;
  readonly #visitor: Visitor;
  readonly #choice: Draw;
  readonly #hangMs: number | undefined;
  #examiner: Examiner | undefined;
  #draw: (dice: Dice) => Change[] = () => [];
  #wandering: WalkLog | undefined;
  /** The first run of each variant, by its changes. */
  readonly #tried = new WeakMap<Change[], Tried & { last?: Look }>();

  constructor(
    original: Original,
    visitor: Visitor,
    app: App,
    options: DrawChoice & { timeoutMs?: number },
  ) {
    this.original = original;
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
      const { app, hasMap } = await explore(this.#visitor, this.app, clean);
      this.app = app;
      this.#draw = this.#choice.forSteps([
        ...(hasMap ? (['drag', 'zoom'] as const) : []),
        ...(app.toggle ? (['toggle'] as const) : []),
      ]);
      const examiner = await Examiner.learn(this.#visitor, app, clean, this.#hangMs);
      const { log, references, verdicts } = examiner.clean;
      if (hasTotals(references))
        this.#wandering = await examiner.recorder.reference('wandering', log);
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

  draw(dice: Dice): Change[] {
    return this.#draw(dice);
  }

  async test(variant: Variant): Promise<Bug[]> {
    const { log, verdicts } = await this.#examiner!.judge(this.#walkOf(variant), stepsOf(variant));
    const tried = { verdicts, hasDelivered: hasDelivered(log), last: log.looks.at(-1) };
    if (!this.#tried.has(variant.changes)) this.#tried.set(variant.changes, tried);
    return bugsIn(verdicts);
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

  coverageOf(trials: Variant[]): Coverage {
    const tried = trials.map(({ changes }) => this.#tried.get(changes)!);
    return this.#examiner ? coverageOf(this.#examiner.clean.verdicts, tried) : { lines: [] };
  }

  observationsOn(trials: Variant[]): string[] {
    if (!this.#examiner) return [];
    const { clean, doubts } = this.#examiner;
    const endings = trials.flatMap(({ changes }) => {
      const { last } = this.#tried.get(changes)!;
      return last ? { changes, last } : [];
    });
    return [
      ...doubts.map(
        ({ message }) =>
          `${message}, perhaps only because the hunt answered a request itself. --allow-writes would tell`,
      ),
      ...unrelatedIn(clean.log, [...bugsIn(clean.verdicts), ...doubts]),
      ...(this.#wandering ? growthIn(this.#wandering, clean.references) : []),
      ...strayTotalsIn(endings, clean.references),
    ];
  }

  async evidenceOf(bug: Bug, variant: Variant): Promise<Evidence | undefined> {
    const way = variant.changes.filter(({ kind }) => kind === 'detour' || kind === 'graze');
    const clean = withoutFaults(this.#walkOf({ ...variant, changes: way }));
    const isClean = variant.changes.length === 0 && !this.needsOwnFaults(bug);
    const walks = isClean
      ? { failing: clean, steps: [] }
      : { failing: this.#walkOf(variant), steps: stepsOf(variant), clean };
    return this.#examiner && gatherEvidence(this.#examiner.recorder, bug, walks);
  }

  #walkOf(variant: Variant): PageWalk {
    const { original } = this;
    const setup = original.setupOf(scenarioOf(original, variant));
    const run = new Simulation({ ...setup, only: [original.lead.id] });
    return { run, geofences: setup.scenario.geofences, device: original.lead.id };
  }
}

export const stepsOf = (variant: Variant) => changesOf(variant).filter(isStep);
