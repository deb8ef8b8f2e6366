// A page on each platform, and on a locked phone. The table in the manual is the answer.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userAgentOf } from '@wayfield/location';
import { Delivery } from '@wayfield/targets';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { QUIET_SWITCHES } from '../../targets/src/chromium/browser.ts';
import { findChromium } from '../../targets/src/chromium/find.ts';
import { PATIENTLY } from '../../targets/src/test-support/batches.ts';
import { confineFirefox } from '../../targets/src/test-support/browsers.ts';
import { isolateJournal, openTarget } from '../../targets/src/test-support/open.ts';
import { servePages } from '../../targets/src/test-support/pages.ts';
import { folderWith } from '../../workspace/src/test-support/files.ts';
import { followInPages } from './fixture/browser.ts';
import { openSession } from './session/open-session.ts';
import { depotWalk } from './test-support/depot-walk.ts';
import { probePhone } from './test-support/phone-probes.js';

const COLUMNS = { None: undefined, Android: 'android', iOS: 'ios' };

/** Stands in Helsinki, loses the signal, is locked until it is frozen, and is unlocked. */
function standing(platform) {
  const at = (second, more) => ({ device: 'phone', timeMs: second * 1000, ...more });
  const place = { type: 'fix', lat: 60.17, lon: 24.94 };
  const fix = { ...place, provider: 'fused', accuracyM: 4, altitudeM: 10, altitudeAccuracyM: 6 };
  const lines = [
    { format: 'wayfield-trace', version: 1, start: '2026-06-01T09:00:00Z', devices: ['phone'] },
    at(0, { ...place, provider: 'network', accuracyM: 40 }),
    at(0, fix),
    at(1, { type: 'no-fix', provider: 'fused', reason: 'underground' }),
    ...[2, 3, 4, 5].map((second) => at(second, fix)),
  ];
  const text = lines.map((line) => JSON.stringify(line)).join('\n');
  const track = join(folderWith({ 'stand.trace.jsonl': text }), 'stand.trace.jsonl');
  return depotWalk({
    devices: [{ id: 'phone', track, as: 'recorded', platform }],
    faults: [{ kind: 'locked', fromS: 3, forS: 2, freezeAfterS: 1 }],
  });
}

function documented(column) {
  const [table] = /^\| Question.*?\n\n/ms.exec(readFileSync('docs/location-api.md', 'utf8'));
  const [header, , ...rows] = table
    .trim()
    .split('\n')
    .map((line) => line.split(/ *\| */).slice(1));
  const answerIn = (row) => row[header.indexOf(column)].slice(1, -1);
  for (const row of rows) expect(row[header.indexOf('Source')], row[0]).toMatch(/\w/);
  return Object.fromEntries(rows.map((row) => [row[0], answerIn(row)]));
}

const asText = (answers) =>
  Object.fromEntries(Object.entries(answers).map(([name, value]) => [name, String(value)]));

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await findChromium(), args: QUIET_SWITCHES });
});
afterAll(() => browser.close());

async function opened(scenario, script) {
  const session = await openSession(scenario);
  const context = await browser.newContext({
    userAgent: userAgentOf(scenario.devices[0].platform),
  });
  onTestFinished(() => Promise.all([context.close(), session.close()]));
  await followInPages(context, session);
  const page = await context.newPage();
  await page.goto((await servePages({ '/': script })).url);
  return { page, session };
}

test.for(Object.keys(COLUMNS))('the column %s holds in the fixture', async (column) => {
  const { page, session } = await opened(
    standing(COLUMNS[column]),
    `window.probe = (${probePhone})()`,
  );
  await page.evaluate('probe.begun');
  await session.play();
  expect(asText(await page.evaluate('probe.report()'))).toEqual(documented(column));
});

test.for([
  ['chromium', 'Android'],
  ['firefox', 'iOS'],
  ['tab', 'Android'],
])('the target %s is the phone of the column %s', async ([kind, column], context) => {
  if (kind === 'firefox') await confineFirefox(context);
  isolateJournal();
  const { url, reports, addToHead } = await servePages({
    '/': `const { begun, report } = (${probePhone})();
      begun.then(() => setInterval(() => post({ answers: report() }), 100))`,
  });
  const to = kind === 'tab' ? [] : [`${kind}+headless:${url}`];
  const session = await openSession(standing(COLUMNS[column]), { to, speed: 1 });
  onTestFinished(() => session.close());
  if (kind === 'tab') {
    const delivery = await openTarget(kind);
    addToHead(delivery.status.tag);
    await session.attach({ receive: (batch) => (delivery.push(batch), delivery.flush()) });
    const page = await browser.newPage({ userAgent: userAgentOf(COLUMNS[column]) });
    onTestFinished(() => page.close());
    await page.goto(url);
  }
  await expect.poll(() => reports.length, PATIENTLY).toBeGreaterThan(0);
  for (let second = 0; second < 5; second++) await session.step();
  await expect.poll(() => asText(reports.at(-1).answers), PATIENTLY).toEqual(documented(column));
});

test('a launched browser is the phone from its first page on, and loads anew as another', async () => {
  isolateJournal();
  const { url, reports } = await servePages({ '/': 'post({ platform: navigator.platform })' });
  const [android, ios] = await Promise.all(
    ['android', 'ios'].map((name) => openSession(standing(name))),
  );
  const delivery = await Delivery.open(`chromium+headless:${url}`, { header: android.run.header });
  onTestFinished(() => Promise.all([delivery, android, ios].map((each) => each.close())));
  for (const [epoch, session] of [android, ios].entries()) {
    await session.attach({
      receive: (batch) => (delivery.push({ ...batch, epoch }), delivery.flush()),
    });
  }
  const told = () => reports.map(({ platform }) => platform);
  await expect.poll(told, PATIENTLY).toEqual(['Linux armv81', 'iPhone']);
});

const TRACKER = `
  const story = (window.story = JSON.parse(localStorage.story ?? '[]'));
  const note = (what) => (localStorage.story = JSON.stringify([...story, what]), story.push(what));
  const counts = (window.counts = { fixes: 0, ticks: 0 });
  note(document.wasDiscarded ? 'load after discard' : 'load');
  navigator.geolocation.watchPosition(() => counts.fixes++);
  setInterval(() => counts.ticks++, 250);
  for (const type of ['freeze', 'resume']) document.addEventListener(type, () => note(type));
  addEventListener('pagehide', () => note('pagehide'));
  window.awake = () => navigator.wakeLock.request('screen').then(
    (lock) => void (lock.onrelease = () => note('release')), ({ name }) => name);`;

function lockedWalk(platform, fault) {
  const devices = [{ ...depotWalk().devices[0], platform, speedMps: 0.5 }];
  return depotWalk({ devices, faults: [{ kind: 'locked', fromS: 10, forS: 120, ...fault }] });
}

test.for([
  ['android', 60, ['load', 'release', 'freeze', 'resume']],
  ['ios', 0, ['load', 'release']],
])('two locked minutes on %s give no fix and %i ticks', async ([platform, ticks, story]) => {
  const { page, session } = await opened(lockedWalk(platform), TRACKER);
  expect(await page.evaluate('awake()')).toBeUndefined();
  await session.playFor(10);
  expect(await page.evaluate('counts')).toEqual({ fixes: 10, ticks: 40 });
  expect(await page.evaluate('awake()')).toBe('NotAllowedError');
  await session.playFor(119.5);
  expect(await page.evaluate('counts')).toEqual({ fixes: 10, ticks: 40 + ticks });
  await session.playFor(1.5);
  // The overdue timer fires once, and the page gets the newest fix that it missed.
  expect(await page.evaluate('counts')).toEqual({ fixes: 13, ticks: 40 + ticks + 1 + 4 });
  expect(await page.evaluate('story')).toEqual(story);
});

test('a discarded tab hears nothing of its end, and loads anew at the unlock', async () => {
  const { page, session } = await opened(
    lockedWalk('android', { forS: 5, discard: true }),
    TRACKER,
  );
  await session.playFor(17);
  expect(await page.evaluate('counts')).toEqual({ fixes: 3, ticks: 8 });
  await page.reload();
  const story = ['load', 'freeze', 'load after discard', 'pagehide', 'load'];
  expect(await page.evaluate('story')).toEqual(story);
});
