import { setTimeout as sleep } from 'node:timers/promises';
import type { ScenarioInput, Waypoint } from '@wayfield/sim';
import { shortHash } from '../failure.ts';
import { type References, toldIn, type WalkLog } from '../judge/log.ts';
import type { App } from './app.ts';
import type { Tab } from './tab.ts';
import { User, type UserStep } from './user.ts';
import { Hang, type Visitor } from './visitor.ts';
import { type Walking, walkThrough } from './walk-through.ts';
import {
  ahead,
  type PageWalk,
  scenarioAlong,
  surveyRoute,
  walkOf,
  withSparseFixes,
} from './walks.ts';

/** Long enough for a clock of minutes to turn twice. */
const STILL_S = 150;
const IDLE_S = 30;
/** Farther and longer than any page waits before it shows a new position. */
const DRIVE = { seconds: 660, speedMps: 20 };
/** Long enough that nobody would still mean the place where it began. */
const STROLL = { seconds: 600, speedMps: 1.4, mostPresses: 4, answerS: 5 };
/** For workers and sockets, then for a retry that backs off or a toast that fades. */
const SEQUEL = { realMs: 200, laterS: 120, retoldS: 2 };

/** Fast enough for a whole figure to tell knots from miles, with time for smoothing between the presses. */
const SWITCHING = { seconds: 150, speedMps: 9, pressesS: [50, 75, 100, 125] };

/** Not quite -1, so that even a figure with no sign is seen to follow. */
const MIRROR = -0.999;

export type Reference = Exclude<keyof References, 'clean'>;

/** Walks an app and writes down what happens. It judges nothing. */
export class Recorder {
  readonly visitor: Visitor;
  readonly app: App;
  readonly cleanWalk: PageWalk;
  readonly #references = new Map<Reference, Promise<WalkLog>>();

  constructor(visitor: Visitor, app: App, cleanWalk: PageWalk) {
    this.visitor = visitor;
    this.app = app;
    this.cleanWalk = cleanWalk;
  }

  /** Walks the app in a fresh context, which stays open for `then`. */
  walk<Result>(
    walk: PageWalk,
    how: Partial<Walking> & { isPictured?: boolean; isGlancing?: boolean },
    then: (log: WalkLog, tab: Tab) => Result | Promise<Result>,
  ): Promise<Result> {
    const { app, visitor } = this;
    const { askMs } = visitor.patience;
    const act = async (tab: Tab) => {
      if (how.isGlancing) await beginGlancing(tab);
      return then(await walkThrough(tab, { app, steps: [], askMs, ...how }), tab);
    };
    return visitor.visit(app, walk, act, how);
  }

  record(
    walk: PageWalk,
    steps: Walking['steps'] = [],
    wantsSequel = (_log: WalkLog) => false,
    isGlancing = false,
  ) {
    return this.walk(walk, { steps, isGlancing }, async (log, tab) =>
      wantsSequel(log) ? { ...log, sequel: await sequelIn(tab, this.#userOf(tab)) } : log,
    ).catch(logOfHang);
  }

  /** Each is recorded once. A page that hangs on one cannot be judged, so that rejects. */
  reference(name: Reference, clean: WalkLog): Promise<WalkLog> {
    const log = this.#references.get(name) ?? this.#recordReference(name, clean);
    this.#references.set(name, log);
    log.catch(() => this.#references.delete(name));
    return log;
  }

  /** They begin where the `clean` walk did. */
  scenarioOf(name: Exclude<Reference, 'again'>, clean: WalkLog): ScenarioInput {
    if (name === 'sparse') return withSparseFixes(this.scenarioOf('survey', clean));
    const fixes = toldIn(clean).flatMap((told) => ('fix' in told ? told.fix : []));
    const { lat = 0, lon = 0 } = clean.truth[0] ?? fixes[0] ?? {};
    const { start, platforms, devices = [] } = this.cleanWalk.run.header;
    const platform = platforms?.[this.cleanWalk.device ?? devices[0] ?? ''];
    const stand = (dwellS: number) => ({ lat, lon, dwellS });
    const endOf = ({ seconds, speedMps }: typeof DRIVE) =>
      ahead({ lat, lon }, 60, seconds * speedMps);
    const route: Waypoint[] = {
      still: [stand(STILL_S)],
      idle: [stand(IDLE_S)],
      parked: [stand(DRIVE.seconds)],
      driven: [stand(1), { ...endOf(DRIVE), speedMps: DRIVE.speedMps }],
      elsewhere: [{ ...endOf(DRIVE), dwellS: DRIVE.seconds }],
      switched: [stand(1), { ...endOf(SWITCHING), speedMps: SWITCHING.speedMps }],
      mirrored: [{ lat: MIRROR * lat, lon: MIRROR * lon, dwellS: IDLE_S }],
      survey: surveyRoute({ lat, lon }),
      pressed: [stand(1), { ...endOf(STROLL), speedMps: STROLL.speedMps, dwellS: 60 }],
    }[name];
    const faults = name === 'idle' ? [{ kind: 'permission-prompt' as const }] : [];
    return scenarioAlong(route, { start, faults }, platform);
  }

  #userOf(tab: Tab): User {
    return new User(tab, this.app, this.visitor.patience.askMs);
  }

  #recordReference(name: Reference, clean: WalkLog): Promise<WalkLog> {
    const walk = name === 'again' ? this.cleanWalk : walkOf(this.scenarioOf(name, clean));
    const once = ({ seconds }: typeof DRIVE) => ({
      lookEveryMs: seconds * 1000,
      endMs: seconds * 1000,
    });
    if (name === 'pressed') return this.walk(walk, once(STROLL), withPresses);
    if (name === 'parked' || name === 'driven' || name === 'elsewhere') {
      return this.walk(walk, { ...once(DRIVE), isPictured: true }, withRemains);
    }
    const isGlancing = ['survey', 'sparse', 'switched'].includes(name);
    return this.walk(walk, { isGlancing, steps: stepsOn(name) }, (log) => log);
  }
}

/** What the user does on a reference walk. */
export const stepsOn = (name: Reference): UserStep[] =>
  name === 'switched' ? SWITCHING.pressesS.map((fromS) => ({ kind: 'units', fromS })) : [];

export function logOfHang(error: unknown): WalkLog {
  if (!(error instanceof Hang)) throw error;
  const nothing = { looks: [], acts: [], truth: [], faults: [], calmMs: 0, backMs: 0 };
  return { ...nothing, isLeftOn: false, hang: error.how };
}

async function sequelIn(tab: Tab, user: User): Promise<WalkLog['sequel']> {
  await sleep(SEQUEL.realMs);
  const settled = await tab.look();
  await tab.session.playFor(SEQUEL.laterS);
  const later = await tab.look();
  await tab.askAll('repeatError');
  await tab.session.playFor(SEQUEL.retoldS);
  const retold = await tab.look();
  await user.tryAgain('error');
  return { settled, later, retold, retry: user.retries[0] };
}

async function withRemains(log: WalkLog, tab: Tab): Promise<WalkLog> {
  const { origins } = await tab.page.context().storageState({ indexedDB: true });
  const sumOf = (all: string | Buffer = '') => parseInt(shortHash(all), 16);
  const remains = { pixels: sumOf(await tab.picture()), stored: sumOf(JSON.stringify(origins)) };
  return { ...log, remains };
}

async function beginGlancing({ page }: Tab): Promise<void> {
  const script = `globalThis.__wayfieldGlances = true; dispatchEvent(new Event('wayfield-glances'))`;
  await page.addInitScript(script);
  await Promise.allSettled(
    page.frames().flatMap((frame) => (frame.url() ? frame.evaluate(script) : [])),
  );
}

/** Not where there is a map, on which the user can see and move the place that is sent. */
async function withPresses(log: WalkLog, tab: Tab): Promise<WalkLog> {
  const controls = (await tab.ask('map')) ? [] : ((await tab.ask('list')) ?? []);
  const buttons = controls.filter((each) => !each.isLink && !each.isCovered && !each.submitsForm);
  const looks = [...log.looks];
  for (const { selector } of buttons.slice(0, STROLL.mostPresses)) {
    if (!(await tab.press(selector, { limitMs: SEQUEL.realMs }))) continue;
    await tab.session.playFor(STROLL.answerS);
    looks.push(await tab.look());
  }
  return { ...log, looks, acts: [...tab.acts] };
}
