// @module-tag slow
import { expect, test } from 'vitest';
import { bugsIn } from '../judge/judge.ts';
import { sharedSite, walkWith } from '../test-support/site.ts';
import { Examiner } from './examiner.ts';
import { bugsOn } from './find-bugs.ts';

const site = sharedSite();
const said = (bugs) => bugs.map(({ message }) => message);

test("a made-up answer is never held against the page, and the page's own bug still is", async () => {
  const url = site.page(
    `const post = async (path) => (await fetch(path, { method: 'POST' })).json();
    go.onclick = async () => {
      const trip = await post('/trips');
      geo.watchPosition(
        (position) => (follow(position), show('status', 'Trip ' + trip.id)),
        async () => {
          alert('No position');
          if ((await post('/gaps')).status !== 'saved') throw new Error('Not saved');
        },
      );
    };`,
    '<button id="go">Start</button>',
  );
  const examiner = await Examiner.learn(site.visitor(), { url, start: ['#go'] }, walkWith());
  const { verdicts } = await examiner.judge(walkWith({ kind: 'outage', fromS: 10, forS: 10 }), []);

  expect(said([examiner.clean.verdicts, verdicts].flatMap(bugsIn))).toEqual([
    'The page stops with a dialog that says "No position"',
  ]);
  expect(said(examiner.doubts)).toEqual([
    'The page shows "Trip undefined"',
    'The page throws "Not saved"',
  ]);
  expect(site.asked().filter((path) => /trips|gaps/.test(path))).toEqual([]);
});

test('a written test does not pass on a blank page, a lost control or a hang', async () => {
  const learn = (script, html = '', app = {}) =>
    Examiner.learn(
      Object.assign(site.visitor(), { patience: { hangMs: 20_000, askMs: 300 } }),
      { url: site.page(script, html), ...app },
      walkWith(),
    );
  await expect(learn('')).rejects.toThrow('took no position on the clean walk');
  await expect(learn('', '', { start: ['#go'] })).rejects.toThrow('"#go" could not be pressed');

  const examiner = await learn('geo.watchPosition(follow, () => { for (;;); })');
  const drag = { kind: 'drag', fromS: 5, way: 'left' };
  await expect(bugsOn(examiner, walkWith(), [drag], 'dialog')).rejects.toThrow('no "map" to drag');
  const late = walkWith({ kind: 'noise', fromS: 95, forS: 3 });
  await expect(bugsOn(examiner, late, [], 'watch-gone')).rejects.toThrow('ends too soon');
  examiner.recorder.visitor.patience.hangMs = 1000;
  const outage = walkWith({ kind: 'outage', fromS: 10, forS: 10 });
  expect(said(await bugsOn(examiner, outage, [], 'dialog'))).toEqual(['The page hangs']);
});
