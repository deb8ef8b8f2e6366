import { expect, test } from 'vitest';
import { sharedSite, walkWith } from '../test-support/site.ts';
import { Examiner } from './examiner.ts';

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
  const { bugs } = await examiner.judge(walkWith({ kind: 'outage', fromS: 10, forS: 10 }), []);

  expect(said([...examiner.bugs, ...bugs])).toEqual([
    'The page stops with a dialog that says "No position"',
  ]);
  expect(said(examiner.doubts)).toEqual([
    'The page shows "Trip undefined"',
    'The page throws "Not saved"',
  ]);
  expect(site.asked().filter((path) => /trips|gaps/.test(path))).toEqual([]);
});
