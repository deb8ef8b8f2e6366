// @module-tag slow
import { describe, expect, test } from 'vitest';
import { bugsIn } from '../judge/judge.ts';
import { learnerOn, OUTAGE, under } from '../test-support/learning.ts';
import { sharedSite } from '../test-support/site.ts';

const learn = learnerOn(sharedSite());

describe('once a fault is over', () => {
  test('a watch must be there, unless it ended with its permission or comes back later', async () => {
    const examiner = await learn(`
      const watch = () => {
        const id = geo.watchPosition(follow, ({ code }) => {
          geo.clearWatch(id);
          if (code === 3) setTimeout(watch, 100_000);
        });
      };
      watch();`);
    expect(await under(examiner, [OUTAGE])).toEqual([
      'The page has stopped asking for the position, though it is back',
    ]);
    expect(await under(examiner, [{ ...OUTAGE, kind: 'permission-revoked' }])).toEqual([]);
    expect(await under(examiner, [{ ...OUTAGE, kind: 'errors', error: 'timeout' }])).toEqual([]);
  });

  test('the page must follow, whatever its clock and counter do', async () => {
    const examiner = await learn(`
      let [count, isLost] = [0, false];
      geo.watchPosition(
        (position) => (show('status', ++count + ' fixes'), isLost || follow(position)),
        () => (isLost = true),
      );`);
    expect(await under(examiner, [OUTAGE])).toEqual([
      expect.stringMatching(/^The page no longer follows the position: \d+ m on/),
    ]);
    expect(await under(examiner, [{ ...OUTAGE, kind: 'frozen' }])).toEqual([]);
  });

  test('an error must go, in any language, also one that a watchdog puts up', async () => {
    const examiner = await learn(`
      let dog;
      geo.watchPosition(
        (position) => {
          follow(position);
          clearTimeout(dog);
          dog = setTimeout(() => show('status', '位置情報を取得できません'), 12_000);
        },
        ({ code }) => code === 2 && show('status', 'Ubicación no disponible'),
      );`);
    expect(await under(examiner, [{ ...OUTAGE, forS: 8 }])).toEqual([
      'The page still shows "Ubicación no disponible" after the position is back',
    ]);
    expect(await under(examiner, [{ ...OUTAGE, kind: 'silence', forS: 20 }])).toEqual([
      'The page still shows "位置情報を取得できません" after the position is back',
    ]);
  });

  test('what a press brought up may stay', async () => {
    const examiner = await learn(
      `let id;
      go.onclick = () => (id = geo.watchPosition(follow));
      halt.onclick = () => (geo.clearWatch(id), show('status', 'Ride saved'));`,
      '<button id="go">Go</button><button id="halt">Stop</button>',
      { start: ['#go'], toggle: { off: '#halt', on: '#go' } },
    );
    const step = { kind: 'toggle', fromS: 15, forS: 10, times: 1 };
    expect(await under(examiner, [OUTAGE], [step])).toEqual([]);
  });

  test('logs, counters, slow toasts and banners to close may stay', async () => {
    const examiner = await learn(
      `let count = 0;
      geo.watchPosition(follow, ({ message }) => {
        lines.append(Object.assign(document.createElement('div'), { textContent: message }));
        show('status', ++count + ' failed');
        show('why', message);
        show('toast', 'Signal lost');
        setTimeout(() => show('toast', ''), 100_000);
        banner.hidden = false;
      });`,
      `<div id="lines"></div><p id="toast"></p><dl><dt>Last error</dt><dd id="why">–</dd></dl>
      <div id="banner" hidden><span>GPS failed</span><button>×</button></div>`,
    );
    expect(await under(examiner, [OUTAGE])).toEqual([]);
  });
});

test.each([
  [
    'shows the first position only',
    'let first; geo.watchPosition((p) => follow((first ??= p)))',
    1,
  ],
  [
    'waits for a place',
    `geo.watchPosition((p) => p.coords.latitude > 50 && show('place', 'In'))`,
    0,
  ],
])('tells whether a page that %s never follows', async (_, script, count) => {
  const bugs = bugsIn((await learn(script)).clean.verdicts);
  expect(bugs.map(({ kind }) => kind)).toEqual(Array(count).fill('never-follows'));
});

describe('what piles up is a bug', () => {
  test('watches that outlive their switch', async () => {
    const examiner = await learn(
      `let isOn = false;
      track.onclick = () => (isOn = !isOn) && geo.watchPosition(follow);`,
      '<button id="track">Track</button>',
      { start: ['#track'], toggle: { off: '#track', on: '#track' } },
    );
    const steps = [{ kind: 'toggle', fromS: 5, forS: 1, times: 2 }];
    expect(await under(examiner, [], steps)).toEqual(['Watches pile up: 3 are left running']);
  });

  test('a timer more for each error', async () => {
    const examiner = await learn(`
      const poll = () => setInterval(() => geo.getCurrentPosition(follow, onError), 5000);
      let polls = 0;
      const onError = () => ++polls < 4 && poll();
      poll();`);
    expect(await under(examiner, [{ ...OUTAGE, forS: 20 }])).toEqual([
      'Requests pile up: the page asks for the position 4 times as often',
    ]);
    expect(await under(examiner, [{ ...OUTAGE, kind: 'silence', forS: 30 }])).toEqual([]);
  });
});
