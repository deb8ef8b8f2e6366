import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { ManualClock } from '../../../../packages/sim/src/test-support/clock.ts';
import { eventually, testBridge, WALK } from '../test-support/bridge.ts';
import { ROUTES } from './routes.ts';

test('the description is valid OpenAPI, and names each route once', async () => {
  const { body } = await (await testBridge()).request('GET /api/openapi.json');
  expect(await new Validator().validate(body)).toEqual({ valid: true });
  const ids = Object.values(body.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(ROUTES.length);
});

test.each(['health', 'run', 'workspace', 'examples', 'agents'])(
  'the answer of /api/%s is as described',
  async (name) => {
    const bridge = await testBridge();
    await bridge.command({ type: 'load', path: WALK });
    const { body } = await bridge.request(`GET /api/${name}`);
    expect(ROUTES.find(({ address }) => address === `get /api/${name}`).answer.parse(body)).toEqual(
      body,
    );
  },
);

test('play-until answers at its stop, and lets a pause through meanwhile', async () => {
  const bridge = await testBridge({ clock: new ManualClock() });
  // A run that is still being opened says "playing" too, and time that passes then is lost on it.
  await bridge.command({ type: 'load', path: WALK }, { type: 'seek', timeMs: 0 });
  const playUntil = (until) => bridge.request('POST /api/run/play-until', { body: { until } });
  const playing = () =>
    eventually(async () => (await bridge.request('GET /api/run')).body.status).toBe('playing');

  const reached = playUntil('00:05');
  await playing();
  await bridge.pass(20_000);
  expect((await reached).body).toMatchObject({ status: 'paused', timeMs: 5000 });
  expect(await bridge.command({ type: 'step' })).toMatchObject({ timeMs: 6000 });

  const cut = playUntil({ waypoint: 1 });
  await playing();
  await bridge.pass(1000);
  await bridge.command({ type: 'pause' });
  expect((await cut).body).toMatchObject({ status: 'paused', timeMs: 7000 });

  const ended = playUntil({ waypoint: 1 });
  await playing();
  await bridge.pass(3_600_000);
  expect((await ended).body.status).toBe('ended');
  expect((await playUntil({ waypoint: 1 })).body.status).toBe('ended');

  expect(await playUntil('00:01')).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('already past') },
  });
});
