// @module-tag slow
// One script asks real browsers and each of our edges the same. The table in the manual is the answer.

import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { QUIET_SWITCHES } from '../../targets/src/chromium/browser.ts';
import { findChromium } from '../../targets/src/chromium/find.ts';
import { launchFirefox } from '../../targets/src/firefox/browser.ts';
import { PATIENTLY } from '../../targets/src/test-support/batches.ts';
import { confineFirefox, runChromium } from '../../targets/src/test-support/browsers.ts';
import { isolateJournal, openTarget } from '../../targets/src/test-support/open.ts';
import { servePages } from '../../targets/src/test-support/pages.ts';
import { openInWebKit } from '../../targets/src/test-support/webkit.ts';
import { followInPages } from './fixture/browser.ts';
import { mockLocation } from './mock/index.ts';
import { openSession } from './session/open-session.ts';
import { depotWalk } from './test-support/depot-walk.ts';
import { FRAME_SCRIPT, probe } from './test-support/probes.js';

const WALK = depotWalk({
  faults: [
    { kind: 'missing', fields: ['altitude'] },
    { kind: 'permission-revoked', fromS: 2 },
  ],
});
const PLACES = [10, 10.001].map((latitude) => ({ latitude, longitude: 20, accuracy: 5 }));
/** Longer than the probes' briefest time-out. */
const BETWEEN_FIXES_MS = 400;

async function stepped(options?) {
  isolateJournal();
  const session = await openSession(WALK, options);
  onTestFinished(() => session.close());
  return { session, move: () => session.step(), deny: () => session.step() };
}

async function newContext() {
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: QUIET_SWITCHES,
  });
  onTestFinished(() => browser.close());
  return browser.newContext();
}

async function startFirefox(testContext) {
  await confineFirefox(testContext);
  const { bidi, close } = await launchFirefox({ isHeadless: true });
  onTestFinished(close);
  const [{ context }] = (await bidi.call('browsingContext.getTree')).contexts;
  return { bidi, goto: (url) => bidi.call('browsingContext.navigate', { context, url }) };
}

/** Nothing but the tag joins the browser that `open` starts to the run. */
const throughTab = (open) => async (url, testContext, addToHead) => {
  const [delivery, stage] = [await openTarget('tab'), await stepped()];
  addToHead(delivery.status.tag);
  await stage.session.attach({ receive: (batch) => (delivery.push(batch), delivery.flush()) });
  await open(url, testContext);
  return stage;
};

/** Each opens the page with a fix and the permission, and can then `move` and `deny`. */
const PAGES = {
  async Chromium(url) {
    const context = await newContext();
    await context.grantPermissions(['geolocation']);
    await context.setGeolocation(PLACES[0]);
    await (await context.newPage()).goto(url);
    return {
      move: () => context.setGeolocation(PLACES[1]),
      deny: () => context.clearPermissions().then(() => context.grantPermissions([])),
    };
  },

  async Firefox(url, testContext) {
    const { bidi, goto } = await startFirefox(testContext);
    const moveTo = (coordinates) =>
      bidi.call('emulation.setGeolocationOverride', { userContexts: ['default'], coordinates });
    await moveTo(PLACES[0]);
    await goto(url);
    const denial = {
      descriptor: { name: 'geolocation' },
      state: 'denied',
      origin: new URL(url).origin,
    };
    return {
      move: () => moveTo(PLACES[1]),
      deny: () => bidi.call('permissions.setPermission', denial),
    };
  },

  async 'the fixture'(url) {
    const [context, stage] = [await newContext(), await stepped()];
    await followInPages(context, stage.session);
    await (await context.newPage()).goto(url);
    return stage;
  },

  chromium: (url) => stepped({ to: [`chromium+headless:${url}`] }),

  async 'chromium+attach'(url) {
    const { page, spec } = await runChromium();
    const stage = await stepped({ to: [spec] });
    await page.goto(url);
    return stage;
  },

  async firefox(url, testContext) {
    await confineFirefox(testContext);
    return stepped({ to: [`firefox+headless:${url}`] });
  },

  'tab in Chromium': throughTab(async (url) => (await (await newContext()).newPage()).goto(url)),
  'tab in Firefox': throughTab(async (url, context) => (await startFirefox(context)).goto(url)),
  'tab in WebKit': throughTab(openInWebKit),
};

async function answersOf(stage, reports) {
  for (const cue of ['move', 'deny']) {
    await expect.poll(() => reports.at(-1), PATIENTLY).toMatchObject({ cue });
    await delay(BETWEEN_FIXES_MS);
    await stage[cue]();
  }
  await expect.poll(() => reports.at(-1), PATIENTLY).toHaveProperty('answers');
  return reports.at(-1).answers;
}

/** A browser's own column is empty where it agrees with Wayfield's. */
function documented(where: string) {
  const manual = readFileSync('docs/location-api.md', 'utf8');
  const [header, , ...rows] = manual
    .slice(manual.indexOf('| Probe'))
    .match(/^\|.*/gm)
    .map((line) =>
      line
        .split('|')
        .slice(1)
        .map((cell) => cell.trim()),
    );
  const column = header.indexOf(where);
  return Object.fromEntries(rows.map((row) => [row[0], (row[column] || row[1]).slice(1, -1)]));
}

test.for(Object.keys(PAGES))('%s answers as the manual says', async (where, context) => {
  const other = await servePages({ '/frame': FRAME_SCRIPT });
  const { url, reports, addToHead } = await servePages({
    '/': `(${probe})((cue) => post({ cue }), '${other.url}').then(
      (answers) => post({ answers }), (error) => post({ error: String(error) }))`,
    '/frame': FRAME_SCRIPT,
  });
  const stage = await PAGES[where](url, context, (tag) => (addToHead(tag), other.addToHead(tag)));
  expect(await answersOf(stage, reports)).toEqual(documented(where));
});

test('the mock answers as the manual says', async () => {
  const [stage, reports] = [await stepped(), []];
  onTestFinished(mockLocation(stage.session));
  void probe((cue) => reports.push({ cue })).then((answers) => reports.push({ answers }));
  const unframed = Object.entries(documented('the mock')).filter(
    ([name]) => !/frame|`allow`/.test(name),
  );
  expect(await answersOf(stage, reports)).toEqual(Object.fromEntries(unframed));
});
