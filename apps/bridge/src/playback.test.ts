import { describe, expect, test } from 'vitest';
import {
  eventually,
  folderWith,
  GPX,
  ManualClock,
  scenario,
  testBridge,
  WALK,
} from './test-support/bridge.ts';

const load = { type: 'load', path: WALK };
const play = { type: 'play' };
const fused = (events) =>
  events.filter((event) => event.type === 'fix' && event.provider === 'fused');
const eventsOf = (trace) => trace.trim().split('\n').slice(1).map(JSON.parse);

async function playingBridge() {
  const bridge = await testBridge({ clock: new ManualClock() });
  const editor = await bridge.join('/editor');
  await bridge.command(load, play);
  await bridge.pass(10_000);
  /** Answers come in order, so by then everything sent earlier has been heard. */
  const catchUp = () => editor.socket.emitWithAck('watchScreen', null);
  const exported = async () => eventsOf((await bridge.request('GET /api/run/export')).body);
  return { ...bridge, editor, catchUp, exported };
}

test('what is played is what is exported', async () => {
  const { pass, editor, catchUp, exported } = await playingBridge();
  await pass(200_000);
  await catchUp();
  const batches = editor.heard('batch').filter(({ kind }) => kind !== 'hold');
  expect(fused(batches.flatMap(({ events }) => events))).toEqual(fused(await exported()));
  expect(editor.last('run')).toMatchObject({ status: 'ended', path: WALK, devices: ['phone'] });
});

test('pause, speed, seek, step and loop act on the clock', async () => {
  const { command, pass } = await playingBridge();
  await command({ type: 'speed', speed: 10 });
  await pass(1000);
  expect(await command({ type: 'pause' })).toMatchObject({ status: 'paused', timeMs: 20_000 });
  await pass(5000);
  expect(await command({ type: 'loop', loop: true })).toMatchObject({ loop: true, timeMs: 20_000 });
  expect(await command({ type: 'seek', timeMs: 3500 }, { type: 'step' })).toMatchObject({
    timeMs: 4000,
  });
  expect(await command({ type: 'stop' })).toBeNull();
});

test('commands keep their order, though loading takes a while', async () => {
  const { socket } = await (await testBridge()).join('/editor');
  const replies = [load, play].map((command) => socket.emitWithAck('command', command));
  expect(await Promise.all(replies)).toEqual([{ ok: true }, { ok: true }]);
});

test('the state is sent 4 times a second in play, 10 when steered, and not in a pause', async () => {
  const { command, request, pass, editor, catchUp } = await playingBridge();
  async function statesInASecond() {
    await catchUp();
    const before = editor.heard('run').length;
    await pass(1000);
    // The thread answers in order, so by then it has told each pose.
    await request('POST /v1/geolocate');
    await catchUp();
    return editor.heard('run').length - before;
  }
  expect(await statesInASecond()).toBe(4);
  await command({ type: 'steer', device: 'phone', throttle: 1, turn: 0 });
  expect(await statesInASecond()).toBe(10);
  await command({ type: 'pause' });
  expect(await statesInASecond()).toBe(0);
});

describe('an edit', () => {
  test('goes on from the same time in a new epoch', async () => {
    const { command, request, editor, catchUp } = await playingBridge();
    const { body: before } = await request('GET /api/run');
    const route = [0, 0.001].map((step) => ({ lat: -5 + step, lon: 7 }));
    const edited = scenario({ devices: [{ id: 'phone', followStreets: false, route }] });

    const after = await command({ type: 'edit', scenario: edited });
    expect(after).toMatchObject({ run: before.run, status: 'playing', timeMs: 10_000 });
    expect(after.epoch).toBeGreaterThan(before.epoch);
    await catchUp();
    expect(fused(editor.last('batch').events)).toMatchObject([{ lon: 7 }]);
  });

  test.each([
    { type: 'edit', scenario: scenario({ devices: [] }) },
    { type: 'load', path: 'missing.gpx' },
    { type: 'steer', device: 'watch', throttle: 1, turn: 0 },
  ])('or any command that fails leaves the run playing: $type', async (command) => {
    const { request, editor, pass } = await playingBridge();
    const { body: before } = await request('GET /api/run');
    expect(await editor.socket.emitWithAck('command', command)).toMatchObject({ ok: false });
    await pass(1000);
    expect((await request('GET /api/run')).body).toEqual({ ...before, timeMs: 11_000 });
  });
});

describe('steering', () => {
  test('forks the run, which can be exported and replayed once released', async () => {
    const { command, pass, exported } = await playingBridge();
    const planned = await exported();
    await command({ type: 'steer', device: 'phone', throttle: 1, turn: 0 });
    await pass(2000);
    await command({ type: 'teleport', device: 'phone', lat: 11, lon: 21 });
    await pass(3000);
    const { steering, durationMs } = await command({ type: 'pause' });
    expect(steering.pose.lat).toBeCloseTo(11, 3);
    expect(durationMs).toBeUndefined();
    expect(fused(await exported()).at(-1).lat).toBeCloseTo(11, 3);

    const released = await command({ type: 'release' });
    expect(released).toMatchObject({ forked: true, durationMs: 15_000 });
    expect(released.steering).toBeUndefined();
    const early = (events) => events.filter(({ timeMs }) => timeMs < 10_000);
    expect(early(await exported())).toEqual(early(planned));
    expect(await command({ type: 'seek', timeMs: 0 }, play)).toMatchObject({ status: 'playing' });
  });

  test('ends at a seek, and is dropped by an edit', async () => {
    const { command } = await playingBridge();
    await command({ type: 'steer', device: 'phone', throttle: 1, turn: 1 });
    expect(await command({ type: 'seek', timeMs: 0 })).not.toHaveProperty('steering');
    expect(await command({ type: 'edit', scenario: scenario() })).toMatchObject({ forked: false });
  });

  test('goes on through an edit that keeps it, meets its fault, and is whole after a stop', async () => {
    const { command, pass, editor, catchUp, exported } = await playingBridge();
    const { steered } = await command({ type: 'steer', device: 'phone', throttle: 1, turn: 0.5 });
    await pass(2000);
    await command({ type: 'teleport', device: 'phone', lat: 11, lon: 21 });
    const faults = [{ kind: 'outage', fromS: 14, forS: 2 }];
    const edited = await command({
      type: 'edit',
      scenario: scenario({ faults, steering: steered }),
    });
    expect(edited).toMatchObject({ forked: true, steering: { device: 'phone' } });
    await pass(6000);
    const live = await exported();
    await command({ type: 'stop' });
    await catchUp();

    const sent = editor.heard('batch').flatMap(({ events }) => events);
    expect(sent).toContainEqual(expect.objectContaining({ type: 'no-fix', timeMs: 14_000 }));
    expect(fused(sent).at(-1)).toMatchObject({ timeMs: 18_000, lat: expect.closeTo(11, 3) });
    const steering = editor.heard('run').findLast(Boolean).steered;
    await command({ ...load, scenario: scenario({ faults, steering }) });
    expect(await exported()).toEqual(live);
  });

  test('of a second device releases the first, and keeps both', async () => {
    const { command, pass } = await playingBridge();
    const [phone] = scenario().devices;
    await command({
      type: 'edit',
      scenario: scenario({ devices: [phone, { ...phone, id: 'van' }] }),
    });
    await command({ type: 'steer', device: 'phone', throttle: 1, turn: 0 });
    await pass(2000);
    await command({ type: 'steer', device: 'van', throttle: 2, turn: 0 });
    await pass(1000);
    const taken = (atS, throttle, toS) => [
      { atS, throttle, turn: 0 },
      { atS: toS, release: true },
    ];
    expect(await command({ type: 'release' })).toMatchObject({
      durationMs: 13_000,
      steered: [
        { device: 'phone', inputs: taken(10, 1, 12) },
        { device: 'van', inputs: taken(12, 2, 13) },
      ],
    });
  });

  test('is refused for a recording', async () => {
    const bridge = await testBridge({ workspace: folderWith({ 'a.gpx': GPX }) });
    await bridge.command({ type: 'load', path: 'a.gpx' });
    const body = { type: 'teleport', device: 'phone', lat: 0, lon: 0 };
    const answer = await bridge.request('POST /api/run/commands', { body });
    expect(answer.body.error).toContain('A recording cannot be steered');
  });
});

describe('goTo', () => {
  const [WEST, EAST] = [19.9995, 20.0005].map((lon) => ({ lat: 10, lon }));

  test('sends each event once, keeps a finished run going, and saves as it played', async () => {
    const { command, pass, editor, catchUp, exported } = await playingBridge();
    await pass(250);
    const sent = await command({ type: 'goTo', ...WEST });
    expect(sent).toMatchObject({ status: 'playing', epoch: 1, timeMs: 10_250, take: {} });
    await pass(100_000);
    expect(await command({ type: 'pause' })).toMatchObject({ status: 'ended' });
    const { status, steered } = await command({ type: 'goTo', device: 'phone', place: EAST });
    expect(status).toBe('playing');
    await pass(100_000);
    await catchUp();
    const batches = editor.heard('batch').filter(({ kind }) => kind !== 'hold');
    const live = fused(batches.flatMap(({ events }) => events));
    expect(live.at(-1).lon).toBeCloseTo(EAST.lon, 4);
    await command({ ...load, scenario: scenario({ steering: steered }) });
    expect(fused(await exported())).toEqual(live);
  });

  test('moves the arrival that is waited for, and leaves a run paused that paused there', async () => {
    const { command, pass } = await playingBridge();
    const [phone] = scenario().devices;
    const van = { ...phone, id: 'van', route: [{ ...EAST, dwellS: 500 }] };
    await command({ type: 'edit', scenario: scenario({ devices: [phone, van] }) });
    await command({ type: 'goTo', ...EAST }, { type: 'play', until: 'arrival' });
    await pass(5000);
    await command({ type: 'goTo', place: '10, 19.999' });
    await pass(400_000);
    const { timeMs } = await command({ type: 'speed', speed: 1 });
    expect(timeMs / 1000).toBeCloseTo(97, -1);
    expect(await command({ type: 'goTo', ...WEST })).toMatchObject({ status: 'paused', timeMs });
  });

  test('that is refused leaves the run playing', async () => {
    const { command, pass, request } = await playingBridge();
    const answer = await request('POST /api/run/commands', { body: { type: 'goTo' } });
    expect(answer.body.error).toContain('is not a place');
    await pass(2000);
    expect(await command({ type: 'pause' })).toMatchObject({ timeMs: 12_000, forked: false });
  });

  test("of a program is not lost to an editor's edit until it is settled", async () => {
    const { command, request } = await playingBridge();
    await command({ type: 'goTo', ...WEST });
    const body = { type: 'edit', scenario: scenario(), keeper: 'tab' };
    await command({ type: 'settle', keeper: 'tab' });
    const answer = await request('POST /api/run/commands', { body });
    expect(answer.body.error).toContain('Another program has steered');
    expect(await command({ type: 'settle' }, body)).toMatchObject({ forked: false });
  });
});

test('those who join late are sent the present', async () => {
  const { join } = await playingBridge();
  for (const client of [await join('/editor'), await join('/agent')]) {
    await eventually(() => client.last('batch')).toMatchObject({ kind: 'state', timeMs: 10_000 });
    expect(fused(client.last('batch').events)).toMatchObject([{ timeMs: 10_000 }]);
  }
});

test('agents move nothing before a run plays, and restore when it is replaced or stopped', async () => {
  const bridge = await testBridge({ clock: new ManualClock() });
  const { run: unplayed } = await bridge.command(load);
  const agent = await bridge.join('/agent');
  await bridge.command(load, play, load, play, { type: 'stop' });
  await eventually(() => agent.heard('restore').length).toBe(2);
  expect(agent.heard('batch').map(({ run }) => run)).not.toContain(unplayed);
});

test.each(['trace', 'wigle'])('a long %s export does not stall playback', async (format) => {
  const bridge = await testBridge();
  const editor = await bridge.join('/editor');
  const route = Array.from({ length: 6 }, () => ({ lat: 10, lon: 20, dwellS: 86_400 }));
  const week = scenario({ devices: [{ id: 'phone', followStreets: false, route }] });
  const body = JSON.stringify({ path: WALK, scenario: week });
  const cancel = new AbortController();
  const url = `${bridge.url}/api/export?format=${format}`;
  const download = await fetch(url, { method: 'POST', body, signal: cancel.signal });
  expect(download.status).toBe(200);
  const finished = download.body.pipeTo(new WritableStream());

  await bridge.command(load, { type: 'speed', speed: 100 }, play);
  await eventually(() => editor.last('run')?.status).toBe('ended');
  cancel.abort();
  await expect(finished).rejects.toThrow('aborted');
});

test('an export is named after its source', async () => {
  const { request } = await testBridge();
  const { headers, body } = await request('POST /api/export?format=gpx', { body: { path: WALK } });
  expect(headers['content-disposition']).toMatch(/^attachment; filename="?walk\.gpx"?$/);
  expect(body).toContain('<trkpt');
});
