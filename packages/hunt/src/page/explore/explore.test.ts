// @module-tag slow
import { expect, onTestFinished, test } from 'vitest';
import { serve, sharedSite, walkWith } from '../../test-support/site.ts';
import { explore } from './explore.ts';

const site = sharedSite();
const explored = (script, html, given = {}) =>
  explore(site.visitor(), { url: site.page(script, html), ...given }, walkWith());

test('clears a banner, finds Start and Stop, and keeps only the presses that are needed', async () => {
  const { app, steps } = await explored(
    `let id;
    agree.onclick = () => banner.remove();
    go.onclick = () => (id = geo.watchPosition(follow));
    halt.onclick = () => geo.clearWatch(id);`,
    `<button>Show tips</button><button id="go">Begin</button><button id="halt">Stop</button>
    <canvas width="300" height="300"></canvas>
    <div id="banner" style="position: fixed; inset: 0"><button id="agree">Accept</button></div>`,
  );
  expect(app).toMatchObject({ start: ['#agree', 1, '#go'], toggle: { off: '#halt', on: '#go' } });
  expect(steps).toEqual(['drag', 'zoom', 'toggle', 'pause', 'twice', 'leave']);
});

test('drops a way that led nowhere, with the press that came back from it', async () => {
  const { app } = await explored(
    `const open = (view) => [home, wrong, right].forEach((each) => (each.hidden = each !== view));
    near.onclick = () => open(wrong);
    back.onclick = () => open(home);
    onward.onclick = () => open(right);
    ok.onclick = () => geo.watchPosition(follow);`,
    `<p id="home"><button id="near">Near me</button><button id="onward">Go</button></p>
    <p id="wrong" hidden><button id="back">Show home</button></p>
    <p id="right" hidden><button id="ok">Start</button></p>`,
  );
  expect(app.start).toEqual(['#onward', 1, '#ok']);
});

test('takes no other control for the Start of a page that is slow to ask', async () => {
  const { app } = await explored(
    `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 900, 0)'])));
    go.onclick = () => worker.postMessage(0);
    worker.onmessage = () => geo.watchPosition(follow);`,
    '<button id="go">Start tracking</button><button id="lamp">Keep the screen on</button>',
  );
  expect(app.start).toEqual(['#go']);
});

test('presses nothing to start a page that asks on a timer', async () => {
  const { app } = await explored(
    'setInterval(() => geo.getCurrentPosition(follow), 4000);',
    '<button>Show the map</button>',
  );
  expect(app.start).toEqual([5]);
});

test.each([
  ['by itself', 'poll();', [20]],
  ['after its Start', 'go.onclick = poll;', ['#go', 20]],
])('waits for a page that polls seldom, %s', async (_, script, start) => {
  const { app } = await explored(
    `let timer;
    const poll = () => (timer = setInterval(() => geo.getCurrentPosition(follow), 18_000));
    halt.onclick = () => clearInterval(timer);
    ${script}`,
    '<button id="go">Start</button><button id="halt">Stop</button>',
  );
  expect(app.start).toEqual(start);
});

test('scrolls a control out from under a fixed bar', async () => {
  const { app } = await explored(
    'go.onclick = () => geo.watchPosition(follow);',
    `<button id="go" style="position: absolute; top: 90vh">Begin</button><div style="height: 200vh"></div>
    <nav style="position: fixed; inset: 85vh 0 0"></nav>`,
  );
  expect(app.start).toEqual(['#go']);
});

test('presses a control where it shows, though its box runs off the screen', async () => {
  const { app } = await explored(
    'go.onclick = () => geo.watchPosition(follow);',
    `<button id="go" style="position: fixed; top: -220px; height: 500px">Begin</button>
    <main style="position: fixed; inset: 60px 0 0"></main>`,
  );
  expect(app.start).toEqual(['#go']);
});

test('starts a page whose button submits a form to its own script', async () => {
  const { app } = await explored(
    `form.onsubmit = () => { fetch('/posted', { method: 'POST' }); geo.watchPosition(follow); };`,
    '<form id="form" action="/submitted"><button id="go">Fichar</button></form>',
  );
  expect(app.start).toEqual(['#go']);
  expect(site.asked().filter((path) => /posted|submitted/.test(path))).toEqual([]);
});

test.each([
  [
    'turns a press down',
    `go.onclick = () => (isFilled() ? geo.watchPosition(follow) : alert('?'))`,
  ],
  [
    'keeps its Start disabled',
    `go.disabled = true;
    onchange = () => (go.disabled = !isFilled());
    go.onclick = () => geo.watchPosition(follow)`,
  ],
])('fills in only the fields that it takes, on a page that %s', async (_, script) => {
  const { app } = await explored(
    `const isFilled = () => who.value && goal.value.split(',').length === 2; ${script}`,
    `<input id="who"><input id="note"><input id="goal" placeholder="z. B. 48.1, 11.5">
    <input type="password" oninput="who.remove()"><input type="search" oninput="who.remove()">
    <button id="go">Los</button>`,
  );
  expect(app.start.filter((action) => typeof action !== 'number')).toEqual([
    { field: '#who', text: 'Tester' },
    { field: '#goal', text: '48.1, 11.5' },
    '#go',
  ]);
});

test('stops typing into a list that grows a row for each name', async () => {
  const { app } = await explored(
    `oninput = () => names.append(document.createElement('input'));
    aloita.onclick = () => geo.watchPosition(follow);`,
    '<button id="aloita">Aloita</button><p id="names"><input></p>',
  );
  expect(app.start).toEqual(['#aloita']);
});

test('closes a banner that hides a control before it tries what leads away', async () => {
  const { app } = await explored(
    `shut.onclick = () => banner.remove();
    go.onclick = () => geo.watchPosition(follow);`,
    `${'<button onclick="document.body.remove()">Powrót</button>'.repeat(25)}
    <button id="go" style="position: fixed; bottom: 0">Dalej</button>
    <div id="banner" style="position: fixed; inset: auto 0 0; height: 99px"><button id="shut">✕</button></div>`,
  );
  expect(app.start).toContain('#shut');
});

test('the browser tells nobody of the forms on a page', async () => {
  const visitor = site.visitor();
  const url = site.page(
    `go.onclick = () => (form.innerHTML = '<input name="name"><input name="email"><input name="city">');`,
    '<button id="go">Sign up</button><form id="form"></form>',
  );
  await visitor.visit({ url }, walkWith(), async (tab) => {
    await tab.press('#go');
    await tab.page.locator('[name=email]').click();
    await tab.page.waitForTimeout(1500);
  });
  expect(visitor.deeds.withheld).toEqual([]);
});

test('waits for a splash screen, and takes no Start that only starts for a switch', async () => {
  const { app } = await explored(
    `setTimeout(() => (go.hidden = false), 3000);
    go.onclick = () => geo.watchPosition(follow);`,
    '<button id="go" hidden>Locate me</button>',
    { clicks: ['text=Locate'] },
  );
  expect(app).toMatchObject({ clicks: [5, 'text=Locate'], start: [] });
  expect(app.toggle).toBeUndefined();
});

test('finds the switch that hides the only control which asks', async () => {
  const { app } = await explored(
    `flip.onclick = () => (ask.hidden = !ask.hidden);
    ask.onclick = () => geo.getCurrentPosition(follow);`,
    '<button id="flip">Hide the map</button><button id="ask">Locate me</button>',
  );
  expect(app.toggle).toEqual({ off: '#flip', reveal: '#flip', on: '#ask' });
});

test('names what it tried and what it withheld, and has left no origin', async () => {
  const elsewhere = await serve();
  onTestFinished(elsewhere.close);
  const exploring = explored(
    '',
    `<a href="${elsewhere.url}/link">Track</a>
    <button onclick="location = '${elsewhere.url}/script'">Map</button>
    <button onclick="open('${elsewhere.url}/window')"><style>p { top: 0 }</style>Show</button>
    <button onclick="fetch('/harm', { method: 'DELETE' })">Standortverlauf löschen</button>
    <form action="/harm"><button>Use my location</button></form>`,
  );
  await expect(exploring).rejects.toThrow(
    /not after pressing 4 controls either \((?=.*"Show").*"Use my location".*withheld DELETE http:\S+\/harm\./,
  );
  expect(elsewhere.asked).toEqual([]);
  expect(site.asked().filter((path) => path.startsWith('/harm'))).toEqual([]);
});

test('names what was thrown at a press of an earlier round', async () => {
  const exploring = explored(
    'go.onclick = () => startCompass();',
    '<button id="go">Start</button>',
  );
  await expect(exploring).rejects.toThrow('it threw "startCompass is not defined"');
});

test('a press waits for the sheet over its control to slide away', async () => {
  const url = site.page(
    `go.onclick = () => geo.watchPosition(follow);
    sheet.animate({ translate: '0 100%' }, { delay: 5000, duration: 500, fill: 'forwards' });`,
    '<button id="go">Start</button><div id="sheet" style="position: fixed; inset: 0"></div>',
  );
  const usage = await site
    .visitor()
    .visit({ url }, walkWith(), async (tab) => (await tab.press('#go'), tab.usage()));
  expect(usage.watches).toBe(1);
});

test('goes past a welcome sheet to the locate button of a page that asks by itself', async () => {
  const { app } = await explored(
    `geo.watchPosition(follow);
    hello.onclick = () => sheet.remove();
    locate.onclick = () => geo.getCurrentPosition(follow);`,
    `<button id="locate">◎</button>
    <div id="sheet" style="position: fixed; inset: 0"><button id="hello">始める</button></div>`,
  );
  expect(app.start).toEqual(['#hello', '#locate']);
});
