import { setTimeout as sleep } from 'node:timers/promises';
import type { ScenarioInput, Waypoint } from '@wayfield/sim';
import { shortHash } from '../failure.ts';
import { type References, toldIn, type WalkLog } from '../judge/log.ts';
import type { App } from './app.ts';
import type { Tab } from './tab.ts';
import { Hang, type Visitor } from './visitor.ts';
import { type Walking, walkThrough } from './walk-through.ts';
import { ahead, type PageWalk, walkAlong } from './walks.ts';

/** Long enough for a clock of minutes to turn twice. */
const STILL_S = 150;
const IDLE_S = 30;
const WANDERING_S = 180;
/** Farther and longer than any page waits before it shows a new position. */
const DRIVE = { seconds: 660, speedMps: 20 };
/** For workers and sockets, then for a retry that backs off or a toast that fades. */
const SEQUEL = { realMs: 200, laterS: 120, retoldS: 2 };

export type Reference = Exclude<keyof References, 'clean'> | 'wandering';

/** Walks an app and writes down what happens. It judges nothing. */
export class Recorder {
  readonly visitor: Visitor;
  readonly app: App;
  readonly cleanWalk: PageWalk;

  constructor(visitor: Visitor, app: App, cleanWalk: PageWalk) {
    this.visitor = visitor;
    this.app = app;
    this.cleanWalk = cleanWalk;
  }

  /** Walks the app in a fresh context, which stays open for `then`. */
  walk<Result>(
    walk: PageWalk,
    how: Partial<Walking> & { isPictured?: boolean },
    then: (log: WalkLog, tab: Tab) => Result | Promise<Result>,
  ): Promise<Result> {
    const { app, visitor } = this;
    const { askMs } = visitor.patience;
    const act = async (tab: Tab) =>
      then(await walkThrough(tab, { app, steps: [], askMs, ...how }), tab);
    return visitor.visit(app, walk, act, how);
  }

  record(walk: PageWalk, steps: Walking['steps'] = [], wantsSequel = (_log: WalkLog) => false) {
    return this.walk(walk, { steps }, async (log, tab) =>
      wantsSequel(log) ? { ...log, sequel: await sequelIn(tab) } : log,
    ).catch(logOfHang);
  }

  /** They begin where the `clean` walk did. A page that hangs on one cannot be judged, so that rejects. */
  reference(name: Reference, clean: WalkLog): Promise<WalkLog> {
    const fixes = toldIn(clean).flatMap((told) => ('fix' in told ? told.fix : []));
    const { lat = 0, lon = 0 } = clean.truth[0] ?? fixes[0] ?? {};
    const { start, platforms, devices = [] } = this.cleanWalk.run.header;
    const platform = platforms?.[this.cleanWalk.device ?? devices[0] ?? ''];
    const stand = (dwellS: number, more: Partial<ScenarioInput> = {}) =>
      this.walk(walkAlong([{ lat, lon, dwellS }], { start, ...more }, platform), {}, (log) => log);
    const { seconds, speedMps } = DRIVE;
    const far = ahead({ lat, lon }, 60, seconds * speedMps);
    const drive = (...route: Waypoint[]) => {
      const how = { lookEveryMs: seconds * 1000, endMs: seconds * 1000, isPictured: true };
      return this.walk(walkAlong(route, { start }, platform), how, withRemains);
    };
    return {
      still: () => stand(STILL_S),
      idle: () => stand(IDLE_S, { faults: [{ kind: 'permission-prompt' }] }),
      wandering: () => stand(WANDERING_S, { signal: 'realistic' }),
      again: () => this.walk(this.cleanWalk, {}, (log) => log),
      parked: () => drive({ lat, lon, dwellS: seconds }),
      driven: () => drive({ lat, lon, dwellS: 1 }, { ...far, speedMps }),
      elsewhere: () => drive({ ...far, dwellS: seconds }),
    }[name]();
  }
}

export function logOfHang(error: unknown): WalkLog {
  if (!(error instanceof Hang)) throw error;
  const nothing = { looks: [], acts: [], truth: [], faults: [], calmMs: 0, backMs: 0 };
  return { ...nothing, isLeftOn: false, hang: error.how };
}

async function sequelIn(tab: Tab): Promise<WalkLog['sequel']> {
  await sleep(SEQUEL.realMs);
  const settled = await tab.look();
  await tab.session.playFor(SEQUEL.laterS);
  const later = await tab.look();
  await tab.askAll('repeatError');
  await tab.session.playFor(SEQUEL.retoldS);
  return { settled, later, retold: await tab.look() };
}

async function withRemains(log: WalkLog, tab: Tab): Promise<WalkLog> {
  const { origins } = await tab.page.context().storageState({ indexedDB: true });
  const sumOf = (all: string | Buffer = '') => parseInt(shortHash(all), 16);
  const remains = { pixels: sumOf(await tab.picture()), stored: sumOf(JSON.stringify(origins)) };
  return { ...log, remains };
}
