import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { smallTown } from '../../../world/src/test-support/maps.ts';
import { folderWith } from '../test-support/files.ts';
import { FAULTS, overpassServer } from '../test-support/services.ts';
import { download } from './download.ts';
import { fetchMap } from './overpass.ts';
import { servicesFrom, termsOf } from './services.ts';

const town = smallTown();
const BOX = town.box(-200, -200, 200, 200);
const busy = (status, seconds = 0) => FAULTS.status(status, { 'Retry-After': seconds });

async function setUp(count = 1) {
  const servers = await Promise.all(
    Array.from({ length: count }, () => overpassServer(town.elements)),
  );
  const services = { overpass: servers.map(({ url }) => url), cache: folderWith() };
  const ask = (more = {}, box = BOX) => fetchMap([box], { services, ...more });
  return { servers, server: servers[0], services, ask };
}

test('a query says who asks', async () => {
  const { server, ask } = await setUp();
  expect(String((await ask()).bytes)).toContain('Avenue 50');
  expect(server.requests[0].headers['user-agent']).toMatch(/^Wayfield\/\d/);
});

test('queries that are made together go one at a time', async () => {
  const { server, ask } = await setUp();
  await Promise.all([1, 2, 3, 4].map((i) => ask({}, town.box(0, 0, 50 * i, 50))));
  expect(server.requests).toHaveLength(4);
});

describe('a busy server', () => {
  test('is asked again after the pause that it names', async () => {
    const { server, ask } = await setUp();
    server.faults.push(busy(429, 1), busy(504));
    const startMs = performance.now();
    await ask();
    expect(performance.now() - startMs).toBeGreaterThan(990);
    expect(server.requests).toHaveLength(3);
  });

  test.each([429, 504])(
    'that answers a bare %d is left alone for 30 s, unless cancelled',
    async (status) => {
      const { server, ask } = await setUp();
      server.faults.push(FAULTS.status(status));
      const controller = new AbortController();
      const onProgress = ({ message }) => /again in 30 s/.test(message) && controller.abort();
      await expect(ask({ onProgress, signal: controller.signal })).rejects.toThrow(/abort/);
      expect(server.requests).toHaveLength(1);
    },
  );

  test('is given up after three tries', async () => {
    const { server, ask } = await setUp();
    server.faults.push(...Array(9).fill(busy(429)));
    await expect(ask()).rejects.toThrow(/^Overpass at 127.0.0.1:\d+ answered 429 .*--overpass/);
    expect(server.requests).toHaveLength(3);
  });

  test('gives way to the next at once, as does one that is down', async () => {
    const { servers, ask } = await setUp(3);
    servers[0].faults.push(FAULTS.status(429));
    servers[1].close();
    await ask();
    expect(servers.map(({ requests }) => requests.length)).toEqual([1, 0, 1]);
  });
});

test.each([
  [
    'a time-out in a 200',
    FAULTS.remark('runtime error: Query timed out in "query" at line 2'),
    /gave up half-way .*timed out.*smaller area/,
  ],
  [
    'a lack of memory in a 200',
    FAULTS.remark('runtime error: Query run out of memory'),
    /out of memory/,
  ],
  ['a login page', FAULTS.status(200), /something other than a whole map/],
  ['a refusal', FAULTS.status(406), /answered 406/],
  ['an hour of waiting', busy(429, 3600), /answered 429/],
  ['a broken connection', FAULTS.breakOff, /broke off/],
])('%s is named, and neither tried again nor cached', async (_, fault, message) => {
  const { server, services, ask } = await setUp();
  server.faults.push(fault);
  await expect(ask()).rejects.toThrow(message);
  expect(server.requests).toHaveLength(1);
  expect(readdirSync(services.cache)).toEqual([]);
  expect(String((await ask()).bytes)).toContain('Avenue 50');
});

test('a download ends when the server falls silent or sends too much', async () => {
  const { server } = await setUp();
  const request = { service: 'It', remedy: 'Wait', maxBytes: 2 ** 20, patienceMs: 10_000 };
  server.faults.push(FAULTS.hang, (response) => response.end(Buffer.alloc(2 ** 21)));
  await expect(download(server.url, { ...request, patienceMs: 500 })).rejects.toThrow(
    /silent for 0.5 s/,
  );
  await expect(download(server.url, request)).rejects.toThrow(/sent over 1 MB/);
});

describe('the cache', () => {
  test('answers until it is refreshed or damaged', async () => {
    const { server, services, ask } = await setUp();
    const { bytes } = await ask();
    expect(await ask()).toEqual({ bytes, cachedAt: expect.any(Date) });
    expect(server.requests).toHaveLength(1);

    await ask({ refresh: true });
    const folder = join(services.cache, 'overpass');
    writeFileSync(join(folder, readdirSync(folder)[0]), 'damaged');
    expect(await ask()).toEqual({ bytes });
    expect(server.requests).toHaveLength(3);
  });

  test('of release 0.1.0, which asked for less, answers only when no server does', async () => {
    const { server, services, ask } = await setUp();
    const box = { west: 10.999, south: 47.999, east: 11.001, north: 48.001 };
    const name = '04a1cfc62437cc36d79b04977335346aea527f4a67b2ba5e8c26aeeed9d907ab.gz';
    mkdirSync(join(services.cache, 'overpass'));
    writeFileSync(join(services.cache, 'overpass', name), gzipSync('older'));
    const notices = [];
    const onNotice = (notice) => notices.push(notice);

    const offline = await ask({ services: { ...services, overpass: ['none'] }, onNotice }, box);
    expect(String(offline.bytes)).toBe('older');
    expect(notices).toEqual([expect.stringContaining('no turn restrictions')]);
    expect(String((await ask({ onNotice }, box)).bytes)).toContain('elements');
    expect([server.requests.length, notices.length]).toEqual([1, 1]);
  });

  test('outlasts a refresh that fails', async () => {
    const { server, ask } = await setUp();
    const { bytes } = await ask();
    server.close();
    await expect(ask({ refresh: true })).rejects.toThrow(/cannot be reached/);
    expect((await ask()).bytes).toEqual(bytes);
  });

  test('that cannot be written costs a notice, not the download', async () => {
    const { services, ask } = await setUp();
    services.cache = join(folderWith({ file: '' }), 'file');
    const notices = [];
    await ask({ onNotice: (notice) => notices.push(notice) });
    expect(notices).toEqual([expect.stringMatching(/cannot be written.*WAYFIELD_CACHE/)]);
  });
});

test('servers are taken from flags before the environment, and checked', () => {
  const env = { WAYFIELD_OVERPASS: 'http://a.invalid/, http://b.invalid/' };
  expect(servicesFrom({}, env).overpass).toEqual(['http://a.invalid/', 'http://b.invalid/']);
  expect(servicesFrom({ overpass: ['none'] }, env).overpass).toEqual(['none']);
  expect(() => servicesFrom({ photon: 'a.invalid' }, env)).toThrow(/Photon is not a URL/);
  expect(() => servicesFrom({ terrarium: 'http://a.invalid/' }, env)).toThrow(/lacks \{z\}/);
});

test('only the default server comes with a word on commercial use', () => {
  expect(servicesFrom({}, {}).overpass.map(termsOf)).toEqual([expect.stringMatching(/commercial/)]);
  expect(termsOf('http://a.invalid/')).toBeUndefined();
});
