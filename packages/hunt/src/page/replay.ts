// A finding's walk once more, as the hunt took it, for someone to watch.

import { Simulation } from '@wayfield/sim';
import { castFrames } from '@wayfield/targets';
import type { Address } from '@wayfield/trace-format';
import type { Page } from 'playwright-core';
import type { Look } from '../judge/log.ts';
import type { Original } from '../vary/original.ts';
import type { App } from './app.ts';
import { Chromium, PHONE_VIEWPORT } from './chromium.ts';
import type { Deeds } from './deeds.ts';
import { loginIn } from './given.ts';
import { mark, type Marked } from './mark.ts';
import type { Playhead } from './playhead.ts';
import { Recorder } from './recorder.ts';
import type { UserStep } from './user.ts';
import { Visitor } from './visitor.ts';
import { withoutFaults } from './walks.ts';

const LOOK_EVERY_MS = 1000;
const CAST = { quality: 80, maxWidth: PHONE_VIEWPORT.width, maxHeight: PHONE_VIEWPORT.height };

/** What a finding takes beside its scenario. It is plain data. */
export interface Script {
  app: ReturnType<typeof learntOf>;
  steps: UserStep[];
  /** It showed without the scenario's own faults. */
  isClean: boolean;
}

/** Without what the user gave, which is trusted and so may never come from a saved file. */
export const learntOf = ({
  url: _url,
  setUp: _setUp,
  clicks: _clicks,
  submitForms: _submitForms,
  ...learnt
}: Partial<App>) => learnt;

export interface Replaying {
  /** The finding's own scenario. */
  original: Original;
  script: Script;
  /** Its element is marked while the walk is at its time. */
  bug: Marked & { timeMs: number };
  playhead: Playhead;
  allowWrites?: boolean;
  signal: AbortSignal;
  onFrame(jpegBase64: string): void;
  /** At each second of the walk. */
  onLook(timeMs: number, deeds: Deeds): void;
}

/** Follows the playhead, from the start again if that goes back. It ends only by rejecting. */
export async function replay(url: Address, replaying: Replaying): Promise<never> {
  const { original, script, allowWrites, playhead } = replaying;
  const { id: device } = original.lead;
  const run = new Simulation({ ...original.setup, only: [device] });
  const whole = { run, geofences: run.setup.scenario.geofences, device };
  const walk = script.isClean ? withoutFaults(whole) : whole;
  const chromium = await Chromium.launch({
    viewport: PHONE_VIEWPORT,
    allowWrites,
    ...loginIn(url),
  });
  try {
    for (;;) {
      playhead.forgetRewind();
      const visitor = new Visitor(chromium.newPage, replaying.signal);
      const { setUp, until } = following(visitor, replaying);
      const recorder = new Recorder(visitor, { ...learntOf(script.app), url, setUp }, walk);
      const how = { steps: script.steps, isPictured: true, lookEveryMs: LOOK_EVERY_MS, until };
      await recorder.walk(walk, how, ({ looks }) => until(looks.at(-1)!, Infinity));
    }
  } finally {
    await chromium.close();
  }
}

function following({ deeds }: Visitor, { bug, playhead, signal, onFrame, onLook }: Replaying) {
  let page: Page;
  let isMarked = false;
  return {
    async setUp(given: { page: Page }) {
      page = given.page;
      const session = await page.context().newCDPSession(page);
      await castFrames(session, CAST, ({ data }) => onFrame(data)).started;
    },
    async until({ timeMs }: Look, holdMs = timeMs): Promise<boolean> {
      const isDue = timeMs >= bug.timeMs && timeMs < bug.timeMs + LOOK_EVERY_MS;
      if (isDue !== isMarked) await mark(page, isDue ? bug : { message: '' }, 'failing');
      isMarked = isDue;
      onLook(timeMs, deeds);
      return !(await playhead.passes(holdMs, signal));
    },
  };
}
