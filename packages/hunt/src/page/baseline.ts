import type { Walk } from '@wayfield/testing';
import type { LatLon } from '@wayfield/trace-format';
import { shortHash } from '../failure.ts';
import type { App } from './app.ts';
import { type Bug, bug } from './bug.ts';
import { Following } from './following.ts';
import { keepsAsking, type Load, loadsIn, pilesIn } from './piles.ts';
import { differences, type Readings, readingsOf } from './readings.ts';
import { keyOf } from './stale-error.ts';
import { distinct, type Symptom, symptomsIn } from './symptoms.ts';
import type { Look, Tab } from './tab.ts';
import type { Visitor } from './visitor.ts';
import { type Record, type Walking, walkThrough } from './walk-through.ts';
import { ahead, walkAlong } from './walks.ts';

/** Long enough for a clock of minutes to turn twice. */
const STILL_S = 150;
const IDLE_S = 30;
/** Farther and longer than any page waits before it shows a new position. */
const DRIVE = { seconds: 660, speedMps: 20 };
/** The limits in real time, as multiples of what the clean walk took. */
const PATIENCE = { hang: { times: 5, leastMs: 5000 }, ask: { times: 1, leastMs: 500 } };
const OF_THE_NETWORK = /failed to fetch|networkerror|network error|load failed/i;

/** What a page does when nothing goes wrong. Variants are judged against it. */
export class Baseline {
  readonly app: App;
  /** The bugs that need no fault. */
  bugs: Bug[] = [];
  /** Errors, dialogs and bad values that the position does not cause. */
  unrelated: Bug[] = [];
  /** Of all errors, dialogs and bad values on the clean walk. */
  gists = new Set<string>();
  /** The keys of all that it shows. */
  lines = new Set<string>();
  looks: Look[] = [];
  loads: Load[] = [];
  following = new Following([], []);
  keepsAsking = false;
  origin: LatLon = { lat: 0, lon: 0 };
  readonly #visitor: Visitor;
  readonly #start: string;

  /** `hangMs` is how long the page may leave a question unanswered. */
  static async learn(visitor: Visitor, app: App, clean: Walk, hangMs?: number) {
    const baseline = new Baseline(visitor, app, clean.run.header.start);
    const startMs = performance.now();
    await baseline.#walkClean(clean);
    const limitOf = ({ times, leastMs }: typeof PATIENCE.ask) =>
      Math.max(leastMs, times * (performance.now() - startMs));
    visitor.patience = { hangMs: hangMs ?? limitOf(PATIENCE.hang), askMs: limitOf(PATIENCE.ask) };
    await baseline.#standStill();
    await baseline.#sortSymptoms(clean);
    await baseline.#checkFollowing();
    return baseline;
  }

  private constructor(visitor: Visitor, app: App, start: string) {
    this.#visitor = visitor;
    this.app = app;
    this.#start = start;
  }

  get hasPile(): boolean {
    return this.bugs.some(({ kind }) => kind === 'pile-up');
  }

  /** Walks the app in a fresh context, which stays open for `then`. */
  walk<Result>(
    walk: Walk,
    how: Partial<Walking> & { isPictured?: boolean },
    then: (record: Record, tab: Tab) => Result | Promise<Result>,
  ): Promise<Result> {
    const { app } = this;
    const { askMs } = this.#visitor.patience;
    const act = async (tab: Tab) =>
      then(await walkThrough(tab, { app, steps: [], askMs, ...how }), tab);
    return this.#visitor.visit(app, walk, act, how);
  }

  /** The looks of a standstill at the start of the clean walk. */
  stand(dwellS: number, more: Parameters<typeof walkAlong>[1] = {}): Promise<Look[]> {
    const walk = walkAlong([{ ...this.origin, dwellS }], { start: this.#start, ...more });
    return this.walk(walk, {}, ({ looks }) => looks);
  }

  async #walkClean(clean: Walk): Promise<void> {
    await this.walk(clean, {}, ({ looks }, { session: { events, device } }) => {
      const first = events.find((event) => event.device === device && 'lat' in event);
      if (first && 'lat' in first) this.origin = { lat: first.lat, lon: first.lon };
      this.looks = looks;
    });
    this.keepsAsking = keepsAsking(this.looks);
    this.bugs.push(...pilesIn(this.looks, loadsIn(this.looks).slice(0, 1)));
  }

  async #standStill(): Promise<void> {
    const still = await this.stand(STILL_S);
    this.following = new Following(this.looks, still);
    this.loads = [...loadsIn(this.looks), ...loadsIn(still)];
    const notices = this.looks.flatMap(({ troubleNotices }) => troubleNotices);
    const shown = [...this.looks, ...still].flatMap(({ lines }) => lines);
    this.lines = new Set([...shown, ...notices].map(keyOf));
  }

  /** What goes wrong on the clean walk is a bug of location only if it needs a position. */
  async #sortSymptoms(clean: Walk): Promise<void> {
    const symptoms = symptomsIn(this.looks);
    if (symptoms.length === 0) return;
    const gistsIn = (looks: Look[]) => new Set(symptomsIn(looks).map(({ gist }) => gist));
    const idle = gistsIn(await this.stand(IDLE_S, { faults: [{ kind: 'permission-prompt' }] }));
    const again = await this.walk(clean, {}, ({ looks }) => gistsIn(looks));
    const isBug = ({ kind, gist, message }: Symptom) =>
      // A dialog on every walk is how the page is meant to speak.
      kind !== 'dialog' && again.has(gist) && !idle.has(gist) && !OF_THE_NETWORK.test(message);
    this.gists = gistsIn(this.looks);
    this.unrelated = distinct(symptoms.filter((each) => !isBug(each)));
    // A signature of their own, so that they do not hide their like on other walks.
    const own = (each: Bug) => ({ ...each, signature: shortHash(`clean ${each.signature}`) });
    this.bugs.push(...distinct(symptoms.filter(isBug)).map(own));
  }

  /**
   * A page that watches never follows if a long drive leaves it as a standstill does, though it
   * differs when it is opened where the drive ends. A page that waits for some place is the same there.
   */
  async #checkFollowing(): Promise<void> {
    const { watches = 0, hasReadPosition } = this.looks.at(-1)?.usage ?? {};
    if (watches === 0 || this.following.isSeen || this.bugs.length > 0) return;
    const { seconds, speedMps } = DRIVE;
    const far = ahead(this.origin, 60, seconds * speedMps);
    const outcomeOf = (route: Parameters<typeof walkAlong>[0]) => {
      const how = { lookEveryMs: seconds * 1000, endMs: seconds * 1000, isPictured: true };
      return this.walk(walkAlong(route, { start: this.#start }), how, outcomeIn);
    };
    const here = await outcomeOf([{ ...this.origin, dwellS: seconds }]);
    const differs = (other: Readings) =>
      [...differences(here, other).keys()].some((key) => !this.following.ticking.has(key));
    if (
      differs(
        await outcomeOf([
          { ...this.origin, dwellS: 1 },
          { ...far, speedMps },
        ]),
      )
    )
      return;
    if (hasReadPosition && !differs(await outcomeOf([{ ...far, dwellS: seconds }]))) return;
    this.bugs.push(bug('never-follows', 'The page watches the position, but never follows it'));
  }
}

/** All that a page has come to: what it shows, has sent and has stored. */
async function outcomeIn({ looks }: Record, tab: Tab): Promise<Readings> {
  const stored = await tab.page.context().storageState({ indexedDB: true });
  const sums = { pixels: (await tab.picture()) ?? '', stored: JSON.stringify(stored.origins) };
  const drawing = Object.entries(sums).map(([name, all]) => [name, parseInt(shortHash(all), 16)]);
  const last = looks.at(-1)!;
  return readingsOf({
    ...last,
    drawing: { ...last.drawing, ...Object.fromEntries(drawing) },
    requests: looks.flatMap(({ requests }) => requests),
  });
}
