// Plays a walk to an open page, and does on the way what its user would.

import { faultSpans, Simulation } from '@wayfield/sim';
import type { Look, WalkLog } from '../judge/log.ts';
import type { Step } from '../vary/variant.ts';
import type { App } from './app.ts';
import type { Tab } from './tab.ts';
import { countOf, perform } from './visitor.ts';

const LOOK_EVERY_MS = 15_000;
const MOST_LOOKS = 40;
/** Until then a page is finding its feet: a map flies to the first fix, a placeholder goes. */
const SETTLING_MS = 5000;
/** In real time, for a page to act on a press. */
const PRESS_EFFECT_MS = 150;
/** Nobody zooms a map and presses a button in the same instant. */
const BETWEEN_ACTS_MS = 500;
/** A control may have more states than on and off. */
const MOST_PRESSES = 3;
const ZOOM_WHEEL_PX = 240;

export interface Walking {
  app: App;
  steps: Step[];
  /** In real time. */
  askMs: number;
  lookEveryMs?: number;
  /** The run's end, if absent. */
  endMs?: number;
  /** Ends the walk early. */
  until?(look: Look): boolean;
}

type Cue = [timeMs: number, act: () => Promise<unknown>];

export async function walkThrough(tab: Tab, walking: Walking): Promise<WalkLog> {
  const { session } = tab;
  const { steps, until } = walking;
  const { endMs = session.run.durationMs } = walking;
  const user = new User(tab, walking);
  const troubles = troublesOf(tab);
  const stepCues = oneByOne(steps.flatMap((step) => user.cuesOf(step)));
  const calmMs = Math.max(0, ...troubles.map(({ toMs }) => toMs), ...stepCues.map(([ms]) => ms));

  const looks: Look[] = [];
  const everyMs = walking.lookEveryMs ?? Math.max(LOOK_EVERY_MS, endMs / MOST_LOOKS);
  // Counted back from the end, so that the last stretches are whole on every walk.
  const lookTimesMs = Array.from({ length: Math.floor(endMs / everyMs) + 1 }, (_, index) =>
    Math.round(endMs - index * everyMs),
  ).filter((timeMs) => until || timeMs >= Math.min(endMs, Math.max(calmMs, SETTLING_MS)));
  const look = async () => looks.push(await tab.look());
  const restartsMs = troubles.flatMap(({ fault, fromMs, toMs }) => {
    if (fault.kind === 'locked' && fault.discard) return toMs;
    return fault.kind === 'restart' ? fromMs : [];
  });
  const cues: Cue[] = [
    // What a document has noted goes with it.
    ...restartsMs.map((timeMs): Cue => [timeMs - 1, look]),
    ...restartsMs.map((timeMs): Cue => [timeMs, () => user.startAnew()]),
    ...stepCues,
    ...(calmMs > 0 ? [[calmMs, () => user.resume()] satisfies Cue] : []),
    ...lookTimesMs.map((timeMs): Cue => [timeMs, look]),
  ];

  await user.start(walking.app.start ?? []);
  for (const [timeMs, act] of cues.sort(([a], [b]) => a - b)) {
    if (timeMs > endMs || (looks.length > 0 && until?.(looks.at(-1)!))) break;
    if (timeMs > session.timeMs) await session.playFor((timeMs - session.timeMs) / 1000);
    await act();
  }
  return {
    looks,
    acts: [...tab.acts],
    truth: truthIn(tab),
    faults: troubles.map(({ fault: { kind }, fromMs, toMs }) => ({
      kind,
      fromMs,
      toMs: Math.min(toMs, endMs),
    })),
    calmMs: Math.min(calmMs, endMs + 1),
    backMs: lastLossMs(tab),
    isLeftOn: user.hasLeftOn,
  };
}

function truthIn({ session: { events, device } }: Tab): WalkLog['truth'] {
  return events.flatMap((event) => {
    if (event.type !== 'truth' || event.device !== device) return [];
    const { timeMs, lat, lon, speedMps, bearingDeg } = event;
    return { timeMs, lat, lon, speedMps, headingDeg: bearingDeg };
  });
}

/** A real street, a refusal and a coarse permission all take the position away with no fault on. */
function lastLossMs({ session: { events, device, timeMs } }: Tab): number {
  const GAP_MS = 10_000;
  const answers = events.filter(
    (event) => event.device === device && 'provider' in event && event.provider === 'fused',
  );
  const endOf = (index: number) => answers[index + 1]?.timeMs ?? timeMs;
  const index = answers.findLastIndex(
    (answer, at) => answer.type === 'no-fix' || endOf(at) - answer.timeMs > GAP_MS,
  );
  return index < 0 ? 0 : endOf(index);
}

function oneByOne(cues: Cue[]): Cue[] {
  let lastMs = -Infinity;
  return cues
    .toSorted(([a], [b]) => a - b)
    .map(([timeMs, act]) => [(lastMs = Math.max(timeMs, lastMs + BETWEEN_ACTS_MS)), act]);
}

function troublesOf({ session: { run, device } }: Tab) {
  if (!(run instanceof Simulation)) return [];
  const { scenario } = run.setup;
  const poseAt = (timeMs: number) => run.poseAt(device, timeMs);
  return faultSpans(scenario, device, { durationMs: run.durationMs, poseAt }).map((span) => ({
    ...span,
    fault: scenario.faults[span.index]!,
  }));
}

class User {
  hasLeftOn = false;
  readonly #tab: Tab;
  readonly #app: App;
  readonly #askMs: number;

  constructor(tab: Tab, { app, askMs }: Walking) {
    this.#tab = tab;
    this.#app = app;
    this.#askMs = askMs;
  }

  async start(actions: App['start'] & {}, isNamed = false): Promise<void> {
    const limitMs = this.#askMs;
    const missing = await perform(this.#tab, actions, { limitMs, isNamed });
    this.hasLeftOn = !missing && (await this.#tab.comesTo(({ calls }) => calls > 0, limitMs));
  }

  /** After a restart. A page that remembers needs no press, and a banner may be gone for good. */
  async startAnew(): Promise<void> {
    const { clicks = [], start = [] } = this.#app;
    this.hasLeftOn = await this.#tab.comesTo(({ calls }) => calls > 0, this.#askMs);
    for (const click of clicks) if (!this.hasLeftOn) await this.start([click], true);
    for (const guess of start) if (!this.hasLeftOn) await this.start([guess]);
  }

  /** Once the trouble is over, a user who could not start or was refused tries again. */
  async resume(): Promise<void> {
    const wasRefused = this.#tab.session.events.some(
      (event) => event.type === 'status' && !event.permission && event.consent !== 'prompt',
    );
    const { watches, calls } = await this.#tab.usage();
    if (this.hasLeftOn && !wasRefused) return;
    // Whether a page starts again by itself after a refusal is its author's choice.
    this.hasLeftOn = watches > 0 || (calls > 0 && (await this.#switchOn()));
  }

  cuesOf(step: Step): Cue[] {
    const fromMs = step.fromS * 1000;
    if (step.kind !== 'toggle') return [[fromMs, () => this.#moveMap(step)]];
    const { times, forS } = step;
    return Array.from({ length: times }, (_, turn): Cue[] => {
      const offMs = fromMs + turn * (forS + 1) * 1000;
      return [
        [offMs, () => this.#switchOff()],
        [offMs + forS * 1000, async () => (this.hasLeftOn = await this.#switchOn())],
      ];
    }).flat();
  }

  async #switchOff(): Promise<void> {
    // Where a page asks once for each press, a second press may be how it is called off.
    const off = this.#app.toggle?.off ?? this.#app.toggle?.on;
    if (off) await this.#tab.press(off, { limitMs: this.#askMs });
  }

  async #switchOn(): Promise<boolean> {
    const { toggle } = this.#app;
    const before = await this.#tab.usage();
    const count = toggle?.off ? countOf(before) : 'calls';
    if (toggle?.reveal && !(await this.#tab.page.locator(toggle.on).first().isVisible())) {
      await this.#tab.press(toggle.reveal, { limitMs: this.#askMs });
    }
    for (let press = 0; toggle && press < MOST_PRESSES; press++) {
      if (!(await this.#tab.press(toggle.on, { limitMs: this.#askMs }))) break;
      if (await this.#tab.comesTo((now) => now[count] > before[count], PRESS_EFFECT_MS))
        return true;
    }
    return false;
  }

  async #moveMap(step: Step & { kind: 'drag' | 'zoom' }): Promise<void> {
    const { page } = this.#tab;
    const map = await this.#tab.beginTouch(step.kind);
    if (!map) return;
    // Off the centre, where the user's own marker is.
    const [x, y] = [map.x + 0.4 * map.width, map.y + 0.6 * map.height];
    await page.mouse.move(x, y);
    if (step.kind === 'zoom') {
      await page.mouse.wheel(0, step.way === 'in' ? -ZOOM_WHEEL_PX : ZOOM_WHEEL_PX);
    } else {
      const reach = (step.way === 'left' ? -0.3 : 0.3) * map.width;
      await page.mouse.down();
      await page.mouse.move(x + reach, y, { steps: 2 });
      await this.#tab.ask('catchUp');
      await page.mouse.up();
    }
    await this.#tab.ask('catchUp');
  }
}
