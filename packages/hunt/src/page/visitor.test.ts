// @module-tag slow
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Address } from '@wayfield/trace-format';
import { northWalk, originalOf } from '../test-support/originals.ts';
import { sharedSite, walkWith } from '../test-support/site.ts';
import { PageSubject } from './subject.ts';

const site = sharedSite();
const watches = (tab) => tab.comesTo((usage) => usage.watches > 0, 5000);
const unchanged = async (url, scenario = northWalk()) => {
  const subject = await PageSubject.of(originalOf(scenario), site.visitor(), { url }, {});
  return (await subject.testUnchanged()).map(({ kind, message }) => `${kind}: ${message}`);
};

test("the scenario's own outage is no part of the clean walk, whatever its device is called", async () => {
  const url = site.page('const id = geo.watchPosition(follow, () => geo.clearWatch(id));');
  const devices = [{ ...northWalk().devices[0], id: 'rider', platform: 'ios' }];
  const faults = [{ kind: 'outage', fromS: 10, forS: 10 }];
  expect(await unchanged(url, northWalk({ devices, faults }))).toEqual([
    expect.stringMatching(/^watch-gone/),
  ]);
});

test('a page that reloads at each fix is a finding', async () => {
  expect(await unchanged(site.page('geo.watchPosition(() => location.reload())'))).toEqual([
    'hang: The page reloads itself without end',
  ]);
});

test.each(['go()', 'onload = go', 'fetch("/").then(go)'])(
  'follows a redirect by %s',
  async (how) => {
    const url = site.page(
      `const go = () => location.replace('${site.page('geo.watchPosition(follow)')}'); ${how}`,
    );
    expect(await site.visitor().visit({ url }, walkWith(), watches)).toBe(true);
  },
);

test.each([1, 2])('no more than %d visits are under way at a time', async (jobs) => {
  const [visitor, url] = [site.visitor(jobs), site.page('geo.watchPosition(follow)')];
  const crowds = [];
  let fill;
  const full = new Promise((resolve) => (fill = resolve));
  let open = 0;
  async function stay() {
    crowds.push(++open);
    if (open === jobs) fill();
    await full;
    await sleep(100);
    open--;
  }
  await Promise.all([1, 2, 3].map(() => visitor.visit({ url }, walkWith(), stay)));
  expect(Math.max(...crowds)).toBe(jobs);
});

test('a visit outlasts a failing server and a killed browser, but not for ever', async () => {
  let failures = 0;
  const server = createServer((_, response) => {
    response.writeHead(failures-- > 0 ? 500 : 200, { 'content-type': 'text/html' });
    response.end(
      '<link rel="icon" href="data:,"><script>navigator.geolocation.watchPosition(() => {})</script>',
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const app = { url: new Address(`http://127.0.0.1:${server.address().port}/`) };
  const visitor = Object.assign(site.visitor(), { pausesMs: [10, 10] });
  const visit = (act = watches) => visitor.visit(app, walkWith(), act);

  await visit();
  failures = 1;
  expect(await visit()).toBe(true);
  let kills = 1;
  const killing = async (tab) => {
    if (kills-- > 0) await tab.page.context().browser().close();
    return (await tab.usage()).watches > 0 || (kills < -1 && watches(tab));
  };
  expect(await visit(killing)).toBe(true);
  failures = Infinity;
  await expect(visit()).rejects.toThrow('answers with status 500');
});

test("a step in the history that cannot be taken is no error of the page's", async () => {
  const errors = await site.visitor().visit({ url: site.page('') }, walkWith(), async (tab) => {
    await tab.travel('forward');
    await tab.session.playFor(1);
    return (await tab.look()).errors;
  });
  expect(errors).toEqual([]);
});
