import { Simulation } from '@wayfield/sim';
import type { Walk } from '@wayfield/testing';
import type { Dice } from '../vary/dice.ts';
import type { Original } from '../vary/original.ts';
import { type Change, changesOf, isStep, scenarioOf, type Variant } from '../vary/variant.ts';
import type { Subject } from '../hunt.ts';
import type { App } from './app.ts';
import type { Bug } from './bug.ts';
import { causeOf, type PageChoice, PageDraw } from './draw.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import { Examiner } from './examiner.ts';
import { explore } from './explore.ts';
import { HANG } from './judge.ts';
import { Observations } from './observations.ts';
import { Hang, type Visitor } from './visitor.ts';

/** A page as the subject of a hunt. What it learns of the page, it learns in `testUnchanged`. */
export class PageSubject implements Subject {
  readonly original: Original;
  readonly causeOf = causeOf;
  app: App;
  observations: Observations | undefined;
  readonly #visitor: Visitor;
  readonly #choice: PageDraw;
  readonly #hangMs: number | undefined;
  #examiner: Examiner | undefined;
  #draw: (dice: Dice) => Change[] = () => [];

  constructor(
    original: Original,
    visitor: Visitor,
    app: App,
    options: PageChoice & { timeoutMs?: number },
  ) {
    this.original = original;
    this.app = app;
    this.#visitor = visitor;
    this.#choice = new PageDraw(original, options);
    this.#hangMs = options.timeoutMs;
    if (this.#hangMs) visitor.patience.hangMs = this.#hangMs;
  }

  /** False if the page hangs on the clean walk. */
  get hasVariants(): boolean {
    return this.#examiner !== undefined;
  }

  get doubts(): Bug[] {
    return this.#examiner?.doubts ?? [];
  }

  async testUnchanged(): Promise<Bug[]> {
    const clean = this.#walkOf({ changes: [] });
    try {
      const { app, hasMap } = await explore(this.#visitor, this.app, clean);
      this.app = app;
      this.#draw = this.#choice.forSteps([
        ...(hasMap ? (['drag', 'zoom'] as const) : []),
        ...(app.toggle ? (['toggle'] as const) : []),
      ]);
      this.#examiner = await Examiner.learn(this.#visitor, app, clean, this.#hangMs);
      this.observations = new Observations(this.#examiner.baseline);
      await this.observations.standStill();
      return this.#examiner.bugs;
    } catch (error) {
      if (error instanceof Hang) return [HANG];
      throw error;
    }
  }

  draw(dice: Dice): Change[] {
    return this.#draw(dice);
  }

  async test(variant: Variant): Promise<Bug[]> {
    const { bugs, looks } = await this.#examiner!.judge(this.#walkOf(variant), stepsOf(variant));
    if (!variant.cut) this.observations?.compare(variant.changes, looks);
    return bugs;
  }

  async evidenceOf(bug: Bug, variant: Variant): Promise<Evidence | undefined> {
    const way = variant.changes.filter(({ kind }) => kind === 'detour' || kind === 'graze');
    const isClean = variant.changes.length === 0;
    const walks = {
      failing: this.#walkOf(variant),
      steps: stepsOf(variant),
      clean: isClean ? undefined : this.#walkOf({ ...variant, changes: way }),
    };
    return this.#examiner && gatherEvidence(this.#examiner.baseline, bug, walks);
  }

  #walkOf(variant: Variant): Walk {
    const { original } = this;
    const setup = original.setupOf(scenarioOf(original, variant));
    const run = new Simulation({ ...setup, only: [original.lead.id] });
    return { run, geofences: setup.scenario.geofences };
  }
}

export const stepsOf = (variant: Variant) => changesOf(variant).filter(isStep);
