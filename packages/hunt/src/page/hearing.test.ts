// @module-tag slow
import { expect, test } from 'vitest';
import { bugsIn } from '../judge/judge.ts';
import { toldIn } from '../judge/log.ts';
import { unrelatedIn } from '../judge/observations.ts';
import { learnerOn, OUTAGE, said, under } from '../test-support/learning.ts';
import { sharedSite, walkWith } from '../test-support/site.ts';
import { Examiner } from './examiner.ts';

const site = sharedSite();
const learn = learnerOn(site);

test('a log is plain data, and has what the page was told beside the truth', async () => {
  const examiner = await learn(
    'go.onclick = () => geo.watchPosition(follow)',
    '<button id="go">Go</button>',
    { start: ['#go'] },
  );
  const { log } = await examiner.judge(walkWith(OUTAGE), []);
  expect(JSON.parse(JSON.stringify(log))).toStrictEqual(log);
  expect(log.acts).toEqual([
    { timeMs: 0, kind: 'press', target: '#go', aim: 'start', isDone: true },
  ]);
  expect(log.faults).toEqual([{ kind: 'outage', fromMs: 10_000, toMs: 20_000 }]);
  const at = (all, timeMs) => all.find((each) => each.timeMs === timeMs);
  expect(at(toldIn(log), 30_000).fix.lat).toBeCloseTo(at(log.truth, 30_000).lat, 6);
  expect(toldIn(log).filter(({ errorCode }) => errorCode === 2)).not.toEqual([]);
});

test('errors, dialogs and values that were never computed are bugs', async () => {
  const examiner = await learn(`
    geo.watchPosition(
      (position) => {
        follow(position);
        show('status', (position.coords.speed ?? undefined) * 3.6 + ' km/h');
        fetch('/fix?height=' + position.coords.altitude?.toFixed());
      },
      async (error) => { alert('No position'); error.detail.text; },
    );`);
  expect(bugsIn(examiner.clean.verdicts)).toEqual([]);
  expect(await under(examiner, [OUTAGE])).toEqual([
    `The page throws "TypeError: Cannot read properties of undefined (reading 'text')"`,
    'The page stops with a dialog that says "No position"',
  ]);
  expect(await under(examiner, [{ kind: 'missing', fromS: 10, forS: 1 }])).toEqual([
    'The page shows "NaN km/h"',
    'The page sends "height=undefined" in a request to /fix',
  ]);
});

test('on the clean walk, only what needs a position is a bug', async () => {
  const examiner = await learn(
    `geo.watchPosition((position) => (follow(position), show('status', new Date(position.time))));
    analytics.start();`,
    '<p>Behaviour is undefined in tunnels.</p>',
  );
  expect(said(bugsIn(examiner.clean.verdicts))).toEqual(['The page shows "Invalid Date"']);
  const { log, verdicts } = examiner.clean;
  expect(unrelatedIn(log, bugsIn(verdicts)).map((line) => line.split(', also when')[0])).toEqual([
    'The page throws "ReferenceError: analytics is not defined"',
    'The page shows "Behaviour is undefined in tunnels."',
  ]);
  expect(await under(examiner, [OUTAGE])).toEqual([]);
});

test('the user takes a moment between two steps, but may leave before an answer comes', async () => {
  const examiner = await learn(
    `let view = ask, pressedMs = -Infinity;
    flip.onclick = () => {
      if (Date.now() - pressedMs < 100) throw new Error('No hand is that quick');
      pressedMs = Date.now();
      view = (ask.hidden = !ask.hidden) ? null : ask;
    };
    ask.onclick = () => geo.getCurrentPosition((position) => view.id && follow(position));`,
    '<button id="flip">Hide</button><button id="ask">Locate</button>',
    { start: ['#ask'], toggle: { off: '#flip', reveal: '#flip', on: '#ask' } },
  );
  const step = { kind: 'toggle', fromS: 9, forS: 3, times: 1 };
  expect(await under(examiner, [], [step, { ...step, fromS: 12 }])).toEqual([]);
  expect(await under(examiner, [{ kind: 'silence', fromS: 0, forS: 10 }], [step])).toEqual([
    `The page throws "TypeError: Cannot read properties of null (reading 'id')"`,
  ]);
});

test('a call that the browser rejects is a bug, though no position comes of it', async () => {
  const { clean } = await learn(
    'go.onclick = () => geo.watchPosition(follow, { timeout: 5000 });',
    '<button id="go">Go</button>',
    { start: ['#go'] },
  );
  expect(said(bugsIn(clean.verdicts))).toEqual([expect.stringMatching(/parameter 2 is not/)]);
});

test('a page that fills the screen turns with the phone', async () => {
  const examiner = await learn(
    `go.onclick = () => (document.documentElement.requestFullscreen(), geo.watchPosition(follow));
    onresize = () => innerWidth > innerHeight && show('status', 'Turned');`,
    '<button id="go">Go</button>',
    { start: ['#go'] },
  );
  const { log } = await examiner.judge(walkWith({ kind: 'rotation', fromS: 60, forS: 30 }), []);
  expect(log.looks.at(-1).lines.map(({ text }) => text)).toContain('Turned');
});

test('a page that hangs is a bug', async () => {
  const url = site.page('geo.watchPosition(follow, () => { for (;;); })');
  const visitor = site.visitor();
  const examiner = await Examiner.learn(visitor, { url }, walkWith());
  visitor.patience.hangMs = 1000;
  expect(await under(examiner, [OUTAGE])).toEqual(['The page hangs']);
});
