// @module-tag slow
import { describe, expect, test } from 'vitest';
import { bugsIn, remarksIn } from '../judge/judge.ts';
import { learnerOn, OUTAGE, said, under } from '../test-support/learning.ts';
import { sharedSite, walkWith } from '../test-support/site.ts';

const learn = learnerOn(sharedSite());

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

  test('is pressed again if its switch, going off, takes one last position', async () => {
    const examiner = await learn(
      `let id = geo.watchPosition(follow);
      go.onclick = () => {
        geo.getCurrentPosition(follow);
        id = id ? geo.clearWatch(id) : geo.watchPosition(follow);
      };`,
      '<button id="go">GPS</button>',
      { toggle: { off: '#go', on: '#go' } },
    );
    expect(await under(examiner, [{ kind: 'permission-revoked', fromS: 9, forS: 1 }])).toEqual([]);
  });

  test('waits in vain only with a line that came with the press', async () => {
    const waiting = async (before, after) =>
      under(
        await learn(
          `const onFix = (position) => (follow(position), show('hint', ''), show('status', ''));
          go.onclick = () => {
            show('hint', '${after}');
            geo.watchPosition(onFix, () => ${SAYS_SO});
          };`,
          `<button id="go">Aloita</button><p id="hint">${before}</p>`,
          { start: ['#go'] },
        ),
        [{ kind: 'permission-revoked', fromS: 0, forS: 20 }],
      );
    expect(await waiting('Ei tietoja…', 'Ei tietoja…')).toEqual([]);
    expect(await waiting('', 'Haetaan…')).toEqual([
      expect.stringMatching(/still shows "Haetaan…"/),
    ]);
  });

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

test('a form that empties itself as it starts is filled in again', async () => {
  const examiner = await learn(
    `form.onsubmit = (event) => {
      event.preventDefault(), form.reset(), show('status', '');
      const id = geo.watchPosition(follow, () => (geo.clearWatch(id), show('status', 'Stopped')));
    };`,
    '<form id="form"><input id="trip" required><button id="go">Start</button></form>',
    { start: [{ field: '#trip', text: 'Tester' }, '#go'] },
  );
  const refused = { kind: 'permission-prompt', fromS: 0, forS: 3, answer: 'dismiss' };
  expect([await under(examiner, [refused]), await under(examiner, [OUTAGE])]).toEqual([[], []]);
});

describe('a refusal', () => {
  const REFUSED = { kind: 'permission-prompt', fromS: 0, forS: 3, answer: 'dismiss' };
  const READS = `const { state } = await navigator.permissions.query({ name: 'geolocation' });`;
  const refuse = async (event, script) => {
    const html = '<a id="near" href="#near">Near</a>';
    const page = `${event} = async () => { ${script} };`;
    return under(await learn(page, html, { start: ['#near'] }), [REFUSED]);
  };

  test('makes no dead Start of a tab that is open already', async () => {
    const tells = `geo.watchPosition(follow, () => show('status', 'No position'))`;
    expect(await refuse('onhashchange', tells)).toEqual([]);
  });

  test('needs no answer from a page that has said that it lacks the permission', async () => {
    const says = `if (state !== 'granted') show('status', 'This needs your permission');`;
    expect(await refuse('onhashchange', `${READS} ${says} geo.watchPosition(follow)`)).toEqual([]);
  });

  test('needs one from a page that only reads the permission', async () => {
    expect(await refuse('near.onclick', `${READS} geo.watchPosition(follow)`)).toEqual([
      'A press asks for the position, and the refusal changes nothing on the screen',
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
