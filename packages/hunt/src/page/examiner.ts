import type { Walk } from '@wayfield/testing';
import type { Step } from '../vary/variant.ts';
import { gistOf } from '../failure.ts';
import type { App } from './app.ts';
import { Baseline } from './baseline.ts';
import type { Bug } from './bug.ts';
import { OTHER_ANSWERS, type OtherAnswers } from './gate/other-answers.ts';
import { HANG, judge } from './judge.ts';
import { Hang, type Visitor } from './visitor.ts';

/**
 * Judges a page, and never for an answer that the hunt made up: where a request was withheld, a bug
 * counts only if it shows with every kind of made-up answer.
 */
export class Examiner {
  readonly baseline: Baseline;
  /** Those that need no fault. */
  bugs: Bug[] = [];
  readonly #visitor: Visitor;
  readonly #learn: (answers: OtherAnswers) => Promise<Baseline>;
  readonly #others = new Map<OtherAnswers, Promise<Baseline>>();
  readonly #proven = new Set<string>();
  readonly #doubted = new Map<string, Bug>();

  static async learn(visitor: Visitor, app: App, clean: Walk, hangMs?: number) {
    const learn = (answers?: OtherAnswers) =>
      Baseline.learn(visitor, { ...app, answers }, clean, hangMs);
    const examiner = new Examiner(visitor, await learn(), learn);
    const isOwn = (each: Bug) => each.kind !== 'uncaught-error' || !visitor.deeds.hasIrreplaceable;
    examiner.bugs = await examiner.#sift(examiner.baseline.bugs, ({ bugs }) => bugs.filter(isOwn));
    return examiner;
  }

  private constructor(
    visitor: Visitor,
    baseline: Baseline,
    learn: (answers: OtherAnswers) => Promise<Baseline>,
  ) {
    this.#visitor = visitor;
    this.baseline = baseline;
    this.#learn = learn;
  }

  /** What went wrong, perhaps only because of a made-up answer. */
  get doubts(): Bug[] {
    return [...this.#doubted].flatMap(([key, each]) => (this.#proven.has(key) ? [] : each));
  }

  async judge(walk: Walk, steps: Step[]) {
    const { bugs, looks } = await judge(this.baseline, walk, steps);
    const again = async (other: Baseline) => (await judge(other, walk, steps)).bugs;
    return { bugs: await this.#sift(bugs, again), looks };
  }

  async #sift(bugs: Bug[], again: (other: Baseline) => Bug[] | Promise<Bug[]>): Promise<Bug[]> {
    if (this.#visitor.deeds.withheld.length === 0) return bugs;
    const unproven = bugs.filter((each) => !this.#proven.has(keyOf(each)));
    let standing = unproven;
    for (const answers of OTHER_ANSWERS) {
      if (standing.length === 0) break;
      if (!this.#others.has(answers)) this.#others.set(answers, this.#learn(answers));
      const shown = await this.#others.get(answers)!.then(again, orHang);
      standing = standing.filter((each) => shown.some((other) => isSame(each, other)));
    }
    for (const each of unproven) this.#doubted.set(keyOf(each), each);
    for (const each of standing) this.#proven.add(keyOf(each));
    return bugs.filter((each) => this.#proven.has(keyOf(each)));
  }
}

const keyOf = ({ message }: Bug) => gistOf(message);
const isSame = (a: Bug, b: Bug) => a.signature === b.signature;

function orHang(error: unknown): Bug[] {
  if (error instanceof Hang) return [HANG];
  throw error;
}
