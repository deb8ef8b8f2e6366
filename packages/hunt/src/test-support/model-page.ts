// Logs of a page that is only a few functions, on walks of the real simulator. No browser is needed.

import { toW3c, PLATFORMS } from '@wayfield/location';
import { Simulation } from '@wayfield/sim';
import { bugsIn, judge, needsIn } from '../judge/judge.ts';
import { aimsAt } from '../page/aims.ts';
import {
  scenarioAlong,
  surveyRoute,
  usualScenario,
  walkAlong,
  walkOf,
  withSparseFixes,
} from '../page/walks.ts';
import { scenarioOf } from '../vary/variant.ts';
import { lookAt } from './logs.ts';
import { originalOf } from './originals.ts';

export const START = { lat: 60, lon: 25 };

/**
 * `open(send)` gives `{ onFix(fix), show(timeMs), onPress? }`. `show` gives texts by place, where
 * `arrow` is an angle and `marks` are styles. A fix has `atMs`, when it was taken.
 */
export function logOfModel(open, run, pressesS = []) {
  let [requests, told, glances] = [[], [], []];
  const send = (body) =>
    requests.push({ method: 'POST', url: 'http://a/log', body: JSON.stringify(body) });
  const page = open(send);
  const events = [...run.events()];
  const fixes = events.filter(({ type, provider }) => type === 'fix' && provider === 'fused');
  const screenAt = (timeMs) => {
    const { arrow, marks = [], ...texts } = page.show(timeMs);
    const lines = Object.entries(texts).map(([place, line]) => ({
      place,
      ...(line.text ? line : { text: line }),
    }));
    return { lines, marks, turns: arrow === undefined ? [] : [{ place: 'arrow', deg: arrow }] };
  };
  const looks = [];
  for (let timeMs = 0; timeMs <= run.durationMs; timeMs += 1000) {
    if (timeMs % 3000 === 0 || pressesS.includes(timeMs / 1000 - 1))
      glances.push({ timeMs, ...screenAt(timeMs) });
    for (const event of fixes.filter((each) => each.timeMs === timeMs)) {
      const { speed = null, heading = null, accuracy } = toW3c(event, PLATFORMS.w3c);
      const { lat, lon, measuredMs = timeMs } = event;
      const ageMs = timeMs - measuredMs;
      const fix = { lat, lon, speedMps: speed, headingDeg: heading, accuracyM: accuracy, ageMs };
      told.push({ timeMs, fix });
      page.onFix({ ...fix, atMs: timeMs - ageMs, timeMs });
    }
    if (pressesS.includes(timeMs / 1000)) page.onPress();
    if (timeMs % 15_000 === 0 || timeMs + 1000 > run.durationMs) {
      looks.push(lookAt(timeMs, 0, { lines: screenAt(timeMs).lines, requests, told, glances }));
      [requests, told, glances] = [[], [], []];
    }
  }
  const faults = run.setup.scenario.faults.map(({ kind, fromS, forS }) => ({
    kind,
    fromMs: fromS * 1000,
    toMs: (fromS + forS) * 1000,
  }));
  return {
    looks,
    faults,
    acts: pressesS.map((s) => ({
      timeMs: s * 1000,
      kind: 'press',
      target: '#pause',
      isDone: true,
    })),
    truth: events.flatMap(({ type, timeMs, lat, lon, speedMps, bearingDeg: headingDeg }) =>
      type === 'truth' ? { timeMs, lat, lon, speedMps, headingDeg } : [],
    ),
    calmMs: Math.max(0, ...faults.map(({ toMs }) => toMs)),
    backMs: 0,
    isLeftOn: true,
  };
}

const original = originalOf(usualScenario(START));
const runWith = (changes) => new Simulation(original.setupOf(scenarioOf(original, { changes })));

export const logOfPause = (open) => logOfModel(open, runWith([]), [60, 105]);

/** Hunts as the examiner would, on the variants that are aimed at the page and on a pause. */
export function huntModel(open) {
  const along = (route, more) => logOfModel(open, walkAlong(route, more).run);
  const references = {
    clean: logOfModel(open, runWith([])),
    still: along([{ ...START, dwellS: 150 }]),
  };
  if (needsIn(judge(references)).includes('survey')) references.survey = along(surveyRoute(START));
  if (needsIn(judge(references)).includes('sparse')) {
    const sparse = withSparseFixes(scenarioAlong(surveyRoute(START)));
    references.sparse = logOfModel(open, walkOf(sparse).run);
  }
  references.idle = along([{ ...START, dwellS: 30 }], { faults: [{ kind: 'outage', forS: 31 }] });
  const variants = aimsAt(references).map((changes) => logOfModel(open, runWith(changes)));
  if (open(() => {}).onPress) variants.push(logOfPause(open));
  const verdicts = [judge(references), ...variants.map((log) => judge(references, log))];
  const bugs = verdicts.flatMap(bugsIn);
  const told = verdicts.flatMap(Object.entries).flatMap(([kind, { why }]) => (why ? [] : kind));
  return { references, bugs, said: bugs.map(({ message }) => message), told: [...new Set(told)] };
}
