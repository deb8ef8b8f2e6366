// @module-tag slow
import { describe, expect, test } from 'vitest';
import { bugsIn, remarksIn } from '../judge/judge.ts';
import { toldIn } from '../judge/log.ts';
import { unrelatedIn } from '../judge/observations.ts';
import { sharedSite, walkWith } from '../test-support/site.ts';
import { Examiner } from './examiner.ts';

const site = sharedSite();
const OUTAGE = { kind: 'outage', fromS: 10, forS: 10 };
const CLOCK = `setInterval(() => (document.title = clock.textContent = new Date().toISOString()), 1000);`;

const learn = (script, html = '', app = {}) =>
  Examiner.learn(
    site.visitor(),
    { url: site.page(CLOCK + script, `<p id="clock"></p>${html}`), ...app },
    walkWith(),
  );
const said = (bugs) => bugs.map(({ message }) => message);
const under = async (examiner, faults, steps = []) =>
  said(bugsIn((await examiner.judge(walkWith(...faults), steps)).verdicts));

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

describe('a page with a Start button', () => {
  const REFUSED = { kind: 'permission-prompt', fromS: 0, forS: 3, answer: 'dismiss' };
  const SAYS_SO = `show('status', 'Ei sijaintia')`;
  /** A switch, which `stop` puts back. */
  const withStart = (onError, onPress = '') =>
    learn(
      `let id;
      const stop = () => (geo.clearWatch(id), (id = undefined), show('go', 'Aloita'));
      const watch = () => (id = geo.watchPosition(follow, (error) => { ${onError} }));
      go.onclick = () => {
        ${onPress};
        if (id) return stop();
        show('status', ''), show('go', 'Lopeta'), watch();
      };`,
      '<button id="go">Aloita</button>',
      { start: ['#go'], toggle: { off: '#go', on: '#go' } },
    );

  test('may stop on an error if it says so and can be started again', async () => {
    const examiner = await withStart(`stop(), ${SAYS_SO}`);
    expect(await under(examiner, [REFUSED])).toEqual([]);
    expect(await under(examiner, [OUTAGE, { kind: 'background', fromS: 30, forS: 2 }])).toEqual([]);
    const { verdicts } = await examiner.judge(walkWith(OUTAGE), []);
    expect([bugsIn(verdicts), remarksIn(verdicts)]).toEqual([[], [expect.stringMatching(/stops/)]]);
  });

  test('may leave its watch on as it does so', async () => {
    const examiner = await learn(
      `let isOn;
      go.onclick = () => {
        isOn = true;
        geo.watchPosition((position) => isOn && follow(position), () => ((isOn = false), ${SAYS_SO}));
      };`,
      '<button id="go">Aloita</button>',
      { start: ['#go'] },
    );
    const { verdicts } = await examiner.judge(walkWith(OUTAGE), []);
    expect([bugsIn(verdicts), remarksIn(verdicts)]).toEqual([[], [expect.stringMatching(/stops/)]]);
  });

  test('must tell of a permission that is withdrawn on the way', async () => {
    const revoked = [{ ...OUTAGE, kind: 'permission-revoked' }];
    expect(await under(await withStart(''), revoked)).toEqual([
      expect.stringMatching(/when its permission is withdrawn$/),
    ]);
    expect(await under(await withStart(`stop(), ${SAYS_SO}`), revoked)).toEqual([]);
  });

  test('must not look switched on when it has stopped, or keep quiet about a refusal', async () => {
    const examiner = await withStart('geo.clearWatch(id)');
    expect(await under(examiner, [OUTAGE])).toEqual([expect.stringMatching(/stopped asking/)]);
    expect(await under(examiner, [REFUSED])).toEqual([expect.stringMatching(/changes nothing/)]);
  });

  test('must start again after a refusal', async () => {
    const examiner = await withStart(
      `stop(), ${SAYS_SO}, (self.isBusy = true)`,
      'if (self.isBusy) return',
    );
    expect(await under(examiner, [REFUSED])).toEqual([
      'The control #go does nothing after a refusal',
    ]);
  });

  test('may retry on a timer, and not in a loop', async () => {
    const retrying = (retry) => withStart(`${SAYS_SO}; if (error.code === 1) ${retry}`);
    const denied = [{ ...REFUSED, answer: 'deny' }];
    expect(await under(await retrying('setTimeout(watch, 1000)'), denied)).toEqual([]);
    expect(await under(await retrying('watch()'), denied)).toEqual([
      expect.stringMatching(/retries in a loop/),
    ]);
  });
});

test('a page that asks once for a press must tell of an error too', async () => {
  const asking = (onError) =>
    learn(
      `go.onclick = () => (show('status', ''), geo.getCurrentPosition(follow, ${onError}));`,
      '<button id="go">Find me</button>',
      { start: [2, '#go'] },
    );
  const lost = [{ ...OUTAGE, fromS: 0 }];
  expect(
    await under(await asking(`(e) => e.code === 1 && show('status', 'Denied')`), lost),
  ).toEqual(['A press asks for the position, and an error changes nothing on the screen']);
  expect(await under(await asking(`() => show('status', 'No position')`), lost)).toEqual([]);
});

test('a page that asks once for a press may answer an error with a dialog and a fallback', async () => {
  const examiner = await learn(
    `go.onclick = () => geo.getCurrentPosition(follow, () => (show('place', 'Paris'), alert('No position')));`,
    '<button id="go">Find me</button>',
    { start: ['#go'], toggle: { on: '#go' } },
  );
  const steps = [{ kind: 'toggle', fromS: 12, forS: 1, times: 1 }];
  expect(await under(examiner, [OUTAGE], steps)).toEqual([]);
});

test('a run that is begun anew must not count the one before', async () => {
  const tracker = (onStart) =>
    learn(
      `let id, last, metres = 0;
      const onFix = ({ coords: { latitude, longitude } }) => {
        last ??= [latitude, longitude];
        metres += 111_000 * Math.hypot(latitude - last[0], 0.985 * (longitude - last[1]));
        last = [latitude, longitude];
        show('place', metres.toFixed() + ' m');
      };
      go.onclick = () => (${onStart}, show('place', '0 m'), (id = geo.watchPosition(onFix)));
      halt.onclick = () => geo.clearWatch(id);`,
      '<button id="go">Start</button><button id="halt">Stop</button>',
      { start: ['#go'], toggle: { off: '#halt', on: '#go' } },
    );
  const steps = [{ kind: 'pause', fromS: 12, forS: 45 }];
  expect(await under(await tracker('(metres = 0)'), [], steps)).toEqual([
    expect.stringMatching(/it was set back .* ago, and counts what came before$/),
  ]);
  expect(await under(await tracker('([metres, last] = [0])'), [], steps)).toEqual([]);
});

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

describe('a page that asks by itself', () => {
  const DENIED = { kind: 'permission-prompt', fromS: 0, forS: 2, answer: 'deny' };

  test('must not go on waiting once it has been refused', async () => {
    const waiting = (onError) =>
      learn(
        `show('status', '位置を取得中…');
        geo.watchPosition((position) => (follow(position), show('status', '')), ${onError});`,
        '<p>Read more...</p>',
      );
    expect(await under(await waiting('console.log'), [DENIED])).toEqual([
      'The page still shows "位置を取得中…" after a refusal, though it asks no more',
    ]);
    expect(await under(await waiting(`() => show('status', '拒否')`), [DENIED])).toEqual([]);
    expect(await under(await waiting('console.log'), [OUTAGE])).toEqual([]);
  });

  /** Its button goes round the `units`, each a symbol and a factor. */
  const speedometer = (units, onError = '') =>
    learn(
      `const units = ${JSON.stringify(units)};
      let mps = 0;
      const draw = () => show('place', (mps * units[0][1]).toFixed(1) + ' ' + units[0][0]);
      unit.onclick = () => (units.push(units.shift()), draw());
      draw();
      geo.watchPosition(({ coords }) => ((mps = coords.speed), draw()), () => { ${onError} });`,
      '<button id="unit">⇄</button>',
    );

  test('must not show a speed as if it had not been refused', async () => {
    const units = [['km/h', 3.6]];
    expect(await under(await speedometer(units), [DENIED])).toEqual([
      expect.stringMatching(/"0.0 km\/h" at a true 5.04 km\/h, with no sign that it was refused/),
    ]);
    const greyed = await speedometer(units, `place.className = 'off'`);
    expect(await under(greyed, [DENIED])).toEqual([]);
  });

  test('must show its speed rightly in each unit that it offers', async () => {
    const offering = async (knots) =>
      (
        await speedometer([
          ['km/h', 3.6],
          ['mph', 2.237],
          ['kn', knots],
        ])
      ).clean.verdicts;
    expect((await offering(1.944))['wrong-unit']).toEqual({ answer: 'pass' });
    expect(said(bugsIn(await offering(2.237)))).toEqual([
      'The page shows "20.1 kn" for a speed of 17.5 kn, once its unit is switched: the figure is that for mph',
    ]);
  });

  test('must do so too where the unit is chosen from a list', async () => {
    const { clean } = await learn(
      `geo.watchPosition(({ coords }) => show('place', (3.6 * coords.speed).toFixed(1) + ' ' + unit.value));`,
      '<select id="unit"><option>km/h<option>mph</select>',
    );
    expect(said(bugsIn(clean.verdicts))).toEqual([
      'The page shows "32.4 mph" for a speed of 20.1 mph, once its unit is switched: the figure is that for km/h',
    ]);
  });

  test('must tell south from north', async () => {
    const { clean } = await learn(
      `geo.watchPosition(({ coords }) => show('place', Math.abs(coords.latitude).toFixed(5) + '° N'));`,
    );
    expect(bugsIn(clean.verdicts)).toMatchObject([{ kind: 'wrong-position', on: 'mirrored' }]);
  });
});

test('a page that asks once as it loads is still started again after a restart', async () => {
  const examiner = await learn(
    'geo.getCurrentPosition(follow); go.onclick = () => geo.watchPosition(follow);',
    '<button id="go">Go</button>',
    { start: ['#go'] },
  );
  expect(await under(examiner, [{ kind: 'restart', fromS: 10 }])).toEqual([]);
});
