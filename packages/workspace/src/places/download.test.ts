import { expect, test } from 'vitest';
import { FAULTS, serve } from '../test-support/service-doubles.ts';
import { forTest } from '../test-support/services.ts';
import { download } from './download.ts';

const REQUEST = { service: 'It', remedy: 'Wait', maxBytes: 1000, patienceMs: 10_000 };

test('a login is sent, and does not follow a redirect to another server', async () => {
  const echo = (_url, _body, response) => response.end(response.req.headers.authorization ?? 'no');
  const [first, second] = [forTest(await serve('/', echo)), forTest(await serve('/', echo))];
  const address = first.url.replace('//', '//me:p%40ss@');
  expect(String(await download(address, REQUEST))).toBe(`Basic ${btoa('me:p@ss')}`);
  first.faults.push(FAULTS.status(302, { Location: second.url }));
  expect(String(await download(address, REQUEST))).toBe('no');
});

test('a server that is silent or never done is given up', async () => {
  const server = forTest(await serve('/', (_url, _body, response) => FAULTS.hang(response)));
  await expect(download(server.url, { ...REQUEST, patienceMs: 50 })).rejects.toThrow(/silent/);
  await expect(download(server.url, { ...REQUEST, limitMs: 50 })).rejects.toThrow(/took over/);
  await expect.poll(() => server.open).toBe(0);
});
